//! One power series in place of another's variable.
//!
//! Input: 4; 1 1 1 0; 0 2 1 0
//! Output: 1 2 5 4
use cplib::modular::ModInt998244353 as Mint;
use cplib::{prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, outer: [Mint; n], inner: [Mint; n] }
    outln!(Poly(outer).compose(&Poly(inner), n));
}
