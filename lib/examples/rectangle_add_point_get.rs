//! Add to rectangles, and read points. A point sums the signed corners before it.
//!
//! Input: 1 4; 0 0 3 2 1; 1 2 1; 0 2 1 4 5 10; 1 2 1; 1 3 1
//! Output: 1; 11; 10
use cplib::{io::bulk::input, prelude::*, print, println, structures::PointSums};

enum Query {
    Add(usize, i64),
    Get(i64, i64),
}

fn main() {
    buffer_output!();
    input! { n: usize, q: usize }
    let (mut corners, mut queries) = (Vec::new(), Vec::new());
    for step in 0..n + q {
        if step < n || read!(u8) == 0 {
            input! { l: i64, d: i64, r: i64, u: i64, w: i64 }
            for (x, y, weight) in [(l, d, w), (l, u, -w), (r, d, -w), (r, u, w)] {
                if step >= n {
                    queries.push(Query::Add(corners.len(), weight));
                }
                corners.push((x, y, if step < n { weight } else { 0 }));
            }
        } else {
            queries.push(Query::Get(read!(i64), read!(i64)));
        }
    }
    let mut sums = PointSums::new(&corners);
    for query in queries {
        match query {
            Query::Add(corner, weight) => sums.add(corner, weight),
            Query::Get(x, y) => outln!(sums.sum(..=x, ..=y)),
        }
    }
}
