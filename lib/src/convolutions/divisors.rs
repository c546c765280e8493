//! Transforms of lists that are indexed by positive integers. Index 0 takes no part.

use std::ops::{Add, Mul, Sub};

use super::masks::through;
use crate::primes::Sieve;

/// Calls `step(values, d, d * p)` for each prime `p` and each `d`, in the given direction.
fn for_prime_steps<T>(values: &mut [T], upward: bool, step: impl Fn(&mut [T], usize, usize)) {
    let limit = values.len().saturating_sub(1);
    for prime in Sieve::new(limit).primes() {
        let divisors = 1..limit / prime + 1;
        if upward {
            divisors.for_each(|d| step(values, d, d * prime));
        } else {
            divisors.rev().for_each(|d| step(values, d, d * prime));
        }
    }
}

/// Replaces each value by the sum over its index's divisors, and leaves index 0. O(n log log n).
///
/// ```
/// use cplib::convolutions::{divisor_zeta, multiple_mobius};
/// let mut divisor_counts = [0, 1, 1, 1, 1, 1, 1];
/// divisor_zeta(&mut divisor_counts);
/// assert_eq!(divisor_counts, [0, 1, 2, 2, 3, 2, 4]);
/// // From the pairs in 1..=4 that d divides, those whose gcd is d.
/// let mut pairs = [0, 16, 4, 1, 1];
/// multiple_mobius(&mut pairs);
/// assert_eq!(pairs, [0, 11, 3, 1, 1]);
/// ```
pub fn divisor_zeta<T: Copy + Add<Output = T>>(values: &mut [T]) {
    for_prime_steps(values, true, |at, d, m| at[m] = at[m] + at[d]);
}

/// Undoes [`divisor_zeta`]. O(n log log n).
pub fn divisor_mobius<T: Copy + Sub<Output = T>>(values: &mut [T]) {
    for_prime_steps(values, false, |at, d, m| at[m] = at[m] - at[d]);
}

/// Replaces each value by the sum over its index's multiples, and leaves index 0. O(n log log n).
pub fn multiple_zeta<T: Copy + Add<Output = T>>(values: &mut [T]) {
    for_prime_steps(values, false, |at, d, m| at[d] = at[d] + at[m]);
}

/// Undoes [`multiple_zeta`]. O(n log log n).
pub fn multiple_mobius<T: Copy + Sub<Output = T>>(values: &mut [T]) {
    for_prime_steps(values, true, |at, d, m| at[d] = at[d] - at[m]);
}

/// `c[k]` is the sum of `a[i] * b[j]` over positive `i` and `j` whose gcd is `k`, and `c[0]` is
/// `a[0] * b[0]`. O(n log log n). Panics if the lengths differ.
///
/// ```
/// use cplib::convolutions::{gcd_convolution, lcm_convolution};
/// let ones = [0, 1, 1, 1, 1];
/// assert_eq!(gcd_convolution(&ones, &ones), [0, 11, 3, 1, 1]);
/// assert_eq!(lcm_convolution(&ones, &ones), [0, 1, 3, 3, 5]);
/// ```
#[track_caller]
pub fn gcd_convolution<T>(a: &[T], b: &[T]) -> Vec<T>
where
    T: Copy + Add<Output = T> + Sub<Output = T> + Mul<Output = T>,
{
    through([a, b], multiple_zeta, multiple_mobius)
}

/// [`gcd_convolution`] for the lcm. Pairs whose lcm is past the end are left out.
#[track_caller]
pub fn lcm_convolution<T>(a: &[T], b: &[T]) -> Vec<T>
where
    T: Copy + Add<Output = T> + Sub<Output = T> + Mul<Output = T>,
{
    through([a, b], divisor_zeta, divisor_mobius)
}
