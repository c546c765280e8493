//! Points, which are vectors too.

use std::cmp::Ordering;
use std::ops;

use crate::io::{Readable, Writable};

/// A point or a vector, with `+`, `-` and `* i64`. It is read and written as `x y`, and sorts by
/// `x` and then `y`. All that it does is O(1).
///
/// ```
/// use cplib::geometry::{turn, Point};
/// let (a, b) = (Point::new(3, 4), Point::new(-4, 3));
/// assert_eq!((a.dot(b), a.cross(b), (a * 2 - a).squared_length()), (0, 25, 25));
/// assert!(turn(Point::default(), a, b) > 0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// To the right.
    pub x: i64,
    /// Upward.
    pub y: i64,
}

impl Point {
    /// The point `(x, y)`.
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// Positive if the angle between the two is acute, and zero if it is right.
    #[inline]
    pub fn dot(self, other: Self) -> i64 {
        self.x * other.x + self.y * other.y
    }

    /// Positive if `other` points to the left of this vector, and zero if they are parallel.
    #[inline]
    pub fn cross(self, other: Self) -> i64 {
        self.x * other.y - self.y * other.x
    }

    /// Exact, unlike the length.
    #[inline]
    pub fn squared_length(self) -> i64 {
        self.dot(self)
    }

    /// The distance from the origin.
    pub fn length(self) -> f64 {
        (self.squared_length() as f64).sqrt()
    }
}

/// Twice the signed area of the triangle: positive if `a`, `b`, `c` turn left, and zero if they lie
/// on a line. O(1).
#[inline]
pub fn turn(a: Point, b: Point, c: Point) -> i64 {
    (b - a).cross(c - a)
}

/// Compares two vectors as `atan2(y, x)` would, but exactly: counterclockwise from just below the
/// negative x axis, with the zero vector at angle 0. O(1), for coordinates within ±2·10^9.
///
/// ```
/// use cplib::geometry::{by_angle, Point};
/// let mut points = [(-1, 0), (0, 1), (5, 0), (0, -1)].map(|(x, y)| Point::new(x, y));
/// points.sort_by(by_angle);
/// assert_eq!(points.map(|point| point.x), [0, 5, 0, -1]);
/// ```
#[inline]
pub fn by_angle(a: &Point, b: &Point) -> Ordering {
    // Below the x axis, at angle 0, or above it and up to π.
    let part = |point: &Point| point.y.signum() + i64::from((point.y == 0) & (point.x < 0));
    part(a).cmp(&part(b)).then(0.cmp(&a.cross(*b)))
}

#[track_caller]
pub(super) fn check_range(points: &[Point]) {
    let too_far =
        |point: &&Point| point.x.unsigned_abs().max(point.y.unsigned_abs()) > 1_000_000_000;
    if let Some(Point { x, y }) = points.iter().find(too_far) {
        panic!("the point ({x}, {y}) lies beyond 10^9, where products overflow");
    }
}

impl ops::Add for Point {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl ops::Sub for Point {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl ops::Neg for Point {
    type Output = Self;
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl ops::Mul<i64> for Point {
    type Output = Self;
    fn mul(self, factor: i64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Readable for Point {
    type Output = Self;
    fn read() -> Self {
        Self::new(i64::read(), i64::read())
    }
}

impl Writable for Point {
    const IS_ROW: bool = true;
    fn write(&self) {
        (self.x, self.y).write();
    }
}
