//! The vertex that lies some steps along a path of a tree.
//!
//! Input: 4 2; 0 1; 0 2; 2 3; 1 3 2; 1 3 4
//! Output: 2; -1
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, q: usize }
    let ends: Vec<usize> = bulk::read(2 * (n - 1));
    let tree = Tree::new(
        n,
        &Vec::from_iter(ends.chunks_exact(2).map(|at| (at[0], at[1]))),
        0,
    );
    let jumps: Vec<usize> = bulk::read(3 * q);
    let landings = jumps
        .chunks_exact(3)
        .map(|jump| tree.jump(jump[0], jump[1], jump[2]));
    outln!(bulk::joined(
        landings.map(|v| v.map_or(-1, |v| v as i32)),
        b'\n'
    ));
}
