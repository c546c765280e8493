//! Questions about ancestors and paths.

use std::ops::Range;

use super::Tree;
use crate::structures::BlockTable;

/// A piece of a path whose positions are consecutive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stretch {
    /// Never empty.
    pub positions: Range<usize>,
    /// Whether the path climbs here, and so meets the positions from the last to the first.
    pub upward: bool,
}

impl Tree {
    /// The lowest common ancestor, in O(1). The first such question takes O(n).
    ///
    /// ```
    /// let tree = cplib::tree::Tree::from_parents(&[0, 1, 1, 3]);
    /// assert_eq!((tree.lca(2, 4), tree.distance(2, 4)), (1, 3));
    /// assert_eq!((tree.ancestor(4, 3), tree.ancestor(4, 4)), (Some(0), None));
    /// assert_eq!(tree.jump(2, 4, 2), Some(3));
    /// ```
    #[inline]
    pub fn lca(&self, u: usize, v: usize) -> usize {
        self.vertex_at(self.meeting(self.position(u), self.position(v)))
    }

    /// [`lca`](Self::lca) of each pair. On a large tree it is quicker, as many pairs wait for memory at once.
    ///
    /// ```
    /// let tree = cplib::tree::Tree::from_parents(&[0, 1, 1, 3]);
    /// assert_eq!(tree.lcas([(2, 4), (4, 3)]), [1, 3]);
    /// ```
    pub fn lcas(&self, pairs: impl IntoIterator<Item = (usize, usize)>) -> Vec<usize> {
        let positions = |(u, v)| (self.position(u), self.position(v));
        let pairs = Vec::from_iter(pairs.into_iter().map(positions));
        let mut found = Vec::from_iter(pairs.iter().map(|&(a, b)| self.meeting(a, b)));
        found.iter_mut().for_each(|at| *at = self.vertex_at(*at));
        found
    }

    /// How many edges lie between `u` and `v`, at the cost of [`lca`](Self::lca).
    #[inline]
    pub fn distance(&self, u: usize, v: usize) -> usize {
        let (up, down) = self.legs(self.position(u), self.position(v));
        up + down
    }

    /// The vertex that is `steps` edges above `v`, if there is one. O(log n).
    pub fn ancestor(&self, v: usize, steps: usize) -> Option<usize> {
        (steps <= self.depth(v)).then(|| self.climb(self.position(v), steps))
    }

    /// The vertex that is `steps` edges along the path from `u` to `v`, if there is one. O(log n).
    #[inline]
    pub fn jump(&self, u: usize, v: usize, steps: usize) -> Option<usize> {
        let (u, v) = (self.position(u), self.position(v));
        let (up, down) = self.legs(u, v);
        let (start, steps) =
            [(u, steps), (v, (up + down).checked_sub(steps)?)][usize::from(steps > up)];
        Some(self.climb(start, steps))
    }

    /// The virtual tree of k vertices: those and their lowest common ancestors, each after its
    /// parent in that tree and paired with it. O(k log k), for at most 2k - 1 vertices.
    ///
    /// ```
    /// let tree = cplib::tree::Tree::from_parents(&[0, 1, 2, 1]);
    /// assert_eq!(tree.virtual_tree(&[4, 3]), [(1, None), (3, Some(1)), (4, Some(1))]);
    /// ```
    pub fn virtual_tree(&self, vertices: &[usize]) -> Vec<(usize, Option<usize>)> {
        let mut kept = Vec::from_iter(vertices.iter().map(|&v| self.position(v)));
        kept.sort_unstable();
        for next in 1..kept.len() {
            kept.push(self.meeting(kept[next - 1], kept[next]));
        }
        kept.sort_unstable();
        kept.dedup();
        let parent = |index: usize| {
            Some(self.vertex_at(self.meeting(kept[index.checked_sub(1)?], kept[index])))
        };
        (0..kept.len())
            .map(|index| (self.vertex_at(kept[index]), parent(index)))
            .collect()
    }

    /// The vertices from `u` to `v`, in that order, as O(log n) ranges of positions.
    ///
    /// ```
    /// use cplib::structures::{RangeMax, SegmentTree};
    /// let (tree, heights) = (cplib::tree::Tree::from_parents(&[0, 1, 1]), [9, 5, 2, 3]);
    /// let row = SegmentTree::new(&tree.arrange(&heights), RangeMax);
    /// let highest = tree.path(2, 3).into_iter().map(|part| row.fold(part.positions)).max();
    /// assert_eq!(highest, Some(5));
    /// ```
    pub fn path(&self, u: usize, v: usize) -> Vec<Stretch> {
        self.stretches(u, v, 0)
    }

    /// The [`path`](Self::path) without its highest vertex. These are its edges, if the value of an
    /// edge is kept at its lower end.
    pub fn edge_path(&self, u: usize, v: usize) -> Vec<Stretch> {
        self.stretches(u, v, 1)
    }

    fn stretches(&self, u: usize, v: usize, left_out: usize) -> Vec<Stretch> {
        let (u, v) = (self.position(u), self.position(v));
        let top = self.meeting(u, v);
        let mut stretches = Vec::with_capacity(16);
        for (mut position, highest, upward) in [(u, top + left_out, true), (v, top + 1, false)] {
            let first = stretches.len();
            while position >= highest {
                let (head, above) = self.chains[position];
                let positions = highest.max(head as usize)..position + 1;
                stretches.push(Stretch { positions, upward });
                if head as usize <= highest {
                    break;
                }
                position = above as usize;
            }
            if !upward {
                stretches[first..].reverse();
            }
        }
        stretches
    }

    /// The lowest common ancestor of two positions, as a position. Each position after the first,
    /// up to the second, has its parent at or below that ancestor, and one has it there.
    #[inline]
    fn meeting(&self, a: usize, b: usize) -> usize {
        let parents = || BlockTable::new(self.nodes.iter().map(|node| node.parent), u32::min);
        match a == b {
            true => a,
            false => self
                .highest_parents
                .get_or_init(parents)
                .fold(a.min(b) + 1..a.max(b) + 1, u32::min) as usize,
        }
    }

    /// How many edges the path between two positions climbs, and how many it then descends.
    #[inline]
    fn legs(&self, a: usize, b: usize) -> (usize, usize) {
        let [a, b, top] = [a, b, self.meeting(a, b)].map(|at| self.nodes[at].depth as usize);
        (a - top, b - top)
    }

    /// The vertex that is `steps` edges above a position, which is at least that deep.
    #[inline]
    fn climb(&self, mut position: usize, mut steps: usize) -> usize {
        loop {
            let (head, above) = self.chains[position];
            match steps.checked_sub(position - head as usize + 1) {
                None => return self.vertex_at(position - steps),
                Some(rest) => (position, steps) = (above as usize, rest),
            }
        }
    }
}
