//! The shortcuts for convex and Monge costs, against plain dynamic programming.

use cplib::structures::*;

use crate::*;

#[test]
fn hulls_give_the_lowest_of_all_lines() {
    for_seeds(300, |rng| {
        let scale = rng.pick(&[1, 1 << 52]);
        let points = rng.vec(12, || rng.range(-30..30));
        let (mut hull, mut lines, mut slopes) = (MonotoneHull::new(), Vec::new(), [0, 0]);
        let (mut tree, mut segments) = (LiChaoTree::at_points(&points), Vec::new());
        assert_eq!(hull.min(0), None);
        for _ in 0..20 {
            let side = rng.range(0..2);
            slopes[side] += [-1, 1][side] * rng.range(0..2_i64);
            let (slope, offset) = (
                slopes[side] * scale,
                (slopes[side].pow(2) + rng.range(-3..3)) * scale,
            );
            let (span, x) = (rng.range(-31..31)..=rng.range(-31..31), rng.pick(&points));
            hull.add_line(slope, offset);
            tree.add_segment(slope, offset, span.clone());
            lines.push((slope, offset));
            segments.push((slope, offset, span));
            assert_eq!(
                hull.min(x),
                lines.iter().map(|line| line.0 * x + line.1).min()
            );
            assert_eq!(
                tree.min(x),
                segments
                    .iter()
                    .filter(|line| line.2.contains(&x))
                    .map(|line| line.0 * x + line.1)
                    .min()
            );
        }
    });
}

/// A function, and its values at `-60..=60`. All its corners lie well within that.
fn some_function(rng: &Rng, steps: usize) -> (SlopeTrick, Vec<i64>) {
    let (mut f, mut table) = (SlopeTrick::new(), vec![0; 121]);
    for _ in 0..steps {
        let (a, old) = (rng.range(-6..=6_i64), table.clone());
        let at = |x: i64| old[(x.clamp(-60, 60) + 60) as usize];
        let least = |xs: Range<i64>| xs.map(at).min().unwrap();
        let tabulate = |value: &dyn Fn(i64) -> i64| Vec::from_iter((-60..=60).map(value));
        ((), table) = match rng.range(0..9) {
            0 => (f.prefix_min(), tabulate(&|x| least(-60..x + 1))),
            1 => (f.suffix_min(), tabulate(&|x| least(x..61))),
            2 => (
                f.slide(a % 3 - 1..=a % 2 + 1),
                tabulate(&|x| least(x - a % 2 - 1..x - a % 3 + 2)),
            ),
            3 => (f.add_rise(a), tabulate(&|x| at(x) + (x - a).max(0))),
            4 => (f.add_fall(a), tabulate(&|x| at(x) + (a - x).max(0))),
            5 => (f.add_constant(a), tabulate(&|x| at(x) + a)),
            6 => {
                let (other, values) = some_function(rng, steps / 2);
                (
                    f.merge(other),
                    tabulate(&|x| at(x) + values[(x + 60) as usize]),
                )
            }
            _ => (f.add_abs(a), tabulate(&|x| at(x) + (x - a).abs())),
        };
    }
    (f, table)
}

#[test]
fn the_slope_trick_follows_a_table() {
    for_seeds(150, |rng| {
        let (f, table) = some_function(rng, 8);
        assert_eq!(Some(f.min()), table[30..=90].iter().copied().min());
        for (x, &value) in (-30..).zip(&table[30..=90]) {
            assert_eq!(
                (f.value(x), f.argmin().contains(&x)),
                (value, value == f.min())
            );
        }
    });
}

#[test]
fn monge_costs_give_the_plain_optimum() {
    for_seeds(300, |rng| {
        let n = rng.range(1..14);
        let (xs, ys) = (
            sorted(rng.vec(n + 1, || rng.range(0..20_i64))),
            sorted(rng.vec(rng.range(0..9), || rng.range(0..20))),
        );
        let gap = |row: usize, column: usize| (ys[row] - xs[column]).pow(2);
        let nearest = (0..ys.len()).flat_map(|row| (0..=n).min_by_key(|&column| gap(row, column)));
        assert_eq!(
            monotone_minima(ys.len(), n + 1, gap),
            Vec::from_iter(nearest)
        );

        let cost = |start: usize, end: usize| (xs[end] - xs[start] - 3).pow(2);
        let mut exactly = vec![vec![None; n + 1]; n + 1];
        exactly[0][0] = Some(0);
        for (count, end) in (1..=n).flat_map(|count| (1..=n).map(move |end| (count, end))) {
            exactly[count][end] = (0..end)
                .filter_map(|start| Some(exactly[count - 1][start]? + cost(start, end)))
                .min();
        }
        let best = monge_partition(n, cost);
        for (end, &(least, start)) in best.iter().enumerate().skip(1) {
            assert_eq!(Some(least), exactly.iter().filter_map(|row| row[end]).min());
            assert_eq!(least, best[start].0 + cost(start, end));
        }
        let count = rng.range(1..=n);
        let least = |penalty| monge_partition(n, |start, end| cost(start, end) + penalty)[n].0;
        assert_eq!(
            Some(aliens_trick(
                count,
                -rng.range(9..99)..=rng.range(400..999),
                least
            )),
            exactly[count][n]
        );
    });
}

#[test]
fn a_slope_between_others_is_refused() {
    let mut hull = MonotoneHull::new();
    refuses("2 lies between", || {
        [1, 3, 2].map(|slope| hull.add_line(slope, 0))
    });
}
