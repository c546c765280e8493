//! The edges and vertices that hold an undirected graph together.

use std::collections::HashMap;
use std::hash::BuildHasher;

use super::{Components, Graph, NONE};
use crate::hashing::Folding;

/// A vertex in a depth-first forest. Visits are known by their place in the order of the search.
struct Visit {
    vertex: u32,
    /// A root is its own parent.
    parent: u32,
    /// The edge from the parent.
    entry: u32,
    /// The earliest visit that another edge reaches from this subtree, or this one.
    low: u32,
}

impl<W: Copy> Graph<W> {
    /// The edges whose removal parts their ends. O(n + m). Panics if the graph is directed.
    ///
    /// ```
    /// let graph = cplib::graph::Graph::undirected(4, &[(0, 1), (1, 2), (2, 0), (2, 3)]);
    /// assert_eq!(graph.bridges(), [3]);
    /// assert_eq!(graph.two_edge_components(), [vec![0, 1, 2], vec![3]]);
    /// assert_eq!(graph.cut_vertices(), [2]);
    /// assert_eq!(graph.blocks(), [vec![0, 1, 2], vec![2, 3]]);
    /// ```
    #[track_caller]
    pub fn bridges(&self) -> Vec<usize> {
        let visits = self.visits().into_iter().zip(0..);
        let cut_off = visits.filter(|(visit, place)| visit.low == *place && visit.entry != NONE);
        cut_off.map(|(visit, _)| visit.entry as usize).collect()
    }

    /// The components that are left without the [`bridges`](Self::bridges), at the same cost.
    #[track_caller]
    pub fn two_edge_components(&self) -> Vec<Vec<usize>> {
        let (mut components, mut homes) = (Vec::<Vec<usize>>::new(), Vec::new());
        for (visit, place) in self.visits().iter().zip(0..) {
            if visit.low == place {
                homes.push(components.len());
                components.push(Vec::new());
            } else {
                homes.push(homes[visit.parent as usize]);
            }
            components[homes[place as usize]].push(visit.vertex as usize);
        }
        components
    }

    /// The vertices of each biconnected component, with the cost and panics of
    /// [`bridges`](Self::bridges). A bridge is a block, and so is a vertex with no other neighbor.
    #[track_caller]
    pub fn blocks(&self) -> Vec<Vec<usize>> {
        let visits = self.visits();
        let (mut blocks, mut homes) = (Vec::new(), vec![0; visits.len()]);
        for (place, visit) in visits.iter().enumerate() {
            let (vertex, parent) = (visit.vertex as usize, visit.parent as usize);
            if parent == place {
                if visits
                    .get(place + 1)
                    .map_or(true, |next| next.entry == NONE)
                {
                    blocks.push(vec![vertex]);
                }
            } else if visit.low >= visit.parent {
                homes[place] = blocks.len();
                blocks.push(vec![visits[parent].vertex as usize, vertex]);
            } else {
                homes[place] = homes[parent];
                blocks[homes[place]].push(vertex);
            }
        }
        blocks
    }

    /// The vertices that lie in several [`blocks`](Self::blocks), ascending, at the same cost.
    #[track_caller]
    pub fn cut_vertices(&self) -> Vec<usize> {
        let mut counts = vec![0_u32; self.vertex_count()];
        for v in self.blocks().into_iter().flatten() {
            counts[v] += 1;
        }
        (0..counts.len()).filter(|&v| counts[v] > 1).collect()
    }

    /// The classes of vertices that no removal of two edges can part, with the cost and panics of
    /// [`bridges`](Self::bridges). It hashes at random, and errs with a chance of about m² / 2^64.
    ///
    /// ```
    /// let graph = cplib::graph::Graph::undirected(3, &[(0, 1), (0, 1), (1, 2), (2, 0)]);
    /// assert!(graph.three_edge_components().iter().eq([&[0, 1][..], &[2]]));
    /// ```
    #[track_caller]
    pub fn three_edge_components(&self) -> Components {
        let (visits, random) = (
            self.visits(),
            std::collections::hash_map::RandomState::new(),
        );
        let mut in_forest = vec![false; self.edge_count()];
        visits
            .iter()
            .filter(|visit| visit.entry != NONE)
            .for_each(|visit| in_forest[visit.entry as usize] = true);
        // An edge's label is the XOR of the other edges whose cycles in the forest pass through it.
        // Two edges are a cut just if their labels are equal. The map has the marks of each label's
        // edges so far, or `None` if an edge outside the forest has that label.
        let mut labels = vec![0; visits.len()];
        let mut cuts = HashMap::<u64, Option<u64>, Folding>::from_iter([(0, None)]);
        for (edge, (u, v, _)) in self
            .edges()
            .into_iter()
            .enumerate()
            .filter(|&(edge, _)| !in_forest[edge])
        {
            let label = random.hash_one(edge);
            labels[u] ^= label;
            labels[v] ^= label;
            cuts.insert(label, None);
        }
        // Each edge of a cut marks the subtree below it. The lowest one cancels the marks of the
        // others, unless an edge outside the forest parts its subtree from the top as well.
        let mut marks = vec![0; visits.len()];
        let mut lowest = Vec::new();
        for (place, visit) in visits.iter().enumerate().rev() {
            let label = labels[visit.vertex as usize];
            labels[visits[visit.parent as usize].vertex as usize] ^= label;
            marks[place] = random.hash_one(!place);
            match cuts.get_mut(&label) {
                Some(Some(others)) => *others ^= marks[place],
                Some(None) => {}
                None => {
                    cuts.insert(label, Some(0));
                    lowest.push((place, label));
                }
            }
        }
        lowest
            .iter()
            .for_each(|(place, label)| marks[*place] = cuts[label].unwrap_or(0));
        let (mut ids, mut classes) = (
            vec![0; visits.len()],
            HashMap::<u64, u32, Folding>::default(),
        );
        for (place, visit) in visits.iter().enumerate() {
            if visit.entry != NONE {
                marks[place] ^= marks[visit.parent as usize];
            }
            let fresh = classes.len() as u32;
            ids[visit.vertex as usize] = *classes.entry(marks[place]).or_insert(fresh);
        }
        Components::new(ids, classes.len())
    }

    #[track_caller]
    fn visits(&self) -> Vec<Visit> {
        self.require_directed(false);
        let n = self.vertex_count();
        let (mut cursors, mut places) = (self.starts.clone(), vec![NONE; n]);
        let mut visits = Vec::with_capacity(n);
        let enter = |visits: &mut Vec<_>, place: &mut u32, vertex: usize, parent: usize, entry| {
            *place = visits.len() as u32;
            visits.push(Visit {
                vertex: vertex as u32,
                parent: parent as u32,
                entry,
                low: *place,
            });
            visits.len() - 1
        };
        for root in 0..n {
            if places[root] != NONE {
                continue;
            }
            let top = visits.len();
            let mut at = enter(&mut visits, &mut places[root], root, top, NONE);
            loop {
                let visit = &mut visits[at];
                match self.advance(&mut cursors, visit.vertex as usize) {
                    Some((_, edge)) if edge == visit.entry => {}
                    Some((to, _)) if places[to] != NONE => visit.low = visit.low.min(places[to]),
                    Some((to, edge)) => at = enter(&mut visits, &mut places[to], to, at, edge),
                    None if at == top => break,
                    None => {
                        let low = visit.low;
                        at = visit.parent as usize;
                        visits[at].low = visits[at].low.min(low);
                    }
                }
            }
        }
        visits
    }
}
