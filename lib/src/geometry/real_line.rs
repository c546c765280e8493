//! Directed lines with real coordinates.

use super::real_point::{RealPoint, EPSILON};

/// Lines are parallel if the sine of their angle is below this.
pub(super) const PARALLEL: f64 = 1e-12;

/// A directed line. As a half-plane, it stands for its left side. Each method is O(1), but for `cut`.
///
/// ```
/// use cplib::geometry::{real_area, RealLine, RealPoint};
/// let square = [(0.0, 0.0), (2.0, 0.0), (2.0, 2.0), (0.0, 2.0)].map(|(x, y)| RealPoint::new(x, y));
/// let diagonal = RealLine::through(square[0], square[2]);
/// assert!(diagonal.reflect(square[1]).is_near(square[3]));
/// assert!((real_area(&diagonal.cut(&square)) - 2.0).abs() < 1e-9);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RealLine {
    /// Some point of the line.
    pub point: RealPoint,
    /// It has length 1.
    pub direction: RealPoint,
}

impl RealLine {
    /// The line from `a` toward `b`. Panics if they are equal.
    #[track_caller]
    pub fn through(a: RealPoint, b: RealPoint) -> Self {
        Self {
            point: a,
            direction: (b - a).unit(),
        }
    }

    /// The points that are as far from `a` as from `b`, with `a` on the left. Panics if they are equal.
    #[track_caller]
    pub fn bisector(a: RealPoint, b: RealPoint) -> Self {
        Self {
            point: (a + b) / 2.0,
            direction: (b - a).unit().perpendicular(),
        }
    }

    /// The parallel line that lies `distance` to the left.
    pub fn shifted(self, distance: f64) -> Self {
        Self {
            point: self.point + self.direction.perpendicular() * distance,
            ..self
        }
    }

    /// The distance of `point`: positive on the left, and negative on the right.
    #[inline]
    pub fn signed_distance(self, point: RealPoint) -> f64 {
        self.direction.cross(point - self.point)
    }

    /// The nearest point of the line.
    pub fn project(self, point: RealPoint) -> RealPoint {
        self.point + self.direction * self.direction.dot(point - self.point)
    }

    /// The mirror image of `point`.
    pub fn reflect(self, point: RealPoint) -> RealPoint {
        self.project(point) * 2.0 - point
    }

    /// Where the lines cross, or `None` if they are parallel or the same.
    pub fn intersection(self, other: Self) -> Option<RealPoint> {
        let sine = self.direction.cross(other.direction);
        (sine.abs() > PARALLEL)
            .then(|| self.point + self.direction * (other.signed_distance(self.point) / sine))
    }

    /// The part of a convex polygon that lies on the left or on the line. O(n).
    pub fn cut(self, polygon: &[RealPoint]) -> Vec<RealPoint> {
        let mut kept = Vec::new();
        for (&a, &b) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            let (from, to) = (self.signed_distance(a), self.signed_distance(b));
            if from > -EPSILON {
                kept.push(a);
            }
            if from.min(to) <= -EPSILON && from.max(to) >= EPSILON {
                kept.push(a + (b - a) * (from / (from - to)));
            }
        }
        kept
    }
}
