//! Counting by the matrix-tree theorem.

use super::Graph;
use crate::linear::Matrix;
use crate::modular::{Modulus, Residue};
use crate::structures::lists::below;

impl<W: Copy> Graph<W> {
    /// How many spanning trees there are, as a modular integer. In a directed graph, how many lead
    /// from `root` to all vertices. O(n³ + m).
    ///
    /// ```
    /// use cplib::prelude::*;
    /// let graph = Graph::directed(3, &[(0, 1), (1, 2), (2, 0), (0, 2), (2, 0)]);
    /// let (trees, circuits): (Mint998, Mint998) = (graph.spanning_tree_count(0), graph.euler_circuit_count());
    /// assert_eq!((trees.value(), circuits.value()), (2, 2));
    /// ```
    #[track_caller]
    pub fn spanning_tree_count<M: Modulus>(&self, root: usize) -> Residue<M> {
        below(root, self.vertex_count());
        self.minor(|v| v != root)
    }

    /// How many closed walks use every edge once and start with edge 0, as a modular integer. With
    /// no edges, 1. O(n³ + m). Panics if the graph is undirected.
    #[track_caller]
    pub fn euler_circuit_count<M: Modulus>(&self) -> Residue<M> {
        self.require_directed(true);
        if self.surplus().iter().any(|&surplus| surplus != 0) {
            return Residue::default();
        }
        // The BEST theorem: a tree fixes one edge at each vertex, and the others come in any order.
        let degree = |v| self.links(v).len();
        let root = (0..self.vertex_count()).find(|&v| degree(v) > 0);
        let orders: Residue<M> = (0..self.vertex_count())
            .flat_map(|v| 1..degree(v))
            .product();
        orders * self.minor(|v| degree(v) > 0 && Some(v) != root)
    }

    /// The determinant of the Laplacian of the edges into each vertex, on the kept vertices.
    fn minor<M: Modulus>(&self, kept: impl Fn(usize) -> bool) -> Residue<M> {
        let n = self.vertex_count();
        let mut laplacian = vec![0_i64; n * n];
        for (from, to) in (0..n).flat_map(|v| self.neighbors(v).map(move |to| (v, to))) {
            laplacian[from * n + to] -= 1;
            laplacian[to * n + to] += 1;
        }
        let kept = Vec::from_iter((0..n).filter(|&v| kept(v)));
        Matrix::from_fn(kept.len(), kept.len(), |i, j| {
            Residue::from(laplacian[kept[i] * n + kept[j]])
        })
        .determinant()
    }
}
