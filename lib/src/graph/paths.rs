//! Shortest paths where no weight is negative, on a [`Graph`] or on moves that a closure gives.

use std::collections::VecDeque;
use std::ops::Add;

use super::heap::Heap;
use super::{Graph, NONE};

/// A length, whose default is zero: any integer or float. The sums along paths must fit it.
pub trait Weight: Copy + Default + PartialOrd + Add<Output = Self> {}

impl<W: Copy + Default + PartialOrd + Add<Output = W>> Weight for W {}

/// The shortest paths from the nearest source to each vertex. See [`bfs`] for an example.
#[derive(Clone, Debug)]
pub struct Paths<W> {
    pub(super) distances: Vec<W>,
    /// The vertex before each: `NONE` if it is unreached, and itself at a source.
    pub(super) previous: Vec<u32>,
}

impl<W: Weight> Paths<W> {
    /// The length of a shortest path to `v`, or `None` if there is none. O(1).
    pub fn distance(&self, v: usize) -> Option<W> {
        (self.previous[v] != NONE).then_some(self.distances[v])
    }

    /// The vertex before `v` on that path, or `None` at a source too. O(1).
    pub fn previous(&self, v: usize) -> Option<usize> {
        let previous = self.previous[v];
        (previous != NONE && previous != v as u32).then_some(previous as usize)
    }

    /// The vertices of that path, from a source to `v`, in time linear in their number.
    pub fn path(&self, v: usize) -> Option<Vec<usize>> {
        self.distance(v)?;
        let mut path: Vec<_> = std::iter::successors(Some(v), |&v| self.previous(v)).collect();
        path.reverse();
        Some(path)
    }

    /// With only the sources reached, and a list of those.
    pub(super) fn start(n: usize, sources: impl IntoIterator<Item = usize>) -> (Self, Vec<usize>) {
        let zero = W::default();
        let (distances, previous) = (vec![zero; n], vec![NONE; n]);
        let mut paths = Self {
            distances,
            previous,
        };
        let fresh = sources.into_iter().filter(|&v| paths.improve(v, v, zero));
        let sources = fresh.collect();
        (paths, sources)
    }

    #[inline]
    pub(super) fn improve(&mut self, from: usize, to: usize, distance: W) -> bool {
        let better = self.previous[to] == NONE || distance < self.distances[to];
        if better {
            (self.distances[to], self.previous[to]) = (distance, from as u32);
        }
        better
    }
}

/// The fewest moves from any of `sources` to each of the states `0..n`, in O(n + m).
///
/// `moves` is called once for each state that is reached, nearest first. Panics on a state that is
/// not below `n`.
///
/// ```
/// let paths = cplib::graph::bfs(100, [1], |x| [x + 1, 3 * x].into_iter().filter(|&y| y < 100));
/// assert_eq!(paths.distance(10), Some(3));
/// assert_eq!(paths.path(10).unwrap(), [1, 3, 9, 10]);
/// assert_eq!(paths.distance(0), None);
/// ```
pub fn bfs<I: IntoIterator<Item = usize>>(
    n: usize,
    sources: impl IntoIterator<Item = usize>,
    mut moves: impl FnMut(usize) -> I,
) -> Paths<usize> {
    let (mut paths, sources) = Paths::start(n, sources);
    let mut queue = VecDeque::from(sources);
    while let Some(v) = queue.pop_front() {
        let distance = paths.distances[v] + 1;
        for to in moves(v) {
            if paths.improve(v, to, distance) {
                queue.push_back(to);
            }
        }
    }
    paths
}

/// [`bfs`] for moves `(to, cost)` that cost 0 or 1, in O(n + m). Panics on another cost.
///
/// ```
/// let paths = cplib::graph::zero_one_bfs(7, [1], |x| [(2 * x % 7, 0), ((x + 1) % 7, 1)]);
/// assert_eq!([4, 6].map(|x| paths.distance(x)), [Some(0), Some(1)]);
/// ```
#[track_caller]
pub fn zero_one_bfs<W: Weight + TryInto<u8>, I: IntoIterator<Item = (usize, W)>>(
    n: usize,
    sources: impl IntoIterator<Item = usize>,
    mut moves: impl FnMut(usize) -> I,
) -> Paths<W> {
    let (mut paths, sources) = Paths::start(n, sources);
    let (mut queue, mut done) = (VecDeque::from(sources), vec![false; n]);
    while let Some(v) = queue.pop_front() {
        if std::mem::replace(&mut done[v], true) {
            continue;
        }
        for (to, cost) in moves(v) {
            match (
                cost.try_into(),
                paths.improve(v, to, paths.distances[v] + cost),
            ) {
                (Ok(0), true) => queue.push_front(to),
                (Ok(1), true) => queue.push_back(to),
                (Ok(0 | 1), false) => {}
                _ => panic!("the move from {v} to {to} costs neither 0 nor 1"),
            }
        }
    }
    paths
}

/// [`bfs`] for moves `(to, cost)`, in O(n + m log m). Panics on a cost that is negative or NaN.
///
/// ```
/// let heights: [i64; 4] = [10, 30, 40, 20];
/// let hops = |i: usize| (i + 1..4).take(2).map(move |j| (j, (heights[i] - heights[j]).abs()));
/// assert_eq!(cplib::graph::dijkstra(4, [0], hops).distance(3), Some(30));
/// ```
#[track_caller]
pub fn dijkstra<W: Weight, I: IntoIterator<Item = (usize, W)>>(
    n: usize,
    sources: impl IntoIterator<Item = usize>,
    mut moves: impl FnMut(usize) -> I,
) -> Paths<W> {
    let (mut paths, sources) = Paths::start(n, sources);
    let zero = W::default();
    let mut heap = Heap(sources.into_iter().map(|v| (zero, v)).collect());
    while let Some((distance, v)) = heap.pop() {
        if paths.distances[v] < distance {
            continue;
        }
        for (to, cost) in moves(v) {
            assert!(cost >= zero, "the cost from {v} to {to} is negative");
            if paths.improve(v, to, distance + cost) {
                heap.push((distance + cost, to));
            }
        }
    }
    paths
}

impl<W: Copy> Graph<W> {
    /// [`bfs`] along the edges, whatever their weights.
    pub fn bfs(&self, sources: impl IntoIterator<Item = usize>) -> Paths<usize> {
        bfs(self.vertex_count(), sources, |v| self.neighbors(v))
    }

    /// [`zero_one_bfs`] along the edges.
    #[track_caller]
    pub fn zero_one_bfs(&self, sources: impl IntoIterator<Item = usize>) -> Paths<W>
    where
        W: Weight + TryInto<u8>,
    {
        let moves = |v| self.links(v).map(|link| (link.to, link.weight));
        zero_one_bfs(self.vertex_count(), sources, moves)
    }

    /// [`dijkstra`] along the edges.
    ///
    /// ```
    /// let graph = cplib::graph::Graph::directed(3, &[(0, 1, 1.5), (1, 2, 1.0), (0, 2, 3.0)]);
    /// assert_eq!(graph.dijkstra([0]).distance(2), Some(2.5));
    /// assert_eq!(graph.bfs([0]).distance(2), Some(1));
    /// ```
    #[track_caller]
    pub fn dijkstra(&self, sources: impl IntoIterator<Item = usize>) -> Paths<W>
    where
        W: Weight,
    {
        let moves = |v| self.links(v).map(|link| (link.to, link.weight));
        dijkstra(self.vertex_count(), sources, moves)
    }
}
