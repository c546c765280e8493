//! Forests whose edges come and go.

mod paths;
mod splay;
mod sums;

pub use paths::LinkCutTree;
pub use sums::LinkCutSums;
