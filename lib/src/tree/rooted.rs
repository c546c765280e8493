//! The tree itself, laid out in a row.

use std::ops::Range;

use crate::graph::Edge;

/// A fixed tree with a root and under 2^31 vertices, made in O(n).
///
/// Each vertex has a *position* in `0..n`, such that each subtree is one range of positions and each
/// path is O(log n) ranges (heavy-light decomposition). Keep the vertices' values by position in any
/// segment tree. A method costs O(1) unless it says otherwise.
///
/// # Panics
/// Wherever a vertex is not below `n`.
///
/// ```
/// let tree = cplib::tree::Tree::new(5, &[(0, 1), (1, 2), (3, 1), (0, 4)], 0);
/// assert_eq!((tree.parent(3), tree.parent_edge(3), tree.depth(3)), (Some(1), Some(2), 2));
/// assert_eq!(tree.children(1).count(), 2);
///
/// let values = [1, 20, 300, 4000, 50000];
/// let row: Vec<i32> = tree.order().map(|v| values[v]).collect();
/// assert_eq!(row[tree.position(4)], 50000);
/// assert_eq!(row[tree.subtree(1)].iter().sum::<i32>(), 4320);
/// ```
#[derive(Clone, Debug)]
pub struct Tree {
    positions: Vec<u32>,
    /// By position, which is depth-first with the largest child first.
    pub(super) nodes: Vec<Node>,
    /// By position: where its chain of first children begins, and the parent of that.
    pub(super) chains: Vec<(u32, u32)>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Node {
    pub vertex: u32,
    /// A position. The root is its own parent.
    pub parent: u32,
    /// To the parent.
    pub edge: u32,
    pub depth: u32,
    pub size: u32,
}

/// A vertex while leaves are plucked. Its neighbors and edges are kept as XORs, so that a leaf's
/// only ones can be read off.
#[derive(Clone, Copy, Default)]
struct Bud {
    degree: u32,
    neighbor: u32,
    edge: u32,
    descendants: u32,
    /// The size of the largest subtree below, until that is placed.
    heaviest: u32,
    /// Where the next of the other subtrees goes.
    vacancy: u32,
}

impl Tree {
    /// From `n - 1` edges `(u, v)` or `(u, v, weight)`. Panics unless they form a tree.
    #[track_caller]
    pub fn new(n: usize, edges: &[impl Edge], root: usize) -> Self {
        let count = edges.len();
        assert!(count + 1 == n, "{count} edges are no tree of {n} vertices");
        assert!(root < n, "the root {root} is outside 0..{n}");
        let mut buds = vec![Bud::default(); n];
        for ((u, v, _), edge) in edges.iter().map(|edge| edge.parts()).zip(0..) {
            assert!(u < n && v < n, "the edge ({u}, {v}) is outside 0..{n}");
            for (end, other) in [(u, v), (v, u)] {
                buds[end].degree += 1;
                buds[end].neighbor ^= other as u32;
                buds[end].edge ^= edge;
            }
        }
        let mut plucked = Vec::with_capacity(n);
        for mut v in 0..n {
            while v != root && buds[v].degree == 1 {
                plucked.push(v as u32);
                buds[v].degree = 0;
                let leaf = buds[v];
                let parent = &mut buds[leaf.neighbor as usize];
                parent.degree -= 1;
                parent.neighbor ^= v as u32;
                parent.edge ^= leaf.edge;
                parent.descendants += leaf.descendants + 1;
                parent.heaviest = parent.heaviest.max(leaf.descendants + 1);
                v = leaf.neighbor as usize;
            }
        }
        assert!(plucked.len() == count, "the edges form a cycle");

        let (mut positions, mut chains) = (vec![0; n], vec![(0, 0); n]);
        let mut nodes = vec![Node::default(); n];
        (nodes[0].vertex, nodes[0].size) = (root as u32, n as u32);
        buds[root].vacancy = 1 + buds[root].heaviest;
        for &vertex in plucked.iter().rev() {
            let bud = buds[vertex as usize];
            let (size, parent) = (bud.descendants + 1, positions[bud.neighbor as usize]);
            let above = &mut buds[bud.neighbor as usize];
            let (position, chain) = if above.heaviest == size {
                above.heaviest = 0;
                (parent + 1, chains[parent as usize])
            } else {
                above.vacancy += size;
                (above.vacancy - size, (above.vacancy - size, parent))
            };
            buds[vertex as usize].vacancy = position + 1 + bud.heaviest;
            positions[vertex as usize] = position;
            chains[position as usize] = chain;
            nodes[position as usize] = Node {
                vertex,
                parent,
                edge: bud.edge,
                depth: nodes[parent as usize].depth + 1,
                size,
            };
        }
        Self {
            positions,
            nodes,
            chains,
        }
    }

    /// Rooted at 0, from the parents of `1..n`, so that edge `i` leads up from `i + 1`. Panics
    /// unless they form a tree.
    #[track_caller]
    pub fn from_parents(parents: &[usize]) -> Self {
        let edges: Vec<(usize, usize)> = parents.iter().copied().zip(1..).collect();
        Self::new(edges.len() + 1, &edges, 0)
    }

    /// The place of `v` in [`order`](Self::order).
    #[inline]
    pub fn position(&self, v: usize) -> usize {
        self.positions[v] as usize
    }

    /// The vertex at a position.
    #[inline]
    pub fn vertex_at(&self, position: usize) -> usize {
        self.nodes[position].vertex as usize
    }

    /// All vertices by position, each after its parent. Reverse it to work from the leaves up.
    pub fn order(&self) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator + '_ {
        self.nodes.iter().map(|node| node.vertex as usize)
    }

    /// The positions of `v` and all below it. Its `len()` is the size of the subtree.
    pub fn subtree(&self, v: usize) -> Range<usize> {
        let start = self.position(v);
        start..start + self.nodes[start].size as usize
    }

    /// How many edges lie between `v` and the root.
    pub fn depth(&self, v: usize) -> usize {
        self.nodes[self.position(v)].depth as usize
    }

    /// `None` for the root.
    pub fn parent(&self, v: usize) -> Option<usize> {
        let position = self.position(v);
        (position > 0).then(|| self.vertex_at(self.nodes[position].parent as usize))
    }

    /// The index of the edge to the parent.
    pub fn parent_edge(&self, v: usize) -> Option<usize> {
        let position = self.position(v);
        (position > 0).then(|| self.nodes[position].edge as usize)
    }

    /// The children, one with the largest subtree first. O(1) each.
    pub fn children(&self, v: usize) -> impl Iterator<Item = usize> + '_ {
        self.below(self.position(v)).map(|at| self.vertex_at(at))
    }

    /// The children of a position, as positions.
    #[inline]
    pub(super) fn below(&self, position: usize) -> impl Iterator<Item = usize> + '_ {
        let (mut next, end) = (position + 1, position + self.nodes[position].size as usize);
        std::iter::from_fn(move || {
            let child = Some(next).filter(|&child| child < end)?;
            next += self.nodes[child].size as usize;
            Some(child)
        })
    }
}
