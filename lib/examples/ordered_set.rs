//! A set with ranks, predecessors and successors.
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
