//! Move an edge of a tree, replace a linear function, or apply those along a path in turn.
//!
//! Input: 3 4; 2 1; 3 0; 1 4; 0 1; 1 2; 2 2 0 1; 0 1 2 0 2; 1 0 5 0; 2 1 2 1
//! Output: 31; 19
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk::input, prelude::*, print, println, tree::LinkCutTree};

fn main() {
    buffer_output!();
    input! { n: usize, q: usize, functions: [(Mint, Mint); n] }
    let mut tree = LinkCutTree::new(&functions, RangeComposite);
    (1..n).for_each(|_| tree.link(read!(usize), read!(usize)));
    for _ in 0..q {
        match read!((u8, usize)) {
            (0, u) => {
                tree.cut(u, read!(usize));
                tree.link(read!(usize), read!(usize));
            }
            (1, v) => tree.set(v, read!((Mint, Mint))),
            (_, u) => {
                let (a, b) = tree.fold(u, read!(usize));
                outln!(a * read!(Mint) + b);
            }
        }
    }
}
