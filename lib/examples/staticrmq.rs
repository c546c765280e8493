//! The minimum of each of many ranges.
//!
//! Input: 4 2; 5 2 7 4; 0 4; 2 4
//! Output: 2; 4
use cplib::{io::bulk, prelude::*, print, println, structures::SparseTable};

fn main() {
    buffer_output!();
    input! { n: usize, q: usize }
    let minima = SparseTable::new(&bulk::read(n), u32::min);
    let ends: Vec<usize> = bulk::read(2 * q);
    let answers: Vec<_> = ends.chunks(2).map(|at| minima.fold(at[0]..at[1])).collect();
    outln!(bulk::joined(answers, b'\n'));
}
