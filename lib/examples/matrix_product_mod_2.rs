//! The product of two matrices of bits.
//!
//! Input: 2 2 3; 11; 01; 101; 110
//! Output: 011; 110
use cplib::linear::BitMatrix;
use cplib::{prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, m: usize, _: usize }
    let [a, b] = [n, m].map(|height| BitMatrix::from_rows((0..height).map(|_| read!(Bytes))));
    outln!(&a * &b);
}
