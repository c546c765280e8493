//! Reads a job and a library, `acl` or `cplib`. Both do the job on the same data, and print the same
//! digest of their answers.
use std::cell::Cell;

use ac_library as acl;
use cplib::{graph::TwoSat, prelude::*, print, println};

const N: usize = 500_000;

fn main() {
    // ac-library-rs searches a graph by recursion.
    with_stack(1024, run);
}

fn run() {
    buffer_output!();
    input! { job: String, library: String }
    let (ours, state) = (library == "cplib", Cell::new(1_u64));
    let below = |limit: usize| {
        state.set(
            state
                .get()
                .wrapping_mul(0xd134_2543_de82_ef95)
                .wrapping_add(1),
        );
        (((state.get() >> 32) * limit as u64) >> 32) as usize
    };
    let pairs = |count: usize| (0..count).map(|_| (below(N), below(N)));
    // Runs a change or a question at random for each of many pairs, and mixes the answers.
    macro_rules! mixed {
        ($made:expr, |$it:ident, $a:ident, $b:ident| $change:expr, $question:expr) => {{
            let (mut $it, mut digest) = ($made, 0_usize);
            for (a, b) in pairs(2 * N) {
                let ($a, $b) = (a.min(b), a.max(b));
                match below(2) {
                    0 => _ = $change,
                    _ => digest = digest.wrapping_mul(31).wrapping_add($question),
                }
            }
            digest
        }};
    }
    let clauses = || pairs(N / 2).map(|(a, b)| ((a, a % 3 == 0), (b, a % 2 == 0)));
    // Rows of vertices, each with edges to the next row, between a source and a sink.
    let layers = |width: usize, rows: usize, degree: usize| {
        let (source, mut edges) = (width * rows, Vec::new());
        edges.extend(
            (0..width).flat_map(|v| [(source, v, 50, 0), (source - 1 - v, source + 1, 50, 0)]),
        );
        for v in (0..source - width).flat_map(|v| std::iter::repeat(v).take(degree)) {
            edges.push((
                v,
                (v / width + 1) * width + below(width),
                below(30) as i64,
                below(1000) as i64,
            ));
        }
        (source, edges)
    };
    outln!(match (job.as_str(), ours) {
        ("range-affine", _) => return range_affine(),
        ("union-find", true) => mixed!(
            UnionFind::new(N),
            |sets, a, b| sets.merge(a, b),
            sets.size(a)
        ),
        ("union-find", false) => mixed!(
            acl::Dsu::new(N),
            |sets, a, b| sets.merge(a, b),
            sets.size(a)
        ),
        ("fenwick", true) => mixed!(Fenwick::new(N), |sums, a, b| sums.add(a, b), sums.sum(a..b)),
        ("fenwick", false) => mixed!(
            acl::FenwickTree::new(N, 0_usize),
            |sums, a, b| sums.add(a, b),
            sums.sum(a..b)
        ),
        ("segment-tree", true) => mixed!(
            SegmentTree::new(&vec![0; N], RangeMax),
            |tree, a, b| tree.set(a, b),
            tree.fold(a..b)
        ),
        ("segment-tree", false) => mixed!(
            acl::Segtree::<acl::Max<usize>>::new(N),
            |tree, a, b| tree.set(a, b),
            tree.prod(a..b)
        ),
        ("components", true) => Graph::directed(N, &Vec::from_iter(pairs(2 * N)))
            .components()
            .count(),
        ("components", false) => {
            let mut graph = acl::SccGraph::new(N);
            pairs(2 * N).for_each(|(u, v)| graph.add_edge(u, v));
            graph.scc().len()
        }
        ("two-sat", true) => {
            let mut formula = TwoSat::new(N);
            clauses().for_each(|(a, b)| formula.either(a, b));
            formula.solve().map_or(0, |values| values.len())
        }
        ("two-sat", false) => {
            let mut formula = acl::TwoSat::new(N);
            clauses().for_each(|(a, b)| formula.add_clause(a.0, a.1, b.0, b.1));
            usize::from(formula.satisfiable()) * formula.answer().len()
        }
        ("max-flow", true) => {
            let (source, edges) = layers(5000, 6, 5);
            let mut network = MaxFlow::new(source + 2);
            edges
                .iter()
                .for_each(|edge| _ = network.add_edge(edge.0, edge.1, edge.2));
            network.flow(source, source + 1) as usize
        }
        ("max-flow", false) => {
            let (source, edges) = layers(5000, 6, 5);
            let mut network = acl::MfGraph::new(source + 2);
            edges
                .iter()
                .for_each(|edge| _ = network.add_edge(edge.0, edge.1, edge.2));
            network.flow(source, source + 1) as usize
        }
        ("min-cost-flow", true) => {
            let (source, edges) = layers(100, 6, 10);
            let mut network = MinCostFlow::new(source + 2);
            edges
                .iter()
                .for_each(|edge| _ = network.add_edge(edge.0, edge.1, edge.2, edge.3));
            network.flow(source, source + 1).unwrap().cost() as usize
        }
        ("min-cost-flow", false) => {
            let (source, edges) = layers(100, 6, 10);
            let mut network = acl::MinCostFlowGraph::new(source + 2);
            edges
                .iter()
                .for_each(|edge| _ = network.add_edge(edge.0, edge.1, edge.2, edge.3));
            network.flow(source, source + 1, i64::MAX).1 as usize
        }
        _ => panic!("there is no job {job}"),
    });
}

type Mint = acl::ModInt998244353;

/// A sum, and how many values it has.
struct Sum;

impl acl::Monoid for Sum {
    type S = (Mint, u32);
    fn identity() -> Self::S {
        (Mint::raw(0), 0)
    }
    fn binary_operation(a: &Self::S, b: &Self::S) -> Self::S {
        (a.0 + b.0, a.1 + b.1)
    }
}

impl acl::MapMonoid for Sum {
    type M = Self;
    type F = (Mint, Mint);
    fn identity_map() -> Self::F {
        (Mint::raw(1), Mint::raw(0))
    }
    fn mapping(f: &Self::F, x: &(Mint, u32)) -> (Mint, u32) {
        (f.0 * x.0 + f.1 * Mint::raw(x.1), x.1)
    }
    fn composition(then: &Self::F, first: &Self::F) -> Self::F {
        (then.0 * first.0, then.0 * first.1 + then.1)
    }
}

/// The example `range_affine_range_sum`, with ac-library-rs's tree and cplib's input and output.
fn range_affine() {
    use cplib::io::bulk::input;
    input! { n: usize, q: usize }
    let residue = || Mint::raw(read!(u32));
    let mut tree = acl::LazySegtree::<Sum>::from(Vec::from_iter((0..n).map(|_| (residue(), 1))));
    for _ in 0..q {
        match read!((u8, usize, usize)) {
            (0, l, r) => tree.apply_range(l..r, (residue(), residue())),
            (_, l, r) => outln!(tree.prod(l..r).0.val()),
        }
    }
}
