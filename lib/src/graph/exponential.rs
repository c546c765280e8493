//! Hard problems on small graphs, or with few terminals.

use super::{dijkstra, Graph, Paths, Weight};
use crate::bits::set_bits;
use crate::structures::lists::below;
use crate::structures::UnionFind;

impl<W: Copy> Graph<W> {
    /// A largest set of vertices of which no two are neighbors, ascending. O(1.38^n · n).
    ///
    /// Panics if the graph is directed, has a loop, or has over 64 vertices.
    ///
    /// ```
    /// let graph = cplib::graph::Graph::undirected(4, &[(0, 1), (1, 2), (2, 0), (0, 3), (1, 3)]);
    /// assert_eq!(graph.maximum_independent_set(), [2, 3]);
    /// assert_eq!(graph.minimum_coloring().into_iter().max(), Some(2));
    /// ```
    #[track_caller]
    pub fn maximum_independent_set(&self) -> Vec<usize> {
        let (neighbors, all) = self.masks();
        let mut best = 0;
        grow_independent(&neighbors, 0, all, &mut best);
        set_bits(best).collect()
    }

    /// A color from 0 for each vertex such that neighbors differ, with the fewest colors.
    ///
    /// It backtracks: at once for 20 vertices, and often up to 60. Panics as
    /// [`maximum_independent_set`](Self::maximum_independent_set) does.
    #[track_caller]
    pub fn minimum_coloring(&self) -> Vec<usize> {
        let ((neighbors, all), mut colors) = (self.masks(), vec![0; self.vertex_count()]);
        let mut barred = Vec::new();
        while !extend_coloring(&neighbors, all, &mut barred, &mut colors) {
            barred.push(0);
        }
        colors
    }

    /// The neighbors of each vertex, and all vertices, as bits.
    #[track_caller]
    fn masks(&self) -> (Vec<u64>, u64) {
        self.require_directed(false);
        let n = self.vertex_count();
        assert!(n <= 64, "{n} vertices are more than 64");
        let masks =
            Vec::from_iter((0..n).map(|v| self.neighbors(v).fold(0, |mask, to| mask | 1 << to)));
        assert!(
            (0..n).all(|v| masks[v] >> v & 1 == 0),
            "the graph has a loop"
        );
        (masks, ((1_u128 << n) - 1) as u64)
    }
}

fn grow_independent(neighbors: &[u64], chosen: u64, open: u64, best: &mut u64) {
    if (chosen | open).count_ones() <= best.count_ones() {
        return;
    }
    let degrees = || set_bits(open).map(|v| ((neighbors[v] & open).count_ones(), v));
    let (Some(least), Some(most)) = (degrees().min(), degrees().max()) else {
        *best = chosen;
        return;
    };
    // Some largest set has any vertex with one neighbor or none, and any vertex if only cycles are left.
    let is_safe = least.0 <= 1 || most.0 == 2;
    let v = if is_safe { least.1 } else { most.1 };
    grow_independent(
        neighbors,
        chosen | 1 << v,
        open & !(neighbors[v] | 1 << v),
        best,
    );
    if !is_safe {
        grow_independent(neighbors, chosen, open & !(1 << v), best);
    }
}

/// Colors the open vertices, the most constrained first. `barred` has the neighbors of each color.
fn extend_coloring(neighbors: &[u64], open: u64, barred: &mut [u64], colors: &mut [usize]) -> bool {
    let urgency = |&v: &usize| {
        (
            barred.iter().filter(|&&mask| mask >> v & 1 == 1).count(),
            (neighbors[v] & open).count_ones(),
        )
    };
    let Some(v) = set_bits(open).max_by_key(urgency) else {
        return true;
    };
    for color in 0..barred.len() {
        let before = barred[color];
        // Two colors that bar the same open vertices are alike.
        if before >> v & 1 == 0
            && barred[..color]
                .iter()
                .all(|other| (other ^ before) & open != 0)
        {
            (barred[color], colors[v]) = (before | neighbors[v], color);
            if extend_coloring(neighbors, open & !(1 << v), barred, colors) {
                return true;
            }
            barred[color] = before;
        }
    }
    false
}

impl<W: Weight> Graph<W> {
    /// The edges of a lightest tree that joins the k terminals, if they are connected.
    ///
    /// O(3^k n + 2^k m log m). Panics if the graph is directed, on a negative weight, and on over 20
    /// terminals.
    ///
    /// ```
    /// let edges = [(0, 1, 5), (1, 2, 5), (0, 3, 3), (1, 3, 3), (2, 3, 3)];
    /// assert_eq!(cplib::graph::Graph::undirected(4, &edges).steiner_tree(&[0, 1, 2]).unwrap(), [2, 3, 4]);
    /// ```
    #[track_caller]
    pub fn steiner_tree(&self, terminals: &[usize]) -> Option<Vec<usize>> {
        self.require_directed(false);
        assert!(
            terminals.len() <= 20,
            "{} terminals are more than 20",
            terminals.len()
        );
        let n = self.vertex_count();
        let [root, others @ ..] = terminals else {
            return Some(Vec::new());
        };
        let connected = self.bfs([below(*root, n)]);
        others
            .iter()
            .try_for_each(|&v| connected.distance(v).map(drop))?;
        // For each set of the others: the lightest tree that joins them to each vertex, as a path
        // from the extra vertex n, and for each vertex the best way to split the set there.
        let (mut trees, mut splits) = (Vec::<Paths<W>>::new(), Vec::new());
        for set in 0..1_usize << others.len() {
            let mut forks: Vec<Option<(W, usize)>> = vec![None; n];
            if set.is_power_of_two() {
                forks[others[set.ilog2() as usize]] = Some((W::default(), 0));
            }
            let rest = set & set.wrapping_sub(1);
            for part in crate::bits::submasks(rest).filter(|&part| part > 0) {
                let pairs = trees[part]
                    .distances
                    .iter()
                    .zip(&trees[set ^ part].distances);
                for (fork, (&a, &b)) in forks.iter_mut().zip(pairs) {
                    if fork.map_or(true, |best| a + b < best.0) {
                        *fork = Some((a + b, part));
                    }
                }
            }
            trees.push(dijkstra(n + 1, [n], |v| match v == n {
                true => Vec::from_iter(
                    connected
                        .reached()
                        .filter_map(|(v, _)| Some((v, forks[v]?.0))),
                ),
                false => self.links(v).map(|link| (link.to, link.weight)).collect(),
            }));
            splits.push(forks);
        }
        let (mut edges, mut joined) = (Vec::new(), UnionFind::new(n));
        let mut branches = vec![(trees.len() - 1, *root)];
        while let Some((set, v)) = branches.pop() {
            match trees[set].previous(v) {
                None => {}
                Some(from) if from == n => {
                    let part = splits[set][v]?.1;
                    branches.extend(
                        [(part, v), (set ^ part, v)]
                            .into_iter()
                            .filter(|_| part > 0),
                    );
                }
                Some(from) => {
                    let parallel = self.links(v).filter(|link| link.to == from);
                    let lightest =
                        parallel.reduce(|a, b| if b.weight < a.weight { b } else { a })?;
                    // Branches can overlap where edges weigh nothing.
                    edges.extend(joined.merge(v, from).then_some(lightest.edge));
                    branches.push((set, from));
                }
            }
        }
        edges.sort_unstable();
        Some(edges)
    }
}
