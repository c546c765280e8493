//! Andrew's monotone chain.

use super::point::{check_range, turn, Point};

/// The corners of the convex hull, counterclockwise from the least point. Points on a side and
/// repeats are left out, so points on one line give at most two. O(n log n).
///
/// ```
/// use cplib::geometry::{convex_hull, Point};
/// let points = [(0, 2), (1, 1), (2, 0), (0, 0)].map(|(x, y)| Point::new(x, y));
/// assert_eq!(convex_hull(&points), [points[3], points[2], points[0]]);
/// ```
#[track_caller]
#[inline]
pub fn convex_hull(points: &[Point]) -> Vec<Point> {
    check_range(points);
    let mut points = points.to_vec();
    points.sort_unstable_by_key(|point| (point.x << 32) + point.y);
    points.dedup();
    if points.len() <= 2 {
        return points;
    }
    let mut hull = Vec::new();
    for _ in 0..2 {
        let start = hull.len();
        for &point in &points {
            while matches!(hull[start..], [.., a, b] if turn(a, b, point) <= 0) {
                hull.pop();
            }
            hull.push(point);
        }
        // The other half begins with it.
        hull.pop();
        points.reverse();
    }
    hull
}
