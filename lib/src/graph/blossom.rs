//! Edmonds's matching in any graph.

use super::Graph;

const FREE: usize = usize::MAX;

#[derive(Clone, Copy, PartialEq)]
enum Parity {
    Unseen,
    /// An alternating path from the root ends here with a matched edge, or this is the root.
    Even,
    Odd,
}

/// The search for an augmenting path from one free vertex.
struct Search {
    mates: Vec<usize>,
    parities: Vec<Parity>,
    /// The vertex from which an unmatched edge of an alternating path leads here.
    previous: Vec<usize>,
    /// A union-find forest whose roots are the bases of the blossoms.
    bases: Vec<usize>,
    /// The even vertices, in the order in which they are scanned.
    queue: Vec<usize>,
    stamps: Vec<usize>,
    clock: usize,
}

impl<W: Copy> Graph<W> {
    /// A largest set of edges that share no end, as pairs `(u, v)` with `u < v`, ascending.
    ///
    /// O(nm log n) at worst, and mostly far less. Panics if the graph is directed.
    ///
    /// ```
    /// let graph = cplib::graph::Graph::undirected(4, &[(0, 1), (1, 2), (2, 0), (0, 3)]);
    /// assert_eq!(graph.maximum_matching(), [(0, 3), (1, 2)]);
    /// ```
    #[track_caller]
    pub fn maximum_matching(&self) -> Vec<(usize, usize)> {
        self.require_directed(false);
        let n = self.vertex_count();
        let mut search = Search {
            mates: vec![FREE; n],
            parities: vec![Parity::Unseen; n],
            previous: vec![FREE; n],
            bases: (0..n).collect(),
            queue: Vec::new(),
            stamps: vec![0; n],
            clock: 0,
        };
        for root in 0..n {
            // No later augmenting path enters the tree of a failed search, so it is closed for good.
            if search.mates[root] == FREE {
                let after = if search.augment(self, root) {
                    Parity::Unseen
                } else {
                    Parity::Odd
                };
                for v in search
                    .queue
                    .drain(..)
                    .flat_map(|v| [v, search.mates[v]])
                    .filter(|&v| v != FREE)
                {
                    (search.parities[v], search.bases[v]) = (after, v);
                }
            }
        }
        search
            .mates
            .into_iter()
            .enumerate()
            .filter(|&(v, mate)| v < mate && mate != FREE)
            .collect()
    }
}

impl Search {
    /// Afterwards, each vertex that it has marked is in the queue or is the mate of one that is.
    fn augment<W: Copy>(&mut self, graph: &Graph<W>, root: usize) -> bool {
        self.make_even(root);
        let mut done = 0;
        while let Some(&u) = self.queue.get(done) {
            done += 1;
            for mut v in graph.neighbors(u) {
                let parity = self.parities[v];
                match parity {
                    Parity::Unseen if self.mates[v] == FREE => {
                        self.previous[v] = u;
                        while v != FREE {
                            self.queue.push(v);
                            self.mates[v] = self.previous[v];
                            v = std::mem::replace(&mut self.mates[self.previous[v]], v);
                        }
                        return true;
                    }
                    Parity::Unseen => {
                        (self.previous[v], self.parities[v]) = (u, Parity::Odd);
                        self.make_even(self.mates[v]);
                    }
                    Parity::Even if self.base(u) != self.base(v) => {
                        let base = self.common_base(u, v);
                        self.contract(u, v, base);
                        self.contract(v, u, base);
                    }
                    _ => {}
                }
            }
        }
        false
    }

    fn make_even(&mut self, v: usize) {
        self.parities[v] = Parity::Even;
        self.queue.push(v);
    }

    fn base(&mut self, mut v: usize) -> usize {
        while self.bases[v] != v {
            self.bases[v] = self.bases[self.bases[v]];
            v = self.bases[v];
        }
        v
    }

    /// Climbs from both in turn, until one meets the other's trail.
    fn common_base(&mut self, mut u: usize, mut v: usize) -> usize {
        self.clock += 1;
        loop {
            if u != FREE {
                u = self.base(u);
                if std::mem::replace(&mut self.stamps[u], self.clock) == self.clock {
                    return u;
                }
                u = *self.previous.get(self.mates[u]).unwrap_or(&FREE);
            }
            (u, v) = (v, u);
        }
    }

    /// Takes the path from `u` up to `base` into the blossom that the edge to `across` closes.
    fn contract(&mut self, mut u: usize, mut across: usize, base: usize) {
        while self.base(u) != base {
            self.previous[u] = across;
            across = self.mates[u];
            if self.parities[across] == Parity::Odd {
                self.make_even(across);
            }
            for v in [u, across] {
                if self.bases[v] == v {
                    self.bases[v] = base;
                }
            }
            u = self.previous[across];
        }
    }
}
