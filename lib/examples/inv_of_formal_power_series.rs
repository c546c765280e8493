//! The inverse of a power series.
//!
//! Input: 4; 1 2 3 4
//! Output: 1 998244351 1 0
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize }
    outln!(bulk::joined(Poly::<Mint>(bulk::read(n)).inv(n), b' '));
}
