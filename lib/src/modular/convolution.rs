//! Products of lists of coefficients.

use std::marker::PhantomData;
use std::ops::Range;

use super::any::{one, zero, Modular};
use super::rows::{add_multiple, from_sum};
use crate::barrett::Divisor;
use crate::ntt::{digits, primes_above, product, Ring, Transform, PRIMES};

/// With a list as short as this, multiplying term by term is quicker.
const SHORT: usize = 8;

/// `c[k]` is the sum of `a[i] * b[k - i]`, for any modulus. It is empty if either list is.
///
/// O(n log n), with AVX2 where the processor has it. It takes three times as long unless the modulus
/// is like 998,244,353: a prime below 2^30 that is one more than a multiple of a large power of two.
///
/// # Panics
/// If both lists are long and the result would be longer than 2^25.
///
/// ```
/// use cplib::modular::{convolution, ModInt1000000007 as Mint};
/// let product = convolution(&[1, 2].map(Mint::new), &[1, -2].map(Mint::new));
/// assert_eq!(product, [1, 0, -4].map(Mint::new));
/// ```
#[track_caller]
pub fn convolution<T: Modular>(a: &[T], b: &[T]) -> Vec<T> {
    let (short, long) = if a.len() < b.len() { (a, b) } else { (b, a) };
    if long.len() <= 3 * SHORT {
        // Rows this short gain nothing from vectors, so each term is one sum.
        let term = |k: usize| {
            let mut sum = 0;
            for i in (k + 1).saturating_sub(b.len())..a.len().min(k + 1) {
                sum += u128::from(u64::from(a[i].residue()) * u64::from(b[k - i].residue()));
            }
            from_sum(sum)
        };
        return (0..product_length(a, b)).map(term).collect();
    }
    if short.len() > SHORT {
        if let Some(product) = product(a, b, T::residue, T::modulus()) {
            return product.into_iter().map(T::from_residue).collect();
        }
        if short.len() > 8 * SHORT {
            let primes = primes_for::<T>(short.len()).iter();
            return joined(digits(
                primes.map(|&prime| product(a, b, T::residue, prime)),
            ));
        }
    }
    let mut sums = vec![zero(); product_length(a, b)];
    for (offset, &factor) in short.iter().enumerate() {
        add_multiple(&mut sums[offset..], factor, long);
    }
    sums
}

/// [`convolution`] of plain numbers. The results are exact if they fit a `u64`, and wrap if not.
/// The smaller they are, the quicker it is.
///
/// ```
/// use cplib::modular::{exact_convolution, signed_convolution};
/// let product = exact_convolution(&[1, 4_000_000_000], &[3, 4_000_000_000]);
/// assert_eq!(product, [3, 16_000_000_000, 16_000_000_000_000_000_000]);
/// assert_eq!(signed_convolution(&[1, -2], &[3, 1 << 40]), [3, (1 << 40) - 6, -1 << 41]);
/// ```
#[track_caller]
#[inline]
pub fn exact_convolution(a: &[u32], b: &[u32]) -> Vec<u64> {
    let sums = wrapping_convolution(a, b, |value, _| value);
    sums.into_iter().map(|sum| sum as u64).collect()
}

/// [`exact_convolution`] of any `i64`s. The results are exact if they fit, and wrap if not.
#[track_caller]
#[inline]
pub fn signed_convolution(a: &[i64], b: &[i64]) -> Vec<i64> {
    wrapping_convolution(a, b, |value, prime| {
        let rest = prime.reduce(value.unsigned_abs());
        (if value < 0 { prime.value - rest } else { rest }) as u32
    })
}

/// `number` is some `u32` that equals the value modulo the prime.
#[track_caller]
fn wrapping_convolution<T: Copy + Into<i64>>(
    a: &[T],
    b: &[T],
    number: impl Fn(T, Divisor) -> u32,
) -> Vec<i64> {
    let (short, long) = if a.len() < b.len() { (a, b) } else { (b, a) };
    let mut sums = vec![0_i64; product_length(a, b)];
    if short.len() <= 8 * SHORT {
        for (offset, &factor) in short.iter().enumerate() {
            for (sum, &value) in sums[offset..].iter_mut().zip(long) {
                *sum = sum.wrapping_add(factor.into().wrapping_mul(value.into()));
            }
        }
        return sums;
    }
    let size = |&value: &T| value.into().unsigned_abs();
    let total: u128 = short.iter().map(|value| u128::from(size(value))).sum();
    // With this much room, a result is negative if its highest digit is in the upper half.
    let primes = primes_above(4.0 * total as f64 * long.iter().map(size).fold(0, u64::max) as f64);
    let remainders = primes.iter().map(|&prime| {
        let divisor = Divisor::new(prime.into());
        product(a, b, |value| number(value, divisor), prime)
    });
    for (place, digits) in digits(remainders).iter().enumerate().rev() {
        let prime = i64::from(primes[place]);
        for (sum, digit) in sums
            .iter_mut()
            .zip(digits.iter().map(|&digit| i64::from(digit)))
        {
            let negative = place + 1 == primes.len() && digit > prime / 2;
            *sum = (*sum - i64::from(negative))
                .wrapping_mul(prime)
                .wrapping_add(digit);
        }
    }
    sums
}

fn product_length<T>(a: &[T], b: &[T]) -> usize {
    if a.is_empty() || b.is_empty() {
        0
    } else {
        a.len() + b.len() - 1
    }
}

/// The primes that a sum of so many products needs. There are at most four.
fn primes_for<T: Modular>(products: usize) -> &'static [u32] {
    primes_above(products as f64 * f64::from(T::modulus()).powi(2))
}

/// The residues of the numbers with these digits.
fn joined<T: Modular>(digits: Vec<Vec<u32>>) -> Vec<T> {
    let (mut weights, mut weight) = ([0; 4], one::<T>());
    for place in 0..digits.len() {
        weights[place] = u64::from(weight.residue());
        weight = weight * T::from_wide(PRIMES[place].into());
    }
    // A missing place borrows the last one's digits, at a weight of 0.
    let [a, b, c, d] = [0, 1, 2, 3].map(|place: usize| &digits[place.min(digits.len() - 1)]);
    let sum = |((&a, &b), (&c, &d))| {
        [a, b, c, d]
            .iter()
            .zip(weights)
            .map(|(&x, w)| u64::from(x) * w)
            .sum()
    };
    a.iter()
        .zip(b)
        .zip(c.iter().zip(d))
        .map(sum)
        .map(T::from_wide)
        .collect()
}

/// A transformed list, for any modulus, which can take part in several products modulo `x^size - 1`.
/// Multiply it by one other, add at most one more such product, and read the terms.
#[derive(Clone)]
pub(crate) struct Spectrum<T> {
    /// One for the modulus itself if it has the roots of unity, and else one for each prime.
    transforms: Vec<Transform>,
    direct: bool,
    kind: PhantomData<T>,
}

impl<T: Modular> Spectrum<T> {
    /// `size` comes from [`size_for`](crate::ntt::size_for), and is at least the list's length.
    pub fn new(list: &[T], size: usize) -> Self {
        let transform = |modulus| {
            Some(Transform::new(
                Ring::get(modulus, size)?,
                list,
                T::residue,
                size,
            ))
        };
        let in_modulus = transform(T::modulus());
        let (direct, mut transforms) = (in_modulus.is_some(), Vec::from_iter(in_modulus));
        if !direct {
            let each = primes_for::<T>(2 * size)
                .iter()
                .map(|&prime| transform(prime));
            transforms.extend(each.map(|found| found.expect("a product is above 2^25 terms")));
        }
        let kind = PhantomData;
        Self {
            transforms,
            direct,
            kind,
        }
    }

    pub fn times(self, other: &Self) -> Self {
        self.with(other, Transform::times)
    }

    pub fn plus(self, other: &Self) -> Self {
        self.with(other, Transform::plus)
    }

    fn with(self, other: &Self, join: fn(Transform, &Transform) -> Transform) -> Self {
        let pairs = self.transforms.into_iter().zip(&other.transforms);
        let transforms = pairs.map(|(a, b)| join(a, b)).collect();
        Self { transforms, ..self }
    }

    pub fn terms(self, range: Range<usize>) -> Vec<T> {
        let mut lists = self
            .transforms
            .into_iter()
            .map(|transform| transform.terms(range.clone()));
        if !self.direct {
            return joined(digits(lists.map(Some)));
        }
        lists
            .next()
            .unwrap_or_default()
            .into_iter()
            .map(T::from_residue)
            .collect()
    }
}
