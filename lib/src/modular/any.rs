//! What the algorithms ask of a modular integer.

use std::ops::{Add, Div, Mul, Sub};

/// cplib's modular integers and, under the feature `ac-library-rs`, that crate's.
///
/// ```
/// use cplib::modular::{ModInt, Modular};
/// fn half<T: Modular>() -> T {
///     T::from_residue(T::modulus().div_ceil(2))
/// }
/// assert_eq!(half::<ModInt<7>>().residue(), 4);
/// ```
pub trait Modular:
    Copy + PartialEq + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    /// The modulus, in O(1).
    fn modulus() -> u32;

    /// The representative below the modulus, in O(1).
    fn residue(self) -> u32;

    /// From a number that must be below the modulus, in O(1).
    fn from_residue(residue: u32) -> Self;

    /// From any number, in O(1).
    #[inline]
    fn from_wide(number: u64) -> Self {
        Self::from_residue((number % u64::from(Self::modulus())) as u32)
    }
}

pub(super) fn zero<T: Modular>() -> T {
    T::from_residue(0)
}

pub(super) fn one<T: Modular>() -> T {
    T::from_residue(u32::from(T::modulus() > 1))
}
