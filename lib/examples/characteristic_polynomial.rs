//! The characteristic polynomial of a matrix modulo 998,244,353.
//!
//! Input: 2; 2 1; 7 4
//! Output: 1 998244347 1
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk, prelude::*};

fn main() {
    input! { n: usize }
    outln!(Matrix::from_vec(n, n, bulk::read::<Mint>(n * n)).characteristic_polynomial());
}
