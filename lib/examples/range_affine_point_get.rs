//! Multiply and add on a range, and read one value.
//!
//! Input: 3 3; 1 2 3; 0 0 2 10 1; 1 1; 1 2
//! Output: 21; 3
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk::input, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, q: usize, values: [Mint; n] }
    let mut tree = LazySegmentTree::new(&values, (RangeAffine, NoFold));
    for _ in 0..q {
        match read!((u8, usize)) {
            (0, l) => tree.apply(l..read!(usize), read!((Mint, Mint))),
            (_, index) => outln!(tree.get(index)),
        }
    }
}
