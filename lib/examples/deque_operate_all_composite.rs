//! A deque of linear functions, which are applied from front to back.
//!
//! Input: 6; 1 2 1; 0 3 0; 4 1; 3; 4 2; 2
//! Output: 7; 6
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk::input, prelude::*, print, println};

fn main() {
    buffer_output!();
    let mut functions = SlidingFold::new(RangeComposite);
    for _ in 0..read!(usize) {
        match read!(u8) {
            0 => functions.push_front(read!((Mint, Mint))),
            1 => functions.push_back(read!((Mint, Mint))),
            2 => _ = functions.pop_front(),
            3 => _ = functions.pop_back(),
            _ => {
                let (a, b) = functions.fold();
                outln!(a * read!(Mint) + b);
            }
        }
    }
}
