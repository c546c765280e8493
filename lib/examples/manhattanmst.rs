//! The shortest tree that joins some points, by Manhattan distance.
//!
//! Input: 3; 0 0; 5 1; 1 1
//! Output: 6; 0 2; 2 1 | 6; 0 2; 1 2 | 6; 2 0; 2 1 | 6; 2 0; 1 2
use cplib::{
    geometry::manhattan_edges, graph::minimum_spanning_forest, prelude::*, print, println,
};

fn main() {
    buffer_output!();
    input! { points: [Point] }
    let edges = manhattan_edges(&points);
    let tree = minimum_spanning_forest(points.len(), &edges);
    outln!(tree.iter().map(|&edge| edges[edge].2).sum::<i64>());
    outln!(tree.iter().map(|&edge| (edges[edge].0, edges[edge].1)));
}
