//! Folds of ranges, while whole ranges change.

use std::ops::{Range, RangeBounds};

use super::search::LazyNodes;
use crate::ranges::within;
use crate::structures::lists::below;
use crate::structures::Action;

/// A list that updates and folds any range, in O(log n) for each method. It is made in O(n).
///
/// For updates and folds that have no name, see
/// [`with_updates`](crate::structures::ClosureMonoid::with_updates).
///
/// # Panics
/// On an index or a range that leaves the list.
///
/// ```
/// use cplib::structures::{LazySegmentTree, RangeAdd, RangeMin};
/// let mut seats = LazySegmentTree::new(&[5_i64; 6], (RangeAdd, RangeMin));
/// seats.apply(1..4, -2);
/// seats.apply(3.., -3);
/// assert_eq!((seats.fold(..3), seats.get(4)), (3, 2));
/// // How far can three people ride from the first station?
/// assert_eq!(seats.max_right(0, |free| free >= 3), 3);
/// ```
#[derive(Clone)]
pub struct LazySegmentTree<T, A: Action<T>> {
    /// Node `i` has the fold of `2i` and `2i + 1`, and the update that those two still lack. The
    /// second half are the values, and node 0 holds the identity.
    nodes: Vec<(T, A::Pending)>,
    len: usize,
    action: A,
}

impl<T: Copy, A: Action<T>> LazySegmentTree<T, A> {
    /// From the values, and an [`Action`] such as `(RangeAffine, RangeSum)`.
    pub fn new(values: &[T], action: A) -> Self {
        let (len, size) = (values.len(), values.len().next_power_of_two());
        let blank = (action.identity(), action.idle());
        let mut nodes = crate::pages::large(2 * size, Vec::with_capacity);
        nodes.resize(size, blank);
        nodes.extend(values.iter().map(|&value| (value, blank.1)));
        nodes.resize(2 * size, blank);
        let mut tree = Self { nodes, len, action };
        (1..size).rev().for_each(|node| tree.pull(node));
        tree
    }

    /// One value.
    #[track_caller]
    pub fn get(&self, index: usize) -> T {
        let leaf = self.leaf(below(index, self.len));
        self.lifted(self.nodes[leaf].0, leaf, 1)
    }

    /// Replaces one value.
    #[track_caller]
    pub fn set(&mut self, index: usize, value: T) {
        let (leaf, idle) = (self.leaf(below(index, self.len)), self.action.idle());
        self.descend(leaf, 0..leaf.ilog2(), idle, |_| None);
        self.nodes[leaf].0 = value;
        (1..=leaf.ilog2()).for_each(|height| self.pull(leaf >> height));
    }

    /// Updates each value of the range.
    #[track_caller]
    pub fn apply(&mut self, range: impl RangeBounds<usize>, update: A::Update) {
        let (range, update) = (within(range, self.len), A::Pending::from(update));
        if range.is_empty() {
            return;
        }
        let (first, last) = (self.leaf(range.start), self.leaf(range.end - 1));
        // The paths to the two ends part at this height.
        let (fork, top) = (usize::BITS - (first ^ last).leading_zeros(), first.ilog2());
        let mut above = self.descend(first, fork..top, self.action.idle(), |_| None);
        if fork > 0 {
            above = self.take_pending(first >> fork, above);
        }
        for &(leaf, outer) in &[(first, 0), (last, 1)][..1 + usize::from(fork > 0)] {
            let inner_sibling = |node| (node % 2 == outer).then_some(update);
            let pending = self.descend(leaf, 0..fork.saturating_sub(1), above, inner_sibling);
            self.update(leaf, self.action.compose(pending, update), 1);
        }
        for height in 1..fork {
            self.pull(first >> height);
            self.pull(last >> height);
        }
        (fork.max(1)..=top).for_each(|height| self.pull(first >> height));
    }

    /// The values of the range, combined from left to right. The identity if there are none.
    #[track_caller]
    pub fn fold(&self, range: impl RangeBounds<usize>) -> T {
        let (range, action) = (within(range, self.len), &self.action);
        match range.len() {
            0 => return action.identity(),
            1 => return self.get(range.start),
            len if len == self.len => return self.nodes[1].0,
            _ => {}
        }
        // Both ends climb, taking in their inner siblings and their ancestors' pending updates.
        let (mut first, mut last) = (self.leaf(range.start), self.leaf(range.end - 1));
        let (mut left, mut right) = (self.nodes[first].0, self.nodes[last].0);
        let (mut left_len, mut right_len, mut width) = (1, 1, 1);
        while first ^ last != 1 {
            let (takes_next, takes_previous) = (!first % 2, last % 2);
            left = action.combine(left, self.nodes[(first + 1) * takes_next].0);
            right = action.combine(self.nodes[(last - 1) * takes_previous].0, right);
            left_len += width * takes_next;
            right_len += width * takes_previous;
            (first, last, width) = (first / 2, last / 2, 2 * width);
            left = action.apply(left, self.nodes[first].1, left_len);
            right = action.apply(right, self.nodes[last].1, right_len);
        }
        self.lifted(action.combine(left, right), first, range.len())
    }

    /// As [`SegmentTree::max_right`](super::SegmentTree::max_right).
    #[track_caller]
    pub fn max_right(&self, start: usize, holds: impl FnMut(T) -> bool) -> usize {
        self.search(within(start.., self.len), true, holds)
    }

    /// As [`SegmentTree::min_left`](super::SegmentTree::min_left).
    #[track_caller]
    pub fn min_left(&self, end: usize, holds: impl FnMut(T) -> bool) -> usize {
        self.search(within(..end, self.len), false, holds)
    }

    /// All values, in O(n log n).
    pub fn to_vec(&self) -> Vec<T> {
        (0..self.len).map(|index| self.get(index)).collect()
    }

    fn leaf(&self, index: usize) -> usize {
        self.nodes.len() / 2 + index
    }

    /// A fold of `len` values, after the updates that wait above `node`.
    #[inline]
    fn lifted(&self, mut fold: T, mut node: usize, len: usize) -> T {
        while node > 1 {
            node /= 2;
            fold = self.action.apply(fold, self.nodes[node].1, len);
        }
        fold
    }

    /// Walks toward `leaf` through the nodes at `heights`, and clears their parents' updates. Their
    /// siblings get those, and then what `extra` gives for the node. Returns what the last lacks.
    #[inline]
    fn descend(
        &mut self,
        leaf: usize,
        heights: Range<u32>,
        mut above: A::Pending,
        extra: impl Fn(usize) -> Option<A::Pending>,
    ) -> A::Pending {
        for height in heights.rev() {
            let node = leaf >> height;
            above = self.take_pending(node / 2, above);
            let pending = extra(node).map_or(above, |update| self.action.compose(above, update));
            self.update(node ^ 1, pending, 1 << height);
        }
        above
    }

    #[inline]
    fn take_pending(&mut self, node: usize, then: A::Pending) -> A::Pending {
        let first = std::mem::replace(&mut self.nodes[node].1, self.action.idle());
        self.action.compose(first, then)
    }

    #[inline]
    fn update(&mut self, node: usize, update: A::Pending, len: usize) {
        let (fold, pending) = &mut self.nodes[node];
        *fold = self.action.apply(*fold, update, len);
        if len > 1 {
            *pending = self.action.compose(*pending, update);
        }
    }

    #[inline]
    fn pull(&mut self, node: usize) {
        let pair = &self.nodes[2 * node..][..2];
        self.nodes[node].0 = self.action.combine(pair[0].0, pair[1].0);
    }
}

impl<T: Copy, A: Action<T>> LazyNodes<T, A> for LazySegmentTree<T, A> {
    fn top(&self) -> (&A, usize, usize) {
        (&self.action, 1, self.nodes.len() / 2)
    }

    fn open(&self, node: usize) -> (T, A::Pending, [usize; 2]) {
        (
            self.nodes[node].0,
            self.nodes[node].1,
            [2 * node, 2 * node + 1],
        )
    }
}
