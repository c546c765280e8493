//! Affine updates and sums of the points in a rectangle. A later point counts for 0 until its turn.
//!
//! Input: 1 5; 1 1 5; 3 0 0 9 9 2 1; 0 2 2 7; 2 0 0 9 9; 1 0 3; 2 0 0 2 2
//! Output: 18; 3
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk::input, prelude::*, print, println, structures::KdTree};

enum Query {
    Set(usize, Mint),
    Sum((i64, i64, i64, i64)),
    Apply((i64, i64, i64, i64), (Mint, Mint)),
}

fn main() {
    buffer_output!();
    input! { n: usize, q: usize }
    let (zero, one) = (Mint::new(0), Mint::new(1));
    let mut points = Vec::from_iter((0..n).map(|_| (read!(i64), read!(i64), (read!(Mint), one))));
    let read_query = |_| match read!(u8) {
        0 => {
            points.push((read!(i64), read!(i64), (zero, zero)));
            Query::Set(points.len() - 1, read!(Mint))
        }
        1 => Query::Set(read!(usize), read!(Mint)),
        2 => Query::Sum(read!((i64, i64, i64, i64))),
        _ => Query::Apply(read!((i64, i64, i64, i64)), read!((Mint, Mint))),
    };
    let queries = Vec::from_iter((0..q).map(read_query));
    let sums = monoid((zero, zero), |a, b| (a.0 + b.0, a.1 + b.1)).with_updates(
        |(sum, count), (a, b): (Mint, Mint), _| (a * sum + b * count, count),
        |first, then| (then.0 * first.0, then.0 * first.1 + then.1),
    );
    let mut tree = KdTree::new(&points, sums);
    for query in queries {
        match query {
            Query::Set(point, weight) => tree.set(point, (weight, one)),
            Query::Sum((l, d, r, u)) => outln!(tree.fold(l..r, d..u).0),
            Query::Apply((l, d, r, u), update) => tree.apply(l..r, d..u, update),
        }
    }
}
