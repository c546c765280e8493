//! The rank of a matrix modulo 998,244,353.
//!
//! Input: 3 2; 1 2; 2 4; 3 6
//! Output: 1
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk, prelude::*};

fn main() {
    input! { n: usize, m: usize }
    outln!(Matrix::from_vec(n, m, bulk::read::<Mint>(n * m)).rank());
}
