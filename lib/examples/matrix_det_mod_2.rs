//! The determinant of a matrix of bits.
//!
//! Input: 2; 11; 01
//! Output: 1
use cplib::linear::BitMatrix;
use cplib::prelude::*;

fn main() {
    let matrix = BitMatrix::from_rows((0..read!(usize)).map(|_| read!(Bytes)));
    outln!(u8::from(matrix.determinant()));
}
