//! A power of a matrix modulo 998,244,353.
//!
//! Input: 2 10; 1 1; 1 0
//! Output: 89 55; 55 34
use cplib::modular::ModInt998244353 as Mint;
use cplib::{prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, k: u64, rows: [[Mint; n]; n] }
    outln!(Matrix::from_rows(&rows).pow(k));
}
