//! More values of a polynomial, from its first ones.
//!
//! Input: 3 2 10; 0 1 4
//! Output: 100 121
use cplib::modular::ModInt998244353 as Mint;
use cplib::polynomial::extrapolate;
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, m: usize, start: Mint }
    outln!(bulk::joined(
        extrapolate(&bulk::read::<Mint>(n), start, m),
        b' '
    ));
}
