//! The common part of many half-planes, by one sweep over their directions.

use std::cmp::Ordering;
use std::collections::VecDeque;

use super::point::{by_angle, check_range, turn, Point};
use super::real_line::{RealLine, PARALLEL};
use super::real_point::{RealPoint, EPSILON};

/// The polygon that lies left of every line, each from its first point toward its second. It is given by
/// the indexes of its sides, counterclockwise, and is empty if it has no area. Neighbouring sides meet at
/// their [`line_intersection`](super::line_intersection). Exact, in O(n log n).
///
/// # Panics
/// If a line's points are equal, or if some direction is not bounded by any line: add a large box.
///
/// ```
/// use cplib::geometry::{half_plane_intersection, Point};
/// let [a, b, c, far] = [(0, 0), (4, 0), (0, 4), (9, 9)].map(|(x, y)| Point::new(x, y));
/// assert_eq!(half_plane_intersection(&[[c, a], [a, b], [b, far], [b, c]]), [0, 1, 3]);
/// ```
#[track_caller]
#[inline]
pub fn half_plane_intersection(lines: &[[Point; 2]]) -> Vec<usize> {
    for line in lines {
        check_range(line);
        assert!(line[0] != line[1], "a line needs two different points");
    }
    let direction = |i: usize| lines[i][1] - lines[i][0];
    let cross = |i, j| direction(i).cross(direction(j));
    let depth = |i: usize, j: usize| turn(lines[j][0], lines[j][1], lines[i][0]);
    let angles = |&i: &usize, &j: &usize| by_angle(&direction(i), &direction(j));
    let mut order = Vec::from_iter(0..lines.len());
    // Of parallel lines, the innermost comes first and stays.
    order.sort_unstable_by(|i, j| angles(i, j).then_with(|| 0.cmp(&depth(*i, *j))));
    order.dedup_by(|i, j| angles(i, j).is_eq());
    let cuts = |i, j, k| {
        let product = |a, b| i128::from(a) * i128::from(b);
        product(depth(i, k), cross(i, j)) + product(depth(i, j), cross(k, i)) <= 0
    };
    sweep(&order, |i, j| cross(i, j) > 0, cuts)
}

/// The corners of the polygon that lies left of every line, counterclockwise, or none if it has no area.
/// O(n log n). It panics as [`half_plane_intersection`] does.
#[track_caller]
#[inline]
pub fn real_half_plane_intersection(lines: &[RealLine]) -> Vec<RealPoint> {
    let angle = |line: &RealLine| match line.direction.angle() {
        // Lines that point almost straight left must be neighbours.
        angle if angle < PARALLEL - std::f64::consts::PI => angle + std::f64::consts::TAU,
        angle => angle,
    };
    let angles: Vec<f64> = lines.iter().map(angle).collect();
    let mut order = Vec::from_iter(0..lines.len());
    order.sort_unstable_by(|&i, &j| angles[i].partial_cmp(&angles[j]).unwrap_or(Ordering::Equal));
    order.dedup_by(|next, kept| {
        let is_parallel = angles[*next] - angles[*kept] <= 2.0 * PARALLEL;
        if is_parallel && lines[*kept].signed_distance(lines[*next].point) > 0.0 {
            *kept = *next;
        }
        is_parallel
    });
    let corner = |i: usize, j: usize| {
        lines[i]
            .intersection(lines[j])
            .expect("neighbouring sides turn left")
    };
    let turns_left = |i: usize, j: usize| lines[i].direction.cross(lines[j].direction) > PARALLEL;
    let sides = sweep(&order, turns_left, |i, j, k| {
        lines[k].signed_distance(corner(i, j)) < EPSILON
    });
    (0..sides.len())
        .map(|i| corner(sides[i], sides[(i + 1) % sides.len()]))
        .collect()
}

/// `order` has distinct directions, ascending. `cuts(i, j, k)` says that the corner of `i` and `j` is not
/// strictly left of `k`.
#[track_caller]
fn sweep(
    order: &[usize],
    turns_left: impl Fn(usize, usize) -> bool,
    cuts: impl Fn(usize, usize, usize) -> bool,
) -> Vec<usize> {
    let n = order.len();
    let is_bounded = n > 0 && (0..n).all(|i| turns_left(order[i], order[(i + 1) % n]));
    assert!(
        is_bounded,
        "the half-planes leave a direction open; add the sides of a large box"
    );
    let mut sides: VecDeque<usize> = VecDeque::new();
    let trim_back = |sides: &mut VecDeque<usize>, line, least| {
        while sides.len() > least && cuts(sides[sides.len() - 2], sides[sides.len() - 1], line) {
            sides.pop_back();
        }
    };
    for &line in order {
        trim_back(&mut sides, line, 1);
        while sides.len() > 1 && cuts(sides[0], sides[1], line) {
            sides.pop_front();
        }
        if sides.back().is_some_and(|&last| !turns_left(last, line)) {
            return vec![];
        }
        sides.push_back(line);
    }
    let first = sides[0];
    trim_back(&mut sides, first, 2);
    if sides.len() < 3 || !turns_left(sides[sides.len() - 1], first) {
        return vec![];
    }
    sides.into()
}
