//! Updates and folds of rectangles, over scattered points.

use std::ops::{Bound, RangeBounds};

use crate::structures::lists::{below, filled};
use crate::structures::Action;

/// Values at points that are known beforehand, which updates and folds any rectangle in O(√n).
///
/// It is made in O(n log n). The monoid must commute. A point is known by its index, and an index
/// past the last panics.
///
/// ```
/// use cplib::structures::{KdTree, RangeAdd, RangeMax};
/// let mut towers = KdTree::new(&[(1, 1, 5), (2, 7, 3), (-4, 3, 9)], (RangeAdd, RangeMax));
/// towers.apply(0.., .., 10);
/// assert_eq!((towers.fold(.., ..5), towers.get(1)), (15, 13));
/// ```
#[derive(Clone)]
pub struct KdTree<T, A: Action<T>> {
    /// The children of node `i` are `2i` and `2i + 1`.
    nodes: Vec<Node<T, A::Pending>>,
    /// The node of each point.
    leaves: Vec<u32>,
    action: A,
}

#[derive(Clone, Copy)]
struct Node<T, P> {
    bounds: Bounds,
    len: u32,
    fold: T,
    /// The update that the children still lack.
    pending: P,
}

/// The least and the greatest x, then the same for y.
type Bounds = [[i64; 2]; 2];

fn closed(range: impl RangeBounds<i64>) -> Option<[i64; 2]> {
    let end = |bound: Bound<&i64>, inward, open| match bound {
        Bound::Included(&at) => Some(at),
        Bound::Excluded(&at) => at.checked_add(inward),
        Bound::Unbounded => Some(open),
    };
    Some([
        end(range.start_bound(), 1, i64::MIN)?,
        end(range.end_bound(), -1, i64::MAX)?,
    ])
}

#[inline]
fn contains([x, y]: &Bounds, [a, b]: &Bounds) -> bool {
    (x[0] <= a[0]) & (a[1] <= x[1]) & (y[0] <= b[0]) & (b[1] <= y[1])
}

#[inline]
fn meets([x, y]: &Bounds, [a, b]: &Bounds) -> bool {
    (x[0] <= a[1]) & (a[0] <= x[1]) & (y[0] <= b[1]) & (b[0] <= y[1])
}

impl<T: Copy, A: Action<T>> KdTree<T, A> {
    /// From under 2^30 points `(x, y, value)`, which may coincide.
    pub fn new(points: &[(i64, i64, T)], action: A) -> Self {
        let blank = Node {
            bounds: [[0; 2]; 2],
            len: 0,
            fold: action.identity(),
            pending: action.idle(),
        };
        let nodes = filled(2 * points.len().next_power_of_two(), blank);
        let mut tree = Self {
            nodes,
            leaves: vec![0; points.len()],
            action,
        };
        let mut entries = Vec::from_iter(
            points
                .iter()
                .zip(0..)
                .map(|(&(x, y, value), index)| ([x, y], value, index)),
        );
        if !entries.is_empty() {
            tree.build(1, &mut entries);
        }
        tree
    }

    /// One value, in O(log n).
    #[track_caller]
    pub fn get(&self, point: usize) -> T {
        let leaf = self.leaves[below(point, self.leaves.len())] as usize;
        let above = (1..=leaf.ilog2()).map(|height| self.nodes[leaf >> height].pending);
        above.fold(self.nodes[leaf].fold, |value, pending| {
            self.action.apply(value, pending, 1)
        })
    }

    /// Replaces one value, in O(log n).
    #[track_caller]
    pub fn set(&mut self, point: usize, value: T) {
        let leaf = self.leaves[below(point, self.leaves.len())] as usize;
        (1..=leaf.ilog2())
            .rev()
            .for_each(|height| self.push(leaf >> height));
        self.nodes[leaf].fold = value;
        (1..=leaf.ilog2()).for_each(|height| self.pull(leaf >> height));
    }

    /// Updates the value of each point whose coordinates lie in the two ranges.
    pub fn apply(
        &mut self,
        xs: impl RangeBounds<i64>,
        ys: impl RangeBounds<i64>,
        update: A::Update,
    ) {
        if let Some(bounds) = self.met(xs, ys) {
            self.apply_in(1, &bounds, update.into());
        }
    }

    /// The values of those points, combined. The identity if there are none.
    pub fn fold(&self, xs: impl RangeBounds<i64>, ys: impl RangeBounds<i64>) -> T {
        self.met(xs, ys)
            .map_or(self.action.identity(), |bounds| self.fold_in(1, &bounds).0)
    }

    /// The rectangle, if it meets the bounds of all points.
    fn met(&self, xs: impl RangeBounds<i64>, ys: impl RangeBounds<i64>) -> Option<Bounds> {
        Some([closed(xs)?, closed(ys)?])
            .filter(|bounds| !self.leaves.is_empty() && meets(bounds, &self.nodes[1].bounds))
    }

    fn build(&mut self, node: usize, entries: &mut [([i64; 2], T, usize)]) {
        self.nodes[node].len = entries.len() as u32;
        if let [(point, value, index)] = *entries {
            (self.nodes[node].bounds, self.nodes[node].fold) = (point.map(|at| [at; 2]), value);
            self.leaves[index] = node as u32;
            return;
        }
        let (axis, middle) = (node.ilog2() as usize % 2, entries.len() / 2);
        entries.select_nth_unstable_by_key(middle, |entry| entry.0[axis]);
        self.build(2 * node, &mut entries[..middle]);
        self.build(2 * node + 1, &mut entries[middle..]);
        let (a, b) = (self.nodes[2 * node].bounds, self.nodes[2 * node + 1].bounds);
        self.nodes[node].bounds =
            [0, 1].map(|axis| [a[axis][0].min(b[axis][0]), a[axis][1].max(b[axis][1])]);
        self.pull(node);
    }

    #[inline]
    fn update(&mut self, node: usize, update: A::Pending) {
        let node = &mut self.nodes[node];
        node.fold = self.action.apply(node.fold, update, node.len as usize);
        if node.len > 1 {
            node.pending = self.action.compose(node.pending, update);
        }
    }

    #[inline]
    fn push(&mut self, node: usize) {
        let pending = std::mem::replace(&mut self.nodes[node].pending, self.action.idle());
        if !self.action.is_idle(pending) {
            self.update(2 * node, pending);
            self.update(2 * node + 1, pending);
        }
    }

    #[inline]
    fn pull(&mut self, node: usize) {
        self.nodes[node].fold = self
            .action
            .combine(self.nodes[2 * node].fold, self.nodes[2 * node + 1].fold);
    }

    fn apply_in(&mut self, node: usize, bounds: &Bounds, update: A::Pending) {
        if contains(bounds, &self.nodes[node].bounds) {
            return self.update(node, update);
        }
        self.push(node);
        for child in [2 * node, 2 * node + 1] {
            if meets(bounds, &self.nodes[child].bounds) {
                self.apply_in(child, bounds, update);
            }
        }
        self.pull(node);
    }

    /// The fold, and of how many values it is.
    fn fold_in(&self, index: usize, bounds: &Bounds) -> (T, u32) {
        let node = &self.nodes[index];
        if contains(bounds, &node.bounds) {
            return (node.fold, node.len);
        }
        let (mut fold, mut len) = (self.action.identity(), 0);
        for child in [2 * index, 2 * index + 1] {
            if meets(bounds, &self.nodes[child].bounds) {
                let part = self.fold_in(child, bounds);
                (fold, len) = (self.action.combine(fold, part.0), len + part.1);
            }
        }
        match len {
            0 => (fold, 0),
            _ => (self.action.apply(fold, node.pending, len as usize), len),
        }
    }
}
