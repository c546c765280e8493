use cplib::{prelude::*, print, println};

fn solve() {
    input! { n: usize, a: [i64; n] }
    outln!(a.iter().sum::<i64>());
}

fn main() {
    buffer_output!();
    for _ in 0..read!(usize) {
        solve();
    }
}
