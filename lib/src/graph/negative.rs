//! Shortest paths where weights may be negative.

use super::{Graph, Paths, Weight, NONE};

/// What [`Graph::bellman_ford`] finds.
#[derive(Clone, Debug)]
pub struct BellmanFord<W> {
    /// The shortest paths. An unbounded vertex has none.
    pub paths: Paths<W>,
    /// For each vertex, whether a negative cycle makes walks to it as short as one likes.
    pub unbounded: Vec<bool>,
    /// The vertices of one negative cycle that a source reaches, with the first again at the end.
    pub negative_cycle: Option<Vec<usize>>,
}

impl<W: Weight> Graph<W> {
    /// Shortest paths from any of `sources`, in O(nm). Give `0..n` to find any negative cycle.
    ///
    /// With such a cycle, nm times the largest weight must fit `W`.
    ///
    /// ```
    /// let edges = [(0, 1, -5), (1, 2, 1), (2, 3, -2), (3, 2, 1)];
    /// let found = cplib::graph::Graph::directed(4, &edges).bellman_ford([0]);
    /// assert_eq!(found.paths.distance(1), Some(-5));
    /// assert_eq!(found.unbounded, [false, false, true, true]);
    /// ```
    pub fn bellman_ford(&self, sources: impl IntoIterator<Item = usize>) -> BellmanFord<W> {
        let n = self.vertex_count();
        let (mut paths, mut improved) = Paths::start(n, sources);
        for _ in 0..n {
            improved.clear();
            for v in 0..n {
                let Some(distance) = paths.distance(v) else {
                    continue;
                };
                for link in self.links(v) {
                    if paths.improve(v, link.to, distance + link.weight) {
                        improved.push(link.to);
                    }
                }
            }
            if improved.is_empty() {
                break;
            }
        }
        // What improves in round n lies behind a negative cycle, and each such cycle has one.
        let negative_cycle = improved.last().map(|&last| {
            let before = |v: usize| paths.previous[v] as usize;
            let first = (0..n).fold(last, |v, _| before(v));
            let mut cycle = vec![first, before(first)];
            while cycle[cycle.len() - 1] != first {
                cycle.push(before(cycle[cycle.len() - 1]));
            }
            cycle.reverse();
            cycle
        });
        let mut unbounded = vec![false; n];
        while let Some(v) = improved.pop() {
            if !std::mem::replace(&mut unbounded[v], true) {
                paths.previous[v] = NONE;
                improved.extend(self.neighbors(v));
            }
        }
        BellmanFord {
            paths,
            unbounded,
            negative_cycle,
        }
    }

    /// The shortest paths from each vertex, or `None` if a cycle is negative. O(n³ + m).
    ///
    /// ```
    /// let from = cplib::graph::Graph::directed(3, &[(2, 0, 4), (0, 1, -1)]).floyd().unwrap();
    /// assert_eq!(from[2].distance(1), Some(3));
    /// assert_eq!(from[2].path(1).unwrap(), [2, 0, 1]);
    /// ```
    pub fn floyd(&self) -> Option<Vec<Paths<W>>> {
        let n = self.vertex_count();
        let mut from: Vec<_> = (0..n).map(|v| Paths::start(n, [v]).0).collect();
        for (v, paths) in from.iter_mut().enumerate() {
            for link in self.links(v) {
                paths.improve(v, link.to, link.weight);
            }
        }
        for middle in 0..n {
            let onward = from[middle].clone();
            // A negative cycle shows at its highest vertex, before it can make sums overflow.
            if onward.distances[middle] < W::default() {
                return None;
            }
            for paths in &mut from {
                let Some(there) = paths.distance(middle) else {
                    continue;
                };
                for (to, &previous) in onward.previous.iter().enumerate() {
                    if previous != NONE {
                        paths.improve(previous as usize, to, there + onward.distances[to]);
                    }
                }
            }
        }
        Some(from)
    }
}
