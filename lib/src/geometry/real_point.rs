//! Points with real coordinates.

use std::ops;

use super::point::Point;
use crate::io::{fixed, Readable, Writable};

/// Shorter distances count as zero. That suits coordinates up to about 10^5.
pub const EPSILON: f64 = 1e-9;

/// A point or a vector of floats, with `+`, `-`, `* f64` and `/ f64`. It is read as `x y`, and written so
/// to ten places. Angles are in radians, counterclockwise. All that it does is O(1).
///
/// ```
/// use cplib::geometry::RealPoint;
/// let corner = RealPoint::new(3.0, 4.0).rotated(90_f64.to_radians());
/// assert!(corner.is_near(RealPoint::new(-4.0, 3.0)));
/// assert!((corner / 5.0).is_near(RealPoint::polar(1.0, corner.angle())));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct RealPoint {
    /// To the right.
    pub x: f64,
    /// Upward.
    pub y: f64,
}

impl RealPoint {
    /// The point `(x, y)`.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The vector of this length and angle.
    pub fn polar(length: f64, angle: f64) -> Self {
        Self::new(angle.cos(), angle.sin()) * length
    }

    /// Positive if the angle between the two is acute.
    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// Positive if `other` points to the left of this vector.
    #[inline]
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// The distance from the origin.
    #[inline]
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The distance from `other`.
    #[inline]
    pub fn distance(self, other: Self) -> f64 {
        (self - other).length()
    }

    /// Whether the distance is below [`EPSILON`].
    pub fn is_near(self, other: Self) -> bool {
        self.distance(other) < EPSILON
    }

    /// The angle from the x axis, in `-π..=π`.
    pub fn angle(self) -> f64 {
        self.y.atan2(self.x)
    }

    /// The angle by which this vector must turn to point as `other` does, in `-π..=π`.
    pub fn angle_to(self, other: Self) -> f64 {
        self.cross(other).atan2(self.dot(other))
    }

    /// The vector of length 1 in this direction. Panics on the zero vector.
    #[track_caller]
    pub fn unit(self) -> Self {
        assert!(self.length() > 0.0, "the zero vector has no direction");
        self / self.length()
    }

    /// The vector after a quarter turn to the left.
    #[inline]
    pub fn perpendicular(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// The vector after a turn about the origin.
    pub fn rotated(self, angle: f64) -> Self {
        self * angle.cos() + self.perpendicular() * angle.sin()
    }

    /// The nearest point of a segment, whose ends may be one point.
    pub fn nearest_on_segment(self, [a, b]: [Self; 2]) -> Self {
        match (self - a).dot(b - a) {
            along if along <= 0.0 => a,
            along => a + (b - a) * (along / (b - a).dot(b - a)).min(1.0),
        }
    }
}

/// The area of a polygon that does not cross itself: positive if it runs counterclockwise. O(n).
pub fn real_area(polygon: &[RealPoint]) -> f64 {
    let triangle = |side: &[RealPoint]| (side[0] - polygon[0]).cross(side[1] - polygon[0]) / 2.0;
    polygon
        .windows(2)
        .fold(0.0, |area, side| area + triangle(side))
}

impl From<Point> for RealPoint {
    fn from(point: Point) -> Self {
        Self::new(point.x as f64, point.y as f64)
    }
}

macro_rules! operator {
    ($trait:ident $method:ident($a:ident, $b:ident: $kind:ty) => $x:expr, $y:expr) => {
        impl ops::$trait<$kind> for RealPoint {
            type Output = Self;
            #[inline]
            fn $method($a, $b: $kind) -> Self {
                Self::new($x, $y)
            }
        }
    };
}
operator!(Add add(self, other: Self) => self.x + other.x, self.y + other.y);
operator!(Sub sub(self, other: Self) => self.x - other.x, self.y - other.y);
operator!(Mul mul(self, factor: f64) => self.x * factor, self.y * factor);
operator!(Div div(self, divisor: f64) => self.x / divisor, self.y / divisor);

impl ops::Neg for RealPoint {
    type Output = Self;
    fn neg(self) -> Self {
        self * -1.0
    }
}

impl Readable for RealPoint {
    type Output = Self;
    fn read() -> Self {
        Self::new(f64::read(), f64::read())
    }
}

impl Writable for RealPoint {
    const IS_ROW: bool = true;
    fn write(&self) {
        (fixed(self.x, 10), fixed(self.y, 10)).write();
    }
}
