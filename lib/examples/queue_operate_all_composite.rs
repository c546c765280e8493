//! A queue of linear functions, which are applied from front to back.
//!
//! Input: 6; 2 4; 0 2 1; 0 3 0; 2 1; 1; 2 1
//! Output: 4; 9; 3
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk::input, prelude::*, print, println};

fn main() {
    buffer_output!();
    let mut functions = SlidingFold::new(RangeComposite);
    for _ in 0..read!(usize) {
        match read!(u8) {
            0 => functions.push_back(read!((Mint, Mint))),
            1 => _ = functions.pop_front(),
            _ => {
                let (a, b) = functions.fold();
                outln!(a * read!(Mint) + b);
            }
        }
    }
}
