//! The shortest tree that joins some points.
//!
//! Input: 3; 0 0; 9 0; 1 1
//! Output: 0 2; 1 2
use cplib::{geometry::delaunay_edges, graph::minimum_spanning_forest, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { points: [Point] }
    let edges = delaunay_edges(&points);
    for edge in minimum_spanning_forest(points.len(), &edges) {
        outln!(edges[edge].0, edges[edge].1);
    }
}
