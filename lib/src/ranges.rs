//! Any range of indexes, as a plain one.

use std::ops::{Bound, Range, RangeBounds};

/// Panics unless the range lies within `0..len`. It may be empty, but not reversed.
#[inline]
#[track_caller]
pub fn within(range: impl RangeBounds<usize>, len: usize) -> Range<usize> {
    let start = match range.start_bound() {
        Bound::Included(&start) => start,
        Bound::Excluded(&start) => start.saturating_add(1),
        Bound::Unbounded => 0,
    };
    let end = match range.end_bound() {
        Bound::Included(&end) => end.saturating_add(1),
        Bound::Excluded(&end) => end,
        Bound::Unbounded => len,
    };
    if start > end || end > len {
        outside(start..end, len);
    }
    start..end
}

#[cold]
#[track_caller]
fn outside(range: Range<usize>, len: usize) -> ! {
    panic!("the range {range:?} is not within 0..{len}")
}
