//! The quotient and remainder of two polynomials.
//!
//! Input: 3 2; 5 3 1; 1 1
//! Output: 2 1; 2 1; 3
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, m: usize }
    let [f, g] = [n, m].map(|len| Poly::<Mint>(bulk::read(len)));
    let (quotient, rest) = f.div_rem(g);
    outln!(quotient.len(), rest.len());
    outln!(bulk::joined(quotient, b' '));
    outln!(bulk::joined(rest, b' '));
}
