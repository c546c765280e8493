//! A shortest path between two vertices of a directed graph.
//!
//! Input: 3 3 0 2; 0 2 9; 0 1 3; 1 2 4
//! Output: 7 2; 0 1; 1 2
use cplib::{graph::Graph, io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, m: usize, source: usize, target: usize }
    let edge = |row: &[u32]| (row[0] as usize, row[1] as usize, u64::from(row[2]));
    let graph = Graph::directed(n, &Vec::from_iter(bulk::read(3 * m).chunks(3).map(edge)));
    let paths = graph.dijkstra([source]);
    let (Some(length), Some(path)) = (paths.distance(target), paths.path(target)) else {
        return outln!(-1);
    };
    outln!(length, path.len() - 1);
    outln!(lines(path.windows(2)));
}
