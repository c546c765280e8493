//! Sets as the bits of an integer.

use std::iter::successors;
use std::ops::{BitAnd, Sub};

use crate::random::Integer;

/// Every subset of a mask that is not negative, from the mask itself down to 0. O(1) each, so O(3^n)
/// for all masks of n bits.
///
/// ```
/// use cplib::bits::{masks_of_size, set_bits, submasks};
/// assert!(submasks(0b101).eq([0b101, 0b100, 0b001, 0]));
/// assert!(set_bits(0b101).eq([0, 2]));
/// assert!(masks_of_size(3, 2).eq([0b011, 0b101, 0b110]));
/// ```
pub fn submasks<T>(mask: T) -> impl Iterator<Item = T> + Clone
where
    T: Copy + PartialEq + From<bool> + Sub<Output = T> + BitAnd<Output = T>,
{
    successors(Some(mask), move |&last| {
        (last != false.into()).then(|| (last - true.into()) & mask)
    })
}

/// The places of the ones in a mask of up to 64 bits, from the lowest. O(1) each. Panics if it is
/// negative.
#[track_caller]
pub fn set_bits(mask: impl Integer) -> impl Iterator<Item = usize> + Clone {
    let mut rest = u64::try_from(mask.widen()).expect("a mask cannot be negative");
    (0..rest.count_ones()).map(move |_| {
        let place = rest.trailing_zeros() as usize;
        rest &= rest - 1;
        place
    })
}

/// The masks below 2^n that have `size` ones, ascending. O(1) each. Panics unless `n` is below 64, or
/// below 32 where a `usize` has 32 bits.
#[track_caller]
pub fn masks_of_size(n: usize, size: usize) -> impl Iterator<Item = usize> + Clone {
    assert!(n < usize::BITS as usize, "{n} bits are too many");
    let next = move |&mask: &usize| {
        // The lowest run of ones moves its top bit up, and drops the others to the bottom.
        let carried = (mask > 0).then(|| mask + (mask & mask.wrapping_neg()))?;
        (carried >> n == 0).then(|| carried | (mask & !carried) >> mask.trailing_zeros() >> 1)
    };
    successors((size <= n).then(|| (1 << size) - 1), next)
}
