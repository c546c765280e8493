//! Sums of and additions to subtrees.

use std::marker::PhantomData;

use super::splay::{Forest, Node, Summary};
use crate::structures::{Scalar, Summable};

/// A forest of signed or modular numbers that gains and loses edges, and sums and adds to subtrees.
///
/// A subtree is given by a vertex and a neighbor that counts as its parent, or by `None` for the
/// vertex's whole tree. Each method costs an amortised O(log n). 4n times any value must fit.
///
/// # Panics
/// On a vertex that is not below `n`, an edge that would close a cycle, and an edge that is not
/// there.
///
/// ```
/// let mut forest = cplib::tree::LinkCutSums::new(&[1, 20, 300]);
/// forest.link(0, 1);
/// forest.link(1, 2);
/// forest.add_to_subtree(1, Some(0), 1000);
/// assert_eq!((forest.subtree_sum(1, Some(2)), forest.subtree_size(0, None)), (1021, 3));
/// forest.cut(0, 1);
/// assert_eq!(forest.subtree_sum(2, None), 2320);
/// ```
pub struct LinkCutSums<T: Summable + Scalar>(Forest<Sums<T>>);

struct Sums<T>(PhantomData<T>);

/// A node's descendants here are those in its splay tree and all that hangs from them. Nothing is
/// pushed down: a vertex's value is its `base` plus the `added` of itself and all its ancestors.
#[derive(Clone, Copy, Default)]
struct Data<T> {
    base: T,
    added: T,
    /// Of the node and its descendants, without what its ancestors add.
    sum: T,
    size: u32,
}

impl<T: Summable + Scalar> Data<T> {
    /// Adds to the node and its descendants, and says what that adds to their sum.
    #[inline]
    fn add(&mut self, term: T) -> T {
        let total = term * T::from_count(self.size as usize);
        (self.added, self.sum) = (self.added + term, self.sum + total);
        total
    }
}

impl<T: Summable + Scalar> Summary for Sums<T> {
    type Data = Data<T>;

    #[inline(always)]
    fn rotated(&self, nodes: &mut [Node<Data<T>>], x: usize, parent: usize, moved: usize) {
        let (lower, upper, zero) = (nodes[x].data, nodes[parent].data, T::default());
        let mut middle = nodes[moved].data;
        middle.add(lower.added);
        if moved > 0 {
            nodes[moved].data = middle;
        }
        let mut sunk = upper;
        sunk.add(zero - upper.added);
        (sunk.sum, sunk.size) = (
            sunk.sum - lower.sum + middle.sum,
            sunk.size - lower.size + middle.size,
        );
        sunk.add(zero - lower.added);
        nodes[parent].data = sunk;
        nodes[x].data = Data {
            base: lower.base,
            added: upper.added + lower.added,
            ..upper
        };
    }
}

impl<T: Summable + Scalar> LinkCutSums<T> {
    /// A vertex for each value and no edges, in O(n).
    pub fn new(values: &[T]) -> Self {
        let data = |&base: &T| Data {
            base,
            added: T::default(),
            sum: base,
            size: 1,
        };
        Self(Forest::new(
            Sums(PhantomData),
            Data::default(),
            values.iter().map(data),
        ))
    }

    /// Adds an edge.
    #[track_caller]
    pub fn link(&mut self, u: usize, v: usize) {
        let (x, y) = self.0.link(u, v);
        let (lower, upper) = (*self.data(x), self.data(y));
        (upper.sum, upper.size) = (upper.sum + lower.sum, upper.size + lower.size);
        let inherited = upper.added;
        self.data(x).add(T::default() - inherited);
    }

    /// Removes an edge.
    #[track_caller]
    pub fn cut(&mut self, u: usize, v: usize) {
        let (x, y) = self.0.cut(u, v);
        let inherited = self.data(y).added;
        self.data(x).add(inherited);
        let (lower, upper) = (*self.data(x), self.data(y));
        (upper.sum, upper.size) = (upper.sum - lower.sum, upper.size - lower.size);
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
        self.data(x).base + self.data(x).added
    }

    /// Adds to the value of a vertex.
    #[track_caller]
    pub fn add(&mut self, v: usize, term: T) {
        let x = self.0.expose(v).0;
        let data = self.data(x);
        (data.base, data.sum) = (data.base + term, data.sum + term);
    }

    /// Adds to each value of a subtree.
    #[track_caller]
    pub fn add_to_subtree(&mut self, v: usize, parent: Option<usize>, term: T) {
        let (x, y) = self.subtree(v, parent);
        let total = self.data(x).add(term);
        if y > 0 {
            self.data(y).sum = self.data(y).sum + total;
        }
    }

    /// The sum of a subtree.
    #[track_caller]
    pub fn subtree_sum(&mut self, v: usize, parent: Option<usize>) -> T {
        let (x, y) = self.subtree(v, parent);
        let lower = *self.data(x);
        lower.sum + self.data(y).added * T::from_count(lower.size as usize)
    }

    /// How many vertices a subtree has.
    #[track_caller]
    pub fn subtree_size(&mut self, v: usize, parent: Option<usize>) -> usize {
        let x = self.subtree(v, parent).0;
        self.data(x).size as usize
    }

    /// The node whose descendants are the subtree, and its only ancestor or 0.
    #[track_caller]
    fn subtree(&mut self, v: usize, parent: Option<usize>) -> (usize, usize) {
        match parent {
            Some(parent) => self.0.expose_edge(v, parent),
            None => (self.0.expose(v).0, 0),
        }
    }

    fn data(&mut self, x: usize) -> &mut Data<T> {
        &mut self.0.nodes[x].data
    }
}
