//! Lightest directed spanning trees, by Chu, Liu and Edmonds's contraction of cycles.

use std::ops::Sub;

use super::{Weight, NONE};
use crate::structures::lists::below;

/// Skew heaps of edges. A key counts from its parent's, so taking a root away lowers all other keys
/// by the root's, which is just what choosing that edge requires.
struct Heaps<W> {
    keys: Vec<W>,
    children: Vec<[u32; 2]>,
}

impl<W: Weight + Sub<Output = W>> Heaps<W> {
    fn merge(&mut self, mut a: u32, mut b: u32) -> u32 {
        let (mut root, mut parent) = (NONE, NONE);
        loop {
            if a == NONE || b != NONE && self.keys[b as usize] < self.keys[a as usize] {
                (a, b) = (b, a);
            }
            *self
                .children
                .get_mut(parent as usize)
                .map_or(&mut root, |children| &mut children[0]) = a;
            if b == NONE {
                return root;
            }
            self.keys[b as usize] = self.keys[b as usize] - self.keys[a as usize];
            self.children[a as usize].swap(0, 1);
            (parent, a) = (a, self.children[a as usize][0]);
        }
    }
}

/// For each vertex, the index of the edge into it in a lightest tree of paths from `root`, which has
/// `None`. There is no such tree if a vertex cannot be reached.
///
/// O(n + m log m). Weights may be negative. Panics on a vertex that is not below `n`.
///
/// ```
/// let edges = [(0, 1, 9), (0, 2, 5), (1, 2, 1), (2, 1, 2)];
/// assert_eq!(cplib::graph::minimum_arborescence(3, &edges, 0).unwrap(), [None, Some(3), Some(1)]);
/// ```
#[track_caller]
pub fn minimum_arborescence<W: Weight + Sub<Output = W>>(
    n: usize,
    edges: &[(usize, usize, W)],
    root: usize,
) -> Option<Vec<Option<usize>>> {
    // The vertices, and then the contracted cycles, are nodes. Each has a heap of the edges into it.
    let mut heaps = Heaps {
        keys: edges.iter().map(|edge| edge.2).collect(),
        children: vec![[NONE; 2]; edges.len()],
    };
    let mut tops = vec![NONE; n];
    for (&(from, to, _), edge) in edges.iter().zip(0..) {
        below(from.max(to), n);
        tops[to] = heaps.merge(tops[to], edge);
    }
    let (mut cycles, mut leaders) = (vec![0; 2 * n], Vec::from_iter(0..2 * n));
    let (mut chosen, mut walks, mut path) = (vec![0; 2 * n], vec![None; 2 * n], Vec::new());
    walks[below(root, n)] = Some(n);
    for start in 0..n {
        let mut node = start;
        while walks[node].is_none() {
            walks[node] = Some(start);
            path.push(node);
            let mut source = node;
            while source == node {
                let edge = tops[node] as usize;
                let [left, right] = *heaps.children.get(edge)?;
                (tops[node], chosen[node], source) =
                    (heaps.merge(left, right), edge, edges[edge].0);
                while leaders[source] != source {
                    leaders[source] = leaders[leaders[source]];
                    source = leaders[source];
                }
            }
            node = source;
            if walks[source] == Some(start) {
                let mut top = NONE;
                node = tops.len();
                while leaders[source] == source {
                    let member = path.pop()?;
                    (cycles[member], leaders[member], top) =
                        (node, node, heaps.merge(top, tops[member]));
                }
                tops.push(top);
            }
        }
        path.clear();
    }
    // The edge into a cycle replaces the choices of all nodes in it that hold its end.
    let (mut entries, mut replaced) = (vec![None; n], vec![false; tops.len()]);
    for node in (0..tops.len()).rev() {
        if node != root && !replaced[node] {
            let mut inner = edges[chosen[node]].1;
            entries[inner] = Some(chosen[node]);
            while inner != node {
                (replaced[inner], inner) = (true, cycles[inner]);
            }
        }
    }
    Some(entries)
}
