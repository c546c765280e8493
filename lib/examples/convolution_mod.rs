//! The product of two polynomials modulo 998,244,353.
//!
//! Input: 2 2; 1 998244352; 1 1
//! Output: 1 0 998244352
use cplib::modular::{convolution, ModInt998244353 as Mint};
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, m: usize }
    let [a, b] =
        [n, m].map(|len| Vec::from_iter(bulk::read::<u32>(len).into_iter().map(Mint::new)));
    let product = convolution(&a, &b);
    outln!(bulk::joined(product.iter().map(|term| term.val()), b' '));
}
