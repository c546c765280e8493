//! Give a range one linear function, or apply those of a range in turn.
//!
//! Input: 3 2; 2 1; 3 0; 1 4; 0 0 2 10 7; 1 0 3 0
//! Output: 81
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk::input, prelude::*, print, println, structures::RunSegmentTree};

fn main() {
    buffer_output!();
    input! { n: usize, q: usize, functions: [(Mint, Mint); n] }
    let mut tree = RunSegmentTree::new(&functions, RangeComposite);
    for _ in 0..q {
        match read!((u8, usize, usize)) {
            (0, l, r) => tree.assign(l..r, read!((Mint, Mint))),
            (_, l, r) => {
                let (a, b) = tree.fold(l..r);
                outln!(a * read!(Mint) + b);
            }
        }
    }
}
