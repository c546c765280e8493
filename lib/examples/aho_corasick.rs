//! The trie of some words, with its suffix links.
//!
//! Input: 2 ab bab
//! Output: 6; 0 0; 1 3; 0 0; 3 1; 4 2; 2 5
use cplib::{prelude::*, print, println, strings::AhoCorasick};

fn main() {
    buffer_output!();
    input! { words: [Bytes] }
    let trie = AhoCorasick::new(&words);
    let count = trie.states().len();
    outln!(count);
    outln!(lines((1..count).map(|v| (trie.parent(v), trie.link(v)))));
    outln!(joined((0..words.len()).map(|i| trie.state_of(i)), " "));
}
