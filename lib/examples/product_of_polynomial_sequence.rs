//! The product of many polynomials.
//!
//! Input: 3; 1 1 1; 0 2; 1 3 1
//! Output: 6 8 2
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    let product: Poly<Mint> = (0..read!(usize))
        .map(|_| read!([Mint; read!(usize) + 1]))
        .product();
    outln!(bulk::joined(product, b' '));
}
