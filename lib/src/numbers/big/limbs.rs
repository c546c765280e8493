//! Magnitudes, as digits in base 10^9 from the lowest up. Decimal digits make input and output linear.

use std::cmp::Ordering;

use crate::ntt::{digits, product, PRIMES};

pub const BASE: u32 = 1_000_000_000;
/// Up to so many limbs, the methods from school are quicker.
pub const SHORT: usize = 48;

pub fn compare(a: &[u32], b: &[u32]) -> Ordering {
    a.len()
        .cmp(&b.len())
        .then_with(|| a.iter().rev().cmp(b.iter().rev()))
}

/// Adds `factor * b` to `a`, which is at least as long, and gives what is carried out of the top.
#[inline]
pub fn add_multiple(a: &mut [u32], factor: i64, b: &[u32]) -> i64 {
    let mut carry = 0;
    for (i, limb) in a.iter_mut().enumerate() {
        let sum = carry + i64::from(*limb) + factor * i64::from(*b.get(i).unwrap_or(&0));
        // The offset makes the sum positive, which is quicker to divide.
        carry = ((sum + (i64::from(BASE) << 31)) as u64 / u64::from(BASE)) as i64 - (1 << 31);
        *limb = (sum - carry * i64::from(BASE)) as u32;
    }
    carry
}

/// The quotient and remainder of a number below 2^96 by [`BASE`], without a slow 128-bit division.
#[inline]
fn split(number: u128) -> (u128, u32) {
    let (high, base) = ((number >> 32) as u64, u64::from(BASE));
    let low = (high % base) << 32 | u64::from(number as u32);
    (
        u128::from(high / base) << 32 | u128::from(low / base),
        (low % base) as u32,
    )
}

/// The product, perhaps with zeros at the top.
pub fn multiply(a: &[u32], b: &[u32]) -> Vec<u32> {
    let long = a.len().min(b.len()) > SHORT;
    let primes = PRIMES.iter().take(if long { 3 } else { 0 });
    let digits = digits(primes.map(|&prime| product(a, b, |limb| limb, prime)));
    let mut carry = 0;
    let limb = |k: usize| {
        if !long {
            let pairs = a[(k + 1).saturating_sub(b.len())..]
                .iter()
                .zip(b.iter().take(k + 1).rev());
            pairs.for_each(|(&x, &y)| carry += u128::from(u64::from(x) * u64::from(y)));
        } else if k < digits[0].len() {
            let high = u64::from(digits[2][k]) * u64::from(PRIMES[1]) + u64::from(digits[1][k]);
            carry += u128::from(high) * u128::from(PRIMES[0]) + u128::from(digits[0][k]);
        }
        let (rest, limb) = split(carry);
        carry = rest;
        limb
    };
    (0..a.len() + b.len()).map(limb).collect()
}

/// Long division by a number that is not zero. Leaves the remainder in `rest`, and gives the quotient.
pub fn divide(rest: &mut [u32], divisor: &[u32]) -> Vec<u32> {
    let n = divisor.len();
    let mut quotient = vec![0; (rest.len() + 1).saturating_sub(n)];
    let top = |limbs: &[u32]| {
        limbs
            .iter()
            .skip(n.saturating_sub(3))
            .rfold(0.0, |x, &limb| x * 1e9 + f64::from(limb))
    };
    let scale = 1.0 / top(divisor);
    for (place, digit) in quotient.iter_mut().enumerate().rev() {
        let end = rest.len().min(place + n + 1);
        let window = &mut rest[place..end];
        // The guess is right or, rarely, one too large.
        *digit = (top(window) * scale + 1e-4) as u32;
        if add_multiple(window, -i64::from(*digit), divisor) < 0 {
            add_multiple(window, 1, divisor);
            *digit -= 1;
        }
    }
    quotient
}
