//! Add to rectangles, then sum rectangles.
//!
//! Input: 2 1; 0 0 3 2 1; 2 1 4 5 10; 1 1 3 3
//! Output: 22
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk::input, prelude::*, print, println, structures::rectangle_add_sums};

fn main() {
    buffer_output!();
    input! { n: usize, q: usize }
    let rectangle = |_| {
        input! { l: i64, d: i64, r: i64, u: i64 }
        (l..r, d..u)
    };
    let painted = Vec::from_iter((0..n).map(|i| (rectangle(i), read!(Mint))));
    outln!(lines(rectangle_add_sums(
        &painted,
        &Vec::from_iter((0..q).map(rectangle))
    )));
}
