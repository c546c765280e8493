//! Which subtrees have the same shape.
//!
//! Input: 3; 0 0
//! Output: 2; 1 0 0 | 2; 0 1 1
use cplib::{io::bulk::input, prelude::*, print, println, tree::Shapes};

fn main() {
    buffer_output!();
    input! { n: usize, parents: [usize; n - 1] }
    let mut shapes = Shapes::new();
    let ids = shapes.of_subtrees(&Tree::from_parents(&parents));
    outln!(shapes.count());
    outln!(ids);
}
