use cplib::prelude::*;

use crate::check;

/// Educational DP Contest A, Frog 1.
#[test]
fn frog() {
    check("4; 5 20 6 9", "4", || {
        input! { n: usize, h: [i64; n] }
        memoized!(cost, |i: usize| -> i64 {
            let hops = (i + 1..n).take(2).map(|j| cost(j) + (h[i] - h[j]).abs());
            hops.min().unwrap_or(0)
        });
        outln!(cost(0));
    });
}

/// Educational DP Contest H, Grid 1.
#[test]
fn grid_paths() {
    check("3 3; ...; .#.; ...", "2", || {
        input! { h: usize, w: usize, grid: [Bytes; h] }
        let grid = Array2::from(grid);
        let mut ways = Array2::new((h + 1, w + 1), Mint107::new(0));
        ways[0][1] += 1;
        for (r, c) in grid.cells().filter(|&cell| grid[cell] == b'.') {
            ways[r + 1][c + 1] = ways[r][c + 1] + ways[r + 1][c];
        }
        outln!(ways[h][w]);
    });
}

/// Educational DP Contest P, Independent Set.
#[test]
fn independent_sets() {
    check("4; 1 2; 2 3; 3 4", "8", || {
        input! { n: usize, edges: [(Usize1, Usize1); n - 1] }
        let graph = Graph::undirected(n, &edges);
        recursive!(ways, |v: usize, parent: usize| -> (Mint107, Mint107) {
            let (mut white, mut black) = (Mint107::new(1), Mint107::new(1));
            for child in graph.neighbors(v).filter(|&u| u != parent) {
                let (w, b) = ways(child, v);
                white *= w + b;
                black *= w;
            }
            (white, black)
        });
        let (white, black) = ways(0, 0);
        outln!(white + black);
    });
}

/// Educational DP Contest Q, Flowers.
#[test]
fn flowers() {
    check("4; 2 4 1 3; 5 1 3 4", "9", || {
        input! { n: usize, heights: [Usize1; n], beauty: [i64; n] }
        let mut best = SegmentTree::new(&vec![0; n], monoid(0, i64::max));
        for (h, a) in heights.into_iter().zip(beauty) {
            best.set(h, best.fold(..h) + a);
        }
        outln!(best.fold(..));
    });
}

/// Educational DP Contest S, Digit Sum.
#[test]
fn digit_sums() {
    check("25; 5", "4", || {
        input! { k: Bytes, d: u8 }
        memoized!(count, |place: usize, sum: u8, tight: bool| -> Mint107 {
            if place == k.len() {
                return u8::from(sum == 0).into();
            }
            let top = if tight { k[place] - b'0' } else { 9 };
            (0..=top)
                .map(|x| count(place + 1, (sum + x) % d, tight && x == top))
                .sum()
        });
        outln!(count(0, 0, true) - 1);
    });
}

/// Educational DP Contest U, Grouping.
#[test]
fn grouping() {
    check("3; 0 4 5; 4 0 -20; 5 -20 0", "5", || {
        input! { n: usize, a: [[i64; n]; n] }
        let mut best = vec![0; 1 << n];
        for group in 1..1 << n {
            let row = |i: usize| set_bits(group).map(|j| a[i][j]).sum::<i64>();
            best[group] = set_bits(group).map(row).sum::<i64>() / 2;
            best[group] = submasks(group)
                .map(|part| best[part] + best[group ^ part])
                .max()
                .unwrap();
        }
        outln!(best[(1 << n) - 1]);
    });
}

/// Educational DP Contest W, Intervals.
#[test]
fn intervals() {
    check("3 3; 1 2 5; 2 3 -9; 3 3 7", "5", || {
        input! { n: usize, intervals: [(usize, usize, i64)] }
        let mut ending = DefaultMap::new(vec![]);
        intervals
            .iter()
            .for_each(|&(l, r, score)| ending[r].push((l, score)));
        let mut best = LazySegmentTree::new(&vec![0; n + 1], (RangeAdd, RangeMax));
        for r in 1..=n {
            let before = best.fold(..r);
            best.set(r, before);
            for &(l, score) in &ending[r] {
                best.apply(l..=r, score);
            }
        }
        outln!(best.fold(..));
    });
}

/// ABC 176 D, Wizard in Maze.
#[test]
fn wizard_in_a_maze() {
    check("1 6; 1 1; 1 6; .#..#.", "2", || {
        input! { size: (usize, usize), start: (Usize1, Usize1), goal: (Usize1, Usize1), maze: [Bytes; size.0] }
        let maze = Array2::from(maze);
        let paths = zero_one_bfs(size, [start], |cell| {
            let walks = maze.neighbors4(cell).map(|to| (to, 0));
            let warps = (0..25).filter_map(move |i| step(cell, size, (i / 5 - 2, i % 5 - 2)));
            walks
                .chain(warps.map(|to| (to, 1)))
                .filter(|&(to, _)| maze[to] == b'.')
        });
        outln!(or(paths.distance(goal), -1));
    });
}

/// ABC 077 C, Snuke Festival.
#[test]
fn altars() {
    check("2; 3 1; 2 4; 4 5", "4", || {
        input! { n: usize, mut a: [u32; n], b: [u32; n], mut c: [u32; n] }
        a.sort();
        c.sort();
        outln!(b
            .iter()
            .map(|x| lower_bound(&a, x) * (n - upper_bound(&c, x)))
            .sum::<usize>());
    });
}

/// ABC 213 C, Reorder Cards.
#[test]
fn reordered_cards() {
    check("9 9 3; 7 2; 3 2; 7 8", "2 1; 1 1; 2 2", || {
        input! { _size: (u32, u32), cards: [(u32, u32)] }
        let (rows, columns): (Vec<_>, Vec<_>) = cards.into_iter().unzip();
        outln!(compress(&rows)
            .1
            .iter()
            .zip(compress(&columns).1)
            .map(|(r, c)| (r + 1, c + 1)));
    });
}

/// ABC 225 E, 7.
#[test]
fn sevens() {
    check("3; 2 2; 2 3; 5 1", "2", || {
        input! { corners: [(i64, i64)] }
        let angle = |x, y| Fraction::new(y, x + y);
        let spans = corners
            .iter()
            .map(|&(x, y)| (angle(x - 1, y), angle(x, y - 1)));
        let (mut free_from, mut count) = (Fraction::from(0), 0);
        for (end, start) in BTreeSet::from_iter(spans) {
            if start >= free_from {
                (free_from, count) = (end, count + 1);
            }
        }
        outln!(count);
    });
}

/// ARC 054 B, Moore's Law.
#[test]
fn moores_law() {
    // Waiting gains less than it costs while p ln 2 / 1.5 is below 1.
    check("2", "2.000000000", || {
        input! { p: f64 }
        let (_, years) = ternary_min_float(0.0..100.0, |wait| wait + p / (wait / 1.5).exp2());
        outln!(fixed(years, 9));
    });
}

/// ARC 085 E, MUL.
#[test]
fn gems() {
    check("4; 5 -3 -1 2", "5", || {
        input! { n: usize, values: [i64; n] }
        let (mut cut, source, sink) = (MaxFlow::new(n + 2), 0, n + 1);
        for (gem, &value) in (1..).zip(&values) {
            cut.add_edge(source, gem, 0.max(-value));
            cut.add_edge(gem, sink, 0.max(value));
            for multiple in (2 * gem..=n).step_by(gem) {
                cut.add_edge(gem, multiple, 1 << 50);
            }
        }
        outln!(values.iter().filter(|&&value| value > 0).sum::<i64>() - cut.flow(source, sink));
    });
}
