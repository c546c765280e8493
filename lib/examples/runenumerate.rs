//! The period, start and end of every run.
//!
//! Input: aabab
//! Output: 2; 1 0 2; 2 1 5
use cplib::{prelude::*, print, println, strings::runs};

fn main() {
    buffer_output!();
    let runs = runs(&read!(Bytes));
    outln!(runs.len());
    for run in runs {
        outln!(run.period, run.start, run.end);
    }
}
