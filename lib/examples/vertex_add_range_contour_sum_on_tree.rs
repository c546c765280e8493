//! Add to a vertex, or sum those at a range of distances from one.
//!
//! Input: 3 3; 1 20 300; 0 1; 1 2; 1 0 1 3; 0 0 5; 1 1 1 2
//! Output: 320; 306
use cplib::{io::bulk::input, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, q: usize, values: [i64; n], edges: [(usize, usize); n - 1] }
    let contours = Tree::new(n, &edges, 0).contours();
    let mut sums = Fenwick::from_iter(contours.arrange(&values));
    for _ in 0..q {
        if read!(u8) == 0 {
            input! { v: usize, term: i64 }
            contours.slots(v).for_each(|slot| sums.add(slot, term));
        } else {
            input! { v: usize, l: usize, r: usize }
            outln!(contours
                .ranges(v, l..r)
                .map(|range| sums.sum(range))
                .sum::<i64>());
        }
    }
}
