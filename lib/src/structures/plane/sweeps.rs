//! Questions about rectangles that are all known beforehand, answered by one sweep along x.

use std::ops::{Add, Range, Sub};

use crate::structures::lists::{ascending, filled};
use crate::structures::{Fenwick, Scalar, Summable};

/// The points `(x, y)` with `x` in the first range and `y` in the second. Neither may be reversed.
pub type Rectangle = (Range<i64>, Range<i64>);

/// For each rectangle, the sum of the weights of the points `(x, y, weight)` in it.
///
/// O((n + q) log n). The sum of all weights must fit the type. Panics on a reversed range.
///
/// ```
/// let stars = [(1, 1, 5), (2, 7, 30), (4, 3, 200)];
/// assert_eq!(cplib::structures::rectangle_sums(&stars, &[(0..5, 0..4), (2..4, 0..9)]), [205, 30]);
/// ```
#[track_caller]
pub fn rectangle_sums<T: Summable>(points: &[(i64, i64, T)], rectangles: &[Rectangle]) -> Vec<T> {
    let (mut xs, mut ys) = sides(rectangles);
    let count = xs.len();
    xs.extend(points.iter().map(|point| point.0));
    ys.extend(points.iter().map(|point| point.1));
    let rows = ranks(&ys, count);
    let (mut swept, mut sums) = (
        Fenwick::new(points.len()),
        filled(rectangles.len(), T::default()),
    );
    for event in ascending(&xs).into_iter().map(|event| event as usize) {
        match event.checked_sub(count) {
            Some(point) => swept.add(rows[event] as usize, points[point].2),
            // The left side comes first, so the right side subtracts what that found.
            None => {
                sums[event / 2] =
                    swept.sum(rows[event & !1] as usize..rows[event | 1] as usize) - sums[event / 2]
            }
        }
    }
    sums
}

/// Each of `painted` adds its weight to every cell in it. Gives the sum over each of `rectangles`.
///
/// O((n + q) log n). The type is modular, or signed with room for 16 times the sum of the weights'
/// sizes times the square of any coordinate. Panics on a reversed range.
///
/// ```
/// let painted = [((0..3, 0..2), 1_i64), ((2..4, 1..5), 10)];
/// assert_eq!(cplib::structures::rectangle_add_sums(&painted, &[(1..3, 1..3)]), [22]);
/// ```
#[track_caller]
pub fn rectangle_add_sums<T: Summable + Scalar>(
    painted: &[(Rectangle, T)],
    rectangles: &[Rectangle],
) -> Vec<T> {
    let (xs, ys) = sides(
        rectangles
            .iter()
            .chain(painted.iter().map(|paint| &paint.0)),
    );
    let (count, zero) = (2 * rectangles.len(), T::default());
    let number = |at: i64| {
        let size = T::from_count(at.unsigned_abs() as usize);
        if at < 0 {
            zero - size
        } else {
            size
        }
    };
    let rows = ranks(&ys, count);
    let (mut swept, mut sums) = (
        Fenwick::new(2 * painted.len()),
        vec![zero; rectangles.len()],
    );
    // A corner (a, b) of weight w adds w (x - a)(y - b) to the sum of all cells before (x, y).
    for event in ascending(&xs).into_iter().map(|event| event as usize) {
        let x = number(xs[event]);
        for end in [event & !1, event | 1] {
            let (y, row) = (number(ys[end]), rows[end] as usize);
            let signed = |term: T| if end == event { term } else { zero - term };
            if event >= count {
                let weight = signed(painted[(event - count) / 2].1);
                swept.add(
                    row,
                    Moments([weight, weight * x, weight * y, weight * x * y]),
                );
            } else {
                let Moments([w, wa, wb, wab]) = swept.sum(..row);
                sums[event / 2] = sums[event / 2] + signed((w * x - wa) * y - wb * x + wab);
            }
        }
    }
    sums
}

#[derive(Clone, Copy, Default)]
struct Moments<T>([T; 4]);

impl<T: Summable> Add for Moments<T> {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] + other.0[i]))
    }
}

impl<T: Summable> Sub for Moments<T> {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] - other.0[i]))
    }
}

/// The area that the rectangles cover, which must fit an `i64`. O(n log n). Panics on a reversed
/// range.
///
/// ```
/// assert_eq!(cplib::structures::union_area(&[(0..3, 0..2), (2..4, 1..5)]), 13);
/// ```
#[track_caller]
pub fn union_area(rectangles: &[Rectangle]) -> i64 {
    let (xs, ys) = sides(rectangles);
    let (mut rows, mut levels) = (filled(ys.len(), 0), Vec::new());
    for side in ascending(&ys) {
        if levels.last() != Some(&ys[side as usize]) {
            levels.push(ys[side as usize]);
        }
        rows[side as usize] = levels.len() as u32 - 1;
    }
    // A leaf holds the change in the number of rectangles from the strip below to its own.
    let size = levels.len().next_power_of_two();
    let mut nodes = filled(2 * size, Cover::default());
    for (leaf, strip) in nodes[size..].iter_mut().zip(levels.windows(2)) {
        leaf.height = strip[1] - strip[0];
    }
    (1..size)
        .rev()
        .for_each(|node| nodes[node] = nodes[2 * node].then(nodes[2 * node + 1]));
    let (total, mut area, mut last_x) = (nodes[1].height, 0, 0);
    // Gathering all events first lets their cache misses overlap.
    let gather = |&event: &u32| {
        (
            xs[event as usize],
            [event, event ^ 1].map(|side| rows[side as usize]),
        )
    };
    for (x, ends) in Vec::from_iter(ascending(&xs).iter().map(gather)) {
        // The last leaf lies above all rectangles, so the least count is 0.
        if nodes[1].height < total {
            area += (total - nodes[1].height) * (x - last_x);
        }
        last_x = x;
        let [mut a, mut b] = ends.map(|row| size + row as usize);
        for (leaf, step) in [(a, 1), (b, -1)] {
            nodes[leaf].change += step;
            nodes[leaf].least += step;
        }
        while a > 1 {
            (a, b) = (a / 2, b / 2);
            nodes[a] = nodes[2 * a].then(nodes[2 * a + 1]);
            nodes[b] = nodes[2 * b].then(nodes[2 * b + 1]);
        }
    }
    area
}

/// Some strips in a row, with counts relative to the strip below them.
#[derive(Clone, Copy, Default)]
struct Cover {
    change: i32,
    least: i32,
    /// Of the strips with the least count.
    height: i64,
}

impl Cover {
    #[inline]
    fn then(self, next: Self) -> Self {
        let later = self.change + next.least;
        Self {
            change: self.change + next.change,
            least: self.least.min(later),
            height: self.height * i64::from(self.least <= later)
                + next.height * i64::from(later <= self.least),
        }
    }
}

/// The start and the end of each rectangle in turn, along x and along y.
#[track_caller]
fn sides<'a>(rectangles: impl IntoIterator<Item = &'a Rectangle>) -> (Vec<i64>, Vec<i64>) {
    let (mut xs, mut ys) = (Vec::new(), Vec::new());
    for (x, y) in rectangles {
        assert!(
            x.start <= x.end && y.start <= y.end,
            "({x:?}, {y:?}) has a reversed range"
        );
        xs.extend([x.start, x.end]);
        ys.extend([y.start, y.end]);
    }
    (xs, ys)
}

/// For each key, how many of `keys[first_point..]` come before it by key and then by index.
fn ranks(keys: &[i64], first_point: usize) -> Vec<u32> {
    let (mut ranks, mut seen) = (filled(keys.len(), 0), 0);
    for index in ascending(keys) {
        ranks[index as usize] = seen;
        seen += u32::from(index as usize >= first_point);
    }
    ranks
}
