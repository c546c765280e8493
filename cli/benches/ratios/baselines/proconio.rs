//! The same job at proconio's best: the input read at once, and buffered output.
use proconio::{fastout, input_once};

#[fastout]
fn main() {
    input_once! { pairs: usize }
    for _ in 0..pairs {
        input_once! { a: u64, b: u64 }
        println!("{}", a + b);
    }
}
