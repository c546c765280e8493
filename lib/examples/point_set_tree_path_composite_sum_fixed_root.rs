//! Each edge of a tree is a linear function. After each change, sum the values carried to the root.
//!
//! Input: 3 2; 1 2 3; 0 1 2 1; 1 2 10 0; 0 2 4; 1 0 1 0
//! Output: 87; 43
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk::input, prelude::*, print, println};

/// What hangs at the bottom arrives as `a * x + b`, and the cluster's own values arrive as `sum`.
#[derive(Clone, Copy)]
struct Cluster {
    a: Mint,
    b: Mint,
    sum: Mint,
    count: u32,
}

fn main() {
    buffer_output!();
    input! { n: usize, q: usize, mut values: [Mint; n], edges: [(usize, usize, (Mint, Mint)); n - 1] }
    let tree = Tree::new(n, &edges, 0);
    let function = |v| {
        tree.parent_edge(v)
            .map_or((Mint::new(1), Mint::new(0)), |edge| edges[edge].2)
    };
    let mut functions = Vec::from_iter((0..n).map(function));
    let alone = |(a, b), value| Cluster {
        a,
        b,
        sum: a * value + b,
        count: 1,
    };
    let mut top = tree.top_tree(
        |v| alone(functions[v], values[v]),
        |upper, lower| Cluster {
            a: upper.a * lower.a,
            b: upper.a * lower.b + upper.b,
            sum: upper.sum + upper.a * lower.sum + upper.b * lower.count,
            count: upper.count + lower.count,
        },
        |main, side| Cluster {
            sum: main.sum + side.sum,
            count: main.count + side.count,
            ..main
        },
    );
    for _ in 0..q {
        input! { kind: u8, mut v: usize }
        if kind == 0 {
            values[v] = read!(Mint);
        } else {
            v = std::cmp::max_by_key(edges[v].0, edges[v].1, |&end| tree.position(end));
            functions[v] = read!((Mint, Mint));
        }
        top.set(v, alone(functions[v], values[v]));
        outln!(top.fold().sum);
    }
}
