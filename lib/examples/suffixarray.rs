//! The starts of the suffixes in dictionary order.
//!
//! Input: banana
//! Output: 5 3 1 0 4 2
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { word: Bytes }
    outln!(bulk::joined(
        SuffixArray::new(&word).starts().iter().copied(),
        b' '
    ));
}
