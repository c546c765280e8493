//! A rooted [`Tree`]: ancestors, ranges for segment trees, centroids, rerooting and the diameter.
//!
//! Vertices are `0..n`. An edge is known by its index in the list that the tree was made from, and
//! its weight stays in that list. Nothing recurses.

mod centroids;
mod folds;
mod paths;
mod rooted;

pub use centroids::{Member, Part};
pub use paths::Stretch;
pub use rooted::Tree;
