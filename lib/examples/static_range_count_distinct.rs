//! The distinct values of many ranges. By ascending end, mark each value's last copy.
//!
//! Input: 4 3; 7 1 7 2; 0 3; 1 4; 2 2
//! Output: 2; 3; 0
use cplib::{io::bulk::input, prelude::*, print, println, sequences::compress};

fn main() {
    buffer_output!();
    input! { n: usize, q: usize, values: [u32; n] }
    let mut ranges = Vec::from_iter((0..q).map(|query| (read!(usize), read!(usize), query)));
    ranges.sort_unstable_by_key(|range| range.1);
    let (ranks, mut last) = (compress(&values).1, vec![None; n]);
    let (mut repeated, mut answers, mut end) = (Fenwick::<u32>::new(n), vec![0; q], 0);
    for (l, r, query) in ranges {
        for index in std::mem::replace(&mut end, r)..r {
            if let Some(earlier) = last[ranks[index]].replace(index) {
                repeated.add(earlier, 1);
            }
        }
        answers[query] = (r - l) as u32 - repeated.sum(l..r);
    }
    outln!(lines(answers));
}
