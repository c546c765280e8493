//! All solutions of a system of XOR equations.
//!
//! Input: 2 2; 11; 01; 01
//! Output: 0; 11
use cplib::linear::BitMatrix;
use cplib::{prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, _: usize }
    let matrix = BitMatrix::from_rows((0..n).map(|_| read!(Bytes)));
    let right = Vec::from_iter(read!(Bytes).into_iter().map(|digit| digit == b'1'));
    let Some(solutions) = matrix.solve(&right) else {
        return outln!(-1);
    };
    outln!(solutions.kernel.len());
    for vector in [solutions.particular].into_iter().chain(solutions.kernel) {
        outln!(text(Vec::from_iter(
            vector.into_iter().map(|bit| b'0' + u8::from(bit))
        )));
    }
}
