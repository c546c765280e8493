//! One adjacency type, [`Graph`], and the algorithms on it. Flows, strongly connected components
//! and 2-SAT are in ac-library-rs.
//!
//! Vertices are `0..n`. An edge is known by its index in the list that the graph was made from.
//! Loops and parallel edges are allowed everywhere, and nothing recurses. Costs are for n vertices
//! and m edges.

mod adjacency;
mod assignment;
mod cuts;
mod cycles;
mod euler;
mod heap;
mod matching;
mod negative;
mod paths;
mod spanning;

pub use adjacency::{Edge, Graph, Link, Walk};
pub use assignment::assignment;
pub use matching::bipartite_matching;
pub use negative::BellmanFord;
pub use paths::{bfs, dijkstra, zero_one_bfs, Paths, Weight};
pub use spanning::minimum_spanning_forest;

/// In place of a vertex or an edge.
const NONE: u32 = u32::MAX;
