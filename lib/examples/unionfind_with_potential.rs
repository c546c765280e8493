//! Facts about the differences of unknowns: which agree with the earlier ones, and what follows.
//!
//! Input: 3 4; 0 0 1 5; 0 1 0 5; 1 0 1; 1 0 2
//! Output: 1; 0; 5; -1
use cplib::modular::ModInt998244353 as Mint;
use cplib::{prelude::*, print, println, structures::PotentialUnionFind};

fn main() {
    buffer_output!();
    input! { n: usize, q: usize }
    let mut facts = PotentialUnionFind::new(n);
    for _ in 0..q {
        match read!((u8, usize, usize)) {
            (0, u, v) => outln!(u8::from(facts.merge(u, v, read!(Mint)))),
            (_, u, v) => outln!(facts.difference(u, v).map_or(-1, |d| d.value() as i32)),
        }
    }
}
