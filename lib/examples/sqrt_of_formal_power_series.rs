//! A square root of a power series.
//!
//! Input: 3; 4 4 13
//! Output: 2 1 3
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize }
    match Poly::<Mint>(bulk::read(n)).sqrt(n) {
        Some(root) => outln!(bulk::joined(root, b' ')),
        None => outln!(-1),
    }
}
