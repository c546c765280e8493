//! One adjacency type, [`Graph`], and the algorithms on it; searches over any states; flows; 2-SAT.
//!
//! Vertices are `0..n`. An edge is known by its index in the list that the graph was made from.
//! Loops and parallel edges are allowed unless an item says otherwise, and nothing needs a large
//! stack. Costs are for n vertices and m edges.

mod adjacency;
mod arborescence;
mod assignment;
mod blossom;
mod components;
mod counting;
mod cuts;
mod cycles;
mod dominators;
mod edge_coloring;
mod euler;
mod exponential;
mod flow;
mod functional;
mod heap;
mod matching;
mod negative;
mod paths;
mod space;
mod spanning;
mod subgraphs;
mod two_sat;
mod walks;

pub use adjacency::{Edge, Graph, Link, Walk};
pub use arborescence::minimum_arborescence;
pub use assignment::assignment;
pub use components::{cycle_times, Components};
pub use edge_coloring::bipartite_edge_coloring;
pub use flow::{Flow, MaxFlow, MinCostFlow};
pub use functional::{Doubling, FunctionalGraph};
pub use matching::bipartite_matching;
pub use negative::BellmanFord;
pub use paths::{bfs, dijkstra, zero_one_bfs, Paths, Weight};
pub use space::{hashed, Hashed, Space};
pub use spanning::{minimum_spanning_forest, IncrementalForest};
pub use two_sat::TwoSat;

/// In place of a vertex or an edge.
const NONE: u32 = u32::MAX;
