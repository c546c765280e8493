//! Peeling hulls, with Overmars and van Leeuwen's tree of bridges.

use super::point::{check_range, turn, Point};
use super::segments::line_intersection;
use crate::sequences::compress;

/// For each point, how many times the boundary of the hull must be peeled off before it lies on that
/// boundary itself. Points on a side count as on it, and equal points go together. O(n log² n).
///
/// ```
/// use cplib::geometry::{convex_layers, Point};
/// let points = [(0, 0), (4, 0), (0, 4), (2, 2), (1, 1)].map(|(x, y)| Point::new(x, y));
/// assert_eq!(convex_layers(&points), [0, 0, 0, 0, 1]);
/// ```
#[track_caller]
#[inline]
pub fn convex_layers(points: &[Point]) -> Vec<usize> {
    check_range(points);
    let (sorted, ranks) = compress(points);
    let n = sorted.len();
    let mut lower = UpperHull::new(sorted.iter().rev().map(|&point| -point).collect());
    let mut upper = UpperHull::new(sorted);
    let mut layers = vec![0; n];
    for layer in 0.. {
        let mut peeled = upper.boundary();
        peeled.extend(lower.boundary().iter().rev().map(|i| n - 1 - i));
        if peeled.is_empty() {
            break;
        }
        peeled.sort();
        peeled.dedup();
        peeled.iter().for_each(|&i| layers[i] = layer);
        lower.remove(peeled.iter().rev().map(|i| n - 1 - i).collect());
        upper.remove(peeled);
    }
    ranks.iter().map(|&rank| layers[rank]).collect()
}

/// A complete binary tree over sorted points, with the root at 1.
struct UpperHull {
    points: Vec<Point>,
    nodes: Vec<Node>,
}

#[derive(Clone, Copy, Default)]
struct Node {
    /// The shortest side of the hull that joins the children's hulls. A leaf has its point twice.
    bridge: [u32; 2],
    /// The lowest node that has all the points of this one, or 0 if there are none.
    holder: u32,
}

impl UpperHull {
    fn new(points: Vec<Point>) -> Self {
        let leaves = points.len().next_power_of_two();
        let mut nodes = vec![Node::default(); 2 * leaves];
        for i in 0..points.len() {
            nodes[leaves + i] = Node {
                bridge: [i as u32; 2],
                holder: (leaves + i) as u32,
            };
        }
        let mut hull = Self { points, nodes };
        (1..leaves).rev().for_each(|node| hull.update(node));
        hull
    }

    fn children(&self, node: usize) -> [usize; 2] {
        [2 * node, 2 * node + 1].map(|child| self.nodes[child].holder as usize)
    }

    /// Takes ascending indexes.
    fn remove(&mut self, mut changed: Vec<usize>) {
        for node in &mut changed {
            *node += self.nodes.len() / 2;
            self.nodes[*node].holder = 0;
        }
        while changed[0] > 1 {
            changed.iter_mut().for_each(|node| *node /= 2);
            changed.dedup();
            changed.iter().for_each(|&node| self.update(node));
        }
    }

    fn update(&mut self, node: usize) {
        let leaves = self.nodes.len() / 2;
        let ([mut left, mut right], old) = (self.children(node), self.nodes[node]);
        if left == 0 || right == 0 {
            self.nodes[node].holder = (left + right) as u32;
            return;
        }
        // A bridge holds while both its ends remain.
        if old.holder != 0
            && old
                .bridge
                .iter()
                .all(|&end| self.nodes[leaves + end as usize].holder != 0)
        {
            return;
        }
        let border = self.points[((2 * node + 1) << (leaves.ilog2() - node.ilog2() - 1)) - leaves];
        while left < leaves || right < leaves {
            let [[a, b], [c, d]] = [left, right]
                .map(|node| self.nodes[node].bridge.map(|end| self.points[end as usize]));
            let cross_before_border = |(x, y, scale): (i128, i128, i128)| {
                (x, y) < (scale * i128::from(border.x), scale * i128::from(border.y))
            };
            if turn(a, b, c) > 0 {
                left = self.children(left)[0];
            } else if turn(b, c, d) > 0 {
                right = self.children(right)[1];
            } else if right >= leaves
                || line_intersection([a, b], [c, d]).is_some_and(cross_before_border)
            {
                left = self.children(left)[1];
            } else {
                right = self.children(right)[0];
            }
        }
        let bridge = [left, right].map(|leaf| (leaf - leaves) as u32);
        self.nodes[node] = Node {
            bridge,
            holder: node as u32,
        };
    }

    /// The points on the hull, ascending.
    fn boundary(&self) -> Vec<usize> {
        let mut found = Vec::new();
        if self.nodes[1].holder != 0 {
            self.collect(self.nodes[1].holder as usize, 0, u32::MAX, &mut found);
        }
        found
    }

    fn collect(&self, node: usize, first: u32, last: u32, found: &mut Vec<usize>) {
        let [a, b] = self.nodes[node].bridge;
        if a == b {
            return found.push(a as usize);
        }
        let [left, right] = self.children(node);
        if first <= a {
            self.collect(left, first, last.min(a), found);
        }
        if last >= b {
            self.collect(right, first.max(b), last, found);
        }
    }
}
