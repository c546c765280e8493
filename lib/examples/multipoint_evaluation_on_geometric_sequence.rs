//! A polynomial's values along a geometric sequence.
//!
//! Input: 3 3 1 2; 1 2 1
//! Output: 4 9 25
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, m: usize, first: Mint, ratio: Mint }
    outln!(bulk::joined(
        Poly::<Mint>(bulk::read(n)).evaluate_geometric(first, ratio, m),
        b' '
    ));
}
