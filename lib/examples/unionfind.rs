//! Add edges, and ask whether two vertices are connected.
//!
//! Input: 3 4; 0 0 1; 1 0 2; 0 2 1; 1 0 2
//! Output: 0; 1
use cplib::{io::bulk::input, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, q: usize }
    let mut sets = UnionFind::new(n);
    for _ in 0..q {
        match read!((u8, usize, usize)) {
            (0, u, v) => _ = sets.merge(u, v),
            (_, u, v) => outln!(u8::from(sets.same(u, v))),
        }
    }
}
