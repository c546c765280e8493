//! Ranges of integers, numbered so that a smaller draw means a simpler value.

use std::ops::{Bound, RangeBounds};

/// The integer types that can be drawn or searched: all of at most 64 bits.
///
/// ```
/// use cplib::random::{Integer, Rng};
/// fn pair<T: Integer>(rng: &Rng, low: T, high: T) -> (T, T) {
///     (rng.range(low..=high), rng.range(low..=high))
/// }
/// assert_eq!(pair(&Rng::seeded(1), 7u8, 7), (7, 7));
/// ```
pub trait Integer: Copy {
    #[doc(hidden)]
    const BOUNDS: (i128, i128);
    #[doc(hidden)]
    fn widen(self) -> i128;
    #[doc(hidden)]
    fn narrow(wide: i128) -> Self;
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl Integer for $type {
            const BOUNDS: (i128, i128) = (<$type>::MIN as i128, <$type>::MAX as i128);
            fn widen(self) -> i128 {
                self as i128
            }
            fn narrow(wide: i128) -> Self {
                wide as Self
            }
        }
    )*};
}
integers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

/// `low..=high`, perhaps empty.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub(crate) low: i128,
    pub(crate) high: i128,
}

impl Span {
    pub(crate) fn of<T: Integer>(range: impl RangeBounds<T>) -> Self {
        let low = match range.start_bound() {
            Bound::Included(low) => low.widen(),
            Bound::Excluded(low) => low.widen() + 1,
            Bound::Unbounded => T::BOUNDS.0,
        };
        let high = match range.end_bound() {
            Bound::Included(high) => high.widen(),
            Bound::Excluded(high) => high.widen() - 1,
            Bound::Unbounded => T::BOUNDS.1,
        };
        Self { low, high }
    }

    pub(super) fn len(self) -> u128 {
        (self.high - self.low + 1).max(0) as u128
    }

    /// The highest rank.
    pub(super) fn max(self) -> u64 {
        self.len().saturating_sub(1) as u64
    }

    /// Values are ranked by their distance from zero: 0, 1, -1, 2, -2 and so on.
    pub(super) fn value<T: Integer>(self, rank: u64) -> T {
        let rank = i128::from(rank);
        let on_both_sides = self.high.min(-self.low);
        T::narrow(if rank <= 2 * on_both_sides {
            (rank + 1) / 2 * if rank % 2 == 1 { 1 } else { -1 }
        } else if self.high > -self.low {
            self.low + rank
        } else {
            self.high - rank
        })
    }
}
