//! The tree itself, laid out in a row.

use std::ops::Range;
use std::sync::OnceLock;

use crate::graph::Edge;
use crate::structures::lists::filled;
use crate::structures::BlockTable;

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
/// let row = tree.arrange(&[1, 20, 300, 4000, 50000]);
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
    /// The minima of the nodes' parents, made for the first common ancestor that is asked for.
    pub(super) highest_parents: OnceLock<BlockTable<u32>>,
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

/// A vertex while leaves are removed. Its neighbors and edges are kept as XORs, so that a leaf's
/// only ones can be read off.
#[derive(Clone, Copy, Default)]
struct Remainder {
    degree: u32,
    neighbor: u32,
    edge: u32,
}

/// A subtree while positions are handed out.
#[derive(Clone, Copy, Default)]
struct Subtree {
    descendants: u32,
    /// The size of the largest subtree below, until that is placed.
    heaviest: u32,
    position: u32,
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
        let mut rest = filled(n, Remainder::default());
        // The root must never look like a leaf.
        rest[root].degree = 2;
        for ((u, v, _), edge) in edges.iter().map(|edge| edge.parts()).zip(0..) {
            assert!(u < n && v < n, "the edge ({u}, {v}) is outside 0..{n}");
            for (end, other) in [(u, v), (v, u)] {
                let end = &mut rest[end];
                end.degree += 1;
                end.neighbor ^= other as u32;
                end.edge ^= edge;
            }
        }
        // A queue of leaves. An entry is written first and then kept or not, which spares a branch.
        let (mut upward, mut queued) = (filled(n, [0; 3]), 0);
        for (vertex, v) in rest.iter().zip(0..) {
            upward[queued] = [v, vertex.neighbor, vertex.edge];
            queued += usize::from(vertex.degree == 1);
        }
        for done in 0..count {
            assert!(done < queued, "the edges form a cycle");
            let [leaf, parent, edge] = upward[done];
            let above = &mut rest[parent as usize];
            assert!(above.degree > 1, "the edges form a cycle");
            above.degree -= 1;
            above.neighbor ^= leaf;
            above.edge ^= edge;
            upward[queued] = [parent, above.neighbor, above.edge];
            queued += usize::from(above.degree == 1);
        }
        drop(rest);
        Self::laid_out(n, root, upward[..count].iter().copied())
    }

    /// Rooted at 0, from the parents of `1..n`, so that edge `i` leads up from `i + 1`. Panics
    /// unless they form a tree.
    #[track_caller]
    pub fn from_parents(parents: &[usize]) -> Self {
        let (n, edges) = (parents.len() + 1, parents.iter().copied().enumerate());
        if edges.clone().all(|(edge, parent)| parent <= edge) {
            let upward = edges
                .rev()
                .map(|(edge, parent)| [edge as u32 + 1, parent as u32, edge as u32]);
            return Self::laid_out(n, 0, upward);
        }
        Self::new(
            n,
            &Vec::from_iter(edges.map(|(edge, parent)| (parent, edge + 1))),
            0,
        )
    }

    /// `upward` has each vertex but the root, with its parent and that edge, children first.
    fn laid_out(
        n: usize,
        root: usize,
        upward: impl DoubleEndedIterator<Item = [u32; 3]> + Clone,
    ) -> Self {
        let mut subtrees = filled(n, Subtree::default());
        for [vertex, parent, _] in upward.clone() {
            let size = subtrees[vertex as usize].descendants + 1;
            let above = &mut subtrees[parent as usize];
            (above.descendants, above.heaviest) =
                (above.descendants + size, above.heaviest.max(size));
        }
        let mut nodes = filled(n, Node::default());
        (nodes[0].vertex, nodes[0].size) = (root as u32, n as u32);
        subtrees[root].vacancy = 1 + subtrees[root].heaviest;
        for [vertex, parent, edge] in upward.rev() {
            let size = subtrees[vertex as usize].descendants + 1;
            let above = &mut subtrees[parent as usize];
            let (parent, light) = (above.position, u32::from(above.heaviest != size));
            let position = parent + 1 + light * (above.vacancy - parent - 1);
            above.vacancy += light * size;
            above.heaviest *= light;
            let placed = &mut subtrees[vertex as usize];
            (placed.position, placed.vacancy) = (position, position + 1 + placed.heaviest);
            nodes[position as usize] = Node {
                vertex,
                parent,
                edge,
                depth: 0,
                size,
            };
        }
        let positions = subtrees.iter().map(|subtree| subtree.position).collect();
        drop(subtrees);
        let (mut chains, mut chain) = (filled(n, (0, 0)), (0, 0));
        for position in 1..n {
            let parent = nodes[position].parent;
            nodes[position].depth = nodes[parent as usize].depth + 1;
            chain =
                [(position as u32, parent), chain][usize::from(parent as usize + 1 == position)];
            chains[position] = chain;
        }
        Self {
            positions,
            nodes,
            chains,
            highest_parents: OnceLock::new(),
        }
    }

    /// The same edges with another root, in O(n).
    #[track_caller]
    pub fn with_root(&self, root: usize) -> Self {
        let mut edges = vec![(0, 0); self.nodes.len() - 1];
        for node in &self.nodes[1..] {
            edges[node.edge as usize] =
                (node.vertex as usize, self.vertex_at(node.parent as usize));
        }
        Self::new(self.nodes.len(), &edges, root)
    }

    /// The number of vertices.
    pub fn vertex_count(&self) -> usize {
        self.nodes.len()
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
    pub fn order(&self) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator + Clone + '_ {
        self.nodes.iter().map(|node| node.vertex as usize)
    }

    /// The vertices' values by position, in O(n), as a segment tree needs them.
    pub fn arrange<T: Clone>(&self, values: &[T]) -> Vec<T> {
        self.order().map(|v| values[v].clone()).collect()
    }

    /// The positions of `v` and all below it. Its `len()` is the size of the subtree.
    #[inline]
    pub fn subtree(&self, v: usize) -> Range<usize> {
        let start = self.position(v);
        start..start + self.nodes[start].size as usize
    }

    /// Whether `u` is `v` or lies above it.
    pub fn is_ancestor(&self, u: usize, v: usize) -> bool {
        self.subtree(u).contains(&self.position(v))
    }

    /// How many edges lie between `v` and the root.
    #[inline]
    pub fn depth(&self, v: usize) -> usize {
        self.nodes[self.position(v)].depth as usize
    }

    /// `None` for the root.
    #[inline]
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
    pub fn children(&self, v: usize) -> impl Iterator<Item = usize> + Clone + '_ {
        self.below(self.position(v)).map(|at| self.vertex_at(at))
    }

    /// The children of a position, as positions.
    #[inline]
    pub(super) fn below(&self, position: usize) -> impl Iterator<Item = usize> + Clone + '_ {
        let (mut next, end) = (position + 1, position + self.nodes[position].size as usize);
        std::iter::from_fn(move || {
            let child = Some(next).filter(|&child| child < end)?;
            next += self.nodes[child].size as usize;
            Some(child)
        })
    }
}
