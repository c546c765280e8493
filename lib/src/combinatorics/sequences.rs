//! Sequences, mostly from their generating functions.

use crate::modular::{HasModulus, Modulus, Residue};
use crate::polynomial::{extrapolate, Poly};
use crate::primes::Sieve;

/// The modular integer that `T` names.
pub(super) type Value<T> = Residue<<T as HasModulus>::Modulus>;

/// `n` terms of `e^x`.
pub(super) fn exponential<M: Modulus>(n: usize) -> Poly<Residue<M>> {
    Poly::from(vec![Residue::new(1); n]).over_factorials()
}

/// For each of `0..=limit`, the ways to split so many distinct things into groups. O(n log n). Panics
/// unless the modulus is a prime above `limit`.
///
/// ```
/// use cplib::{combinatorics::*, modular::ModInt998244353 as Mint};
/// assert_eq!(bell_numbers::<Mint>(5), [1, 1, 2, 5, 15, 52].map(Mint::new));
/// assert_eq!(partition_numbers::<Mint>(5), [1, 1, 2, 3, 5, 7].map(Mint::new));
/// assert_eq!(derangements::<Mint>(5), [1, 0, 1, 2, 9, 44].map(Mint::new));
/// assert_eq!(bernoulli_numbers::<Mint>(4)[4], Mint::new(-1) / 30);
/// assert_eq!(subset_sum_counts::<Mint>(&[1, 2, 2, 3], 4), [1, 1, 2, 3, 2].map(Mint::new));
/// assert_eq!(factorial::<Mint>(998_244_352), Mint::new(-1));
/// ```
#[track_caller]
pub fn bell_numbers<T: HasModulus>(limit: usize) -> Vec<Value<T>> {
    (exponential(limit + 1) - 1)
        .exp(limit + 1)
        .times_factorials()
        .0
}

/// The Bernoulli numbers `0..=limit`, of which number 1 is -1/2. O(n log n). Panics unless the modulus
/// is a prime above `limit + 1`.
#[track_caller]
pub fn bernoulli_numbers<T: HasModulus>(limit: usize) -> Vec<Value<T>> {
    (exponential(limit + 2) >> 1)
        .inv(limit + 1)
        .times_factorials()
        .0
}

/// For each of `0..=limit`, the ways to write it as a sum of positive integers, in any order.
/// O(n log n), for any modulus.
pub fn partition_numbers<T: HasModulus>(limit: usize) -> Vec<Value<T>> {
    // The product of all `1 - x^i` has terms only at the pentagonal numbers (Euler).
    let terms = (1..).flat_map(|k| [3 * k - 1, 3 * k + 1].map(|m| (k * m / 2, [1, -1][k % 2])));
    (Poly::from_terms(terms.take_while(|term| term.0 <= limit)) + 1)
        .inv(limit + 1)
        .0
}

/// For each of `0..=limit`, the permutations of so many things that move them all. O(n), for any
/// modulus.
pub fn derangements<T: HasModulus>(limit: usize) -> Vec<Value<T>> {
    let (mut count, signs) = (Residue::default(), [1, -1].map(Residue::new));
    let next = |n: usize| {
        count = count * n + signs[n % 2];
        count
    };
    (0..=limit).map(next).collect()
}

/// For each of `0..=limit`, how many subsets of the items have that sum. O(items + limit log limit).
/// Panics unless the modulus is a prime above `limit`.
#[track_caller]
pub fn subset_sum_counts<T: HasModulus>(items: &[usize], limit: usize) -> Vec<Value<T>> {
    let mut counts = vec![0_usize; limit + 1];
    items
        .iter()
        .filter(|&&item| item <= limit)
        .for_each(|&item| counts[item] += 1);
    // The derivative of the logarithm of the product of all `1 + x^item`.
    let mut slope = Poly::<Value<T>>::default().resized(limit);
    for item in (1..=limit).filter(|&item| counts[item] > 0) {
        let mut term = Residue::new(counts[item]) * item;
        for sum in slope[item - 1..].iter_mut().step_by(item) {
            *sum += term;
            term = -term;
        }
    }
    (slope.integral().exp(limit + 1) * Residue::new(2).pow(counts[0])).0
}

/// `i^exponent` for each `i` in `0..=limit`, where 0^0 is 1. O(limit), and a power for each prime.
pub fn power_table<T: HasModulus>(limit: usize, exponent: u64) -> Vec<Value<T>> {
    let (sieve, mut powers) = (Sieve::new(limit), Vec::<Value<T>>::with_capacity(limit + 1));
    for i in 0..=limit {
        powers.push(match sieve.smallest_factor(i) {
            Some(prime) if prime < i => powers[prime] * powers[i / prime],
            _ => Residue::new(i).pow(exponent),
        });
    }
    powers
}

/// `n!` modulo a prime, for any `n`, in O(√n log n).
#[track_caller]
pub fn factorial<T: HasModulus>(n: u64) -> Value<T> {
    if n >= T::Modulus::get().into() {
        return Residue::default();
    }
    // `runs[i]` is the product of the numbers strictly between `i * step` and `(i + 1) * step`. That
    // is a polynomial in `i` of degree `step - 1`, so `step` values decide all the others.
    let (mut runs, mut step) = (vec![Value::<T>::new(1)], 1);
    while 4 * step * step <= n {
        runs.extend(extrapolate(&runs, step, 3 * runs.len()));
        let pairs = runs.chunks(2).zip(0_u64..);
        runs = pairs
            .map(|(pair, i)| pair[0] * pair[1] * ((2 * i + 1) * step))
            .collect();
        step *= 2;
    }
    runs.extend(extrapolate(&runs, step, (n / step - step.min(n)) as usize));
    let whole = runs
        .iter()
        .zip(1..=n / step)
        .map(|(run, i)| run * (i * step));
    whole.product::<Value<T>>() * (n / step * step + 1..=n).product::<Value<T>>()
}
