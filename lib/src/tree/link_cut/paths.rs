//! Folds and updates of paths.

use std::marker::PhantomData;

use super::splay::{Forest, Node, Summary};
use crate::structures::Action;

/// A forest that gains and loses edges, and folds and updates the values on any path.
///
/// Each method costs an amortised O(log n). The monoid need not commute. For subtrees, see
/// [`LinkCutSums`](super::LinkCutSums).
///
/// # Panics
/// On a vertex that is not below `n`, an edge that would close a cycle, a cut of an edge that is not
/// there, and a path between two trees.
///
/// ```
/// use cplib::structures::{RangeAdd, RangeMax};
/// let mut forest = cplib::tree::LinkCutTree::new(&[5, 1, 9, 2], (RangeAdd, RangeMax));
/// for (u, v) in [(0, 1), (1, 2), (2, 3)] {
///     forest.link(u, v);
/// }
/// forest.cut(3, 2);
/// forest.link(3, 1);
/// forest.apply(1, 3, 2);
/// assert_eq!((forest.fold(3, 0), forest.get(3), forest.lca(0, 2, 3)), (5, 4, 1));
/// ```
pub struct LinkCutTree<T: Copy, A: Action<T>>(Forest<Folds<T, A>>);

struct Folds<T, A>(A, PhantomData<T>);

#[derive(Clone, Copy)]
struct Data<T, P> {
    value: T,
    /// Of the splay subtree, forward and backward.
    folds: [T; 2],
    len: u32,
    /// The update that the children still lack.
    pending: P,
}

impl<T: Copy, A: Action<T>> Folds<T, A> {
    #[inline]
    fn update(&self, data: &mut Data<T, A::Pending>, update: A::Pending) {
        data.value = self.0.apply(data.value, update, 1);
        data.folds = data
            .folds
            .map(|fold| self.0.apply(fold, update, data.len as usize));
        data.pending = self.0.compose(data.pending, update);
    }
}

impl<T: Copy, A: Action<T>> Summary for Folds<T, A> {
    type Data = Data<T, A::Pending>;

    #[inline]
    fn push(&self, nodes: &mut [Node<Self::Data>], x: usize) {
        let pending = std::mem::replace(&mut nodes[x].data.pending, self.0.idle());
        if !self.0.is_idle(pending) {
            for child in nodes[x].children.into_iter().filter(|&child| child > 0) {
                self.update(&mut nodes[child as usize].data, pending);
            }
        }
    }

    #[inline(always)]
    fn pull(&self, nodes: &mut [Node<Self::Data>], x: usize) {
        let [left, right] = nodes[x].children;
        let (left, right) = (nodes[left as usize].data, nodes[right as usize].data);
        let data = &mut nodes[x].data;
        let around = |before, after| self.0.combine(self.0.combine(before, data.value), after);
        let forward = around(left.folds[0], right.folds[0]);
        data.folds = [
            forward,
            if A::COMMUTATIVE {
                forward
            } else {
                around(right.folds[1], left.folds[1])
            },
        ];
        data.len = left.len + 1 + right.len;
    }

    #[inline]
    fn reverse(data: &mut Self::Data) {
        data.folds.swap(0, 1);
    }

    #[inline(always)]
    fn rotated(&self, nodes: &mut [Node<Self::Data>], x: usize, parent: usize, _: usize) {
        (nodes[x].data.folds, nodes[x].data.len) =
            (nodes[parent].data.folds, nodes[parent].data.len);
        self.pull(nodes, parent);
    }
}

impl<T: Copy, A: Action<T>> LinkCutTree<T, A> {
    /// A vertex for each value and no edges, in O(n), with a monoid or an [`Action`].
    pub fn new(values: &[T], action: A) -> Self {
        let pending = action.idle();
        let data = |value, len| Data {
            value,
            folds: [value; 2],
            len,
            pending,
        };
        let blank = data(action.identity(), 0);
        Self(Forest::new(
            Folds(action, PhantomData),
            blank,
            values.iter().map(|&value| data(value, 1)),
        ))
    }

    /// Adds an edge.
    #[track_caller]
    pub fn link(&mut self, u: usize, v: usize) {
        self.0.link(u, v);
    }

    /// Removes an edge.
    #[track_caller]
    pub fn cut(&mut self, u: usize, v: usize) {
        self.0.cut(u, v);
    }

    /// Whether the two are in one tree.
    #[track_caller]
    pub fn connected(&mut self, u: usize, v: usize) -> bool {
        self.0.expose_path(u, v).2
    }

    /// The value of a vertex.
    #[track_caller]
    pub fn get(&mut self, v: usize) -> T {
        let x = self.0.expose(v).0;
        self.0.nodes[x].data.value
    }

    /// Replaces the value of a vertex.
    #[track_caller]
    pub fn set(&mut self, v: usize, value: T) {
        let x = self.0.expose(v).0;
        self.0.nodes[x].data.value = value;
        self.0.summary.pull(&mut self.0.nodes, x);
    }

    /// The values from `u` to `v`, both included, combined in that order.
    #[track_caller]
    pub fn fold(&mut self, u: usize, v: usize) -> T {
        let top = self.path(u, v);
        self.0.nodes[top].data.folds[0]
    }

    /// Updates each of those values.
    #[track_caller]
    pub fn apply(&mut self, u: usize, v: usize, update: A::Update) {
        let top = self.path(u, v);
        self.0
            .summary
            .update(&mut self.0.nodes[top].data, update.into());
    }

    /// How many edges lie between `u` and `v`.
    #[track_caller]
    pub fn distance(&mut self, u: usize, v: usize) -> usize {
        let top = self.path(u, v);
        self.0.nodes[top].data.len as usize - 1
    }

    /// The lowest common ancestor of `u` and `v` if `root` is the root.
    #[track_caller]
    pub fn lca(&mut self, root: usize, u: usize, v: usize) -> usize {
        self.path(root, v);
        self.path(root, u);
        self.0.expose(v).1 - 1
    }

    #[track_caller]
    fn path(&mut self, u: usize, v: usize) -> usize {
        let (_, top, connected) = self.0.expose_path(u, v);
        assert!(connected, "no path joins {u} and {v}");
        top
    }
}
