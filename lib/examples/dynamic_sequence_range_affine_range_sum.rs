//! A list with insertions, removals, reversals, affine updates and sums.
//!
//! Input: 3 6; 1 2 3; 0 1 7; 2 0 3; 3 1 4 2 1; 4 0 2; 1 1; 4 0 3
//! Output: 17; 12
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk::input, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, q: usize, values: [Mint; n] }
    let mut list = Treap::new(&values, (RangeAffine, RangeSum));
    for _ in 0..q {
        match read!((u8, usize)) {
            (0, index) => list.insert(index, read!(Mint)),
            (1, index) => _ = list.remove(index),
            (2, l) => list.reverse(l..read!(usize)),
            (3, l) => list.apply(l..read!(usize), read!((Mint, Mint))),
            (_, l) => outln!(list.fold(l..read!(usize))),
        }
    }
}
