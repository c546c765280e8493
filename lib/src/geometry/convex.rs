//! Walks around convex polygons, such as [`convex_hull`] gives.

use super::hull::convex_hull;
use super::point::{check_range, Point};

/// Rotating calipers: for the side from each corner to the next, the first corner after it that lies
/// furthest from its line. The polygon must turn left at every corner, or have at most two. O(n).
///
/// ```
/// use cplib::geometry::{furthest_pair, opposite_corners, Point};
/// let triangle = [(0, 0), (4, 0), (0, 3)].map(|(x, y)| Point::new(x, y));
/// assert_eq!(opposite_corners(&triangle), [2, 0, 1]);
/// assert_eq!(furthest_pair(&triangle), Some((1, 2)));
/// ```
#[track_caller]
pub fn opposite_corners(hull: &[Point]) -> Vec<usize> {
    check_range(hull);
    let next = |i: usize| if i + 1 == hull.len() { 0 } else { i + 1 };
    let side = |i: usize| hull[next(i)] - hull[i];
    let mut far = 0;
    let opposite = |i| {
        if far == i {
            far = next(i);
        }
        while side(i).cross(side(far)) > 0 {
            far = next(far);
        }
        far
    };
    (0..hull.len()).map(opposite).collect()
}

/// The indexes of two points that are furthest apart, the lower first, or `None` without two points.
/// O(n log n).
#[track_caller]
#[inline]
pub fn furthest_pair(points: &[Point]) -> Option<(usize, usize)> {
    let hull = convex_hull(points);
    let opposite = opposite_corners(&hull).into_iter().enumerate();
    let pairs =
        opposite.flat_map(|(i, far)| [i, (i + 1) % hull.len()].map(|near| (hull[near], hull[far])));
    let (a, b) = pairs.max_by_key(|&(a, b)| (a - b).squared_length())?;
    let first = points.iter().position(|&point| point == a)?;
    let second = (0..points.len()).find(|&i| i != first && points[i] == b)?;
    Some((first.min(second), first.max(second)))
}

/// The hull of all sums of a point of each of two convex polygons, as [`convex_hull`] would give it. Both
/// run counterclockwise, from any corner. O(n + m).
///
/// ```
/// use cplib::geometry::{doubled_area, minkowski_sum, Point};
/// let [origin, right, up] = [(0, 0), (2, 0), (0, 3)].map(|(x, y)| Point::new(x, y));
/// assert_eq!(doubled_area(&minkowski_sum(&[origin, right], &[origin, up])), 12);
/// ```
#[track_caller]
#[inline]
pub fn minkowski_sum(a: &[Point], b: &[Point]) -> Vec<Point> {
    let (mut corner, mut sides) = (Point::default(), Vec::new());
    for polygon in [a, b] {
        check_range(polygon);
        let Some(least) = (0..polygon.len()).min_by_key(|&i| polygon[i]) else {
            return vec![];
        };
        let at = |i: usize| polygon[(least + i) % polygon.len()];
        corner = corner + at(0);
        sides.extend(
            (0..polygon.len())
                .map(|i| at(i + 1) - at(i))
                .filter(|&side| side != Point::default()),
        );
    }
    let goes_back = |side: &Point| *side < Point::default();
    let order = |a: &Point, b: &Point| goes_back(a).cmp(&goes_back(b)).then(0.cmp(&a.cross(*b)));
    // The sort only has to merge two sorted runs.
    sides.sort_by(order);
    let mut corners = vec![corner];
    for pair in sides.windows(2) {
        corner = corner + pair[0];
        if order(&pair[0], &pair[1]).is_ne() {
            corners.push(corner);
        }
    }
    corners
}
