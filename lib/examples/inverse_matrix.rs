//! The inverse of a matrix modulo 998,244,353.
//!
//! Input: 2; 2 1; 7 4
//! Output: 4 998244352; 998244346 2
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize }
    let Some(inverse) = Matrix::from_vec(n, n, bulk::read::<Mint>(n * n)).inverse() else {
        return outln!(-1);
    };
    for row in inverse.rows() {
        outln!(bulk::joined(row.iter().copied(), b' '));
    }
}
