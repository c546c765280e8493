//! Where a longest common substring lies in two words: it starts two neighbouring suffixes.
//!
//! Input: xabcy; zzabc
//! Output: 1 4 2 5
use cplib::{prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { s: Bytes, t: Bytes }
    let (both, offset) = ([&s[..], &t[..]].join(&b'#'), s.len() + 1);
    let suffixes = SuffixArray::new(&both);
    let (mut longest, mut answer) = (0, [0; 4]);
    for (pair, &length) in suffixes.starts().windows(2).zip(suffixes.lcps()) {
        let (a, b) = (pair[0].min(pair[1]), pair[0].max(pair[1]));
        if length > longest && a < offset && offset <= b {
            (longest, answer) = (length, [a, a + length, b - offset, b - offset + length]);
        }
    }
    outln!(answer);
}
