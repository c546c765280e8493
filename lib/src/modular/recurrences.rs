//! Sequences with `a[i] = c[0] * a[i - 1] + … + c[d - 1] * a[i - d]`.

use super::any::{one, zero, Modular};
use super::convolution::{convolution, Spectrum};
use super::rows::{add_multiple, dot};
use crate::ntt::size_for;

/// The coefficients `c` of a shortest recurrence that `terms` obey (Berlekamp-Massey). 2d terms
/// decide one of length d. O(n²). Modulo a number that is not prime, it may panic in a division.
///
/// ```
/// use cplib::modular::{find_recurrence, nth_term, ModInt1000000007 as Mint};
/// let terms = [0, 1, 1, 2, 3, 5].map(Mint::new);
/// let coefficients = find_recurrence(&terms);
/// assert_eq!(coefficients, [1, 1].map(Mint::new));
/// assert_eq!(nth_term(&terms, &coefficients, 30), Mint::new(832_040));
/// ```
pub fn find_recurrence<T: Modular>(terms: &[T]) -> Vec<T> {
    let reversed: Vec<T> = terms.iter().rev().copied().collect();
    // Both are `1, -c[0], -c[1], …`. `older` was replaced `age` terms ago, when it missed.
    let (mut current, mut older) = (vec![one::<T>()], vec![one::<T>()]);
    let (mut age, mut inverse_of_miss) = (0, one::<T>());
    for latest in (0..terms.len()).rev() {
        age += 1;
        let miss = dot(&current, &reversed[latest..]);
        if miss == zero() {
            continue;
        }
        let shorter = (age + older.len() > current.len()).then(|| current.clone());
        current.resize(current.len().max(age + older.len()), zero());
        add_multiple(
            &mut current[age..],
            zero::<T>() - miss * inverse_of_miss,
            &older,
        );
        if let Some(shorter) = shorter {
            (older, age, inverse_of_miss) = (shorter, 0, one::<T>() / miss);
        }
    }
    current[1..].iter().map(|&c| zero::<T>() - c).collect()
}

/// `a[index]`, from the first terms and the d coefficients (Bostan-Mori). For any modulus, in
/// O(d log d log index). Terms past the first d are ignored.
///
/// # Panics
/// If there are fewer than d terms.
#[track_caller]
pub fn nth_term<T: Modular>(terms: &[T], coefficients: &[T], mut index: u64) -> T {
    let d = coefficients.len();
    assert!(
        terms.len() >= d,
        "a recurrence of length {d} needs {d} terms"
    );
    // The sequence is the series of `above / below`.
    let mut below = vec![one()];
    below.extend(coefficients.iter().map(|&c| zero::<T>() - c));
    let mut above = convolution(&terms[..d], &below);
    above.truncate(d);
    while index > 0 && d > 0 {
        // Times `below(-x)`, the denominator has only even powers, and half of the numerator's
        // matter. Both results come from the halves with even and with odd powers.
        let size = size_for(below.len());
        let half =
            |list: &[T], parity| Vec::from_iter(list.iter().skip(parity).step_by(2).copied());
        let negated = |list: Vec<T>| list.into_iter().map(|x| zero::<T>() - x);
        let spectrum = |list: Vec<T>| Spectrum::new(&list, size);
        let (even, odd) = (spectrum(half(&below, 0)), spectrum(half(&below, 1)));
        let shifted = spectrum(
            [zero()]
                .into_iter()
                .chain(negated(half(&below, 1)))
                .collect(),
        );
        let parity = index as usize % 2;
        let rest = match parity {
            0 => spectrum(half(&above, 1)).times(&shifted),
            _ => spectrum(negated(half(&above, 0)).collect()).times(&odd),
        };
        index /= 2;
        let needed = index.min(d as u64) as usize + 1;
        let numerator = spectrum(half(&above, parity)).times(&even).plus(&rest);
        above = numerator.terms(0..needed.min(above.len()));
        let denominator = even.clone().times(&even).plus(&shifted.times(&odd));
        below = denominator.terms(0..needed.min(below.len()));
    }
    above.first().copied().unwrap_or(zero())
}
