//! Dynamic programming that monotone or convex costs make faster.

use std::ops::RangeInclusive;

/// The first column with the least cost in each row, if that column never moves left from one row
/// to the next. This is the divide-and-conquer optimisation.
///
/// Calls `cost(row, column)` O(rows + columns · log rows) times. Panics on rows with no columns.
///
/// ```
/// let (houses, wells) = ([1_i32, 4, 6, 20], [0, 5, 12]);
/// let nearest = cplib::structures::monotone_minima(4, 3, |i, j| houses[i].abs_diff(wells[j]));
/// assert_eq!(nearest, [0, 1, 1, 2]);
/// ```
#[track_caller]
pub fn monotone_minima<T: PartialOrd>(
    rows: usize,
    columns: usize,
    mut cost: impl FnMut(usize, usize) -> T,
) -> Vec<usize> {
    assert!(rows == 0 || columns > 0, "there are no columns");
    let mut best = vec![0; rows];
    for step in (0..=rows.max(1).ilog2()).rev().map(|bit| 1_usize << bit) {
        for row in (step - 1..rows).step_by(2 * step) {
            let first = row.checked_sub(step).map_or(0, |above| best[above]);
            let last = *best.get(row + step).unwrap_or(&(columns - 1));
            let mut least = (cost(row, first), first);
            for column in first + 1..last + 1 {
                let next = cost(row, column);
                if next < least.0 {
                    least = (next, column);
                }
            }
            best[row] = least.1;
        }
    }
    best
}

/// For each `end` in `0..=n`, the least cost of cutting `0..end` into pieces, and where its last
/// piece starts. `cost(start, end)` is that of one piece, and is called O(n log n) times.
///
/// The cost must be Monge: `cost(a, c) + cost(b, d) <= cost(a, d) + cost(b, c)` for `a < b < c < d`.
///
/// ```
/// // A piece costs 10 plus the square of its length.
/// let best = cplib::structures::monge_partition(6, |start, end| 10 + (end - start).pow(2) as i64);
/// assert_eq!(best[6], (38, 3));
/// ```
pub fn monge_partition(n: usize, cost: impl Fn(usize, usize) -> i64) -> Vec<(i64, usize)> {
    let improve = |best: &mut [(i64, usize)], starts: RangeInclusive<usize>, end: usize| {
        starts
            .for_each(|start| best[end] = best[end].min((best[start].0 + cost(start, end), start)));
    };
    let mut best = vec![(i64::MAX, 0); n + 1];
    best[0].0 = 0;
    // When a span is taken, all up to `low` are settled, and `high` has tried the starts before
    // `untried`.
    let mut spans = Vec::from_iter((n > 0).then_some((0, 0, n)));
    while let Some((untried, low, high)) = spans.pop() {
        improve(&mut best, untried..=low, high);
        let middle = (low + high) / 2;
        if middle > low {
            let starts = best[low].1..=best[high].1;
            improve(&mut best, starts, middle);
            spans.extend([(low + 1, middle, high), (low + 1, low, middle)]);
        }
    }
    best
}

/// The Aliens trick: the least cost with exactly `count` parts, if that is convex in the count.
///
/// `least(penalty)` is the least cost with any number of parts, when each adds `penalty`. It need
/// not count the parts, so ties cannot mislead it. It is called about 1.44 log₂ times for the
/// length of `penalties`, which must hold what one more part, or the last one, saves at `count`.
///
/// Panics if there are no penalties.
///
/// ```
/// use cplib::structures::{aliens_trick, monge_partition};
/// // Cut 10 into exactly 3 lengths with the least sum of squares.
/// let least = |penalty| monge_partition(10, |a, b| (b - a).pow(2) as i64 + penalty)[10].0;
/// assert_eq!(aliens_trick(3, 0..=100, least), 34);
/// ```
#[track_caller]
pub fn aliens_trick(
    count: usize,
    penalties: RangeInclusive<i64>,
    mut least: impl FnMut(i64) -> i64,
) -> i64 {
    assert!(
        !penalties.is_empty(),
        "there is no penalty in {penalties:?}"
    );
    // Each penalty gives a lower bound. They are concave, so a Fibonacci search finds the greatest.
    let (mut before, last) = (
        i128::from(*penalties.start()) - 1,
        i128::from(*penalties.end()),
    );
    let mut bound = |penalty: i128| {
        (penalty <= last).then(|| i128::from(least(penalty as i64)) - penalty * count as i128)
    };
    let (mut near, mut far) = (1, 2);
    while before + near + far <= last {
        (near, far) = (far, near + far);
    }
    let (mut left, mut right) = (bound(before + near), bound(before + far));
    while far > 2 {
        if left < right {
            (before, near, far) = (before + near, far - near, near);
            (left, right) = (right, bound(before + far));
        } else {
            (near, far) = (far - near, near);
            (left, right) = (bound(before + near), left);
        }
    }
    left.max(right)
        .and_then(|cost| cost.try_into().ok())
        .expect("the cost does not fit an i64")
}
