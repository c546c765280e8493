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
    /// The values of `x`, or else the indexes of `points`.
    domain: RangeInclusive<i64>,
    /// Ascending, if only these values of `x` are asked about.
    points: Option<Vec<i64>>,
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
        Self {
            domain,
            points: None,
            nodes: vec![EMPTY],
        }
    }

    /// With no lines, for these `x` alone. Their number then takes the place of the width.
    pub fn at_points(points: &[i64]) -> Self {
        let mut points = points.to_vec();
        points.sort_unstable();
        points.dedup();
        Self {
            domain: 0..=points.len() as i64 - 1,
            points: Some(points),
            nodes: vec![EMPTY],
        }
    }

    /// Adds a line that counts everywhere.
    pub fn add_line(&mut self, slope: i64, offset: i64) {
        if !self.domain.is_empty() {
            self.sink(0, (slope, offset), *self.domain.start(), *self.domain.end());
        }
    }

    /// Adds a line that counts only within `span`.
    pub fn add_segment(&mut self, slope: i64, offset: i64, span: RangeInclusive<i64>) {
        let ((low, high), span) = (self.domain.clone().into_inner(), self.places(span));
        if low.max(*span.start()) <= high.min(*span.end()) {
            self.insert(0, (slope, offset), &span, low, high);
        }
    }

    /// The lowest value at `x`, or `None` if no line counts there. Panics outside the domain.
    #[track_caller]
    pub fn min(&self, x: i64) -> Option<i64> {
        let (place, last) = self.places(x..=x).into_inner();
        assert!(
            place == last && self.domain.contains(&place),
            "{x} is outside the domain"
        );
        let (mut low, mut high) = self.domain.clone().into_inner();
        let (mut node, mut least) = (&self.nodes[0], i64::MAX);
        loop {
            least = least.min(at(node.line, x));
            let middle = middle(low, high);
            (low, high) = if place > middle {
                (middle + 1, high)
            } else {
                (low, middle)
            };
            match node.children[usize::from(place > middle)] {
                0 => return (least < i64::MAX).then_some(least),
                child => node = &self.nodes[child as usize],
            }
        }
    }

    /// The part of the domain that stands for these values of `x`.
    fn places(&self, span: RangeInclusive<i64>) -> RangeInclusive<i64> {
        let Some(points) = &self.points else {
            return span;
        };
        let end = points.partition_point(|x| x <= span.end());
        points.partition_point(|x| x < span.start()) as i64..=end as i64 - 1
    }

    /// `span` meets `low..=high`, which halves at each call.
    fn insert(
        &mut self,
        node: usize,
        line: (i64, i64),
        span: &RangeInclusive<i64>,
        low: i64,
        high: i64,
    ) {
        if *span.start() <= low && high <= *span.end() {
            return self.sink(node, line, low, high);
        }
        let middle = middle(low, high);
        if *span.start() <= middle {
            let child = self.child(node, 0);
            self.insert(child, line, span, low, middle);
        }
        if *span.end() > middle {
            let child = self.child(node, 1);
            self.insert(child, line, span, middle + 1, high);
        }
    }

    /// Adds a line that counts in all of the node's `low..=high`.
    fn sink(&mut self, mut node: usize, mut line: (i64, i64), mut low: i64, mut high: i64) {
        loop {
            let (middle, kept) = (middle(low, high), &mut self.nodes[node].line);
            let [at_low, at_middle, at_high] = [low, middle, high].map(|place| {
                let x = self
                    .points
                    .as_ref()
                    .map_or(place, |points| points[place as usize]);
                at(line, x) < at(*kept, x)
            });
            if at_middle {
                std::mem::swap(kept, &mut line);
            }
            if at_low != at_middle {
                (node, high) = (self.child(node, 0), middle);
            } else if at_high != at_middle {
                (node, low) = (self.child(node, 1), middle + 1);
            } else {
                return;
            }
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
