//! Questions about paths, answered by climbing the heavy chains.

use std::ops::Range;

use super::Tree;

/// A piece of a path whose positions are consecutive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stretch {
    /// Never empty.
    pub positions: Range<usize>,
    /// Whether the path climbs here, and so meets the positions from the last to the first.
    pub upward: bool,
}

impl Tree {
    /// The lowest common ancestor, in O(log n).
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

    /// How many edges lie between `u` and `v`, in O(log n).
    pub fn distance(&self, u: usize, v: usize) -> usize {
        let (up, down) = self.legs(u, v);
        up + down
    }

    /// The vertex that is `steps` edges above `v`, if there is one. O(log n).
    pub fn ancestor(&self, v: usize, mut steps: usize) -> Option<usize> {
        let mut position = self.position(v);
        loop {
            let (head, above) = self.chains[position];
            match steps.checked_sub(position - head as usize + 1) {
                None => return Some(self.vertex_at(position - steps)),
                Some(_) if head == 0 => return None,
                Some(rest) => (position, steps) = (above as usize, rest),
            }
        }
    }

    /// The vertex that is `steps` edges along the path from `u` to `v`, if there is one. O(log n).
    pub fn jump(&self, u: usize, v: usize, steps: usize) -> Option<usize> {
        let (up, down) = self.legs(u, v);
        if steps <= up {
            self.ancestor(u, steps)
        } else {
            self.ancestor(v, (up + down).checked_sub(steps)?)
        }
    }

    /// The vertices from `u` to `v`, in that order, as O(log n) ranges of positions.
    ///
    /// ```
    /// use ac_library::{Max, Segtree};
    /// let (tree, heights) = (cplib::tree::Tree::from_parents(&[0, 1, 1]), [9, 5, 2, 3]);
    /// let row = Segtree::<Max<i32>>::from(tree.order().map(|v| heights[v]).collect::<Vec<_>>());
    /// let highest = tree.path(2, 3).into_iter().map(|part| row.prod(part.positions)).max();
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

    /// The lowest common ancestor of two positions, as a position.
    #[inline]
    fn meeting(&self, mut a: usize, mut b: usize) -> usize {
        loop {
            (a, b) = (a.min(b), a.max(b));
            let (head, above) = self.chains[b];
            if head as usize <= a {
                return a;
            }
            b = above as usize;
        }
    }

    /// How many edges the path from `u` to `v` climbs, and how many it then descends.
    fn legs(&self, u: usize, v: usize) -> (usize, usize) {
        let top = self.nodes[self.meeting(self.position(u), self.position(v))].depth as usize;
        (self.depth(u) - top, self.depth(v) - top)
    }
}
