//! A convolution over disjoint masks.
//!
//! Input: 2; 1 2 3 4; 1 1 1 2
//! Output: 1 3 4 11
use cplib::convolutions::subset_convolution;
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    let n = 1 << read!(u32);
    let [a, b] = [n, n].map(bulk::read::<Mint>);
    outln!(bulk::joined(subset_convolution(&a, &b), b' '));
}
