//! The vertex that lies some steps along a path of a tree.
//!
//! Input: 4 2; 0 1; 0 2; 2 3; 1 3 2; 1 3 4
//! Output: 2; -1
use cplib::{prelude::*, print, println, tree::Tree};

fn main() {
    buffer_output!();
    input! { n: usize, q: usize, edges: [(usize, usize); n - 1], jumps: [(usize, usize, usize); q] }
    let tree = Tree::new(n, &edges, 0);
    let landing = |&(u, v, steps): &_| tree.jump(u, v, steps).map_or(-1, |w| w as i32);
    let answers: Vec<_> = jumps.iter().map(landing).collect();
    outln!(lines(answers));
}
