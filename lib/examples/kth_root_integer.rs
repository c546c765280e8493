//! Exact roots of 64-bit numbers, rounded down.
//!
//! Input: 3; 26 3; 27 3; 18446744073709551615 2
//! Output: 2; 3; 4294967295
use cplib::numbers::integer_root;
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    let cases: Vec<u64> = bulk::read(2 * read!(usize));
    let roots = cases
        .chunks(2)
        .map(|case| integer_root(case[0], case[1] as u32));
    outln!(bulk::joined(roots, b'\n'));
}
