//! The product of two matrices modulo 998,244,353.
//!
//! Input: 2 2 1; 1 2; 3 4; 5; 6
//! Output: 17; 39
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, m: usize, k: usize }
    let [a, b] = [(n, m), (m, k)].map(|(h, w)| Matrix::from_vec(h, w, bulk::read::<Mint>(h * w)));
    for row in (a * b).rows() {
        outln!(bulk::joined(row.iter().copied(), b' '));
    }
}
