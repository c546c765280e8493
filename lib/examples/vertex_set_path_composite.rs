//! Linear functions on a tree's vertices: replace one, or apply those along a path in turn.
//!
//! Input: 2 4; 2 1; 3 0; 0 1; 1 0 1 1; 1 1 0 1; 0 1 1 5; 1 0 1 1
//! Output: 9; 7; 8
use ac_library::{Monoid, Segtree};
use cplib::modular::ModInt998244353 as Mint;
use cplib::{prelude::*, print, println, tree::Tree};

/// A range's functions, applied downward and upward. Both have the same slope.
#[derive(Clone, Copy)]
struct Linear {
    slope: Mint,
    down: Mint,
    up: Mint,
}

fn linear((slope, offset): (Mint, Mint)) -> Linear {
    let (down, up) = (offset, offset);
    Linear { slope, down, up }
}

impl Monoid for Linear {
    type S = Self;
    fn identity() -> Self {
        linear((Mint::new(1), Mint::new(0)))
    }
    fn binary_operation(upper: &Self, lower: &Self) -> Self {
        Linear {
            slope: upper.slope * lower.slope,
            down: lower.slope * upper.down + lower.down,
            up: upper.slope * lower.up + upper.up,
        }
    }
}

fn main() {
    buffer_output!();
    input! { n: usize, q: usize, functions: [(Mint, Mint); n], edges: [(usize, usize); n - 1] }
    let tree = Tree::new(n, &edges, 0);
    let row: Vec<_> = tree.order().map(|v| linear(functions[v])).collect();
    let mut row = Segtree::<Linear>::from(row);
    for _ in 0..q {
        if read!(u8) == 0 {
            input! { v: usize, function: (Mint, Mint) }
            row.set(tree.position(v), linear(function));
        } else {
            input! { u: usize, v: usize, mut x: Mint }
            for stretch in tree.path(u, v) {
                let f = row.prod(stretch.positions);
                x = f.slope * x + if stretch.upward { f.up } else { f.down };
            }
            outln!(x);
        }
    }
}
