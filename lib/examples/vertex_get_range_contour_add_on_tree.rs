//! Add to the vertices at a range of distances from one, or read a vertex.
//!
//! Input: 3 3; 1 20 300; 0 1; 1 2; 0 1 1 2 5; 1 2; 1 1
//! Output: 305; 20
use cplib::{io::bulk::input, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, q: usize, values: [i64; n], edges: [(usize, usize); n - 1] }
    let contours = Tree::new(n, &edges, 0).contours();
    let mut steps = Fenwick::new(contours.slot_count() + 1);
    for _ in 0..q {
        if read!(u8) == 0 {
            input! { v: usize, l: usize, r: usize, term: i64 }
            for range in contours.ranges(v, l..r) {
                steps.transfer(range.end, range.start, term);
            }
        } else {
            input! { v: usize }
            outln!(
                values[v]
                    + contours
                        .slots(v)
                        .map(|slot| steps.sum(..=slot))
                        .sum::<i64>()
            );
        }
    }
}
