//! Slow and plainly right: follow the statement to the letter, and share no idea with the solution.
use cplib::prelude::*;

fn main() {
    input! { n: usize, a: [i64; n] }
    todo!("write the brute force");
}
