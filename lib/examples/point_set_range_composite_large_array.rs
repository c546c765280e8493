//! Linear functions in a huge list. Only the places that ever change need a leaf.
//!
//! Input: 1000000000 4; 0 900 3 0; 0 7 2 1; 1 0 901 1; 1 8 900 5
//! Output: 9; 5
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk::input, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { _n: usize, queries: [(u8, u32, u32, Mint)] }
    let mut places = Vec::from_iter(
        queries
            .iter()
            .filter(|query| query.0 == 0)
            .map(|query| query.1),
    );
    places.sort_unstable();
    let rank = |index| places.partition_point(|&place| place < index);
    let identity = (Mint::new(1), Mint::new(0));
    let mut tree = SegmentTree::new(&vec![identity; places.len()], RangeComposite);
    for query in queries {
        match query {
            (0, index, a, b) => tree.set(rank(index), (a.into(), b)),
            (_, l, r, x) => {
                let (a, b) = tree.fold(rank(l)..rank(r));
                outln!(a * x + b);
            }
        }
    }
}
