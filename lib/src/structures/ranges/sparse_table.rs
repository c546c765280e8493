//! Minima and their like over ranges of a fixed list.

use std::ops::{Range, RangeBounds};

use crate::ranges::within;

const BLOCK: usize = 16;

/// Combines any range of a fixed list in O(1), after time and memory for about 4n values.
///
/// `combine` must be associative, and unchanged by a repeated value: min, max, gcd, `&` or `|`, but
/// not a sum. A fold calls it 3 times, or up to 15 times for a range shorter than 17.
///
/// ```
/// let minima = cplib::structures::SparseTable::new(&[5, 2, 7, 4], i32::min);
/// assert_eq!((minima.fold(2..), minima.fold(0..=1)), (4, 2));
/// ```
#[derive(Clone)]
pub struct SparseTable<T, F> {
    table: BlockTable<T>,
    combine: F,
}

impl<T: Copy, F: Fn(T, T) -> T> SparseTable<T, F> {
    /// For a list of any length.
    pub fn new(values: &[T], combine: F) -> Self {
        let table = BlockTable::new(values.iter().copied(), &combine);
        Self { table, combine }
    }

    /// The values of the range, combined. Panics if it is empty or leaves the list.
    #[inline]
    #[track_caller]
    pub fn fold(&self, range: impl RangeBounds<usize>) -> T {
        let range = within(range, self.table.entries.len());
        assert!(!range.is_empty(), "the range is empty");
        self.table.fold(range, &self.combine)
    }
}

/// A sparse table over blocks, which is small enough to stay in the cache. It holds no closure, so
/// that a field can name its type.
#[derive(Clone, Debug)]
pub struct BlockTable<T> {
    /// Each value, the fold of its block up to it, and the fold of its block from it on.
    entries: Vec<[T; 3]>,
    /// `levels[k][i]` combines the blocks `i..i + 2^k`.
    levels: Vec<Vec<T>>,
}

impl<T: Copy> BlockTable<T> {
    pub fn new(values: impl ExactSizeIterator<Item = T>, combine: impl Fn(T, T) -> T) -> Self {
        let mut entries = crate::pages::large(values.len(), Vec::with_capacity);
        entries.extend(values.map(|value| [value; 3]));
        let fold_block = |block: &mut [[T; 3]]| {
            let (mut prefix, mut suffix) = (block[0][0], block[block.len() - 1][0]);
            for (front, back) in (1..block.len()).zip((0..block.len() - 1).rev()) {
                (prefix, suffix) = (
                    combine(prefix, block[front][0]),
                    combine(block[back][0], suffix),
                );
                (block[front][1], block[back][2]) = (prefix, suffix);
            }
            prefix
        };
        let mut levels = vec![Vec::from_iter(entries.chunks_mut(BLOCK).map(fold_block))];
        for k in 0..levels[0].len().max(1).ilog2() as usize {
            let halves = levels[k].iter().zip(&levels[k][1 << k..]);
            levels.push(halves.map(|(&a, &b)| combine(a, b)).collect());
        }
        Self { entries, levels }
    }

    /// The range is not empty.
    #[inline]
    pub fn fold(&self, range: Range<usize>, combine: impl Fn(T, T) -> T) -> T {
        let (first, last) = (&self.entries[range.start], &self.entries[range.end - 1]);
        let (start, end) = (range.start / BLOCK + 1, (range.end - 1) / BLOCK);
        if start < end {
            let k = (end - start).ilog2() as usize;
            let blocks = combine(self.levels[k][start], self.levels[k][end - (1 << k)]);
            combine(combine(first[2], blocks), last[1])
        } else if start == end {
            combine(first[2], last[1])
        } else {
            let rest = &self.entries[range.start + 1..range.end];
            rest.iter()
                .fold(first[0], |fold, entry| combine(fold, entry[0]))
        }
    }
}
