#[macro_use]
extern crate cplib;
use cplib::prelude::*;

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
