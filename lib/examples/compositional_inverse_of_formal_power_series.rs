//! The power series that undoes another.
//!
//! Input: 5; 0 1 998244352 0 0
//! Output: 0 1 1 2 5
use cplib::modular::ModInt998244353 as Mint;
use cplib::{prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, terms: [Mint; n] }
    outln!(Poly(terms).compositional_inverse(n));
}
