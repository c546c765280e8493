//! Circles with real coordinates.

use std::f64::consts::PI;

use super::polygons::Location;
use super::real_line::RealLine;
use super::real_point::{RealPoint, EPSILON};

/// A circle, and the disc within. Each method is O(1).
///
/// ```
/// use cplib::geometry::{Circle, RealPoint};
/// let a = Circle::new(RealPoint::new(0.0, 0.0), 5.0);
/// let b = Circle::new(RealPoint::new(8.0, 0.0), 5.0);
/// assert!(a.circle_intersections(b)[1].is_near(RealPoint::new(4.0, 3.0)));
/// assert_eq!(a.common_tangents(b).len(), 2);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Circle {
    /// Its middle.
    pub center: RealPoint,
    /// It is not negative.
    pub radius: f64,
}

impl Circle {
    /// Panics if the radius is negative.
    #[track_caller]
    pub fn new(center: RealPoint, radius: f64) -> Self {
        assert!(radius >= 0.0, "the radius {radius} is negative");
        Self { center, radius }
    }

    /// The circle through three points, or `None` if they lie on a line.
    pub fn through(a: RealPoint, b: RealPoint, c: RealPoint) -> Option<Self> {
        if a.is_near(b) || a.is_near(c) {
            return None;
        }
        let center = RealLine::bisector(a, b).intersection(RealLine::bisector(a, c))?;
        Some(Self::new(center, center.distance(a)))
    }

    /// The area of the disc.
    pub fn area(self) -> f64 {
        PI * self.radius * self.radius
    }

    /// Where `point` lies.
    pub fn locate(self, point: RealPoint) -> Location {
        match self.center.distance(point) - self.radius {
            gap if gap <= -EPSILON => Location::Inside,
            gap if gap < EPSILON => Location::Boundary,
            _ => Location::Outside,
        }
    }

    /// The points, up to two, where the line meets the circle, in the line's direction.
    pub fn line_intersections(self, line: RealLine) -> Vec<RealPoint> {
        let foot = line.project(self.center);
        match self.locate(foot) {
            Location::Outside => vec![],
            Location::Boundary => vec![foot],
            Location::Inside => {
                let half = line.direction * leg(self.radius, foot.distance(self.center));
                vec![foot - half, foot + half]
            }
        }
    }

    /// The points, up to two, where the circles meet. The first is on the right, as seen from this center
    /// toward the other. Circles with one center give none.
    pub fn circle_intersections(self, other: Self) -> Vec<RealPoint> {
        let distance = self.center.distance(other.center);
        let overlap = (self.radius + other.radius - distance)
            .min(distance - (self.radius - other.radius).abs());
        if distance < EPSILON || overlap <= -EPSILON {
            return vec![];
        }
        let (toward, along) = (
            (other.center - self.center) / distance,
            self.to_chord(other),
        );
        let (foot, half) = (
            self.center + toward * along,
            toward.perpendicular() * leg(self.radius, along),
        );
        if overlap < EPSILON {
            vec![foot]
        } else {
            vec![foot - half, foot + half]
        }
    }

    /// How far the common chord lies from this center, toward the other.
    fn to_chord(self, other: Self) -> f64 {
        let distance = self.center.distance(other.center);
        (distance + (self.radius - other.radius) * (self.radius + other.radius) / distance) / 2.0
    }

    /// The area that the two discs share.
    pub fn common_area(self, other: Self) -> f64 {
        if self.center.distance(other.center) <= (self.radius - other.radius).abs() + EPSILON {
            return self.area().min(other.area());
        }
        let cap = |circle: Self, along: f64| {
            let half = leg(circle.radius, along);
            circle.radius * circle.radius * half.atan2(along) - along * half
        };
        cap(self, self.to_chord(other)) + cap(other, other.to_chord(self))
    }

    /// The points, up to two, at which a line from `point` touches the circle.
    pub fn tangent_points(self, point: RealPoint) -> Vec<RealPoint> {
        self.touching(point, 0.0)
            .map(|normal| self.center + normal * self.radius)
            .collect()
    }

    /// The lines, up to four, that touch both circles: first those with both circles on one side. Each
    /// line's `point` is where it touches this circle, which lies on its left.
    pub fn common_tangents(self, other: Self) -> Vec<RealLine> {
        let radii = [other.radius, -other.radius].into_iter().take(
            if self.radius.min(other.radius) > 0.0 {
                2
            } else {
                1
            },
        );
        let line = |normal: RealPoint| RealLine {
            point: self.center + normal * self.radius,
            direction: normal.perpendicular(),
        };
        radii
            .flat_map(|radius| self.touching(other.center, radius))
            .map(line)
            .collect()
    }

    /// The outward normals of the tangents that have `point` at `depth` on the circle's side.
    fn touching(self, point: RealPoint, depth: f64) -> impl Iterator<Item = RealPoint> {
        let (offset, along) = (point - self.center, self.radius - depth);
        let (distance, slack) = (offset.length(), offset.length() - along.abs());
        let count = usize::from(distance >= EPSILON)
            * (usize::from(slack > -EPSILON) + usize::from(slack >= EPSILON));
        let aside = if count == 2 {
            leg(distance, along)
        } else {
            0.0
        };
        let normal =
            move |aside| (offset * along + offset.perpendicular() * aside) / (distance * distance);
        [-aside, aside].into_iter().take(count).map(normal)
    }
}

/// The third side of a right triangle, or 0 if there is none.
fn leg(hypotenuse: f64, other: f64) -> f64 {
    ((hypotenuse - other) * (hypotenuse + other))
        .max(0.0)
        .sqrt()
}
