//! Minima of lines, convex functions and Monge costs, which speed up dynamic programming.

mod hull_trick;
mod li_chao;
mod monge;
mod slope_trick;

pub use hull_trick::MonotoneHull;
pub use li_chao::LiChaoTree;
pub use monge::{aliens_trick, monge_partition, monotone_minima};
pub use slope_trick::SlopeTrick;
