//! Arrays of two or more dimensions. A cell is `(row, column)`, and a size is `(height, width)`.

mod array2;
mod array3;
mod moves;
mod sums;

pub use array2::Array2;
pub use array3::Array3;
pub use moves::{direction, neighbors4, neighbors8, step, steps};
pub use sums::RectangleSums;

/// Nested `Vec`s of any depth, filled with one value: `vecs![0; a, b]` is `vec![vec![0; b]; a]`.
///
/// ```
/// let mut ways = cplib::vecs![0; 2, 3, 4, 5];
/// ways[1][2][3][4] += 1;
/// ```
#[macro_export]
macro_rules! vecs {
    ($value:expr; $length:expr) => { ::std::vec![$value; $length] };
    ($value:expr; $length:expr, $($rest:expr),+) => { ::std::vec![$crate::vecs![$value; $($rest),+]; $length] };
}
