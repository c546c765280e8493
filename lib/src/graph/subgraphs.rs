//! Triangles, four-cycles and cliques of sparse graphs. Ranking the vertices by degree leaves each
//! with O(√m) neighbors of a higher rank.

use super::{Graph, NONE};

/// A graph without loops or parallel edges, on the ranks of the vertices.
struct Ranked {
    /// The vertex of each rank.
    vertices: Vec<usize>,
    /// Each edge's lower and higher rank, and how many parallel ones it stands for. Ascending.
    edges: Vec<(usize, usize, u64)>,
    /// For each edge of the original, its index in `edges`, or `NONE` for a loop.
    indexes: Vec<u32>,
}

impl<W: Copy> Graph<W> {
    /// Visits each three vertices that are all neighbors, once, in O(n + m √m). Panics if the graph
    /// is directed.
    ///
    /// ```
    /// let graph = cplib::graph::Graph::undirected(4, &[(0, 1), (1, 2), (2, 0), (2, 3), (3, 0)]);
    /// let (mut triangles, mut cliques) = (0, 0);
    /// graph.for_each_triangle(|_a, _b, _c| triangles += 1);
    /// graph.for_each_clique(|_vertices| cliques += 1);
    /// assert_eq!((triangles, cliques, graph.four_cycles()), (2, 11, vec![1, 1, 0, 1, 1]));
    /// ```
    #[track_caller]
    pub fn for_each_triangle(&self, mut visit: impl FnMut(usize, usize, usize)) {
        let (vertices, upward) = self.upward();
        let mut next_to = vec![NONE; vertices.len()];
        for a in 0..vertices.len() {
            upward.neighbors(a).for_each(|c| next_to[c] = a as u32);
            for b in upward.neighbors(a) {
                let closing = upward.neighbors(b).filter(|&c| next_to[c] == a as u32);
                closing.for_each(|c| visit(vertices[a], vertices[b], vertices[c]));
            }
        }
    }

    /// Visits each set of one or more vertices that are all neighbors, once, in O(√m log m) for each.
    /// There are at most n + m · 2^√(2m). Panics if the graph is directed.
    #[track_caller]
    pub fn for_each_clique(&self, mut visit: impl FnMut(&[usize])) {
        let (vertices, upward) = self.upward();
        // Each level has the ranks that could still join the clique so far.
        let (mut levels, mut clique) = (vec![Vec::from_iter(0..vertices.len())], Vec::new());
        let mut cursors = vec![0];
        while let Some(cursor) = cursors.last_mut() {
            let depth = clique.len();
            let Some(&rank) = levels[depth].get(*cursor) else {
                cursors.pop();
                clique.pop();
                continue;
            };
            *cursor += 1;
            clique.push(vertices[rank]);
            visit(&clique);
            levels.resize(levels.len().max(depth + 2), Vec::new());
            let (earlier, later) = levels.split_at_mut(depth + 1);
            later[0].clear();
            later[0].extend(
                upward
                    .neighbors(rank)
                    .filter(|other| earlier[depth].binary_search(other).is_ok()),
            );
            cursors.push(0);
        }
    }

    /// For each edge, how many cycles through four distinct vertices use it. Parallel edges make
    /// distinct cycles. O(n + m √m). Panics if the graph is directed.
    #[track_caller]
    pub fn four_cycles(&self) -> Vec<u64> {
        let Ranked {
            vertices,
            edges,
            indexes,
        } = self.ranked();
        let n = vertices.len();
        let graph = Graph::undirected(n, &edges);
        // Each rank's neighbors ascend, as `(rank, parallel edges, cycles found from this end)`.
        let (mut starts, mut links) = (vec![0], Vec::with_capacity(2 * edges.len()));
        for v in 0..n {
            links.extend(
                graph
                    .links(v)
                    .map(|link| (link.to as u32, link.weight as u32, 0_u64)),
            );
            starts.push(links.len());
        }
        // The neighbors of `v` below `top` are `starts[v]..ends[v]`.
        let (mut ends, mut ways) = (starts.clone(), vec![0_u64; n]);
        // A cycle is two paths from its highest rank to the opposite vertex.
        for top in 0..n {
            let firsts = starts[top]..ends[top];
            let seconds = |middle: u32| starts[middle as usize]..ends[middle as usize];
            let mut paths = 0;
            for &(middle, first, _) in &links[firsts.clone()] {
                paths += seconds(middle).len();
                for &(end, second, _) in &links[seconds(middle)] {
                    ways[end as usize] += u64::from(first) * u64::from(second);
                }
            }
            for at in firsts.clone() {
                let (first, mut total) = (u64::from(links[at].1), 0);
                let middle = links[at].0;
                for (end, second, cycles) in &mut links[seconds(middle)] {
                    let others = ways[*end as usize] - first * u64::from(*second);
                    total += others * u64::from(*second);
                    *cycles += others * first;
                }
                links[at].2 += total;
            }
            if paths > top / 4 {
                ways[..top].fill(0);
            } else {
                let reached = links[firsts]
                    .iter()
                    .flat_map(|link| &links[seconds(link.0)]);
                reached.for_each(|link| ways[link.0 as usize] = 0);
            }
            graph.neighbors(top).for_each(|v| ends[v] += 1);
        }
        let mut counts = vec![0; edges.len()];
        for (link, &(_, _, cycles)) in (0..n).flat_map(|v| graph.links(v)).zip(&links) {
            counts[link.edge] += cycles;
        }
        indexes
            .iter()
            .map(|&index| *counts.get(index as usize).unwrap_or(&0))
            .collect()
    }

    /// The vertex of each rank, and the edges from each rank to the higher ones, ascending.
    #[track_caller]
    fn upward(&self) -> (Vec<usize>, Graph) {
        let Ranked {
            vertices, edges, ..
        } = self.ranked();
        let upward = Graph::directed(
            vertices.len(),
            &Vec::from_iter(edges.iter().map(|edge| (edge.0, edge.1))),
        );
        (vertices, upward)
    }

    #[track_caller]
    fn ranked(&self) -> Ranked {
        self.require_directed(false);
        let n = self.vertex_count();
        let (mut vertices, mut ranks) = (Vec::from_iter(0..n), vec![0; n]);
        vertices.sort_by_cached_key(|&v| self.links(v).len());
        vertices
            .iter()
            .enumerate()
            .for_each(|(rank, &v)| ranks[v] = rank);
        let (mut edges, mut indexes, mut higher) =
            (Vec::new(), vec![NONE; self.edge_count()], Vec::new());
        for (low, &v) in vertices.iter().enumerate() {
            higher.extend(
                self.links(v)
                    .map(|link| (ranks[link.to], link.edge))
                    .filter(|link| link.0 > low),
            );
            higher.sort_unstable();
            for (high, edge) in higher.drain(..) {
                match edges.last_mut() {
                    Some((a, b, copies)) if (*a, *b) == (low, high) => *copies += 1,
                    _ => edges.push((low, high, 1)),
                }
                indexes[edge] = edges.len() as u32 - 1;
            }
        }
        Ranked {
            vertices,
            edges,
            indexes,
        }
    }
}
