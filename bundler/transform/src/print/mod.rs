//! Turns tokens into text, and text into the same tokens with other white space.

mod leaves;
mod spacing;
mod tokens;

pub use leaves::{Gap, Leaf, leaves, leaves_of};
pub use spacing::{indented, minified, on_one_line};
pub use tokens::{in_place, is_atomic, text};
