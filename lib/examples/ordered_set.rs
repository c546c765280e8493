//! A set with ranks, predecessors and successors.
//!
//! Input: 2 8; 10 30; 0 30; 0 20; 1 10; 2 2; 2 3; 3 30; 4 19; 5 19
//! Output: 30; -1; 2; -1; 20
use cplib::{prelude::*, print, println, structures::Multiset};

fn main() {
    buffer_output!();
    input! { n: usize, q: usize, values: [i32; n] }
    let mut set = Multiset::from_iter(values);
    for _ in 0..q {
        match read!((u8, i32)) {
            (0, x) if set.contains(&x) => {}
            (0, x) => set.insert(x),
            (1, x) => _ = set.remove(&x),
            (2, k) => outln!(set.nth(k as usize - 1).unwrap_or(&-1)),
            (3, x) => outln!(set.count_at_most(&x)),
            (4, x) => outln!(set.at_most(&x).unwrap_or(&-1)),
            (_, x) => outln!(set.at_least(&x).unwrap_or(&-1)),
        }
    }
}
