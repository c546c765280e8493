//! The exponential of a power series.
//!
//! Input: 3; 0 2 2
//! Output: 1 2 4
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize }
    outln!(bulk::joined(Poly::<Mint>(bulk::read(n)).exp(n), b' '));
}
