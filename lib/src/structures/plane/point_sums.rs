//! Sums over rectangles, while the weights of scattered points change.

use std::ops::{Bound, Range, RangeBounds};

use crate::structures::lists::{ascending, below};
use crate::structures::ranges::BitLevel;
use crate::structures::{Fenwick, Summable};

/// Weights at points that are known beforehand, and their sum over any rectangle, in O(log² n) for
/// each method. It is made in O(n log n) time and memory.
///
/// A point is known by its index, and an index past the last panics. The sum of all weights must
/// fit the type.
///
/// ```
/// let mut shops = cplib::structures::PointSums::new(&[(1, 1, 5), (2, 7, 0), (-4, 3, 200)]);
/// shops.add(1, 30);
/// assert_eq!((shops.sum(0.., ..), shops.sum(..=1, 1..4)), (35, 205));
/// ```
#[derive(Clone, Debug)]
pub struct PointSums<T> {
    /// All coordinates, ascending.
    xs: Vec<i64>,
    ys: Vec<i64>,
    /// Each point's rank by x and by y.
    ranks: Vec<(u32, u32)>,
    /// A wavelet matrix of the ranks by y, in the order of x. Each level, from the highest bit, has
    /// the weights of the points whose bit is 0.
    levels: Vec<(BitLevel, Fenwick<T>)>,
}

impl<T: Summable> PointSums<T> {
    /// From under 2^32 points `(x, y, weight)`, which may coincide.
    pub fn new(points: &[(i64, i64, T)]) -> Self {
        let (xs, ys): (Vec<_>, Vec<_>) = points.iter().map(|point| (point.0, point.1)).unzip();
        let (by_x, by_y, mut ranks) = (ascending(&xs), ascending(&ys), vec![(0, 0); points.len()]);
        for ((&a, &b), rank) in by_x.iter().zip(&by_y).zip(0..) {
            (ranks[a as usize].0, ranks[b as usize].1) = (rank, rank);
        }
        let weights = Vec::from_iter(by_y.iter().map(|&point| points[point as usize].2));
        let mut row = Vec::from_iter(by_x.iter().map(|&point| ranks[point as usize].1));
        let level = |bit| {
            let level = BitLevel::new(&mut row, bit);
            let zeros = row[..level.zeros]
                .iter()
                .map(|&rank| weights[rank as usize]);
            (level, zeros.collect())
        };
        let levels = (0..usize::BITS - points.len().leading_zeros())
            .rev()
            .map(level)
            .collect();
        let sorted =
            |order: &[u32], all: &[i64]| order.iter().map(|&point| all[point as usize]).collect();
        Self {
            xs: sorted(&by_x, &xs),
            ys: sorted(&by_y, &ys),
            ranks,
            levels,
        }
    }

    /// Adds to the weight of a point.
    #[track_caller]
    pub fn add(&mut self, point: usize, term: T) {
        let (place, rank) = self.ranks[below(point, self.ranks.len())];
        let mut place = place as usize;
        for (shift, (level, weights)) in self.levels.iter_mut().rev().enumerate().rev() {
            let bit = (rank >> shift & 1) as usize;
            place = level.split(place..place)[bit].start;
            if bit == 0 {
                weights.add(place, term);
            }
        }
    }

    /// The sum of the weights of the points whose coordinates lie in the two ranges.
    pub fn sum(&self, xs: impl RangeBounds<i64>, ys: impl RangeBounds<i64>) -> T {
        let (places, ranks) = (ranks_in(&self.xs, xs), ranks_in(&self.ys, ys));
        self.sum_below(places.clone(), ranks.end) - self.sum_below(places, ranks.start)
    }

    fn sum_below(&self, mut places: Range<usize>, limit: usize) -> T {
        let mut sum = T::default();
        for (shift, (level, weights)) in self.levels.iter().rev().enumerate().rev() {
            if places.is_empty() || limit.trailing_zeros() as usize > shift {
                break;
            }
            let (halves, bit) = (level.split(places), limit >> shift & 1);
            if bit == 1 {
                sum = sum + weights.sum(halves[0].clone());
            }
            places = halves[bit].clone();
        }
        sum
    }
}

/// The indexes of the sorted coordinates that lie in a range.
fn ranks_in(sorted: &[i64], range: impl RangeBounds<i64>) -> Range<usize> {
    let start = sorted.partition_point(|at| !(range.start_bound(), Bound::Unbounded).contains(at));
    let end = sorted.partition_point(|at| (Bound::Unbounded, range.end_bound()).contains(at));
    start..end.max(start)
}
