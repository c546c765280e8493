use cplib::{prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, a: [i64; n] }
    outln!(a.iter().sum::<i64>());
}
