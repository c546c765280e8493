//! A power of a power series.
//!
//! Input: 5 3; 0 2 1 0 7
//! Output: 0 0 0 8 12
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, k: u64 }
    outln!(bulk::joined(Poly::<Mint>(bulk::read(n)).pow(k, n), b' '));
}
