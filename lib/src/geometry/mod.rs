//! Exact geometry in the plane, on integer points.
//!
//! Coordinates lie within ±10^9, so that every product of two differences fits an `i64`. The
//! functions on lists of points panic beyond that. The x axis points right and the y axis up.

mod closest;
mod hull;
mod point;
mod polygons;
mod segments;

pub use closest::closest_pair;
pub use hull::convex_hull;
pub use point::{by_angle, turn, Point};
pub use polygons::{doubled_area, locate, locate_in_convex, Location};
pub use segments::{distance_to_segment, line_intersection, on_segment, segments_meet};
