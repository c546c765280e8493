//! Polygons, each given by its corners in order.

use super::point::{check_range, turn, Point};
use super::segments::on_segment;

/// Where a point is, as seen from a polygon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Location {
    /// Strictly inside.
    Inside,
    /// On a side or a corner.
    Boundary,
    /// Strictly outside.
    Outside,
}

fn sides(polygon: &[Point]) -> impl Iterator<Item = [Point; 2]> + '_ {
    let ends = polygon.iter().cycle().skip(1);
    polygon.iter().zip(ends).map(|(&a, &b)| [a, b])
}

/// Twice the area of a polygon that does not cross itself: positive if it runs counterclockwise, and
/// negative if not. O(n).
///
/// ```
/// use cplib::geometry::{doubled_area, locate, locate_in_convex, Location, Point};
/// let triangle = [(0, 0), (3, 0), (0, 3)].map(|(x, y)| Point::new(x, y));
/// assert_eq!(doubled_area(&triangle), 9);
/// assert_eq!(locate(&triangle, Point::new(1, 1)), Location::Inside);
/// assert_eq!(locate_in_convex(&triangle, Point::new(1, 2)), Location::Boundary);
/// ```
#[track_caller]
pub fn doubled_area(polygon: &[Point]) -> i64 {
    check_range(polygon);
    // A spiral's partial sums can overflow, though the whole does not.
    sides(polygon).fold(0, |sum, [a, b]| sum.wrapping_add(a.cross(b)))
}

/// Where `point` lies, for any polygon in either direction, by the even-odd rule. O(n).
#[track_caller]
pub fn locate(polygon: &[Point], point: Point) -> Location {
    check_range(polygon);
    check_range(&[point]);
    let mut inside = false;
    for [a, b] in sides(polygon) {
        if on_segment([a, b], point) {
            return Location::Boundary;
        }
        inside ^= (a.y > point.y) != (b.y > point.y) && (turn(a, b, point) > 0) == (a.y < b.y);
    }
    if inside {
        Location::Inside
    } else {
        Location::Outside
    }
}

/// [`locate`] in O(log n), for a polygon such as [`convex_hull`](super::convex_hull) gives: it
/// turns left at every corner.
#[track_caller]
pub fn locate_in_convex(hull: &[Point], point: Point) -> Location {
    let &[first, second, .., last] = hull else {
        return locate(hull, point);
    };
    check_range(&[point]);
    // Of the triangles that fan out from the first corner, the one in the point's direction.
    let passed = hull[2..hull.len() - 1].partition_point(|&corner| turn(first, corner, point) > 0);
    let walls = [
        [first, second],
        [hull[passed + 1], hull[passed + 2]],
        [last, first],
    ];
    match walls.iter().map(|&[a, b]| turn(a, b, point).signum()).min() {
        Some(1) => Location::Inside,
        Some(0) => Location::Boundary,
        _ => Location::Outside,
    }
}
