//! Where a pattern matches, when a star on either side matches any letter.
//!
//! Input: ab*ba; b*a
//! Output: 001
use cplib::{prelude::*, print, println, strings::wildcard_matches};

fn main() {
    buffer_output!();
    input! { word: Bytes, pattern: Bytes }
    let matches = wildcard_matches(&word, &pattern, b'*');
    outln!(text(Vec::from_iter(
        matches.iter().map(|&found| b'0' + u8::from(found))
    )));
}
