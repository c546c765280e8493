//! A polynomial's values at many points.
//!
//! Input: 3 3; 1 2 1; 0 4 9
//! Output: 1 25 100
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, m: usize }
    let [terms, points] = [n, m].map(bulk::read::<Mint>);
    outln!(bulk::joined(Poly(terms).evaluate(&points), b' '));
}
