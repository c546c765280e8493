//! Sums over the partitions of each mask.
//!
//! Input: 2; 0 2 3 4
//! Output: 1 2 3 10
use cplib::convolutions::subset_exp;
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    let parts: Vec<Mint> = bulk::read(1 << read!(u32));
    outln!(bulk::joined(subset_exp(&parts), b' '));
}
