//! Edge lists on the vertices `0..n`: fresh ones, and the mending of replayed ones.
//!
//! An edge is recorded as its two ends, so the shrinker can drop or relabel any of them.

use std::collections::HashSet;

use super::noise::{Deck, Noise};

pub(super) type Edge = (usize, usize);

pub(super) fn pairs_among(n: usize) -> u64 {
    n as u64 * (n as u64).saturating_sub(1) / 2
}

fn sorted((u, v): Edge) -> Edge {
    (u.min(v), u.max(v))
}

pub(super) fn fresh(noise: &mut Noise, n: usize, m: usize, connected: bool) -> Vec<Edge> {
    let mut edges = if connected {
        fresh_tree(noise, n)
    } else {
        Vec::new()
    };
    let in_tree: HashSet<Edge> = edges.iter().copied().map(sorted).collect();
    let mut pairs = Deck::new(pairs_among(n).saturating_sub(1));
    while edges.len() < m {
        // With the vertices on a circle, a pair is a vertex and a distance of up to half a turn.
        let (pair, n) = (pairs.deal(noise), n as u64);
        let edge = (
            (pair % n) as usize,
            ((pair % n + 1 + pair / n) % n) as usize,
        );
        if !in_tree.contains(&sorted(edge)) {
            edges.push(edge);
        }
    }
    noise.shuffle(&mut edges);
    for (u, v) in &mut edges {
        if noise.index(2) == 1 {
            std::mem::swap(u, v);
        }
    }
    edges
}

/// Uniform parents alone would almost never give the deep trees and stars that break solutions.
fn fresh_tree(noise: &mut Noise, n: usize) -> Vec<Edge> {
    let mut labels: Vec<usize> = (0..n).collect();
    noise.shuffle(&mut labels);
    let (shape, few) = (noise.index(4), 1 + noise.index(3));
    let edge_above = |child: usize| {
        let parent = match shape {
            0 => child - 1 - noise.index(few.min(child)),
            1 => noise.index(few.min(child)),
            _ => noise.index(child),
        };
        (labels[parent], labels[child])
    };
    (1..n).map(edge_above).collect()
}

/// Takes any `m` edges in turn and replaces those that would spoil the graph.
pub(super) struct Mender {
    used: HashSet<Edge>,
    /// Every pair before this one, in the order (0, 1), (0, 2), (1, 2), (0, 3), is used.
    first_free: Edge,
    forest: Option<Forest>,
}

/// The components of a graph that must end up connected.
struct Forest {
    leader: Vec<usize>,
    cycles_left: usize,
    /// Every vertex before this one is joined to vertex 0.
    first_apart: usize,
}

impl Mender {
    pub(super) fn new(n: usize, m: usize, connected: bool) -> Self {
        Self {
            used: HashSet::new(),
            first_free: (0, 1),
            forest: connected.then(|| Forest {
                leader: (0..n).collect(),
                cycles_left: m + 1 - n,
                first_apart: 0,
            }),
        }
    }

    pub(super) fn mend(&mut self, mut edge: Edge) -> Edge {
        if edge.0 == edge.1 || self.used.contains(&sorted(edge)) {
            while self.used.contains(&self.first_free) {
                let (u, v) = self.first_free;
                self.first_free = if u + 1 < v { (u + 1, v) } else { (0, v + 1) };
            }
            edge = self.first_free;
        }
        if let Some(forest) = &mut self.forest {
            edge = forest.add(edge);
        }
        self.used.insert(sorted(edge));
        edge
    }
}

impl Forest {
    fn add(&mut self, mut edge: Edge) -> Edge {
        if self.find(edge.0) == self.find(edge.1) {
            if self.cycles_left > 0 {
                self.cycles_left -= 1;
                return edge;
            }
            while self.find(self.first_apart) == self.find(0) {
                self.first_apart += 1;
            }
            edge = (0, self.first_apart);
        }
        let (first, second) = sorted((self.find(edge.0), self.find(edge.1)));
        self.leader[second] = first;
        edge
    }

    fn find(&mut self, mut vertex: usize) -> usize {
        while self.leader[vertex] != vertex {
            self.leader[vertex] = self.leader[self.leader[vertex]];
            vertex = self.leader[vertex];
        }
        vertex
    }
}
