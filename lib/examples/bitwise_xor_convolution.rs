//! A convolution over the XOR of the indexes.
//!
//! Input: 1; 1 2; 3 4
//! Output: 11 10
use cplib::convolutions::xor_convolution;
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    let n = 1 << read!(u32);
    let [a, b] = [n, n].map(bulk::read::<Mint>);
    outln!(bulk::joined(xor_convolution(&a, &b), b' '));
}
