//! Divisors, and the functions that sum over them.

use crate::primes::factorize;

/// The divisors of any positive `u64`, ascending. Costs a [`factorize`] and a sort. Panics on 0.
///
/// ```
/// use cplib::numbers::{divisors, mobius, totient};
/// assert_eq!(divisors(12), [1, 2, 3, 4, 6, 12]);
/// assert_eq!((totient(12), mobius(12), mobius(30)), (4, 0, -1));
/// ```
#[track_caller]
pub fn divisors(n: u64) -> Vec<u64> {
    let mut divisors = vec![1];
    for (prime, exponent) in factorize(n) {
        for index in 0..divisors.len() * exponent as usize {
            divisors.push(divisors[index] * prime);
        }
    }
    divisors.sort_unstable();
    divisors
}

/// Euler's φ: how many of `1..=n` share no factor with `n`. Costs a [`factorize`]. Panics on 0.
#[track_caller]
pub fn totient(n: u64) -> u64 {
    let factors = factorize(n).into_iter();
    factors.fold(n, |count, (prime, _)| count - count / prime)
}

/// Möbius's μ: 0 if a square divides `n`, and else -1 to the number of its primes. Costs a
/// [`factorize`]. Panics on 0.
#[track_caller]
pub fn mobius(n: u64) -> i64 {
    let factors = factorize(n).into_iter();
    factors
        .map(|(_, exponent)| -i64::from(exponent == 1))
        .product()
}

/// The [`totient`] of each of `0..=limit`, with 0 for 0. O(limit), for a limit below 2^32.
///
/// ```
/// assert_eq!(cplib::numbers::totient_table(6), [0, 1, 1, 2, 2, 4, 2]);
/// assert_eq!(cplib::numbers::mobius_table(6), [0, 1, -1, -1, 0, -1, 1]);
/// ```
pub fn totient_table(limit: usize) -> Vec<u32> {
    linear_sieve(limit, |rest: u32, prime, again| {
        rest * (prime as u32 - u32::from(!again))
    })
}

/// The [`mobius`] of each of `0..=limit`, with 0 for 0. O(limit).
pub fn mobius_table(limit: usize) -> Vec<i8> {
    linear_sieve(limit, |rest: i8, _, again| if again { 0 } else { -rest })
}

/// `times(f(n), p, p divides n)` is `f(n * p)`, where no prime of `n` is below `p`.
fn linear_sieve<T: Copy + From<bool>>(limit: usize, times: impl Fn(T, usize, bool) -> T) -> Vec<T> {
    let (mut table, mut composite) = (vec![T::from(true); limit + 1], vec![false; limit + 1]);
    table[0] = T::from(false);
    let mut primes = Vec::new();
    for n in 2..=limit {
        if !composite[n] {
            table[n] = times(table[1], n, false);
            primes.push(n);
        }
        for &prime in primes.iter().take_while(|&&prime| prime * n <= limit) {
            composite[prime * n] = true;
            table[prime * n] = times(table[n], prime, n % prime == 0);
            if n % prime == 0 {
                break;
            }
        }
    }
    table
}
