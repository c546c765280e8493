//! Add weighted points, and sum rectangles. Later points weigh nothing until their turn.
//!
//! Input: 1 3; 1 1 5; 1 0 0 3 9; 0 2 7 30; 1 0 0 3 9
//! Output: 5; 35
use cplib::{io::bulk::input, prelude::*, print, println, structures::PointSums};

enum Query {
    Add(usize, i64),
    Sum((i64, i64, i64, i64)),
}

fn main() {
    buffer_output!();
    input! { n: usize, q: usize, mut points: [(i64, i64, i64); n] }
    let mut queries = Vec::new();
    for _ in 0..q {
        if read!(u8) == 0 {
            input! { x: i64, y: i64, weight: i64 }
            queries.push(Query::Add(points.len(), weight));
            points.push((x, y, 0));
        } else {
            queries.push(Query::Sum(read!((i64, i64, i64, i64))));
        }
    }
    let mut sums = PointSums::new(&points);
    for query in queries {
        match query {
            Query::Add(point, weight) => sums.add(point, weight),
            Query::Sum((l, d, r, u)) => outln!(sums.sum(l..r, d..u)),
        }
    }
}
