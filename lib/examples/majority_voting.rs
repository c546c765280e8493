//! A range's majority. Unequal votes cancel, and the one value that is left is counted.
//!
//! Input: 4 3; 7 1 7 2; 1 0 3; 0 0 1; 1 0 4
//! Output: 7; -1
use cplib::{io::bulk::input, prelude::*, print, println, structures::Multiset};

fn main() {
    buffer_output!();
    input! { n: usize, q: usize, values: [i32; n] }
    let vote = monoid((0, 0), |a: (i32, u32), b| {
        let lead = if a.0 == b.0 {
            a.1 + b.1
        } else {
            a.1.abs_diff(b.1)
        };
        (if a.1 > b.1 { a.0 } else { b.0 }, lead)
    });
    let mut votes = SegmentTree::new(&Vec::from_iter(values.iter().map(|&x| (x, 1))), vote);
    let key = |value: i32, index: usize| (value as u64) << 32 | index as u64;
    let mut keys = Multiset::from_iter((0..n).map(|index| key(values[index], index)));
    for _ in 0..q {
        if read!(u8) == 0 {
            input! { index: usize, value: i32 }
            keys.remove(&key(votes.get(index).0, index));
            keys.insert(key(value, index));
            votes.set(index, (value, 1));
        } else {
            input! { l: usize, r: usize }
            let (x, lead) = votes.fold(l..r);
            let wins = lead > 0 && 2 * keys.count_in(key(x, l)..key(x, r)) > r - l;
            outln!(if wins { x } else { -1 });
        }
    }
}
