//! Counting points in triangles, from the counts under their sides.

use super::point::{check_range, turn, Point};

/// How many of some fixed points lie strictly inside a triangle of given corners.
///
/// ```
/// use cplib::geometry::{Point, TriangleCounts};
/// let posts = [(0, 0), (4, 0), (0, 4), (4, 4)].map(|(x, y)| Point::new(x, y));
/// let counts = TriangleCounts::new(&posts, &[Point::new(1, 1), Point::new(2, 2)]);
/// assert_eq!((counts.inside(0, 1, 2), counts.inside(1, 2, 3)), (1, 0));
/// ```
#[derive(Clone, Debug)]
pub struct TriangleCounts {
    /// Distinct and sorted. "Between" below is in that order, so no side is vertical.
    corners: Vec<Point>,
    ranks: Vec<usize>,
    /// For ranks `j < i`, the points between them that lie under their segment, and under or on it. For
    /// `j == i`, the second counts the points that equal the corner.
    under: Vec<Vec<[u32; 2]>>,
}

impl TriangleCounts {
    /// O(n² m) for n corners and m points, with 4n² bytes. Both may repeat.
    #[track_caller]
    #[inline]
    pub fn new(corners: &[Point], points: &[Point]) -> Self {
        check_range(corners);
        check_range(points);
        let (corners, ranks) = crate::sequences::compress(corners);
        let mut points = points.to_vec();
        points.sort_unstable();
        let count = |a: Point, b: Point| {
            let (start, end) = (
                points.partition_point(|&point| point <= a),
                points.partition_point(|&point| point < b),
            );
            if a == b {
                return [0, (start - end) as u32];
            }
            let sides = points[start..end].iter().map(|&point| turn(a, b, point));
            sides.fold([0, 0], |[under, not_over], side| {
                [under + u32::from(side < 0), not_over + u32::from(side <= 0)]
            })
        };
        let row = |i: usize| {
            corners[..=i]
                .iter()
                .map(|&a| count(a, corners[i]))
                .collect()
        };
        let under = (0..corners.len()).map(row).collect();
        Self {
            corners,
            ranks,
            under,
        }
    }

    /// The count for the corners of these indexes, in any order. O(1).
    #[inline]
    pub fn inside(&self, a: usize, b: usize, c: usize) -> usize {
        let [a, b, c] = [a, b, c].map(|index| self.ranks[index]);
        let (first, last) = (a.min(b).min(c), a.max(b).max(c));
        let middle = a + b + c - first - last;
        let (left, right, whole) = (
            self.under[middle][first],
            self.under[last][middle],
            self.under[last][first],
        );
        (match turn(
            self.corners[first],
            self.corners[last],
            self.corners[middle],
        )
        .signum()
        {
            1 => left[0] + right[0] - whole[1],
            0 => 0,
            _ => whole[0] - left[1] - right[1] - self.under[middle][middle][1],
        }) as usize
    }
}
