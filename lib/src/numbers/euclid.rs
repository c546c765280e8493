//! Euclid's algorithm, and the congruences that it solves.

use std::ops::{Div, Mul, Rem, Sub};

/// The greatest common divisor of two integers of any type. It is never negative, and `gcd(0, 0)`
/// is 0. O(log). A signed type's `MIN` may overflow.
///
/// ```
/// use cplib::numbers::{gcd, lcm};
/// assert_eq!((gcd(-12, 18), lcm(4_usize, 6)), (6, 12));
/// assert_eq!([8_u64, 12, 20].into_iter().fold(0, gcd), 4);
/// ```
pub fn gcd<T: Copy + Default + Ord + Rem<Output = T> + Sub<Output = T>>(mut a: T, mut b: T) -> T {
    while b != T::default() {
        (a, b) = (b, a % b);
    }
    magnitude(a)
}

/// The least common multiple, which must fit the type. It is never negative, and 0 if either is.
/// O(log).
pub fn lcm<T>(a: T, b: T) -> T
where
    T: Copy + Default + Ord + Rem<Output = T> + Sub<Output = T> + Mul<Output = T> + Div<Output = T>,
{
    if a == T::default() {
        return a;
    }
    magnitude(a / gcd(a, b) * b)
}

fn magnitude<T: Copy + Default + Ord + Sub<Output = T>>(value: T) -> T {
    value.max(T::default()) - value.min(T::default())
}

/// `(g, x, y)` with `a * x + b * y == g`, the [`gcd`]. Neither `|x|` nor `|y|` exceeds the other
/// number's magnitude, or 1. O(log), for all but `i64::MIN`.
///
/// ```
/// assert_eq!(cplib::numbers::extended_gcd(240, 46), (2, -9, 47));
/// ```
#[inline]
pub fn extended_gcd(a: i64, b: i64) -> (i64, i64, i64) {
    let (mut this, mut next) = ((a.abs(), a.signum(), 0), (b.abs(), 0, b.signum()));
    while next.0 != 0 {
        let times = this.0 / next.0;
        let rest = (
            this.0 % next.0,
            this.1 - times * next.1,
            this.2 - times * next.2,
        );
        (this, next) = (next, rest);
    }
    this
}

/// Solves `x ≡ remainder` modulo `modulus` for all the pairs at once (the Chinese remainder theorem).
/// Gives the least `x >= 0` and the moduli's [`lcm`], or `None` if the pairs contradict each other.
///
/// The moduli need not be coprime, and the remainders may be any numbers. O(log) for each pair.
///
/// # Panics
/// If a modulus is not positive, or if the `lcm` does not fit an `i64`.
///
/// ```
/// use cplib::numbers::chinese_remainder;
/// assert_eq!(chinese_remainder([(3, 4), (-1, 6)]), Some((11, 12)));
/// assert_eq!(chinese_remainder([(0, 4), (1, 6)]), None);
/// ```
#[track_caller]
pub fn chinese_remainder(congruences: impl IntoIterator<Item = (i64, i64)>) -> Option<(i64, i64)> {
    let (mut x, mut period) = (0, 1_i64);
    for (remainder, modulus) in congruences {
        assert!(modulus > 0, "the modulus {modulus} is not positive");
        let gap = remainder.rem_euclid(modulus) - x;
        if period == 1 {
            (x, period) = (gap, modulus);
            continue;
        }
        let (common, inverse, _) = extended_gcd(period, modulus);
        if gap % common != 0 {
            return None;
        }
        let growth = modulus / common;
        let steps = (i128::from(gap / common) * i128::from(inverse)).rem_euclid(growth.into());
        let longer = period.checked_mul(growth);
        let longer = longer.expect("the moduli's lcm does not fit an i64");
        (x, period) = (x + steps as i64 * period, longer);
    }
    Some((x, period))
}
