//! Small tools for lists and ranges.

use std::ops::{Add, Range, RangeBounds};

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

/// Coordinate compression: the distinct values, ascending, and each value's index among them.
/// O(n log n).
///
/// ```
/// assert_eq!(cplib::sequences::compress(&[70, -5, 70, 9]), (vec![-5, 9, 70], vec![2, 0, 2, 1]));
/// ```
pub fn compress<T: Ord + Clone>(values: &[T]) -> (Vec<T>, Vec<usize>) {
    let mut sorted: Vec<(T, usize)> = values.iter().cloned().zip(0..).collect();
    sorted.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    let (mut distinct, mut ranks) = (Vec::new(), vec![0; values.len()]);
    for (value, index) in sorted {
        if distinct.last() != Some(&value) {
            distinct.push(value);
        }
        ranks[index] = distinct.len() - 1;
    }
    (distinct, ranks)
}

/// Steps to the next arrangement in dictionary order. After the last it sorts the values and returns
/// `false`. Equal values give no repeats. O(n), and O(1) on average for distinct values.
///
/// ```
/// let mut word = *b"aba";
/// assert!(cplib::sequences::next_permutation(&mut word) && word == *b"baa");
/// assert!(!cplib::sequences::next_permutation(&mut word) && word == *b"aab");
/// ```
pub fn next_permutation<T: Ord>(values: &mut [T]) -> bool {
    let rise = values.windows(2).rposition(|pair| pair[0] < pair[1]);
    values[rise.map_or(0, |rise| rise + 1)..].reverse();
    if let Some(rise) = rise {
        let smaller = values[rise + 1..].partition_point(|value| *value <= values[rise]);
        values.swap(rise, rise + 1 + smaller);
    }
    rise.is_some()
}

/// The n + 1 sums of the first values, from none to all. They must fit `T`. O(n).
///
/// ```
/// let sums = cplib::sequences::prefix_sums(&[3, 1, 4]);
/// assert_eq!(sums[3] - sums[1], 1 + 4);
/// ```
pub fn prefix_sums<T: Copy + Default + Add<Output = T>>(values: &[T]) -> Vec<T> {
    let mut sums = vec![T::default(); values.len() + 1];
    for (index, &value) in values.iter().enumerate() {
        sums[index + 1] = sums[index] + value;
    }
    sums
}
