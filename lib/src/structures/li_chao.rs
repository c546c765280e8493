//! The lowest of many lines.

use std::ops::RangeInclusive;

/// Lines `slope * x + offset`, and the lowest of them at an integer `x`. Negate both for the highest.
///
/// For a domain of width w, a line or a question costs O(log w), and a segment O(log² w). Memory
/// grows with the lines alone. Wherever a line counts, `slope * x` must fit an `i64`, and the line's
/// value must be below `i64::MAX`.
///
/// ```
/// let mut lines = cplib::structures::LiChaoTree::new(-1_000_000_000..=1_000_000_000);
/// lines.add_segment(0, -100, 5..=6);
/// assert_eq!(lines.min(4), None);
/// lines.add_line(2, 0);
/// lines.add_line(-1, 3);
/// assert_eq!([0, 4, 5].map(|x| lines.min(x).unwrap()), [0, -1, -100]);
/// ```
#[derive(Clone, Debug)]
pub struct LiChaoTree {
    domain: RangeInclusive<i64>,
    /// The root first. A node's line is the lowest at its middle of those that came to it.
    nodes: Vec<Node>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    line: (i64, i64),
    /// For the lower half, with the middle, and the upper; 0 if there is none.
    children: [u32; 2],
}

const EMPTY: Node = Node {
    line: (0, i64::MAX),
    children: [0; 2],
};

fn at((slope, offset): (i64, i64), x: i64) -> i64 {
    slope * x + offset
}

fn middle(low: i64, high: i64) -> i64 {
    low + (high.abs_diff(low) / 2) as i64
}

impl LiChaoTree {
    /// With no lines, for the `x` of `domain`.
    pub fn new(domain: RangeInclusive<i64>) -> Self {
        let nodes = vec![EMPTY];
        Self { domain, nodes }
    }

    /// Adds a line that counts everywhere.
    pub fn add_line(&mut self, slope: i64, offset: i64) {
        self.add_segment(slope, offset, self.domain.clone());
    }

    /// Adds a line that counts only within `span`.
    pub fn add_segment(&mut self, slope: i64, offset: i64, span: RangeInclusive<i64>) {
        let (low, high) = self.domain.clone().into_inner();
        if low.max(*span.start()) <= high.min(*span.end()) {
            self.insert(0, (slope, offset), &span, low, high);
        }
    }

    /// The lowest value at `x`, or `None` if no line counts there. Panics outside the domain.
    #[track_caller]
    pub fn min(&self, x: i64) -> Option<i64> {
        assert!(self.domain.contains(&x), "{x} is outside {:?}", self.domain);
        let (mut low, mut high) = self.domain.clone().into_inner();
        let (mut node, mut least) = (&self.nodes[0], i64::MAX);
        loop {
            least = least.min(at(node.line, x));
            let middle = middle(low, high);
            (low, high) = if x > middle {
                (middle + 1, high)
            } else {
                (low, middle)
            };
            match node.children[usize::from(x > middle)] {
                0 => return (least < i64::MAX).then_some(least),
                child => node = &self.nodes[child as usize],
            }
        }
    }

    /// `span` meets `low..=high`, which halves at each call.
    fn insert(
        &mut self,
        node: usize,
        mut line: (i64, i64),
        span: &RangeInclusive<i64>,
        low: i64,
        high: i64,
    ) {
        let middle = middle(low, high);
        let (lower, upper) = if *span.start() <= low && high <= *span.end() {
            let kept = &mut self.nodes[node].line;
            if at(line, middle) < at(*kept, middle) {
                std::mem::swap(kept, &mut line);
            }
            (
                at(line, low) < at(*kept, low),
                at(line, high) < at(*kept, high),
            )
        } else {
            (*span.start() <= middle, *span.end() > middle)
        };
        if lower {
            let child = self.child(node, 0);
            self.insert(child, line, span, low, middle);
        }
        if upper {
            let child = self.child(node, 1);
            self.insert(child, line, span, middle + 1, high);
        }
    }

    fn child(&mut self, node: usize, side: usize) -> usize {
        if self.nodes[node].children[side] == 0 {
            self.nodes[node].children[side] = self.nodes.len() as u32;
            self.nodes.push(EMPTY);
        }
        self.nodes[node].children[side] as usize
    }
}
