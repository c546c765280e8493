//! A rooted [`Tree`] and what is built on it, [`CartesianTree`], and link-cut trees.
//!
//! Vertices are `0..n`. An edge is known by its index in the list that the tree was made from, and
//! its weight stays in that list. Nothing recurses deeper than O(log n).

mod cartesian;
mod centroids;
mod contours;
mod folds;
mod link_cut;
mod paths;
mod rooted;
mod schedule;
mod shapes;
mod top_tree;

pub use cartesian::CartesianTree;
pub use centroids::{Member, Part};
pub use contours::Contours;
pub use link_cut::{LinkCutSums, LinkCutTree};
pub use paths::Stretch;
pub use rooted::Tree;
pub use shapes::Shapes;
pub use top_tree::TopTree;
