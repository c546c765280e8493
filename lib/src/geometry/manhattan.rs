//! Nearest neighbours by the sum of the coordinates' differences.

use std::collections::BTreeMap;

use super::point::{check_range, Point};

/// At most 4n edges `(i, j, |dx| + |dy|)` that hold a minimum spanning tree of all pairs. They join each
/// point to its nearest in each of four octants. Points may repeat. O(n log n).
///
/// ```
/// use cplib::geometry::{manhattan_edges, Point};
/// let edges = manhattan_edges(&[(0, 0), (5, 1), (1, 1)].map(|(x, y)| Point::new(x, y)));
/// let tree = cplib::graph::minimum_spanning_forest(3, &edges);
/// assert_eq!(tree.iter().map(|&edge| edges[edge].2).sum::<i64>(), 2 + 4);
/// ```
#[track_caller]
#[inline]
pub fn manhattan_edges(points: &[Point]) -> Vec<(usize, usize, i64)> {
    check_range(points);
    let mut edges = Vec::new();
    for sign in [1, -1] {
        let mut order: Vec<_> = points
            .iter()
            .map(|point| (point.x, sign * point.y))
            .zip(0..)
            .collect();
        order.sort_unstable_by_key(|&((x, y), _)| x + y);
        for is_swapped in [false, true] {
            // The points that have no neighbour yet with 0 <= dy <= dx, by their y.
            let mut waiting: BTreeMap<i64, (i64, usize)> = BTreeMap::new();
            for &((x, y), i) in &order {
                let (x, y) = if is_swapped { (y, x) } else { (x, y) };
                while let Some((&low, &(left, j))) = waiting.range(..=y).next_back() {
                    if y - low > x - left {
                        break;
                    }
                    edges.push((j, i, x - left + y - low));
                    waiting.remove(&low);
                }
                waiting.insert(y, (x, i));
            }
        }
    }
    edges
}
