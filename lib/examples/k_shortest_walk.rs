//! The lengths of the k shortest walks between two vertices.
//!
//! Input: 2 2 0 1 3; 0 1 3; 0 1 2
//! Output: 2; 3; -1
use cplib::{io::bulk::input, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, m: usize, source: usize, target: usize, k: usize }
    let graph = Graph::directed(n, &read!([(usize, usize, i64); m]));
    let lengths = graph
        .walk_lengths(source, target)
        .chain(std::iter::repeat(-1));
    outln!(lines(lengths.take(k)));
}
