//! Join two ranges element by element, and sum the products of connected pairs.
//!
//! Input: 4 2; 1 2 3 4; 2 0 2; 1 0 1
//! Output: 11; 35
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk::input, prelude::*, print, println, structures::RangeUnionFind};

fn main() {
    buffer_output!();
    input! { n: usize, q: usize, mut sums: [Mint; n] }
    let (mut sets, mut total) = (RangeUnionFind::new(n), Mint::new(0));
    for _ in 0..q {
        input! { len: usize, a: usize, b: usize }
        sets.merge(a, b, len, |leader, other| {
            total += sums[leader] * sums[other];
            sums[leader] = sums[leader] + sums[other];
        });
        outln!(total);
    }
}
