//! Folds of ranges, while single values change.

use std::ops::RangeBounds;

use crate::ranges::within;
use crate::structures::lists::below;
use crate::structures::Monoid;

/// A list that folds any range, in O(log n) for each change, fold or search. It is made in O(n).
///
/// # Panics
/// On an index or a range that leaves the list.
///
/// ```
/// use cplib::structures::{RangeMax, SegmentTree};
/// let mut rooms = SegmentTree::new(&[3, 2, 4, 1, 5], RangeMax);
/// // The first hotel with at least 4 free rooms takes the group.
/// let hotel = rooms.max_right(0, |most| most < 4);
/// rooms.set(hotel, rooms.get(hotel) - 4);
/// assert_eq!((hotel, rooms.fold(1..4)), (2, 2));
/// ```
#[derive(Clone)]
pub struct SegmentTree<T, M> {
    /// Node `i` folds `2i` and `2i + 1`, and the second half are the values. Node 0 is the identity.
    nodes: Vec<T>,
    len: usize,
    pub(super) monoid: M,
}

impl<T: Clone, M: Monoid<T>> SegmentTree<T, M> {
    /// From the values, and a named [`Monoid`] or a [`monoid`](crate::structures::monoid).
    pub fn new(values: &[T], monoid: M) -> Self {
        let (len, size) = (values.len(), values.len().next_power_of_two());
        let mut nodes = crate::pages::large(2 * size, Vec::with_capacity);
        nodes.resize(size, monoid.identity());
        nodes.extend_from_slice(values);
        nodes.resize(2 * size, monoid.identity());
        for node in (1..size).rev() {
            nodes[node] = monoid.combine(nodes[2 * node].clone(), nodes[2 * node + 1].clone());
        }
        Self { nodes, len, monoid }
    }

    /// The values, in O(1).
    pub fn values(&self) -> &[T] {
        &self.nodes[self.nodes.len() / 2..][..self.len]
    }

    /// One value, in O(1).
    #[track_caller]
    pub fn get(&self, index: usize) -> T {
        self.values()[index].clone()
    }

    /// Replaces one value.
    #[inline]
    #[track_caller]
    pub fn set(&mut self, index: usize, mut value: T) {
        let mut node = self.nodes.len() / 2 + below(index, self.len);
        while node > 1 {
            self.nodes[node] = value.clone();
            value = if M::COMMUTATIVE {
                self.monoid.combine(value, self.nodes[node ^ 1].clone())
            } else {
                let pair = &self.nodes[node & !1..][..2];
                self.monoid.combine(pair[0].clone(), pair[1].clone())
            };
            node /= 2;
        }
        self.nodes[1] = value;
    }

    /// Replaces one value by its fold with `value`: adds to it, or keeps the lesser, and so on.
    #[track_caller]
    pub fn combine_at(&mut self, index: usize, value: T) {
        self.set(index, self.monoid.combine(self.get(index), value));
    }

    /// The values of the range, combined from left to right. The identity if there are none.
    #[inline]
    #[track_caller]
    pub fn fold(&self, range: impl RangeBounds<usize>) -> T {
        let (range, size) = (within(range, self.len), self.nodes.len() / 2);
        if range.len() == self.len {
            return self.nodes[1].clone();
        }
        let (mut start, mut end) = (size + range.start, size + range.end);
        let (mut left, mut right) = (self.monoid.identity(), self.monoid.identity());
        // For a small value, combining with the identity costs less than a mispredicted branch.
        let always = std::mem::size_of::<T>() <= 16;
        while start < end {
            if always || start % 2 == 1 {
                left = self
                    .monoid
                    .combine(left, self.nodes[start * (start % 2)].clone());
            }
            if always || end % 2 == 1 {
                right = self
                    .monoid
                    .combine(self.nodes[(end - 1) * (end % 2)].clone(), right);
            }
            (start, end) = (start / 2 + start % 2, end / 2);
        }
        self.monoid.combine(left, right)
    }

    /// The largest `end` for which `holds(fold(start..end))`, or `start` if there is none. Once
    /// `holds` fails, it must fail for all longer ranges.
    #[track_caller]
    pub fn max_right(&self, start: usize, mut holds: impl FnMut(T) -> bool) -> usize {
        if within(start.., self.len).is_empty() {
            return start;
        }
        let (size, mut fold) = (self.nodes.len() / 2, self.monoid.identity());
        let mut takes = |node: usize| {
            let longer = self.monoid.combine(fold.clone(), self.nodes[node].clone());
            holds(longer.clone()).then(|| fold = longer).is_some()
        };
        let mut node = size + start;
        loop {
            node >>= node.trailing_zeros();
            if !takes(node) {
                break;
            }
            node += 1;
            if node.is_power_of_two() {
                return self.len;
            }
        }
        while node < size {
            node = 2 * node + usize::from(takes(2 * node));
        }
        node - size
    }

    /// The smallest `start` for which `holds(fold(start..end))`, or `end` if there is none. Once
    /// `holds` fails, it must fail for all longer ranges.
    #[track_caller]
    pub fn min_left(&self, end: usize, mut holds: impl FnMut(T) -> bool) -> usize {
        if within(..end, self.len).is_empty() {
            return 0;
        }
        let (size, mut fold) = (self.nodes.len() / 2, self.monoid.identity());
        let mut takes = |node: usize| {
            let longer = self.monoid.combine(self.nodes[node].clone(), fold.clone());
            holds(longer.clone()).then(|| fold = longer).is_some()
        };
        let mut node = size + end;
        loop {
            node = ((node - 1) >> node.trailing_zeros()).max(1);
            if !takes(node) {
                break;
            }
            if node.is_power_of_two() {
                return 0;
            }
        }
        while node < size {
            node = 2 * node + 1 - usize::from(takes(2 * node + 1));
        }
        node + 1 - size
    }
}
