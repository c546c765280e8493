//! Replace a linear function, or apply those of a range in turn.
//!
//! Input: 2 3; 2 1; 3 0; 1 0 2 1; 0 0 1 5; 1 0 2 1
//! Output: 9; 18
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk::input, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, q: usize, functions: [(Mint, Mint); n] }
    let mut tree = SegmentTree::new(&functions, RangeComposite);
    for _ in 0..q {
        match read!((u8, usize)) {
            (0, index) => tree.set(index, read!((Mint, Mint))),
            (_, l) => {
                input! { r: usize, x: Mint }
                let (a, b) = tree.fold(l..r);
                outln!(a * x + b);
            }
        }
    }
}
