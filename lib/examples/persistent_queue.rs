//! Each query changes an earlier version of a queue. Walk the tree of versions.
//!
//! Input: 5; 0 -1 6; 0 0 7; 1 1; 1 2; 1 0
//! Output: 6; 7; 6
use cplib::{io::bulk::input, prelude::*, print, println, tree::Tree};

fn main() {
    buffer_output!();
    input! { q: usize }
    // Version 0 is empty, and query `i` makes version `i + 1`.
    let read_query = |_| {
        input! { kind: u8, base: i32 }
        ((base + 1) as usize, (kind == 0).then(|| read!(u32)))
    };
    let (parents, pushes): (Vec<_>, Vec<_>) = (0..q).map(read_query).unzip();
    // Each version is a window of the values that were pushed on the way to it.
    let (mut windows, mut row, mut popped) = (vec![(0, 0); q + 1], vec![0; q], vec![None; q]);
    for i in Tree::from_parents(&parents).order().skip(1).map(|v| v - 1) {
        let (mut start, mut end) = windows[parents[i]];
        match pushes[i] {
            Some(value) => (row[end], end) = (value, end + 1),
            None => (popped[i], start) = (Some(row[start]), start + 1),
        }
        windows[i + 1] = (start, end);
    }
    outln!(lines(popped.iter().flatten()));
}
