//! Lengauer and Tarjan's algorithm.

use super::adjacency::Ends;
use super::{Graph, NONE};
use crate::structures::lists::below;

impl<W: Copy> Graph<W> {
    /// For each vertex, the last other one that every path to it from `root` passes: its parent in
    /// the dominator tree. `None` for the root and where there is no path. O((n + m) log n).
    ///
    /// ```
    /// let graph = cplib::graph::Graph::directed(4, &[(0, 1), (0, 2), (1, 2), (2, 3)]);
    /// assert_eq!(graph.dominators(0), [None, Some(0), Some(0), Some(2)]);
    /// ```
    #[track_caller]
    pub fn dominators(&self, root: usize) -> Vec<Option<usize>> {
        // From here on, a vertex is known by its place in a depth-first search.
        let n = self.vertex_count();
        let (mut places, mut cursors) = (vec![NONE; n], self.starts.clone());
        let (mut vertices, mut parents, mut incoming, mut at) =
            (vec![below(root, n)], vec![0], Vec::new(), 0);
        places[root] = 0;
        loop {
            match self.advance(&mut cursors, vertices[at]) {
                Some((to, _)) if places[to] != NONE => incoming.push(Ends(places[to], at as u32)),
                Some((to, _)) => {
                    places[to] = vertices.len() as u32;
                    parents.push(std::mem::replace(&mut at, vertices.len()));
                    vertices.push(to);
                }
                None if at == 0 => break,
                None => at = parents[at],
            }
        }
        let count = vertices.len();
        let incoming = Graph::directed(count, &incoming);
        // For each finished place: an ancestor, and the least semidominator below that with its place.
        let mut links = Vec::from_iter((0..count).map(|v| (parents[v], (v, v))));
        let (mut semis, mut dominators, mut path) = (vec![0; count], vec![0; count], Vec::new());
        // Linked lists of the places that each place semidominates.
        let (mut first, mut next) = (vec![0; count], vec![0; count]);
        for v in (0..count).rev() {
            let mut least = |mut u: usize| {
                while links[u].0 > v {
                    path.push(u);
                    u = links[u].0;
                }
                while let Some(lower) = path.pop() {
                    links[lower] = (links[u].0, links[lower].1.min(links[u].1));
                    u = lower;
                }
                links[u].1
            };
            let mut waiting = first[v];
            while waiting > 0 {
                let (semi, place) = least(waiting);
                dominators[waiting] = if semi == v { v } else { place };
                waiting = next[waiting];
            }
            semis[v] = incoming
                .neighbors(v)
                .map(|u| least(u).0)
                .fold(parents[v], usize::min);
            links[v].1 = (semis[v], v);
            next[v] = std::mem::replace(&mut first[semis[v]], v);
        }
        let mut answers = vec![None; n];
        for v in 1..count {
            if dominators[v] != semis[v] {
                dominators[v] = dominators[dominators[v]];
            }
            answers[vertices[v]] = Some(vertices[dominators[v]]);
        }
        answers
    }
}
