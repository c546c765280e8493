//! Segments and lines, each given by two points. A segment holds its ends, which may be one point.

use super::point::{turn, Point};

/// Whether `point` lies on the segment. O(1).
///
/// ```
/// use cplib::geometry::{distance_to_segment, on_segment, segments_meet, Point};
/// let [a, b, c, d] = [(0, 0), (4, 0), (2, 0), (2, 3)].map(|(x, y)| Point::new(x, y));
/// assert!(on_segment([a, b], c) && segments_meet([a, b], [c, d]));
/// assert_eq!(distance_to_segment([a, b], d), 3.0);
/// ```
pub fn on_segment([a, b]: [Point; 2], point: Point) -> bool {
    turn(a, b, point) == 0 && (a - point).dot(b - point) <= 0
}

/// Whether two segments share a point, if only an end. O(1).
pub fn segments_meet(first: [Point; 2], second: [Point; 2]) -> bool {
    let parts = |[a, b]: [Point; 2], [c, d]: [Point; 2]| {
        turn(a, b, c).signum() * turn(a, b, d).signum() < 0
    };
    let touches = |segment, ends: [Point; 2]| ends.iter().any(|&end| on_segment(segment, end));
    parts(first, second) && parts(second, first) || touches(first, second) || touches(second, first)
}

/// How far `point` is from the nearest point of the segment, to a float's precision. O(1).
pub fn distance_to_segment([a, b]: [Point; 2], point: Point) -> f64 {
    if (point - a).dot(b - a) <= 0 {
        (point - a).length()
    } else if (point - b).dot(a - b) <= 0 {
        (point - b).length()
    } else {
        turn(a, b, point).abs() as f64 / (b - a).length()
    }
}

/// Where two lines cross, exactly: `(x, y, d)` stands for `(x / d, y / d)`, with `d` positive but not
/// the least. `None` if they are parallel or the same, or if one is given by equal points. O(1).
///
/// ```
/// use cplib::geometry::{line_intersection, Point};
/// let [a, b, c, d] = [(0, 0), (1, 1), (0, 1), (1, 0)].map(|(x, y)| Point::new(x, y));
/// assert_eq!(line_intersection([a, b], [c, d]), Some((1, 1, 2)));
/// ```
pub fn line_intersection([a, b]: [Point; 2], [c, d]: [Point; 2]) -> Option<(i128, i128, i128)> {
    let whole = i128::from((b - a).cross(d - c));
    let part = i128::from((c - a).cross(d - c)) * whole.signum();
    let scaled = |from: i64, to: i64| i128::from(from) * whole.abs() + i128::from(to - from) * part;
    (whole != 0).then(|| (scaled(a.x, b.x), scaled(a.y, b.y), whole.abs()))
}
