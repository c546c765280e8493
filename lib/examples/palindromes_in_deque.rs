//! The palindromes of a word that changes at both ends.
//!
//! Input: 5; 1 a; 1 b; 0 b; 3; 2
//! Output: 1 1 1; 2 1 1; 3 3 3; 2 1 1; 1 1 1
use cplib::{prelude::*, print, println, strings::PalindromicTree};

fn main() {
    buffer_output!();
    let mut tree = PalindromicTree::new();
    for _ in 0..read!(usize) {
        match read!(u8) {
            0 => _ = tree.push_front(read!(Byte)),
            1 => _ = tree.push_back(read!(Byte)),
            2 => _ = tree.pop_front(),
            _ => _ = tree.pop_back(),
        }
        let ends = [tree.longest_prefix(), tree.longest_suffix()];
        outln!(tree.distinct(), ends.map(|node| tree.length(node)));
    }
}
