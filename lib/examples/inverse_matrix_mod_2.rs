//! The inverse of a matrix of bits.
//!
//! Input: 3; 110; 011; 001
//! Output: 111; 011; 001
use cplib::linear::BitMatrix;
use cplib::{prelude::*, print, println};

fn main() {
    buffer_output!();
    match BitMatrix::from_rows((0..read!(usize)).map(|_| read!(Bytes))).inverse() {
        Some(inverse) => outln!(inverse),
        None => outln!(-1),
    }
}
