//! The minimum of each of many ranges.
//!
//! Input: 4 2; 5 2 7 4; 0 4; 2 4
//! Output: 2; 4
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, q: usize }
    let minima = SparseTable::new(&bulk::read(n), u32::min);
    let ends: Vec<u32> = bulk::read(2 * q);
    let answers = ends
        .chunks_exact(2)
        .map(|at| minima.fold(at[0] as usize..at[1] as usize));
    outln!(bulk::joined(answers, b'\n'));
}
