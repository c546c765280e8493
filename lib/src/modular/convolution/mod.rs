//! Products of polynomials.

mod lanes;
mod transform;

use super::rows::add_multiple;
use super::Modular;
use transform::{power, product};

/// Each has roots of unity for the longest product, and together they exceed 2^88.
const PRIMES: [u64; 3] = [998_244_353, 754_974_721, 469_762_049];
const LONGEST: usize = 1 << 25;
/// With a list as short as this, multiplying term by term is quicker.
const SHORT: usize = 16;

/// `c[k]` is the sum of `a[i] * b[k - i]`, for any modulus. It is empty if either list is.
///
/// O(n log n), with AVX2 where the processor has it. It takes three times as long unless the modulus
/// is like 998,244,353: a prime below 2^30 that is one more than a multiple of a large power of two.
///
/// # Panics
/// If the result would be longer than 2^25.
///
/// ```
/// use cplib::modular::{convolution, ModInt1000000007 as Mint};
/// let product = convolution(&[1, 2].map(Mint::new), &[1, -2].map(Mint::new));
/// assert_eq!(product, [1, 0, -4].map(Mint::new));
/// ```
#[track_caller]
pub fn convolution<T: Modular>(a: &[T], b: &[T]) -> Vec<T> {
    let (short, long) = if a.len() < b.len() { (a, b) } else { (b, a) };
    let (length, modulus) = (product_length(a.len(), b.len()), u64::from(T::modulus()));
    if short.len() <= SHORT {
        let mut sums = vec![T::from_residue(0); length];
        for (offset, &factor) in short.iter().enumerate() {
            add_multiple(&mut sums[offset..], factor, long);
        }
        return sums;
    }
    if let Some(product) = product([a, b], T::residue, modulus) {
        return product.into_iter().map(T::from_residue).collect();
    }
    let largest = short.len() as u128 * u128::from(modulus - 1).pow(2);
    let unit = PRIMES[0] * PRIMES[1] % modulus;
    let join = |low, high| T::from_residue(((low + high * unit) % modulus) as u32);
    by_primes(a, b, T::residue, largest, join)
}

/// [`convolution`] of plain numbers. The results are exact if they fit a `u64`, and wrap if not.
/// The smaller they are, the quicker it is.
///
/// ```
/// let product = cplib::modular::exact_convolution(&[1, 4_000_000_000], &[3, 4_000_000_000]);
/// assert_eq!(product, [3, 16_000_000_000, 16_000_000_000_000_000_000]);
/// ```
#[track_caller]
pub fn exact_convolution(a: &[u32], b: &[u32]) -> Vec<u64> {
    let (short, long) = if a.len() < b.len() { (a, b) } else { (b, a) };
    let length = product_length(a.len(), b.len());
    if short.len() <= SHORT {
        let mut sums = vec![0_u64; length];
        for (offset, &factor) in short.iter().enumerate() {
            for (sum, &value) in sums[offset..].iter_mut().zip(long) {
                *sum = sum.wrapping_add(u64::from(factor) * u64::from(value));
            }
        }
        return sums;
    }
    let total: u128 = short.iter().map(|&value| u128::from(value)).sum();
    let largest = total * u128::from(long.iter().fold(0, |most, &value| value.max(most)));
    let join = |low: u64, high: u64| low.wrapping_add(high.wrapping_mul(PRIMES[0] * PRIMES[1]));
    by_primes(a, b, |value| value, largest, join)
}

#[track_caller]
fn product_length(a: usize, b: usize) -> usize {
    let length = if a.min(b) == 0 { 0 } else { a + b - 1 };
    assert!(
        length <= LONGEST,
        "a product of {length} terms is above 2^25"
    );
    length
}

/// Multiplies modulo as many primes as results up to `largest` need, and finds each result from its
/// remainders (Garner). `join` gets it as `low + high * PRIMES[0] * PRIMES[1]`.
fn by_primes<T: Copy, U>(
    a: &[T],
    b: &[T],
    number: impl Fn(T) -> u32 + Copy,
    largest: u128,
    join: impl Fn(u64, u64) -> U,
) -> Vec<U> {
    const P: u64 = PRIMES[0];
    const Q: u64 = PRIMES[1];
    const R: u64 = PRIMES[2];
    const OVER_P: u64 = power(P, Q - 2, Q);
    const OVER_PQ: u64 = power(P * Q % R, R - 2, R);
    let [by_p, by_q, by_r] = [(P, 0), (Q, P), (R, P * Q)].map(|(prime, covered)| {
        let needed = (largest >= covered.into()).then_some(prime);
        // Takes off all the primes that fit, or one fewer, with no division.
        let ratio = (1 << 32) / prime;
        let reduce = |x: u32| x - ((x as u64 * ratio) >> 32) as u32 * prime as u32;
        needed
            .and_then(|prime| product([a, b], |value| reduce(number(value)), prime))
            .unwrap_or_default()
    });
    let result = |(index, &first): (usize, &u32)| {
        let first = u64::from(first);
        let second = by_q
            .get(index)
            .map_or(0, |&x| (u64::from(x) + 2 * Q - first) * OVER_P % Q);
        let low = first + second * P;
        let high = by_r
            .get(index)
            .map_or(0, |&x| (u64::from(x) + R - low % R) * OVER_PQ % R);
        join(low, high)
    };
    by_p.iter().enumerate().map(result).collect()
}
