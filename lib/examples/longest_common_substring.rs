//! Where a longest common substring lies in each of two words.
//!
//! Input: xabcy; zzabc
//! Output: 1 4 2 5
use cplib::{prelude::*, print, println, strings::SuffixAutomaton};

fn main() {
    buffer_output!();
    input! { s: Bytes, t: Bytes }
    let automaton = SuffixAutomaton::of(&s);
    let matches = automaton.matches(&t).zip(1..);
    let ((state, length), t_end) = matches.max_by_key(|found| found.0 .1).unwrap();
    let s_end = automaton.first_end(state);
    if length == 0 {
        outln!(0, 0, 0, 0);
    } else {
        outln!(s_end - length, s_end, t_end - length, t_end);
    }
}
