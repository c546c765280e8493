//! The product of two polynomials modulo 1,000,000,007.
//!
//! Input: 2 2; 1 1000000006; 1 1
//! Output: 1 0 1000000006
use cplib::modular::{convolution, ModInt1000000007 as Mint};
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, m: usize }
    let [a, b] = [n, m].map(bulk::read::<Mint>);
    outln!(bulk::joined(convolution(&a, &b), b' '));
}
