//! Assignment to ranges under any monoid.

use std::ops::RangeBounds;

use super::SegmentTree;
use crate::ranges::within;
use crate::structures::{IntegerSet, Monoid};

/// A list that gives a whole range one value, and folds any range, in an amortised O(log n) each,
/// whatever the monoid. A range that leaves the list panics.
///
/// ```
/// use cplib::structures::{RangeComposite, RunSegmentTree};
/// // Digits as the functions x -> 10x + digit.
/// let mut digits = RunSegmentTree::new(&[(10, 1); 6], RangeComposite);
/// digits.assign(2..5, (10, 7));
/// assert_eq!(digits.fold(1..).1, 17771);
/// ```
#[derive(Clone)]
pub struct RunSegmentTree<T, M> {
    /// Where each run of equal values starts, and the length of the list.
    starts: IntegerSet,
    /// At the start of each run, its value.
    values: Vec<T>,
    /// At the start of each run, its fold. Elsewhere the identity.
    folds: SegmentTree<T, M>,
}

impl<T: Clone, M: Monoid<T>> RunSegmentTree<T, M> {
    /// From the values, in O(n).
    pub fn new(values: &[T], monoid: M) -> Self {
        let starts = IntegerSet::from_fn(values.len() + 1, |_| true);
        Self {
            starts,
            values: values.to_vec(),
            folds: SegmentTree::new(values, monoid),
        }
    }

    /// Sets each value of the range.
    #[track_caller]
    pub fn assign(&mut self, range: impl RangeBounds<usize>, value: T) {
        let range = within(range, self.values.len());
        if range.is_empty() {
            return;
        }
        let (first, last) = (self.run_start(range.start), self.run_start(range.end));
        if last < range.end {
            self.put_run(range.end, self.run_end(last), self.values[last].clone());
        }
        if first < range.start {
            self.put_run(first, range.start, self.values[first].clone());
        }
        while let Some(start) = self
            .starts
            .at_least(range.start + 1)
            .filter(|&start| start < range.end)
        {
            self.starts.remove(start);
            self.folds.set(start, self.folds.monoid.identity());
        }
        self.put_run(range.start, range.end, value);
    }

    /// The values of the range, combined from left to right. The identity if there are none.
    #[track_caller]
    pub fn fold(&self, range: impl RangeBounds<usize>) -> T {
        let (range, monoid) = (within(range, self.values.len()), &self.folds.monoid);
        if range.is_empty() {
            return monoid.identity();
        }
        let (first, last) = (self.run_start(range.start), self.run_start(range.end - 1));
        let copies = |run: usize, count| monoid.repeat(self.values[run].clone(), count);
        if first == last {
            return copies(first, range.len());
        }
        let second = self.run_end(first);
        let front = monoid.combine(
            copies(first, second - range.start),
            self.folds.fold(second..last),
        );
        monoid.combine(front, copies(last, range.end - last))
    }

    fn run_start(&self, index: usize) -> usize {
        self.starts.at_most(index).unwrap_or(0)
    }

    fn run_end(&self, start: usize) -> usize {
        self.starts.at_least(start + 1).unwrap_or(self.values.len())
    }

    fn put_run(&mut self, start: usize, end: usize, value: T) {
        self.starts.insert(start);
        self.folds
            .set(start, self.folds.monoid.repeat(value.clone(), end - start));
        self.values[start] = value;
    }
}
