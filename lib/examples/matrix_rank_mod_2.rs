//! The rank of a matrix of bits.
//!
//! Input: 3 3; 110; 011; 101
//! Output: 2
use cplib::linear::BitMatrix;
use cplib::prelude::*;

fn main() {
    input! { n: usize, m: usize }
    let words = if m == 0 { 0 } else { n };
    outln!(BitMatrix::from_rows((0..words).map(|_| read!(Bytes))).rank());
}
