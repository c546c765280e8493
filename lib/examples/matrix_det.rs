//! A determinant modulo 998,244,353.
use cplib::modular::{Matrix, ModInt998244353 as Mint};
use cplib::prelude::*;

fn main() {
    input! { n: usize, rows: [[Mint; n]; n] }
    outln!(Matrix::from_rows(&rows).determinant());
}
