//! Quotients and roots of integers, rounded exactly.

use std::ops::{Add, Div, Rem, Sub};

use crate::random::Integer;

/// `a / b` rounded down, for any signs. O(1). Panics if `b` is 0.
///
/// ```
/// use cplib::numbers::{ceil_div, floor_div, floor_sqrt};
/// assert_eq!((floor_div(-7, 2), ceil_div(-7, 2), ceil_div(7, 2)), (-4, -3, 4));
/// assert_eq!(floor_sqrt(999_999_999_999_999_999_i64), 999_999_999);
/// ```
#[track_caller]
pub fn floor_div<T>(a: T, b: T) -> T
where
    T: Copy + PartialOrd + From<bool> + Sub<Output = T> + Div<Output = T> + Rem<Output = T>,
{
    let (rest, zero) = (a % b, T::from(false));
    a / b - T::from(rest != zero && (rest < zero) != (b < zero))
}

/// `a / b` rounded up, for any signs. O(1). Panics if `b` is 0.
#[track_caller]
pub fn ceil_div<T>(a: T, b: T) -> T
where
    T: Copy + PartialOrd + From<bool> + Add<Output = T> + Div<Output = T> + Rem<Output = T>,
{
    let (rest, zero) = (a % b, T::from(false));
    a / b + T::from(rest != zero && (rest < zero) == (b < zero))
}

/// The largest integer whose square is at most `n`, for up to 64 bits. O(1). Panics if `n` is negative.
#[track_caller]
pub fn floor_sqrt<T: Integer>(n: T) -> T {
    let n = u64::try_from(n.widen()).expect("a negative number has no square root");
    // The float's root is never too small, and at most one too large.
    let root = ((n as f64).sqrt() as u64).min(u32::MAX.into());
    T::narrow((root - u64::from(root * root > n)).into())
}
