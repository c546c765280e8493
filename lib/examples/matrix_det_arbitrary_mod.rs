//! A determinant modulo any number.
//!
//! Input: 2 12; 4 3; 6 2
//! Output: 2
use cplib::{io::bulk, prelude::*};
use cplib::{linear::Matrix, modular::DynModInt};

fn main() {
    input! { n: usize, modulus: u32 }
    DynModInt::set_modulus(modulus);
    outln!(Matrix::from_vec(n, n, bulk::read::<DynModInt>(n * n)).determinant());
}
