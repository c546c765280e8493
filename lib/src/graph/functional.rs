//! Graphs in which each vertex has one edge out.

use crate::structures::lists::below;
use crate::structures::Monoid;

/// The graph with an edge from each `v` to `next[v]`: cycles, and trees that lead into them.
///
/// It is made in O(n) time and memory. A method costs O(1) unless it says otherwise, and panics on a
/// vertex that is not below `n`.
///
/// ```
/// let teleports = cplib::graph::FunctionalGraph::new(&[1, 2, 3, 2]);
/// assert_eq!((teleports.cycles(), teleports.steps_to_cycle(0)), (&[vec![2, 3]][..], 2));
/// assert_eq!(teleports.jump(0, 1_000_000_000_000_000_001), 3);
/// assert_eq!((teleports.distance(1, 3), teleports.distance(3, 1)), (Some(2), None));
/// ```
#[derive(Clone, Debug)]
pub struct FunctionalGraph {
    nodes: Vec<Node>,
    cycles: Vec<Vec<usize>>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    next: u32,
    /// A vertex further toward the cycle. These skips have lengths 2^k - 1, in skew-binary order.
    skip: u32,
    depth: u32,
    cycle: u32,
    /// The place in the cycle at which the vertex arrives.
    entry: u32,
}

impl FunctionalGraph {
    /// For under 2^32 vertices.
    #[track_caller]
    pub fn new(next: &[usize]) -> Self {
        let (n, mut cycles, mut path) = (next.len(), Vec::new(), Vec::new());
        let (mut nodes, mut seen) = (vec![None; n], vec![false; n]);
        for mut v in 0..n {
            while !std::mem::replace(&mut seen[v], true) {
                path.push(v);
                v = below(next[v], n);
            }
            if let Some(first) = path.iter().position(|&other| other == v) {
                for (&v, entry) in path[first..].iter().zip(0..) {
                    nodes[v] = Some(Node {
                        next: next[v] as u32,
                        skip: v as u32,
                        depth: 0,
                        cycle: cycles.len() as u32,
                        entry,
                    });
                }
                cycles.push(path.drain(first..).collect());
            }
            while let Some(v) = path.pop() {
                let node = |v: u32| nodes[v as usize].expect("the vertices ahead are done");
                let next = next[v] as u32;
                let (near, middle) = (node(next), node(node(next).skip));
                let doubles = near.depth - middle.depth == middle.depth - node(middle.skip).depth;
                nodes[v] = Some(Node {
                    next,
                    skip: if doubles { middle.skip } else { next },
                    depth: near.depth + 1,
                    ..near
                });
            }
        }
        Self {
            nodes: nodes.into_iter().flatten().collect(),
            cycles,
        }
    }

    /// Each cycle's vertices, along its edges.
    pub fn cycles(&self) -> &[Vec<usize>] {
        &self.cycles
    }

    /// The index of the cycle that `v` leads to.
    pub fn cycle_id(&self, v: usize) -> usize {
        self.nodes[v].cycle as usize
    }

    /// After how many steps `v` is on a cycle.
    pub fn steps_to_cycle(&self, v: usize) -> usize {
        self.nodes[v].depth as usize
    }

    /// The vertex that is `steps` edges after `v`, in O(log n).
    pub fn jump(&self, mut v: usize, steps: usize) -> usize {
        let node = self.nodes[v];
        if let Some(rest) = steps.checked_sub(node.depth as usize) {
            let cycle = &self.cycles[node.cycle as usize];
            return cycle[(node.entry as usize + rest % cycle.len()) % cycle.len()];
        }
        let depth = node.depth - steps as u32;
        while self.nodes[v].depth > depth {
            let Node { next, skip, .. } = self.nodes[v];
            v = if self.nodes[skip as usize].depth >= depth {
                skip
            } else {
                next
            } as usize;
        }
        v
    }

    /// The fewest steps from `u` to `v`, if it is ever reached. O(log n).
    pub fn distance(&self, u: usize, v: usize) -> Option<usize> {
        let (from, to) = (self.nodes[u], self.nodes[v]);
        let mut steps = from.depth.checked_sub(to.depth)? as usize;
        if to.depth == 0 {
            let len = self.cycles[to.cycle as usize].len();
            steps += (to.entry as usize + len - from.entry as usize % len) % len;
        }
        (self.jump(u, steps) == v).then_some(steps)
    }
}

/// Binary lifting: where up to `limit` steps along `next` lead, and the fold of the values of the
/// vertices that they leave.
///
/// It takes O(n log limit) time and memory, and then O(log limit) for a method. The fold of `limit`
/// steps must fit the type. Panics on a vertex that is not below `n`, and on more steps.
///
/// ```
/// use cplib::structures::RangeSum;
/// let trips = cplib::graph::Doubling::new(&[1, 2, 1], &[5_u64, 1, 10], RangeSum, 1 << 40);
/// assert_eq!(trips.jump(0, 2001), (1, 11005));
/// // How many steps can 30 coins pay for?
/// assert_eq!(trips.max_steps(0, |_vertex, cost| cost <= 30), 6);
/// ```
#[derive(Clone)]
pub struct Doubling<T, M> {
    /// For 2^k steps from each vertex: where they lead, and their fold.
    levels: Vec<Vec<(u32, T)>>,
    limit: usize,
    monoid: M,
}

impl<T: Copy, M: Monoid<T>> Doubling<T, M> {
    /// Panics unless there is a value for each vertex.
    #[track_caller]
    pub fn new(next: &[usize], values: &[T], monoid: M, limit: usize) -> Self {
        assert!(next.len() == values.len(), "each vertex needs one value");
        let ends = next.iter().map(|&to| below(to, next.len()) as u32);
        let mut levels = vec![Vec::from_iter(ends.zip(values.iter().copied()))];
        for k in 0..limit.max(1).ilog2() as usize {
            let twice = |&(middle, first): &(u32, T)| {
                let (end, second) = levels[k][middle as usize];
                (end, monoid.combine(first, second))
            };
            levels.push(levels[k].iter().map(twice).collect());
        }
        Self {
            levels,
            limit,
            monoid,
        }
    }

    /// The vertex that is `steps` edges after `v`, and the fold on the way.
    #[track_caller]
    pub fn jump(&self, v: usize, steps: usize) -> (usize, T) {
        assert!(steps <= self.limit, "{steps} steps are above the limit");
        let taken = (0..self.levels.len()).filter(|k| steps >> k & 1 == 1);
        taken.fold(self.start(v), |walk, k| self.extended(walk, k))
    }

    /// The most steps, up to the limit, whose vertex and fold `holds` accepts, or 0. Once it fails,
    /// it must fail for all longer walks.
    #[track_caller]
    pub fn max_steps(&self, v: usize, mut holds: impl FnMut(usize, T) -> bool) -> usize {
        let (mut walk, mut steps) = (self.start(v), 0);
        for k in (0..self.levels.len()).rev() {
            let longer = (steps + (1 << k) <= self.limit).then(|| self.extended(walk, k));
            if let Some(longer) = longer.filter(|longer| holds(longer.0, longer.1)) {
                (walk, steps) = (longer, steps + (1 << k));
            }
        }
        steps
    }

    #[track_caller]
    fn start(&self, v: usize) -> (usize, T) {
        (below(v, self.levels[0].len()), self.monoid.identity())
    }

    fn extended(&self, (v, fold): (usize, T), k: usize) -> (usize, T) {
        let (end, more) = self.levels[k][v];
        (end as usize, self.monoid.combine(fold, more))
    }
}
