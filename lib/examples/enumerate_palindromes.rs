//! The longest palindrome around each letter and each gap of a word.
//!
//! Input: abaa
//! Output: 1 0 3 0 1 2 1
use cplib::{io::bulk, prelude::*, print, println, strings::palindromes};

fn main() {
    buffer_output!();
    outln!(bulk::joined(palindromes(&read!(Bytes)), b' '));
}
