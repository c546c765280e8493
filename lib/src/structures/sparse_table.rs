//! Minima and their like over ranges of a fixed list.

use std::ops::RangeBounds;

use crate::ranges::within;

/// Combines any range of a fixed list in O(1), after O(n log n) time and memory.
///
/// `combine` must be associative, and unchanged by a repeated value: min, max, gcd, `&` or `|`, but
/// not a sum.
///
/// ```
/// let minima = cplib::structures::SparseTable::new(&[5, 2, 7, 4], i32::min);
/// assert_eq!((minima.fold(2..), minima.fold(0..=1)), (4, 2));
/// ```
#[derive(Clone)]
pub struct SparseTable<T, F> {
    /// `levels[k][i]` combines `i..i + 2^k`.
    levels: Vec<Vec<T>>,
    combine: F,
}

impl<T: Copy, F: Fn(T, T) -> T> SparseTable<T, F> {
    /// For a list of any length.
    pub fn new(values: &[T], combine: F) -> Self {
        let mut levels = vec![values.to_vec()];
        for k in 0..values.len().max(1).ilog2() as usize {
            let halves = levels[k].iter().zip(&levels[k][1 << k..]);
            levels.push(halves.map(|(&a, &b)| combine(a, b)).collect());
        }
        Self { levels, combine }
    }

    /// The values of the range, combined. Panics if it is empty or leaves the list.
    #[inline]
    #[track_caller]
    pub fn fold(&self, range: impl RangeBounds<usize>) -> T {
        let range = within(range, self.levels[0].len());
        assert!(!range.is_empty(), "the range is empty");
        let k = range.len().ilog2() as usize;
        let level = &self.levels[k];
        (self.combine)(level[range.start], level[range.end - (1 << k)])
    }
}
