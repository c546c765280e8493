//! Binary and ternary search.

use std::borrow::Borrow;
use std::cmp::Reverse;
use std::ops::{Bound, Range, RangeBounds};

use crate::random::{Integer, Span};

/// The first integer of the range for which `holds`, which must then hold for all later ones.
///
/// For any integer type up to 64 bits, with no overflow, in O(log length) calls.
///
/// ```
/// use cplib::sequences::{first_true, last_true};
/// assert_eq!(first_true(0..1000, |x: i64| x * x >= 50), Some(8));
/// assert_eq!(last_true(0..1000, |x: i64| x * x <= 50), Some(7));
/// assert_eq!(first_true(0..=7, |x: i64| x * x >= 50), None);
/// ```
pub fn first_true<T: Integer>(
    range: impl RangeBounds<T>,
    holds: impl FnMut(T) -> bool,
) -> Option<T> {
    let span = Span::of(range);
    let first = boundary(span, holds);
    (first <= span.high).then(|| T::narrow(first))
}

/// [`first_true`] from the other end: `holds` must hold for all before the one that is found.
pub fn last_true<T: Integer>(
    range: impl RangeBounds<T>,
    mut holds: impl FnMut(T) -> bool,
) -> Option<T> {
    let span = Span::of(range);
    let first_false = boundary(span, |x| !holds(x));
    (first_false > span.low).then(|| T::narrow(first_false - 1))
}

fn boundary<T: Integer>(
    Span { mut low, mut high }: Span,
    mut holds: impl FnMut(T) -> bool,
) -> i128 {
    while low <= high {
        let middle = (low + high) >> 1;
        if holds(T::narrow(middle)) {
            high = middle - 1;
        } else {
            low = middle + 1;
        }
    }
    low
}

/// The least float of the range for which `holds`, or the range's end. It must then hold for all
/// later ones.
///
/// At most 64 calls, whatever the range, as it halves the floats and not the distance.
///
/// ```
/// assert_eq!(cplib::sequences::first_true_float(0.0..1e18, |x| x * x >= 6.25), 2.5);
/// ```
pub fn first_true_float(range: Range<f64>, mut holds: impl FnMut(f64) -> bool) -> f64 {
    // Turns a float's bits into an integer of the same order, and back.
    let flip = |bits: i64| bits ^ ((bits >> 63) & i64::MAX);
    let float = |place| f64::from_bits(flip(place) as u64);
    let [start, end] = [range.start, range.end].map(|x| flip(x.to_bits() as i64));
    first_true(start..end, |place| holds(float(place))).map_or(range.end, float)
}

/// The index of the first value of a sorted list that is at least `value`, or its length. O(log n).
///
/// ```
/// use cplib::sequences::{indexes_within, lower_bound, upper_bound};
/// let prices = [10, 20, 20, 50];
/// assert_eq!((lower_bound(&prices, 20), upper_bound(&prices, 20)), (1, 3));
/// assert_eq!(indexes_within(&prices, 15..=50).len(), 3);
/// ```
pub fn lower_bound<T: PartialOrd>(sorted: &[T], value: impl Borrow<T>) -> usize {
    sorted.partition_point(|other| other < value.borrow())
}

/// The index of the first value of a sorted list that is above `value`, or its length. O(log n).
pub fn upper_bound<T: PartialOrd>(sorted: &[T], value: impl Borrow<T>) -> usize {
    sorted.partition_point(|other| other <= value.borrow())
}

/// The indexes of a sorted list whose values lie in the range, which may be reversed. O(log n).
pub fn indexes_within<T: PartialOrd>(sorted: &[T], values: impl RangeBounds<T>) -> Range<usize> {
    let start = match values.start_bound() {
        Bound::Included(low) => lower_bound::<T>(sorted, low),
        Bound::Excluded(low) => upper_bound::<T>(sorted, low),
        Bound::Unbounded => 0,
    };
    let end = match values.end_bound() {
        Bound::Included(high) => upper_bound::<T>(sorted, high),
        Bound::Excluded(high) => lower_bound::<T>(sorted, high),
        Bound::Unbounded => sorted.len(),
    };
    start..end.max(start)
}

/// The first integer of the range at which `cost` is least, and that cost. The cost must fall strictly
/// until then, and never fall afterwards, as a convex one does.
///
/// Takes 2 log₂(length) calls. Panics if the range is empty.
///
/// ```
/// use cplib::sequences::{ternary_max, ternary_min};
/// assert_eq!(ternary_min(0..=1000, |x: i64| (x - 30).abs() + 7), (30, 7));
/// assert_eq!(ternary_max(0..10, |side| side * (10 - side)), (5, 25));
/// ```
#[track_caller]
pub fn ternary_min<T: Integer, C: PartialOrd>(
    range: impl RangeBounds<T>,
    mut cost: impl FnMut(T) -> C,
) -> (T, C) {
    let Span { low, high } = Span::of(range);
    assert!(low <= high, "the range is empty");
    let has_stopped = |x: T| cost(x) <= cost(T::narrow(x.widen() + 1));
    let best = T::narrow(boundary(
        Span {
            low,
            high: high - 1,
        },
        has_stopped,
    ));
    (best, cost(best))
}

/// [`ternary_min`] for a gain that rises strictly and then never rises.
#[track_caller]
pub fn ternary_max<T: Integer, G: PartialOrd>(
    range: impl RangeBounds<T>,
    mut gain: impl FnMut(T) -> G,
) -> (T, G) {
    let (best, Reverse(most)) = ternary_min(range, |x| Reverse(gain(x)));
    (best, most)
}

/// Where in a finite range `cost` is least, and that cost. It must fall strictly and then never fall.
///
/// Takes 102 calls, and narrows the range by 10^20 with golden sections. Rounding makes a smooth
/// minimum flat, so the place has only about half the digits of the cost.
///
/// ```
/// let (time, cost) = cplib::sequences::ternary_min_float(0.0..1e9, |t| t + 9.0 / (t + 1.0));
/// assert!((time - 2.0).abs() < 1e-6 && (cost - 5.0).abs() < 1e-12);
/// ```
pub fn ternary_min_float<C: PartialOrd>(
    range: Range<f64>,
    mut cost: impl FnMut(f64) -> C,
) -> (f64, C) {
    const SECTION: f64 = 0.381_966_011_250_105_1;
    let Range { mut start, mut end } = range;
    let first = start + (end - start) * SECTION;
    let mut best = (first, cost(first));
    for _ in 0..101 {
        // Probe the longer side, and keep the part around the better of the two points.
        let farther = if best.0 - start > end - best.0 {
            start
        } else {
            end
        };
        let place = best.0 + (farther - best.0) * SECTION;
        let probe = (place, cost(place));
        let (left, right) = if place < best.0 {
            (probe, best)
        } else {
            (best, probe)
        };
        if left.1 <= right.1 {
            (end, best) = (right.0, left);
        } else {
            (start, best) = (left.0, right);
        }
    }
    best
}

/// [`ternary_min_float`] for a gain that rises strictly and then never rises.
pub fn ternary_max_float<G: PartialOrd>(
    range: Range<f64>,
    mut gain: impl FnMut(f64) -> G,
) -> (f64, G) {
    let (best, Reverse(most)) = ternary_min_float(range, |x| Reverse(gain(x)));
    (best, most)
}
