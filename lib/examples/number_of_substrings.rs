//! Distinct substrings: each suffix adds the prefixes that its sorted neighbour lacks.
//!
//! Input: banana
//! Output: 15
use cplib::{prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { word: Bytes }
    let repeats: usize = SuffixArray::new(&word).lcps().iter().sum();
    outln!(word.len() * (word.len() + 1) / 2 - repeats);
}
