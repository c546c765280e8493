//! The trie of some words, with its suffix links.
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
