//! A determinant modulo 998,244,353.
//!
//! Input: 2; 1 2; 3 4
//! Output: 998244351
use cplib::modular::{Matrix, ModInt998244353 as Mint};
use cplib::prelude::*;

fn main() {
    input! { n: usize, rows: [[Mint; n]; n] }
    outln!(Matrix::from_rows(&rows).determinant());
}
