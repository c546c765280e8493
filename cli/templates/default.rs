#[macro_use]
extern crate cplib;
use cplib::prelude::*;

fn main() {
    buffer_output!();
    input! { n: usize, a: [i64; n] }
    outln!(a.iter().sum::<i64>());
}
