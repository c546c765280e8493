//! The best order of jobs that each wait for their parent.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::Tree;

/// Jobs that will run in a row. They compare by weight for each unit of time.
#[derive(Clone, Copy)]
struct Block {
    first: usize,
    last: usize,
    duration: u64,
    weight: u64,
}

impl Ord for Block {
    fn cmp(&self, other: &Self) -> Ordering {
        // A block that takes no time comes first, even if it weighs nothing.
        let cross = |a: &Self, b: &Self| {
            u128::from(a.weight.max(u64::from(a.duration == 0))) * u128::from(b.duration)
        };
        cross(self, other).cmp(&cross(other, self))
    }
}

impl PartialOrd for Block {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Block {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Block {}

impl Tree {
    /// An order of the vertices, each after its parent, with the least sum of each one's weight times
    /// the durations before it. `job(v)` is `(duration, weight)`, and both sums must fit. O(n log² n).
    ///
    /// ```
    /// // Vertex 1 weighs little, but leads to a heavy one.
    /// let order = cplib::tree::Tree::from_parents(&[0, 0, 1]).schedule(|v| (1, [0, 1, 3, 9][v]));
    /// assert_eq!(order, [0, 1, 3, 2]);
    /// ```
    pub fn schedule(&self, job: impl Fn(usize) -> (u64, u64)) -> Vec<usize> {
        let n = self.vertex_count();
        // By position: the blocks of its subtree, each strictly worse than those that it waits for.
        let (mut below, mut next) = (vec![BinaryHeap::<Block>::new(); n], vec![0; n]);
        for first in (0..n).rev() {
            let (duration, weight) = job(self.vertex_at(first));
            let mut block = Block {
                first,
                last: first,
                duration,
                weight,
            };
            let mut blocks = std::mem::take(&mut below[first]);
            while let Some(&later) = blocks.peek().filter(|&later| *later >= block) {
                blocks.pop();
                next[block.last] = later.first;
                block.last = later.last;
                block.duration += later.duration;
                block.weight += later.weight;
            }
            blocks.push(block);
            below[self.nodes[first].parent as usize].append(&mut blocks);
        }
        let mut blocks = below.swap_remove(0).into_vec();
        blocks.sort_unstable();
        for pair in blocks.windows(2) {
            next[pair[1].last] = pair[0].first;
        }
        std::iter::successors(Some(0), |&at| Some(next[at]))
            .take(n)
            .map(|at| self.vertex_at(at))
            .collect()
    }
}
