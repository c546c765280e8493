//! The longest common subsequence of a prefix of one word and a substring of another.
//!
//! Input: 3; abc; cabc; 3 0 4; 2 2 4; 0 0 4
//! Output: 3; 1; 0
use cplib::{io::bulk, prelude::*, print, println, strings::SubstringLcs};

fn main() {
    buffer_output!();
    input! { q: usize, s: Bytes, t: Bytes }
    let (lcs, queries) = (SubstringLcs::new(&s, &t), bulk::read::<usize>(3 * q));
    let answers = queries
        .chunks(3)
        .map(|query| lcs.length(query[0], query[1]..query[2]));
    outln!(bulk::joined(answers, b'\n'));
}
