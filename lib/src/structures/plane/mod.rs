//! Points and rectangles with large coordinates.

mod kd_tree;
mod point_sums;
mod sweeps;

pub use kd_tree::KdTree;
pub use point_sums::PointSums;
pub use sweeps::{rectangle_add_sums, rectangle_sums, union_area, Rectangle};
