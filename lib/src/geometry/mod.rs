//! Geometry in the plane. The x axis points right and the y axis up.
//!
//! What takes a [`Point`] is exact. Its coordinates lie within ±10^9, so that every product of two
//! differences fits an `i64`, and the functions on lists of points panic beyond that. [`RealPoint`],
//! [`RealLine`] and [`Circle`] use floats, and take distances below [`EPSILON`] for zero.

mod circle;
mod closest;
mod convex;
mod delaunay;
mod exact_circle;
mod half_planes;
mod hull;
mod layers;
mod manhattan;
mod point;
mod polygons;
mod real_line;
mod real_point;
mod segments;
mod triangle_counts;

pub use circle::Circle;
pub use closest::closest_pair;
pub use convex::{furthest_pair, minkowski_sum, opposite_corners};
pub use delaunay::delaunay_edges;
pub use exact_circle::ExactCircle;
pub use half_planes::{half_plane_intersection, real_half_plane_intersection};
pub use hull::convex_hull;
pub use layers::convex_layers;
pub use manhattan::manhattan_edges;
pub use point::{by_angle, turn, Point};
pub use polygons::{doubled_area, locate, locate_in_convex, Location};
pub use real_line::RealLine;
pub use real_point::{real_area, RealPoint, EPSILON};
pub use segments::{distance_to_segment, line_intersection, on_segment, segments_meet};
pub use triangle_counts::TriangleCounts;
