//! A polynomial with its variable moved by a constant.
//!
//! Input: 3 3; 0 0 1
//! Output: 9 6 1
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, by: Mint }
    outln!(bulk::joined(
        Poly::<Mint>(bulk::read(n)).taylor_shift(by),
        b' '
    ));
}
