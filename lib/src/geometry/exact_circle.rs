//! Circles that integer points determine.

use super::circle::Circle;
use super::point::{check_range, Point};
use super::polygons::Location;
use super::real_point::RealPoint;
use crate::annealing::FastRng;

/// A circle through integer points, which tells exactly where another point lies.
///
/// ```
/// use cplib::geometry::{ExactCircle, Location, Point};
/// let towns = [(0, 0), (6, 8), (3, 3), (6, 0)].map(|(x, y)| Point::new(x, y));
/// let circle = ExactCircle::enclosing(&towns).unwrap();
/// assert_eq!(circle.locate(towns[3]), Location::Boundary);
/// assert_eq!(circle.to_real().radius, 5.0);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct ExactCircle {
    /// A point on the circle.
    origin: Point,
    /// The diameter from `origin` is `(x, y) / divisor`, with a positive divisor.
    x: i128,
    y: i128,
    divisor: i128,
}

impl ExactCircle {
    /// The circle that has the segment as a diameter. O(1).
    pub fn on_diameter(a: Point, b: Point) -> Self {
        Self {
            origin: a,
            x: (b.x - a.x).into(),
            y: (b.y - a.y).into(),
            divisor: 1,
        }
    }

    /// The circle through three points, or `None` if they lie on a line. O(1).
    pub fn through(a: Point, b: Point, c: Point) -> Option<Self> {
        let (b, c) = (b - a, c - a);
        let divisor = i128::from(b.cross(c));
        let [bb, cc] = [b, c].map(|side| i128::from(side.squared_length()) * divisor.signum());
        (divisor != 0).then(|| Self {
            origin: a,
            x: i128::from(c.y) * bb - i128::from(b.y) * cc,
            y: i128::from(b.x) * cc - i128::from(c.x) * bb,
            divisor: divisor.abs(),
        })
    }

    /// The smallest circle with no point outside, or `None` without points. O(n) on average, whatever
    /// their order.
    #[track_caller]
    #[inline]
    pub fn enclosing(points: &[Point]) -> Option<Self> {
        check_range(points);
        let mut points = points.to_vec();
        FastRng::new().shuffle(&mut points);
        let mut circle = Self::on_diameter(*points.first()?, points[0]);
        // A point outside the circle of the earlier ones lies on the new circle.
        for (i, &a) in points.iter().enumerate() {
            if circle.power(a) > 0 {
                circle = Self::on_diameter(a, a);
                for (j, &b) in points[..i].iter().enumerate() {
                    if circle.power(b) > 0 {
                        circle = Self::on_diameter(a, b);
                        for &c in &points[..j] {
                            if circle.power(c) > 0 {
                                circle = Self::through(a, b, c).expect("a circle holds all three");
                            }
                        }
                    }
                }
            }
        }
        Some(circle)
    }

    #[inline]
    fn power(&self, point: Point) -> i128 {
        let offset = point - self.origin;
        self.divisor * i128::from(offset.squared_length())
            - self.x * i128::from(offset.x)
            - self.y * i128::from(offset.y)
    }

    /// Where `point` lies. O(1).
    pub fn locate(&self, point: Point) -> Location {
        match self.power(point).signum() {
            -1 => Location::Inside,
            0 => Location::Boundary,
            _ => Location::Outside,
        }
    }

    /// Its center and radius, to a float's precision.
    pub fn to_real(&self) -> Circle {
        let radius = RealPoint::new(self.x as f64, self.y as f64) / (2.0 * self.divisor as f64);
        Circle::new(RealPoint::from(self.origin) + radius, radius.length())
    }
}
