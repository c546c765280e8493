//! Linear functions on a tree's vertices: replace one, or apply those along a path in turn.
//!
//! Input: 2 4; 2 1; 3 0; 0 1; 1 0 1 1; 1 1 0 1; 0 1 1 5; 1 0 1 1
//! Output: 9; 7; 8
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk::input, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, q: usize, functions: [(Mint, Mint); n], edges: [(usize, usize); n - 1] }
    let tree = Tree::new(n, &edges, 0);
    // A range's slope, and its offsets when it is applied downward and upward.
    let both_ways = |(slope, offset)| (slope, [offset; 2]);
    let compose = monoid(
        both_ways((Mint::new(1), Mint::new(0))),
        |(a, upper), (b, lower)| (a * b, [b * upper[0] + lower[0], a * lower[1] + upper[1]]),
    );
    let row = Vec::from_iter(tree.order().map(|v| both_ways(functions[v])));
    let mut row = SegmentTree::new(&row, compose);
    for _ in 0..q {
        if read!(u8) == 0 {
            row.set(tree.position(read!(usize)), both_ways(read!((Mint, Mint))));
        } else {
            input! { u: usize, v: usize, mut x: Mint }
            for stretch in tree.path(u, v) {
                let (slope, offsets) = row.fold(stretch.positions);
                x = slope * x + offsets[usize::from(stretch.upward)];
            }
            outln!(x);
        }
    }
}
