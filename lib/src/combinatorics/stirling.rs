//! Stirling numbers, by rows and by columns.

use super::sequences::{exponential, power_table, Value};
use crate::modular::{HasModulus, Modulus, Residue};
use crate::polynomial::Poly;

/// For each `k` in `0..=n`, the permutations of `n` things that have `k` cycles. The signed Stirling
/// number of the first kind is that, negated where `n - k` is odd.
///
/// Like the other rows and columns, it costs O(n log n), and panics unless the modulus is a prime
/// above `n`.
///
/// ```
/// use cplib::{combinatorics::*, modular::ModInt998244353 as Mint};
/// assert_eq!(stirling_first_row::<Mint>(4), [0, 6, 11, 6, 1].map(Mint::new));
/// assert_eq!(stirling_second_row::<Mint>(4), [0, 1, 7, 6, 1].map(Mint::new));
/// assert_eq!(stirling_first_column::<Mint>(4, 2), [0, 0, 1, 3, 11].map(Mint::new));
/// assert_eq!(stirling_second_column::<Mint>(4, 2), [0, 0, 1, 3, 7].map(Mint::new));
/// ```
#[track_caller]
pub fn stirling_first_row<T: HasModulus>(n: usize) -> Vec<Value<T>> {
    // The coefficients of `x (x + 1) … (x + n - 1)`.
    match n {
        0 => vec![1.into()],
        _ if n % 2 == 1 => (Poly(stirling_first_row::<T>(n - 1)) * [n - 1, 1]).0,
        _ => {
            let half = Poly(stirling_first_row::<T>(n / 2));
            (half.taylor_shift(n / 2) * half).0
        }
    }
}

/// For each `k` in `0..=n`, the ways to split `n` distinct things into `k` groups.
#[track_caller]
pub fn stirling_second_row<T: HasModulus>(n: usize) -> Vec<Value<T>> {
    let (mut powers, mut signs) = (Poly(power_table::<T>(n, n as u64)), exponential(n + 1));
    powers
        .iter_mut()
        .zip(signs.iter())
        .for_each(|(power, by)| *power *= by);
    signs
        .iter_mut()
        .skip(1)
        .step_by(2)
        .for_each(|term| *term = -*term);
    (powers * signs).resized(n + 1).0
}

/// Entry `k` of [`stirling_first_row`] for each of `0..=n`.
#[track_caller]
pub fn stirling_first_column<T: HasModulus>(n: usize, k: usize) -> Vec<Value<T>> {
    sets_of(Poly::from(vec![1; n]).integral(), k)
}

/// Entry `k` of [`stirling_second_row`] for each of `0..=n`.
#[track_caller]
pub fn stirling_second_column<T: HasModulus>(n: usize, k: usize) -> Vec<Value<T>> {
    sets_of(exponential(n + 1) - 1, k)
}

/// From the exponential generating function of one part, the counts of sets of `k` parts.
fn sets_of<M: Modulus>(part: Poly<Residue<M>>, k: usize) -> Vec<Residue<M>> {
    let orders: Residue<M> = (1..=k.min(part.len() - 1)).product();
    (part.pow(k, part.len()) * orders.inv())
        .times_factorials()
        .0
}
