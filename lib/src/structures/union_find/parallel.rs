//! Merging two ranges, element by element.

use super::UnionFind;
use crate::ranges::within;

/// Disjoint sets of `0..n` that take facts such as "these two substrings are equal".
///
/// Any q merges cost O((n log n + q) α(n)) in all. A range that leaves `0..n` panics.
///
/// ```
/// // A word of 6 letters whose first 4 are also its last 4.
/// let mut letters = cplib::structures::RangeUnionFind::new(6);
/// letters.merge(0, 2, 4, |_, _| ());
/// assert_eq!(letters.sets().groups(), [[0, 2, 4], [1, 3, 5]]);
/// ```
#[derive(Clone, Debug)]
pub struct RangeUnionFind {
    /// Level k joins the starts of ranges of 4^k elements that are known to be merged.
    levels: Vec<UnionFind>,
    n: usize,
}

impl RangeUnionFind {
    /// Each element alone.
    pub fn new(n: usize) -> Self {
        let levels = vec![UnionFind::new(n); n.max(1).ilog2() as usize / 2 + 1];
        Self { levels, n }
    }

    /// Merges `a + i` with `b + i` for each `i` below `len`. Whenever two sets join, `joined` gets
    /// their leaders as from [`UnionFind::merge_leaders`].
    #[track_caller]
    pub fn merge(&mut self, a: usize, b: usize, len: usize, mut joined: impl FnMut(usize, usize)) {
        within(a.max(b)..a.max(b) + len, self.n);
        let Some(level) = len.checked_ilog2().map(|bits| bits as usize / 2) else {
            return;
        };
        let width = 1 << (2 * level);
        for offset in (0..len)
            .step_by(width)
            .map(|offset| offset.min(len - width))
        {
            self.merge_level(level, a + offset, b + offset, &mut joined);
        }
    }

    /// The sets of single elements, for questions.
    pub fn sets(&mut self) -> &mut UnionFind {
        &mut self.levels[0]
    }

    fn merge_level(
        &mut self,
        level: usize,
        a: usize,
        b: usize,
        joined: &mut impl FnMut(usize, usize),
    ) {
        match (self.levels[level].merge_leaders(a, b), level.checked_sub(1)) {
            (None, _) => {}
            (Some((large, small)), None) => joined(large, small),
            (Some(_), Some(lower)) => {
                for offset in (0..4).map(|quarter| quarter << (2 * lower)) {
                    self.merge_level(lower, a + offset, b + offset, joined);
                }
            }
        }
    }
}
