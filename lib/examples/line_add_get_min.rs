//! Add lines, and find the lowest at a point.
//!
//! Input: 1 3; 2 0; 1 4; 0 -1 3; 1 4
//! Output: 8; -1
use cplib::{prelude::*, print, println, structures::LiChaoTree};

fn main() {
    buffer_output!();
    input! { n: usize, q: usize }
    let mut tree = LiChaoTree::new(-1_000_000_000..=1_000_000_000);
    for step in 0..n + q {
        if step < n || read!(u8) == 0 {
            tree.add_line(read!(i64), read!(i64));
        } else {
            outln!(tree.min(read!(i64)).unwrap());
        }
    }
}
