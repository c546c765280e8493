//! Reads `T`, then `T` pairs of integers in `0..=10^18`, and prints each sum on a line.
use cplib::{buffer_output, input, outln, print, println, read};

fn main() {
    buffer_output!();
    for _ in 0..read!(usize) {
        input! { a: u64, b: u64 }
        outln!(a + b);
    }
}
