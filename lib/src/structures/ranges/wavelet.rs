//! Order statistics of ranges.

use std::ops::{Range, RangeBounds};

use crate::ranges::within;
use crate::sequences::compress;

/// Ranks and counts within any range of a fixed list of under 2^32 values, in O(log n) each.
///
/// Building takes O(n log n) time, and leaves the distinct values and 2n log n bits. A range that
/// leaves the list panics.
///
/// ```
/// let prices = cplib::structures::WaveletMatrix::new(&[50, -10, 40, 10, 40]);
/// assert_eq!((prices.nth(1..4, 1), prices.nth(1..4, 3)), (Some(&10), None));
/// assert_eq!((prices.count_below(.., &40), prices.count_at_most(2.., &40)), (2, 3));
/// ```
#[derive(Clone, Debug)]
pub struct WaveletMatrix<T> {
    distinct: Vec<T>,
    /// One for each bit of a rank in `distinct`, from the highest.
    levels: Vec<BitLevel>,
    len: usize,
}

/// One bit of each value. The next level has those with a zero first, and each kind in this order.
#[derive(Clone, Debug)]
pub struct BitLevel {
    /// The bits of 32 values, and how many ones come before them.
    words: Vec<(u32, u32)>,
    pub zeros: usize,
}

impl BitLevel {
    /// Also puts the row in the order of the next level.
    pub fn new(row: &mut Vec<u32>, bit: u32) -> Self {
        let (mut words, mut ones) = (vec![(0, 0); row.len() / 32 + 1], 0);
        for (word, chunk) in words.iter_mut().zip(row.chunks(32).chain([&[][..]])) {
            *word = (
                chunk
                    .iter()
                    .rfold(0, |bits, value| bits << 1 | value >> bit & 1),
                ones,
            );
            ones += u32::count_ones(word.0);
        }
        let (zeros, mut moved) = (row.len() - ones as usize, vec![0; row.len()]);
        let (mut next_zero, mut next_one) = (0, zeros);
        for &value in row.iter() {
            let one = (value >> bit & 1) as usize;
            moved[[next_zero, next_one][one]] = value;
            (next_zero, next_one) = (next_zero + 1 - one, next_one + one);
        }
        *row = moved;
        Self { words, zeros }
    }

    /// Where the range's zeros and its ones lie in the next level.
    #[inline]
    pub fn split(&self, range: Range<usize>) -> [Range<usize>; 2] {
        let ones_before = |index: usize| {
            let (bits, before) = self.words[index / 32];
            (before + (bits & !(u32::MAX << (index % 32))).count_ones()) as usize
        };
        let (start, end) = (ones_before(range.start), ones_before(range.end));
        [
            range.start - start..range.end - end,
            self.zeros + start..self.zeros + end,
        ]
    }
}

impl<T: Ord + Clone> WaveletMatrix<T> {
    /// For any values that can be sorted.
    pub fn new(values: &[T]) -> Self {
        let ((distinct, ranks), len) = (compress(values), values.len());
        let mut row = Vec::from_iter(ranks.iter().map(|&rank| rank as u32));
        let level = |bit| BitLevel::new(&mut row, bit);
        let bits = usize::BITS - distinct.len().leading_zeros();
        let levels = (0..bits).rev().map(level).collect();
        Self {
            distinct,
            levels,
            len,
        }
    }

    /// The value with this rank in the range, where its smallest has rank 0.
    #[track_caller]
    pub fn nth(&self, range: impl RangeBounds<usize>, mut rank: usize) -> Option<&T> {
        let (mut range, mut found) = (within(range, self.len), 0);
        if rank >= range.len() {
            return None;
        }
        for level in &self.levels {
            let halves = level.split(range);
            let zeros = halves[0].end - halves[0].start;
            let bit = usize::from(rank >= zeros);
            (range, rank, found) = (halves[bit].clone(), rank - bit * zeros, 2 * found + bit);
        }
        self.distinct.get(found)
    }

    /// How many values in the range are smaller than `value`.
    #[track_caller]
    pub fn count_below(&self, range: impl RangeBounds<usize>, value: &T) -> usize {
        let limit = self.distinct.partition_point(|other| other < value);
        self.count_ranks_below(within(range, self.len), limit)
    }

    /// How many are smaller or equal.
    #[track_caller]
    pub fn count_at_most(&self, range: impl RangeBounds<usize>, value: &T) -> usize {
        let limit = self.distinct.partition_point(|other| other <= value);
        self.count_ranks_below(within(range, self.len), limit)
    }

    fn count_ranks_below(&self, mut range: Range<usize>, limit: usize) -> usize {
        let mut count = 0;
        for (level, shift) in self.levels.iter().zip((0..self.levels.len()).rev()) {
            let (halves, bit) = (level.split(range), limit >> shift & 1);
            (range, count) = (halves[bit].clone(), count + bit * halves[0].len());
        }
        count
    }
}
