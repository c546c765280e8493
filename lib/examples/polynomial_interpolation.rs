//! The polynomial through some points.
//!
//! Input: 3; 0 4 9; 1 25 100
//! Output: 1 2 1
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    let [points, values] = [read!(usize); 2].map(bulk::read::<Mint>);
    outln!(bulk::joined(Poly::interpolate(&points, &values), b' '));
}
