//! The longest palindrome around each letter and each gap of a word.
use cplib::{io::bulk, prelude::*, print, println, strings::palindromes};

fn main() {
    buffer_output!();
    outln!(bulk::joined(palindromes(&read!(Bytes)), b' '));
}
