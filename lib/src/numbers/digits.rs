//! The digits of integers.

use std::ops::{Add, Div, Mul, Rem};

/// The digits of `number`, the most significant first. Zero has one. O(their count).
///
/// Panics if `number` is negative or `base` is below 2.
///
/// ```
/// use cplib::numbers::{digits, from_digits};
/// assert_eq!(digits(2025, 10), [2, 0, 2, 5]);
/// assert_eq!(from_digits(digits(120, 10).into_iter().rev(), 10), 21);
/// ```
#[track_caller]
pub fn digits<T>(mut number: T, base: T) -> Vec<T>
where
    T: Copy + PartialOrd + From<bool> + Div<Output = T> + Rem<Output = T>,
{
    assert!(
        number >= false.into() && base > true.into(),
        "digits need a number from 0 and a base from 2"
    );
    let mut digits = vec![number % base];
    while number >= base {
        number = number / base;
        digits.push(number % base);
    }
    digits.reverse();
    digits
}

/// The number that has these digits, the most significant first. It must fit `T`. O(their count).
pub fn from_digits<T>(digits: impl IntoIterator<Item = T>, base: T) -> T
where
    T: Copy + Default + Add<Output = T> + Mul<Output = T>,
{
    digits
        .into_iter()
        .fold(T::default(), |number, digit| number * base + digit)
}
