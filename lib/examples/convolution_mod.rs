//! The product of two polynomials modulo 998,244,353.
use cplib::modular::{convolution, ModInt998244353 as Mint};
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, m: usize }
    let (a, b): (Vec<Mint>, Vec<Mint>) = (bulk::read(n), bulk::read(m));
    let product = convolution(&a, &b);
    outln!(bulk::joined(product.iter().map(|term| term.val()), b' '));
}
