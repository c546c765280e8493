//! Shortest paths where no weight is negative, on a [`Graph`] or on moves that a closure gives.

use std::collections::VecDeque;
use std::ops::Add;

use super::heap::Heap;
use super::{Graph, Space, NONE};

/// A length, whose default is zero: any integer or float. The sums along paths must fit it.
pub trait Weight: Copy + Default + PartialOrd + Add<Output = Self> {}

impl<W: Copy + Default + PartialOrd + Add<Output = W>> Weight for W {}

/// The shortest paths from the nearest source to each state. See [`bfs`] for an example.
#[derive(Clone, Debug)]
pub struct Paths<W, S = usize> {
    space: S,
    /// Both lists go by the states' indexes.
    pub(super) distances: Vec<W>,
    /// The state before each: `NONE` if it is unreached, and itself at a source.
    pub(super) previous: Vec<u32>,
}

impl<W: Weight, S: Space> Paths<W, S> {
    /// The length of a shortest path to `v`, or `None` if there is none. O(1).
    #[track_caller]
    pub fn distance(&self, v: S::State) -> Option<W> {
        Some(self.distances[self.reached_index(v)?])
    }

    /// The state before `v` on that path, or `None` at a source too. O(1).
    #[track_caller]
    pub fn previous(&self, v: S::State) -> Option<S::State> {
        Some(self.space.state(self.before(self.reached_index(v)?)?))
    }

    /// The states of that path, from a source to `v`, in time linear in their number.
    #[track_caller]
    pub fn path(&self, v: S::State) -> Option<Vec<S::State>> {
        let back = std::iter::successors(Some(self.reached_index(v)?), |&index| self.before(index));
        let mut path = Vec::from_iter(back.map(|index| self.space.state(index)));
        path.reverse();
        Some(path)
    }

    /// Each state that has a path, with its distance. O(n).
    pub fn reached(&self) -> impl Iterator<Item = (S::State, W)> + Clone + '_ {
        let reached = (0..self.previous.len()).filter(|&index| self.previous[index] != NONE);
        reached.map(|index| (self.space.state(index), self.distances[index]))
    }

    #[track_caller]
    fn reached_index(&self, v: S::State) -> Option<usize> {
        self.space
            .find(v)
            .filter(|&index| self.previous[index] != NONE)
    }

    fn before(&self, index: usize) -> Option<usize> {
        Some(self.previous[index] as usize).filter(|&previous| previous != index)
    }

    /// With only the sources reached, and a list of their indexes.
    #[track_caller]
    pub(super) fn start(
        space: S,
        sources: impl IntoIterator<Item = S::State>,
    ) -> (Self, Vec<usize>) {
        let (n, zero, mut fresh) = (space.count(), W::default(), Vec::new());
        assert!(
            n < NONE as usize,
            "{n} states are too many; `hashed()` keeps only those that are reached"
        );
        let mut paths = Self {
            space,
            distances: vec![zero; n],
            previous: vec![NONE; n],
        };
        for source in sources {
            let index = paths.enter(source);
            if paths.improve(index, index, zero) {
                fresh.push(index);
            }
        }
        (paths, fresh)
    }

    #[inline]
    #[track_caller]
    fn enter(&mut self, v: S::State) -> usize {
        let index = self.space.enter(v);
        if index == self.previous.len() {
            self.distances.push(W::default());
            self.previous.push(NONE);
        }
        index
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

/// The fewest moves from any of `sources` to each state, in O(n + m).
///
/// The [`Space`] is `n` for the states `0..n`, a size such as `(height, width)` for tuples, or
/// [`hashed()`](super::hashed) for any others. `moves` is called once for each state that is
/// reached, nearest first. Panics on a state outside the space.
///
/// ```
/// use cplib::prelude::*;
/// let (maze, size) = ([b".#.", b"..."], (2, 3));
/// let paths = bfs(size, [(0, 0)], |cell| neighbors4(cell, size).filter(|&(y, x)| maze[y][x] == b'.'));
/// assert_eq!((paths.distance((0, 2)), paths.distance((0, 1))), (Some(4), None));
/// assert_eq!(paths.path((1, 1)).unwrap(), [(0, 0), (1, 0), (1, 1)]);
/// ```
#[track_caller]
pub fn bfs<S: Space, I: IntoIterator<Item = S::State>>(
    space: S,
    sources: impl IntoIterator<Item = S::State>,
    mut moves: impl FnMut(S::State) -> I,
) -> Paths<usize, S> {
    let (mut paths, sources) = Paths::start(space, sources);
    let mut queue = VecDeque::from(sources);
    while let Some(v) = queue.pop_front() {
        let distance = paths.distances[v] + 1;
        for to in moves(paths.space.state(v)) {
            let to = paths.enter(to);
            if paths.previous[to] == NONE && paths.improve(v, to, distance) {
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
pub fn zero_one_bfs<W: Weight + TryInto<u8>, I: IntoIterator<Item = (S::State, W)>, S: Space>(
    space: S,
    sources: impl IntoIterator<Item = S::State>,
    mut moves: impl FnMut(S::State) -> I,
) -> Paths<W, S> {
    let (mut paths, sources) = Paths::start(space, sources);
    let mut queue = VecDeque::from_iter(sources.into_iter().map(|v| (W::default(), v)));
    while let Some((distance, v)) = queue.pop_front() {
        if paths.distances[v] < distance {
            continue;
        }
        for (to, cost) in moves(paths.space.state(v)) {
            let to = paths.enter(to);
            match (cost.try_into(), paths.improve(v, to, distance + cost)) {
                (Ok(0), true) => queue.push_front((distance, to)),
                (Ok(1), true) => queue.push_back((distance + cost, to)),
                (Ok(0 | 1), false) => {}
                _ => panic!("a move costs neither 0 nor 1"),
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
pub fn dijkstra<W: Weight, I: IntoIterator<Item = (S::State, W)>, S: Space>(
    space: S,
    sources: impl IntoIterator<Item = S::State>,
    mut moves: impl FnMut(S::State) -> I,
) -> Paths<W, S> {
    let (mut paths, sources) = Paths::start(space, sources);
    let zero = W::default();
    let mut heap = Heap(sources.into_iter().map(|v| (zero, v)).collect());
    while let Some((distance, v)) = heap.pop() {
        if paths.distances[v] < distance {
            continue;
        }
        for (to, cost) in moves(paths.space.state(v)) {
            assert!(cost >= zero, "a move's cost is negative");
            let to = paths.enter(to);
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
