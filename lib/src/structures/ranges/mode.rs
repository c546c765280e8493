//! The most frequent value of a range.

use std::ops::RangeBounds;

use crate::ranges::within;
use crate::sequences::compress;

/// A most frequent value of any range of a fixed list in O(√n), after O(n √n) time and O(n) memory.
///
/// ```
/// let votes = cplib::structures::RangeMode::new(&['a', 'b', 'b', 'a', 'a']);
/// assert_eq!((votes.mode(..3), votes.mode(..)), (Some((&'b', 2)), Some((&'a', 3))));
/// ```
#[derive(Clone, Debug)]
pub struct RangeMode<T> {
    distinct: Vec<T>,
    /// For each index: its value's rank in `distinct`, and its own place in `sorted`.
    entries: Vec<(u32, u32)>,
    /// Each rank with an index that has it, as `rank << 32 | index`, ascending.
    sorted: Vec<u64>,
    block: usize,
    /// `best[i][j]` has the count and the rank of a mode of the `j` blocks from block `i` on.
    best: Vec<Vec<(u32, u32)>>,
}

impl<T: Ord + Clone> RangeMode<T> {
    /// For under 2^32 values.
    pub fn new(values: &[T]) -> Self {
        let (distinct, ranks) = compress(values);
        let mut sorted = Vec::from_iter(
            ranks
                .iter()
                .zip(0..)
                .map(|(&rank, index)| (rank as u64) << 32 | index),
        );
        sorted.sort_unstable();
        let mut entries = vec![(0, 0); values.len()];
        for (&key, place) in sorted.iter().zip(0..) {
            entries[key as u32 as usize] = ((key >> 32) as u32, place);
        }
        let block = 1 + (values.len() as f64).sqrt() as usize;
        let modes_from = |start: usize| {
            let (mut counts, mut mode) = (vec![0; distinct.len()], (0, 0));
            let mut modes = vec![mode];
            for chunk in entries[start..].chunks_exact(block) {
                for &(rank, _) in chunk {
                    counts[rank as usize] += 1;
                    if counts[rank as usize] > mode.0 {
                        mode = (mode.0 + 1, rank);
                    }
                }
                modes.push(mode);
            }
            modes
        };
        let best = (0..=values.len()).step_by(block).map(modes_from).collect();
        Self {
            distinct,
            entries,
            sorted,
            block,
            best,
        }
    }

    /// A most frequent value and its count, unless the range is empty. Panics if it leaves the list.
    #[track_caller]
    pub fn mode(&self, range: impl RangeBounds<usize>) -> Option<(&T, usize)> {
        let range = within(range, self.entries.len());
        let (first, last) = (range.start.div_ceil(self.block), range.end / self.block);
        let ((mut count, mut mode), whole) = match first < last {
            true => (
                self.best[first][last - first],
                first * self.block..last * self.block,
            ),
            false => ((0, 0), range.end..range.end),
        };
        // A value outside the whole blocks wins if its copy `count` places on is still in the range.
        let key = |rank: u32, index: usize| u64::from(rank) << 32 | index as u64;
        for &(rank, place) in &self.entries[range.start..whole.start] {
            while self
                .sorted
                .get((place + count) as usize)
                .is_some_and(|&copy| copy < key(rank, range.end))
            {
                (count, mode) = (count + 1, rank);
            }
        }
        for &(rank, place) in &self.entries[whole.end..range.end] {
            while place >= count && self.sorted[(place - count) as usize] >= key(rank, range.start)
            {
                (count, mode) = (count + 1, rank);
            }
        }
        (count > 0).then(|| (&self.distinct[mode as usize], count as usize))
    }
}
