//! Segment tree beats.

use std::ops::{Range, RangeBounds};

use crate::ranges::within;

/// A list that caps, raises and adds to any range, and knows each range's sum and extremes.
///
/// A change costs an amortised O(log² n), and a question O(log n). The length times any value must
/// stay within ±2^62. A range that leaves the list panics.
///
/// ```
/// let mut heights = cplib::structures::SegmentTreeBeats::new(&[5, 1, 9, 4]);
/// heights.chmin(.., 4);
/// heights.add(1..3, 10);
/// heights.chmax(..2, 6);
/// assert_eq!((heights.sum(..), heights.min(..3), heights.max(..)), (35, Some(6), Some(14)));
/// ```
#[derive(Clone, Debug)]
pub struct SegmentTreeBeats {
    /// The children of node `i` are `2i` and `2i + 1`. Leaves past the end hold zeros.
    nodes: Vec<Node>,
    len: usize,
}

/// Side 0 describes the values, and side 1 their negations, so each rule is written once.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
struct Node {
    sum: i64,
    /// What the children still lack. They also lack the clamp to this node's extremes.
    added: i64,
    greatest: [i64; 2],
    /// The greatest of the other values, or `NO_SECOND`.
    second: [i64; 2],
    /// How many values are the greatest.
    count: [u32; 2],
}

const NO_SECOND: i64 = i64::MIN;
const SIGNS: [i64; 2] = [1, -1];

impl Node {
    #[inline]
    fn add(&mut self, term: i64, len: usize) {
        self.sum += term * len as i64;
        self.added += term;
        for (side, sign) in SIGNS.into_iter().enumerate() {
            self.greatest[side] += sign * term;
            self.second[side] += sign * term * i64::from(self.second[side] != NO_SECOND);
        }
    }

    /// Lowers a side's greatest values to `cap`, which lies above its second.
    #[inline]
    fn cap(&mut self, side: usize, cap: i64) {
        let old = self.greatest[side];
        if cap < old {
            self.sum += SIGNS[side] * (cap - old) * i64::from(self.count[side]);
            self.greatest[side] = cap;
            // With one or two distinct values, the other side knows this one too.
            for mirror in [&mut self.greatest[1 - side], &mut self.second[1 - side]] {
                *mirror = if *mirror == -old { -cap } else { *mirror };
            }
        }
    }
}

impl SegmentTreeBeats {
    /// From the values, in O(n).
    pub fn new(values: &[i64]) -> Self {
        let (len, size) = (values.len(), values.len().next_power_of_two());
        let zero = Node {
            second: [NO_SECOND; 2],
            count: [1; 2],
            ..Node::default()
        };
        let nodes = crate::structures::lists::filled(2 * size, zero);
        let mut tree = Self { nodes, len };
        tree.nodes[size..]
            .iter_mut()
            .zip(values)
            .for_each(|(leaf, &value)| leaf.add(value, 1));
        (1..size).rev().for_each(|node| tree.pull(node));
        tree
    }

    /// Lowers each value of the range that is above `cap` to it.
    #[track_caller]
    pub fn chmin(&mut self, range: impl RangeBounds<usize>, cap: i64) {
        self.cap(range, 0, cap);
    }

    /// Raises each value of the range that is below `floor` to it.
    #[track_caller]
    pub fn chmax(&mut self, range: impl RangeBounds<usize>, floor: i64) {
        self.cap(range, 1, floor.saturating_neg());
    }

    /// Adds to each value of the range.
    #[track_caller]
    pub fn add(&mut self, range: impl RangeBounds<usize>, term: i64) {
        self.visit(range, true, |node, len| {
            len.map(|len| node.add(term, len)).is_some()
        });
    }

    /// The sum of the range.
    #[track_caller]
    pub fn sum(&mut self, range: impl RangeBounds<usize>) -> i64 {
        let mut sum = 0;
        self.visit(range, false, |node, len| {
            len.map(|_| sum += node.sum).is_some()
        });
        sum
    }

    /// The greatest value of the range, unless that is empty.
    #[track_caller]
    pub fn max(&mut self, range: impl RangeBounds<usize>) -> Option<i64> {
        self.greatest(range, 0)
    }

    /// The least value of the range, unless that is empty.
    #[track_caller]
    pub fn min(&mut self, range: impl RangeBounds<usize>) -> Option<i64> {
        Some(-self.greatest(range, 1)?)
    }

    #[track_caller]
    fn greatest(&mut self, range: impl RangeBounds<usize>, side: usize) -> Option<i64> {
        let mut best = None;
        self.visit(range, false, |node, len| {
            len.map(|_| best = best.max(Some(node.greatest[side])))
                .is_some()
        });
        best
    }

    #[inline]
    #[track_caller]
    fn cap(&mut self, range: impl RangeBounds<usize>, side: usize, cap: i64) {
        self.visit(range, true, |node, len| {
            if len.is_some() && node.second[side] < cap {
                node.cap(side, cap);
            }
            node.greatest[side] <= cap
        });
    }

    /// Offers `settle` the nodes that meet the range, with the length of each that lies within it,
    /// and goes below those for which it returns `false`.
    #[track_caller]
    fn visit(
        &mut self,
        range: impl RangeBounds<usize>,
        changes: bool,
        mut settle: impl FnMut(&mut Node, Option<usize>) -> bool,
    ) {
        let range = within(range, self.len);
        if !range.is_empty() {
            let size = self.nodes.len() / 2;
            // The way down would wait for memory at each level. Asked for here, it comes at once.
            for leaf in [size + range.start, size + range.end - 1] {
                for height in 0..size.ilog2().saturating_sub(8) {
                    let pair = &self.nodes[leaf >> height & !1..][..2];
                    std::hint::black_box(pair[0].sum ^ pair[1].sum);
                }
            }
            self.visit_in(1, 0..size, &range, changes, &mut settle);
        }
    }

    fn visit_in(
        &mut self,
        node: usize,
        span: Range<usize>,
        range: &Range<usize>,
        changes: bool,
        settle: &mut impl FnMut(&mut Node, Option<usize>) -> bool,
    ) {
        let inside = range.start <= span.start && span.end <= range.end;
        if settle(&mut self.nodes[node], inside.then_some(span.len())) {
            return;
        }
        let (half, added) = (span.len() / 2, std::mem::take(&mut self.nodes[node].added));
        let (middle, caps) = (span.start + half, self.nodes[node].greatest);
        for child in &mut self.nodes[2 * node..][..2] {
            if added != 0 {
                child.add(added, half);
            }
            child.cap(0, caps[0]);
            child.cap(1, caps[1]);
        }
        if range.start < middle {
            self.visit_in(2 * node, span.start..middle, range, changes, settle);
        }
        if middle < range.end {
            self.visit_in(2 * node + 1, middle..span.end, range, changes, settle);
        }
        if changes {
            self.pull(node);
        }
    }

    #[inline]
    fn pull(&mut self, node: usize) {
        let (a, b) = (self.nodes[2 * node], self.nodes[2 * node + 1]);
        let node = &mut self.nodes[node];
        node.sum = a.sum + b.sum;
        for side in 0..2 {
            let greatest = a.greatest[side].max(b.greatest[side]);
            let [a, b] = [&a, &b].map(|child| {
                let has_it = child.greatest[side] == greatest;
                let other = [child.greatest[side], child.second[side]][usize::from(has_it)];
                (other, child.count[side] * u32::from(has_it))
            });
            (node.greatest[side], node.second[side], node.count[side]) =
                (greatest, a.0.max(b.0), a.1 + b.1);
        }
    }
}
