//! Add segments, and find the lowest at a point.
//!
//! Input: 1 4; 0 5 2 0; 1 4; 1 5; 0 4 6 -1 3; 1 4
//! Output: 8; INFINITY; -1
use cplib::{io::bulk::input, prelude::*, print, println, structures::LiChaoTree};

enum Query {
    Add((i64, i64, i64, i64)),
    Min(i64),
}

fn main() {
    buffer_output!();
    input! { n: usize, q: usize }
    // Only the points that are asked about need a place in the tree.
    let (mut queries, mut points) = (Vec::new(), Vec::new());
    for step in 0..n + q {
        if step < n || read!(u8) == 0 {
            queries.push(Query::Add(read!((i64, i64, i64, i64))));
        } else {
            points.push(read!(i64));
            queries.push(Query::Min(points[points.len() - 1]));
        }
    }
    let mut tree = LiChaoTree::at_points(&points);
    for query in queries {
        match query {
            Query::Add((l, r, slope, offset)) => tree.add_segment(slope, offset, l..=r - 1),
            Query::Min(x) => match tree.min(x) {
                Some(least) => outln!(least),
                None => outln!("INFINITY"),
            },
        }
    }
}
