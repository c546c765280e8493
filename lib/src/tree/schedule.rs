//! The best order of jobs that each wait for their parent.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::Tree;
use crate::structures::UnionFind;

/// Jobs that will run in a row, known by the first. They compare by weight for each unit of time.
#[derive(Clone, Copy)]
struct Block {
    first: usize,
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
    /// the durations before it. `job(v)` is `(duration, weight)`, and both sums must fit. O(n log n).
    ///
    /// ```
    /// // Vertex 1 weighs little, but leads to a heavy one.
    /// let order = cplib::tree::Tree::from_parents(&[0, 0, 1]).schedule(|v| (1, [0, 1, 3, 9][v]));
    /// assert_eq!(order, [0, 1, 3, 2]);
    /// ```
    pub fn schedule(&self, job: impl Fn(usize) -> (u64, u64)) -> Vec<usize> {
        let n = self.vertex_count();
        let alone = |first| {
            let (duration, weight) = job(self.vertex_at(first));
            (
                Block {
                    first,
                    duration,
                    weight,
                },
                first,
            )
        };
        // By leader: the block, and its last position. The best block follows its parent's at once.
        let (mut blocks, mut sets) = (Vec::from_iter((0..n).map(alone)), UnionFind::new(n));
        let (mut heap, mut next) = (
            BinaryHeap::from_iter(blocks[1..].iter().map(|block| block.0)),
            vec![0; n],
        );
        while let Some(Block { first, .. }) = heap.pop() {
            let (lower, upper) = (
                sets.leader(first),
                sets.leader(self.nodes[first].parent as usize),
            );
            let ((later, last), (mut block, end)) = (blocks[lower], blocks[upper]);
            if let Some((leader, _)) = sets.merge_leaders(upper, lower) {
                next[end] = first;
                block.duration += later.duration;
                block.weight += later.weight;
                blocks[leader] = (block, last);
                heap.extend((block.first > 0).then_some(block));
            }
        }
        std::iter::successors(Some(0), |&at| Some(next[at]))
            .take(n)
            .map(|at| self.vertex_at(at))
            .collect()
    }
}
