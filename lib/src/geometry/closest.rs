//! The closest pair, by halving.

use super::point::{check_range, Point};

/// The indexes of two points that are nearest to each other, the lower first, or `None` without two
/// points. Points may repeat. O(n log n).
///
/// ```
/// use cplib::geometry::{closest_pair, Point};
/// let points = [(0, 0), (9, 9), (2, 1)].map(|(x, y)| Point::new(x, y));
/// assert_eq!(closest_pair(&points), Some((0, 2)));
/// ```
#[track_caller]
#[inline]
pub fn closest_pair(points: &[Point]) -> Option<(usize, usize)> {
    check_range(points);
    let mut sorted = points.to_vec();
    sorted.sort_unstable_by_key(|point| point.x);
    let mut best = (i64::MAX, [*points.first()?, *points.get(1)?]);
    search(&mut sorted, &mut Vec::new(), &mut best);
    let first = points.iter().position(|&point| point == best.1[0])?;
    let second = (0..points.len()).find(|&i| i != first && points[i] == best.1[1])?;
    Some((first.min(second), first.max(second)))
}

/// Takes points sorted by `x`, and leaves them sorted by `y`. `best` has a squared distance.
fn search(points: &mut [Point], spare: &mut Vec<Point>, best: &mut (i64, [Point; 2])) {
    let half = points.len() / 2;
    let border = points[half].x;
    let few = points.len() <= 8;
    if few {
        points.sort_unstable_by_key(|point| point.y);
    } else {
        search(&mut points[..half], spare, best);
        search(&mut points[half..], spare, best);
        spare.clear();
        spare.extend(&points[..half]);
        let (mut left, mut right) = (0, half);
        while left < half {
            let from_right = right < points.len() && points[right].y < spare[left].y;
            points[left + right - half] = *if from_right {
                &points[right]
            } else {
                &spare[left]
            };
            left += usize::from(!from_right);
            right += usize::from(from_right);
        }
    }
    spare.clear();
    for &point in &*points {
        if few || (point.x - border).pow(2) < best.0 {
            for &other in spare.iter().rev() {
                if (point.y - other.y).pow(2) >= best.0 {
                    break;
                }
                if (point - other).squared_length() < best.0 {
                    *best = ((point - other).squared_length(), [point, other]);
                }
            }
            spare.push(point);
        }
    }
}
