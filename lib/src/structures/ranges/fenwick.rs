//! Sums of ranges, while the terms change.

use std::ops::{Add, Range, RangeBounds, Sub};

use crate::ranges::within;
use crate::structures::lists::below;
use crate::structures::Scalar;

/// A value that can be added and subtracted, and whose default is zero.
pub trait Summable: Copy + Default + Add<Output = Self> + Sub<Output = Self> {}

impl<T: Copy + Default + Add<Output = T> + Sub<Output = T>> Summable for T {}

/// A list of numbers that sums any range, in O(log n) for each method. It is made in O(n), from a
/// length or by `collect`.
///
/// # Panics
/// On an index or a range that leaves the list.
///
/// ```
/// let mut seen = cplib::structures::Fenwick::new(5);
/// let mut inversions = 0;
/// for value in [3, 1, 4, 0] {
///     inversions += seen.sum(value + 1..);
///     seen.add(value, 1);
/// }
/// assert_eq!(inversions, 4);
/// // The third smallest value.
/// assert_eq!(seen.max_right(|count| count < 3), 3);
/// ```
#[derive(Clone, Debug)]
pub struct Fenwick<T> {
    /// Entry `i` sums `i & (i + 1)..=i`.
    sums: Vec<T>,
}

impl<T: Summable> Fenwick<T> {
    /// `len` zeros.
    pub fn new(len: usize) -> Self {
        let sums = crate::structures::lists::filled(len, T::default());
        Self { sums }
    }

    /// Adds to one value.
    #[inline]
    #[track_caller]
    pub fn add(&mut self, index: usize, term: T) {
        self.change(index, |sum| sum + term);
    }

    /// Subtracts from one value, which suits unsigned types.
    #[track_caller]
    pub fn subtract(&mut self, index: usize, term: T) {
        self.change(index, |sum| sum - term);
    }

    /// Moves an amount from one value to another, in O(log distance) on average. On a list of
    /// differences, this adds to the range `to..from`.
    #[inline]
    #[track_caller]
    pub fn transfer(&mut self, mut from: usize, mut to: usize, amount: T) {
        let len = self.sums.len();
        below(from.max(to), len);
        // The entries that hold both values stay as they are.
        while from != to && from.min(to) < len {
            while from < to.min(len) {
                self.sums[from] = self.sums[from] - amount;
                from |= from + 1;
            }
            while to < from.min(len) {
                self.sums[to] = self.sums[to] + amount;
                to |= to + 1;
            }
        }
    }

    /// Replaces one value.
    #[track_caller]
    pub fn set(&mut self, index: usize, value: T) {
        let old = self.get(index);
        self.change(index, |sum| sum - old + value);
    }

    /// One value.
    #[track_caller]
    pub fn get(&self, index: usize) -> T {
        self.sum(index..=index)
    }

    /// The sum of a range.
    #[inline]
    #[track_caller]
    pub fn sum(&self, range: impl RangeBounds<usize>) -> T {
        signed_sum(within(range, self.sums.len()), |entry| self.sums[entry])
    }

    /// The largest `end` for which `holds(sum(..end))`, or 0 if there is none. Once `holds` fails,
    /// it must fail for all longer ranges.
    pub fn max_right(&self, mut holds: impl FnMut(T) -> bool) -> usize {
        let (mut end, mut sum) = (0, T::default());
        for bit in (0..=self.sums.len().max(1).ilog2()).rev() {
            match self.sums.get(end + (1 << bit) - 1) {
                Some(&part) if holds(sum + part) => (end, sum) = (end + (1 << bit), sum + part),
                _ => {}
            }
        }
        end
    }

    #[inline]
    #[track_caller]
    fn change(&mut self, index: usize, change: impl Fn(T) -> T) {
        let mut entry = below(index, self.sums.len());
        while let Some(sum) = self.sums.get_mut(entry) {
            *sum = change(*sum);
            entry |= entry + 1;
        }
    }
}

/// The entries of one prefix less those of the other, without the entries that they share.
#[inline]
fn signed_sum<T: Summable>(
    Range { mut start, mut end }: Range<usize>,
    entry: impl Fn(usize) -> T,
) -> T {
    let mut sum = T::default();
    while end > start {
        sum = sum + entry(end - 1);
        end &= end - 1;
    }
    while start > end {
        sum = sum - entry(start - 1);
        start &= start - 1;
    }
    sum
}

impl<T: Summable> FromIterator<T> for Fenwick<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        let mut sums = Vec::from_iter(values);
        for entry in 0..sums.len() {
            let part = sums[entry];
            if let Some(wider) = sums.get_mut(entry | (entry + 1)) {
                *wider = *wider + part;
            }
        }
        Self { sums }
    }
}

/// A list of signed or modular numbers that adds to and sums any range, in O(log n) each.
///
/// The length times the sum of all terms' sizes must fit the type. A range that leaves the list
/// panics.
///
/// ```
/// let mut rain = cplib::structures::RangeFenwick::<i64>::new(10);
/// rain.add(2..6, 5);
/// assert_eq!((rain.sum(4..), rain.get(2)), (10, 5));
/// ```
#[derive(Clone, Debug)]
pub struct RangeFenwick<T> {
    /// Each value less the one before it, and that times its index.
    steps: Fenwick<T>,
    moments: Fenwick<T>,
}

impl<T: Summable + Scalar> RangeFenwick<T> {
    /// `len` zeros.
    pub fn new(len: usize) -> Self {
        let (steps, moments) = (Fenwick::new(len + 1), Fenwick::new(len + 1));
        Self { steps, moments }
    }

    /// Adds to each value of the range.
    #[track_caller]
    pub fn add(&mut self, range: impl RangeBounds<usize>, term: T) {
        let range = within(range, self.steps.sums.len() - 1);
        for (index, step) in [(range.start, term), (range.end, T::default() - term)] {
            self.steps.add(index, step);
            self.moments.add(index, step * T::from_count(index));
        }
    }

    /// One value.
    #[track_caller]
    pub fn get(&self, index: usize) -> T {
        self.steps.sum(..=below(index, self.steps.sums.len() - 1))
    }

    /// The sum of a range.
    #[track_caller]
    pub fn sum(&self, range: impl RangeBounds<usize>) -> T {
        let range = within(range, self.steps.sums.len() - 1);
        let prefix = |end| self.steps.sum(..end) * T::from_count(end) - self.moments.sum(..end);
        prefix(range.end) - prefix(range.start)
    }
}

/// A grid of numbers that sums any rectangle, in O(log height · log width) for each method.
///
/// A cell or a range that leaves the grid panics. For scattered points, see
/// [`PointSums`](crate::structures::PointSums).
///
/// ```
/// let mut trees = cplib::structures::GridFenwick::new((3, 4));
/// trees.add((0, 1), 1);
/// trees.add((2, 3), 1);
/// assert_eq!(trees.sum(1.., ..), 1);
/// ```
#[derive(Clone, Debug)]
pub struct GridFenwick<T> {
    /// Entry `i` sums the rows `i & (i + 1)..=i`.
    rows: Vec<Fenwick<T>>,
    width: usize,
}

impl<T: Summable> GridFenwick<T> {
    /// All zeros.
    pub fn new((height, width): (usize, usize)) -> Self {
        let rows = vec![Fenwick::new(width); height];
        Self { rows, width }
    }

    /// Adds to one cell.
    #[track_caller]
    pub fn add(&mut self, (row, column): (usize, usize), term: T) {
        let mut entry = below(row, self.rows.len());
        while let Some(sums) = self.rows.get_mut(entry) {
            sums.add(column, term);
            entry |= entry + 1;
        }
    }

    /// The sum of a rectangle.
    #[track_caller]
    pub fn sum(&self, rows: impl RangeBounds<usize>, columns: impl RangeBounds<usize>) -> T {
        let (rows, columns) = (within(rows, self.rows.len()), within(columns, self.width));
        signed_sum(rows, |entry| self.rows[entry].sum(columns.clone()))
    }
}
