//! What both link-cut trees share: a forest cut into paths, each kept as a splay tree.
//!
//! Vertex `v` is node `v + 1`. Node 0 stands for no node, and only its `parent` is ever written.

use crate::structures::lists::below;

#[derive(Clone, Copy)]
pub struct Node<D> {
    /// In the splay tree. At its root, the vertex above the path.
    pub parent: u32,
    pub children: [u32; 2],
    /// Whether the children are yet to be reversed.
    reversed: bool,
    pub data: D,
}

/// What a kind of link-cut tree keeps in its nodes.
pub trait Summary {
    type Data: Copy;

    /// Hands what is pending at `x` to its children.
    fn push(&self, _nodes: &mut [Node<Self::Data>], _x: usize) {}

    /// `x` has another child, which was or will be the top of a path that hangs from it.
    fn pull(&self, _nodes: &mut [Node<Self::Data>], _x: usize) {}

    /// The path is now read the other way.
    fn reverse(_data: &mut Self::Data) {}

    /// `x` has taken the place of its parent, and has given it the child `moved`.
    fn rotated(&self, nodes: &mut [Node<Self::Data>], x: usize, parent: usize, moved: usize);
}

#[derive(Clone)]
pub struct Forest<S: Summary> {
    pub nodes: Vec<Node<S::Data>>,
    pub summary: S,
}

impl<S: Summary> Forest<S> {
    pub fn new(summary: S, blank: S::Data, data: impl ExactSizeIterator<Item = S::Data>) -> Self {
        let mut nodes = crate::pages::large(data.len() + 1, Vec::with_capacity);
        let node = |data| Node {
            parent: 0,
            children: [0; 2],
            reversed: false,
            data,
        };
        nodes.extend([blank].into_iter().chain(data).map(node));
        Self { nodes, summary }
    }

    /// Makes one splay tree of the path from the root to `v`, with `v` at its top. Returns its node,
    /// and the last node at which the way up joined another path.
    #[track_caller]
    pub fn expose(&mut self, v: usize) -> (usize, usize) {
        let x = below(v, self.nodes.len() - 1) + 1;
        let (mut lower, mut upper) = (0, x);
        while upper > 0 {
            self.splay(upper);
            self.nodes[upper].children[1] = lower as u32;
            self.summary.pull(&mut self.nodes, upper);
            (lower, upper) = (upper, self.nodes[upper].parent as usize);
        }
        self.splay(x);
        (x, lower)
    }

    /// Makes `u` the root of its tree and exposes `v`. Returns their nodes, and whether they are in
    /// one tree.
    #[track_caller]
    pub fn expose_path(&mut self, u: usize, v: usize) -> (usize, usize, bool) {
        let x = self.expose(u).0;
        self.reverse(x);
        let y = self.expose(v).0;
        (x, y, x == y || self.nodes[x].parent > 0)
    }

    /// As [`expose_path`](Self::expose_path), so that `u` is the only child of `v`. Panics if there
    /// is no such edge.
    #[track_caller]
    pub fn expose_edge(&mut self, u: usize, v: usize) -> (usize, usize) {
        let (x, y, _) = self.expose_path(u, v);
        let is_edge = self.nodes[y].children[0] as usize == x && self.nodes[x].children == [0; 2];
        assert!(is_edge, "there is no edge ({u}, {v})");
        (x, y)
    }

    /// Hangs the tree of `u` from `v`, and returns their nodes.
    #[track_caller]
    pub fn link(&mut self, u: usize, v: usize) -> (usize, usize) {
        let (x, y, connected) = self.expose_path(u, v);
        assert!(!connected, "the edge ({u}, {v}) would close a cycle");
        self.nodes[x].parent = y as u32;
        (x, y)
    }

    /// Returns the nodes of the two ends, which are now roots of splay trees.
    #[track_caller]
    pub fn cut(&mut self, u: usize, v: usize) -> (usize, usize) {
        let (x, y) = self.expose_edge(u, v);
        (self.nodes[x].parent, self.nodes[y].children[0]) = (0, 0);
        self.summary.pull(&mut self.nodes, y);
        (x, y)
    }

    #[inline]
    fn reverse(&mut self, x: usize) {
        let node = &mut self.nodes[x];
        node.children.swap(0, 1);
        node.reversed ^= true;
        S::reverse(&mut node.data);
    }

    #[inline]
    fn push(&mut self, x: usize) {
        if std::mem::take(&mut self.nodes[x].reversed) {
            for child in self.nodes[x]
                .children
                .into_iter()
                .filter(|&child| child > 0)
            {
                self.reverse(child as usize);
            }
        }
        self.summary.push(&mut self.nodes, x);
    }

    /// The parent within the splay tree.
    #[inline]
    fn above(&self, x: usize) -> Option<usize> {
        let parent = self.nodes[x].parent as usize;
        let [left, right] = self.nodes[parent].children;
        ((left as usize == x) | (right as usize == x)).then_some(parent)
    }

    #[inline]
    fn side(&self, x: usize, parent: usize) -> usize {
        usize::from(self.nodes[parent].children[1] as usize == x)
    }

    /// Lifts `x` above `parent`. The caller corrects the link down from the node above them.
    #[inline(always)]
    fn rotate(&mut self, x: usize, parent: usize, side: usize) {
        let moved = std::mem::replace(&mut self.nodes[x].children[1 - side], parent as u32);
        self.nodes[parent].children[side] = moved;
        self.nodes[moved as usize].parent = parent as u32;
        self.nodes[x].parent = std::mem::replace(&mut self.nodes[parent].parent, x as u32);
        self.summary
            .rotated(&mut self.nodes, x, parent, moved as usize);
    }

    /// What is pending above the rotated nodes holds for all of them, so it can wait.
    fn splay(&mut self, x: usize) {
        let mut next = self.above(x);
        if next.is_none() {
            return self.push(x);
        }
        while let Some(parent) = next {
            let Some(top) = self.above(parent) else {
                self.push(parent);
                self.push(x);
                return self.rotate(x, parent, self.side(x, parent));
            };
            next = self.above(top);
            self.push(top);
            self.push(parent);
            self.push(x);
            let (lower, upper) = (self.side(x, parent), self.side(parent, top));
            let straight = usize::from(lower == upper);
            let (first, second) = (
                [(x, parent), (parent, top)][straight],
                [top, parent][straight],
            );
            self.rotate(first.0, first.1, lower);
            self.rotate(x, second, upper);
            if let Some(holder) = next {
                let side = self.side(top, holder);
                self.nodes[holder].children[side] = x as u32;
            }
        }
    }
}
