//! A convolution over the gcd of the indexes, which start from 1.
//!
//! Input: 4; 1 2 3 4; 1 1 1 1
//! Output: 25 8 3 4
use cplib::convolutions::gcd_convolution;
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    let [a, b] = [read!(usize); 2].map(|n| [vec![Mint::new(0)], bulk::read(n)].concat());
    outln!(bulk::joined(gcd_convolution(&a, &b).drain(1..), b' '));
}
