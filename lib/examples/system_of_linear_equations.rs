//! All solutions of a linear system modulo 998,244,353.
//!
//! Input: 2 2; 2 1; 7 4; 4 15
//! Output: 0; 1 2
use cplib::modular::{Matrix, ModInt998244353 as Mint};
use cplib::{prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, m: usize, rows: [[Mint; m]; n], right: [Mint; n] }
    let Some(solutions) = Matrix::from_rows(&rows).solve(&right) else {
        return outln!(-1);
    };
    outln!(solutions.kernel.len());
    outln!(solutions.particular);
    outln!(solutions.kernel);
}
