//! A list that can be cut, joined and reversed.

use std::collections::hash_map::RandomState;
use std::hash::BuildHasher;
use std::marker::PhantomData;
use std::ops::RangeBounds;

use super::treap_node::{len, Link, Node, Nodes};
use crate::ranges::within;
use crate::structures::lists::below;
use crate::structures::Action;

/// An implicit treap: a list with the folds and updates of a
/// [`LazySegmentTree`](super::LazySegmentTree) that also inserts, removes, reverses, splits and
/// joins anywhere.
///
/// Each method costs an expected O(log n), for under 2^32 values. The monoid need not commute.
/// Give [`NoFold`](crate::structures::NoFold) for a plain list.
///
/// # Panics
/// On an index or a range that leaves the list.
///
/// ```
/// use cplib::structures::{RangeAdd, RangeSum, Treap};
/// let mut list = Treap::new(&[1, 2, 3, 4], (RangeAdd, RangeSum));
/// list.reverse(1..);
/// list.insert(2, 50);
/// list.apply(..2, 100);
/// assert_eq!((list.to_vec(), list.fold(1..3)), (vec![101, 104, 50, 3, 2], 154));
/// let mut tail = list.split_off(3);
/// tail.append(&mut list);
/// assert_eq!(tail.to_vec(), [3, 2, 101, 104, 50]);
/// ```
#[derive(Clone)]
pub struct Treap<T, A: Action<T>> {
    root: Link<T, A::Pending>,
    nodes: Nodes<T, A>,
    /// The state of the generator of priorities.
    seed: u64,
}

impl<T: Copy, A: Action<T>> Treap<T, A> {
    /// From the values, in O(n), and a monoid or an [`Action`].
    pub fn new(values: &[T], action: A) -> Self {
        let (nodes, seed) = (Nodes(action, PhantomData), RandomState::new().hash_one(0));
        let root = nodes.build(values, u32::MAX);
        Self { root, nodes, seed }
    }

    /// How many values there are, in O(1).
    pub fn len(&self) -> usize {
        len(&self.root)
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.root.is_none()
    }

    /// One value.
    #[track_caller]
    pub fn get(&self, index: usize) -> T {
        self.fold(below(index, self.len())..=index)
    }

    /// Replaces one value.
    #[track_caller]
    pub fn set(&mut self, index: usize, value: T) {
        self.remove(index);
        self.insert(index, value);
    }

    /// Puts a value at `index`, which may be the length, and moves the later ones up.
    #[track_caller]
    pub fn insert(&mut self, index: usize, value: T) {
        below(index, self.len() + 1);
        self.seed = self
            .seed
            .wrapping_mul(0xd134_2543_de82_ef95)
            .wrapping_add(1);
        let node = Node::new(value, self.nodes.0.idle(), (self.seed >> 32) as u32);
        self.nodes.insert(&mut self.root, index, node);
    }

    /// Adds a last value.
    pub fn push(&mut self, value: T) {
        self.insert(self.len(), value);
    }

    /// Takes out one value, and moves the later ones down.
    #[track_caller]
    pub fn remove(&mut self, index: usize) -> T {
        below(index, self.len());
        self.nodes.remove(&mut self.root, index)
    }

    /// The values of the range, combined from left to right. The identity if there are none.
    #[track_caller]
    pub fn fold(&self, range: impl RangeBounds<usize>) -> T {
        match (within(range, self.len()), &self.root) {
            (range, Some(root)) if !range.is_empty() => self.nodes.fold(root, false, range),
            _ => self.nodes.0.identity(),
        }
    }

    /// Updates each value of the range.
    #[track_caller]
    pub fn apply(&mut self, range: impl RangeBounds<usize>, update: A::Update) {
        let range = within(range, self.len());
        self.nodes.apply(&mut self.root, range, update.into());
    }

    /// Reverses the range.
    #[track_caller]
    pub fn reverse(&mut self, range: impl RangeBounds<usize>) {
        self.edit(range, |_, mut part| {
            part.iter_mut().for_each(|node| node.reverse());
            part
        });
    }

    /// Moves the first `count` values of the range to its end. Panics if it has fewer.
    #[track_caller]
    pub fn rotate_left(&mut self, range: impl RangeBounds<usize>, count: usize) {
        let range = within(range, self.len());
        below(count, range.len() + 1);
        self.edit(range, |nodes, part| {
            let (front, back) = nodes.split(part, count);
            nodes.join(back, front)
        });
    }

    /// Takes out the values from `index` on, as a list of their own.
    #[track_caller]
    pub fn split_off(&mut self, index: usize) -> Self
    where
        A: Clone,
    {
        below(index, self.len() + 1);
        let mut tail = Self::new(&[], self.nodes.0.clone());
        (self.root, tail.root) = self.nodes.split(self.root.take(), index);
        tail
    }

    /// Moves all values of `other` to the end.
    pub fn append(&mut self, other: &mut Self) {
        self.root = self.nodes.join(self.root.take(), other.root.take());
    }

    /// The largest `end` for which `holds(fold(..end))`, or 0 if there is none. Once `holds` fails,
    /// it must fail for all longer ranges. With `RangeMax`, it finds a place in a sorted list.
    pub fn max_right(&mut self, mut holds: impl FnMut(T) -> bool) -> usize {
        let (action, mut link) = (&self.nodes.0, &mut self.root);
        let (mut end, mut fold) = (0, action.identity());
        while let Some(node) = link {
            self.nodes.push(node);
            let before = node.children[0]
                .as_ref()
                .map_or(fold, |left| action.combine(fold, left.folds[0]));
            let longer = action.combine(before, node.value);
            let side = usize::from(holds(longer));
            if side == 1 {
                (end, fold) = (end + len(&node.children[0]) + 1, longer);
            }
            link = &mut node.children[side];
        }
        end
    }

    /// All values, in O(n).
    pub fn to_vec(&self) -> Vec<T> {
        let mut values = Vec::with_capacity(self.len());
        self.nodes
            .collect(&self.root, false, self.nodes.0.idle(), &mut values);
        values
    }

    #[track_caller]
    fn edit(
        &mut self,
        range: impl RangeBounds<usize>,
        change: impl FnOnce(&Nodes<T, A>, Link<T, A::Pending>) -> Link<T, A::Pending>,
    ) {
        let (range, nodes) = (within(range, self.len()), &self.nodes);
        let (rest, after) = nodes.split(self.root.take(), range.end);
        let (before, part) = nodes.split(rest, range.start);
        self.root = nodes.join(nodes.join(before, change(nodes, part)), after);
    }
}
