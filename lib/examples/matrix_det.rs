//! A determinant modulo 998,244,353.
//!
//! Input: 2; 1 2; 3 4
//! Output: 998244351
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk, prelude::*};

fn main() {
    input! { n: usize }
    outln!(Matrix::from_vec(n, n, bulk::read::<Mint>(n * n)).determinant());
}
