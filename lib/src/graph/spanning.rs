//! Lightest spanning forests of undirected graphs.

use std::hash::BuildHasher;

use super::NONE;
use crate::hashing::Folding;
use crate::structures::lists::below;
use crate::structures::{Bounded, UnionFind};

/// The indexes of the edges of a lightest spanning forest, lightest first. They are `n - 1` just if
/// the graph is connected.
///
/// O(n + m log m). Panics on a weight that is NaN, or a vertex that is not below `n`.
///
/// ```
/// let edges = [(0, 1, 7), (1, 2, 9), (0, 2, 3)];
/// assert_eq!(cplib::graph::minimum_spanning_forest(3, &edges), [2, 0]);
/// ```
pub fn minimum_spanning_forest<W: Copy + PartialOrd>(
    n: usize,
    edges: &[(usize, usize, W)],
) -> Vec<usize> {
    let mut order: Vec<(W, u32)> = edges.iter().map(|edge| edge.2).zip(0..).collect();
    order.sort_unstable_by(|a, b| a.0.partial_cmp(&b.0).expect("a weight is NaN"));
    let mut sets = UnionFind::new(n);
    let indexes = order.iter().map(|&(_, index)| index as usize);
    indexes
        .filter(|&index| sets.merge(edges[index].0, edges[index].1))
        .collect()
}

/// The lightest spanning forest of a graph that gains edges, in an expected amortised O(log n) for
/// each method.
///
/// Edges are numbered as they come, and of equal weights the later counts as heavier. A vertex that
/// is not below `n` panics.
///
/// ```
/// let mut roads = cplib::graph::IncrementalForest::new(3);
/// assert_eq!([roads.add_edge(0, 1, 7), roads.add_edge(1, 2, 9)], [None, None]);
/// assert_eq!(roads.add_edge(0, 2, 3), Some((9, 1)));
/// assert_eq!(roads.heaviest_edge(1, 2), Some((7, 0)));
/// ```
#[derive(Clone)]
pub struct IncrementalForest<W> {
    /// Each vertex's parent, and a weight and an edge for that link. This is not the forest itself,
    /// but its paths have the same heaviest edges. Parents have the higher hashes, so it is shallow.
    links: Vec<(u32, (W, u32))>,
    edge_count: u32,
    hashes: Folding,
}

impl<W: Bounded> IncrementalForest<W> {
    const NO_LINK: (u32, (W, u32)) = (NONE, (W::GREATEST, NONE));

    /// `n` vertices and no edges, in O(n).
    pub fn new(n: usize) -> Self {
        Self {
            links: vec![Self::NO_LINK; n],
            edge_count: 0,
            hashes: Folding::default(),
        }
    }

    /// Adds an edge. If that closes a cycle, gives the weight and the index of the edge that the
    /// forest drops, which may be the new one.
    #[track_caller]
    pub fn add_edge(&mut self, mut u: usize, mut v: usize, weight: W) -> Option<(W, usize)> {
        let mut key = (weight, self.edge_count);
        self.edge_count += 1;
        let dropped = match self.heaviest_link(u, v) {
            Some(child) if key < self.links[child].1 => {
                Some(std::mem::replace(&mut self.links[child], Self::NO_LINK).1)
            }
            None if u != v => None,
            _ => return Some((weight, key.1 as usize)),
        };
        // Each link that is replaced is heavier, and is then added in the same way.
        while v != NONE as usize {
            for end in [&mut u, &mut v] {
                while self.links[*end].1 < key {
                    *end = self.parent(*end);
                }
            }
            if self.hashes.hash_one(u) < self.hashes.hash_one(v) {
                (u, v) = (v, u);
            }
            let old = std::mem::replace(&mut self.links[v], (u as u32, key));
            (v, key) = (old.0 as usize, old.1);
        }
        dropped.map(|(weight, edge)| (weight, edge as usize))
    }

    /// The weight and the index of the heaviest edge on the forest's path between two vertices.
    /// `None` if there is no path, or no edge on it.
    #[track_caller]
    pub fn heaviest_edge(&mut self, u: usize, v: usize) -> Option<(W, usize)> {
        let child = self.heaviest_link(u, v)?;
        let (weight, edge) = self.links[child].1;
        Some((weight, edge as usize))
    }

    #[track_caller]
    fn heaviest_link(&mut self, u: usize, v: usize) -> Option<usize> {
        let (mut u, mut v, mut last) =
            (below(u, self.links.len()), below(v, self.links.len()), None);
        while u != v {
            if self.links[v].1 < self.links[u].1 {
                (u, v) = (v, u);
            }
            if self.links[u].0 == NONE {
                return None;
            }
            (last, u) = (Some(u), self.parent(u));
        }
        last
    }

    /// The parent of a vertex that has one, after its link is moved up past all lighter links.
    #[inline]
    fn parent(&mut self, v: usize) -> usize {
        let (mut parent, key) = self.links[v];
        while self.links[parent as usize].1 < key {
            parent = self.links[parent as usize].0;
        }
        self.links[v].0 = parent;
        parent as usize
    }
}
