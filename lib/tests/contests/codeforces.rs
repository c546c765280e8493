use cplib::prelude::*;

use crate::check;

/// 96A, Football.
#[test]
fn football() {
    check("0111111101", "YES", || {
        bool_words("YES", "NO");
        outln!(run_lengths(read!(Bytes))
            .iter()
            .any(|&(_, length)| length >= 7));
    });
}

/// 4C, Registration System.
#[test]
fn registration() {
    check("4; ann; bo; ann; ann", "OK; OK; ann1; ann2", || {
        let mut taken = Counter::new();
        for name in read!([String]) {
            match taken.get(&name) {
                None => outln!("OK"),
                Some(count) => println!("{name}{count}"),
            }
            taken.add(name);
        }
    });
}

/// 1201C, Maximum Median.
#[test]
fn maximum_median() {
    check("3 5; 4 1 2", "5", || {
        input! { n: usize, k: i64, mut a: [i64; n] }
        a.sort();
        let cost = |median: i64| a[n / 2..].iter().map(|x| (median - x).max(0)).sum::<i64>();
        outln!(last_true(1..=2_000_000_000, |median| cost(median) <= k).unwrap());
    });
}

/// 1398C, Good Subarrays.
#[test]
fn good_subarrays() {
    check("2; 3; 201; 2; 11", "3; 3", || {
        for _ in 0..read!(usize) {
            input! { _n: usize, word: Bytes }
            let excess: Vec<_> = word
                .iter()
                .map(|&digit| i32::from(digit - b'0') - 1)
                .collect();
            outln!(Counter::of(prefix_sums(&excess))
                .values()
                .map(|k| k * (k - 1) / 2)
                .sum::<usize>());
        }
    });
}

/// 1722E, Counting Rectangles.
#[test]
fn counting_rectangles() {
    check("1; 3 1; 2 3; 2 3; 4 4; 1 2 4 5", "12", || {
        for _ in 0..read!(usize) {
            input! { n: usize, q: usize, rectangles: [(usize, usize); n] }
            let mut areas = Array2::new((1001, 1001), 0);
            rectangles.iter().for_each(|&(h, w)| areas[h][w] += h * w);
            let sums = RectangleSums::from_fn(areas.size(), |cell| areas[cell]);
            for (low, left, high, right) in read!([(usize, usize, usize, usize); q]) {
                outln!(sums.sum(low + 1..high, left + 1..right));
            }
        }
    });
}

/// 1006E, Military Problem.
#[test]
fn military_orders() {
    check("4 3; 1 1 2; 1 3; 2 2; 3 2", "4; 4; -1", || {
        input! { n: usize, q: usize, parents: [Usize1; n - 1] }
        let mut children = vec![vec![]; n];
        (1..n).for_each(|v| children[parents[v - 1]].push(v));
        let (mut order, mut spans) = (vec![], vec![0..0; n]);
        recursive!(dfs, [order, spans], |v: usize| {
            let start = order.len();
            order.push(v + 1);
            for &child in &children[v] {
                dfs!(child);
            }
            spans[v] = start..order.len();
        });
        dfs!(0);
        for (v, k) in read!([(Usize1, Usize1); q]) {
            outln!(or(order[spans[v].clone()].get(k), -1));
        }
    });
}

/// 20C, Dijkstra?
#[test]
fn shortest_route() {
    check("3 3; 1 3 9; 1 2 4; 3 2 4", "1 2 3", || {
        input! { n: usize, roads: [(Usize1, Usize1, u64)] }
        let path = Graph::undirected(n, &roads).dijkstra([0]).path(n - 1);
        outln!(or(path.map(one_based), -1));
    });
}

/// 61E, Enemy is weak.
#[test]
fn falling_triples() {
    check("4; 90 50 70 10", "2", || {
        input! { n: usize, powers: [u32; n] }
        let (mut singles, mut pairs, mut triples) = (Fenwick::new(n), Fenwick::new(n), 0_u64);
        for rank in compress(&powers).1 {
            triples += pairs.sum(rank + 1..);
            pairs.add(rank, singles.sum(rank + 1..));
            singles.add(rank, 1);
        }
        outln!(triples);
    });
}

/// 559C, Gerald and Giant Chess.
#[test]
fn giant_chess() {
    check("3 3 1; 2 2", "2", || {
        input! { corner: (Usize1, Usize1), mut cells: [(Usize1, Usize1)] }
        cells.sort();
        cells.push(corner);
        let table = Factorials::<Mint107>::new(corner.0 + corner.1);
        let mut first_hits: Vec<Mint107> = vec![];
        for &(r, c) in &cells {
            let earlier = cells
                .iter()
                .zip(&first_hits)
                .filter(|(cell, _)| cell.1 <= c);
            let blocked =
                earlier.map(|(&(y, x), &ways)| ways * table.binomial(r - y + c - x, r - y));
            first_hits.push(table.binomial(r + c, r) - blocked.sum::<Mint107>());
        }
        outln!(first_hits[cells.len() - 1]);
    });
}

/// 123D, String.
#[test]
fn occurrences_of_all_substrings() {
    // "a" occurs twice and gives 3. The four other substrings give 1 each.
    check("aba", "7", || {
        input! { word: Bytes }
        let (n, suffixes) = (word.len(), SuffixArray::new(&word));
        let lcps = suffixes.lcps();
        let (left, right) = (
            nearest_before(lcps, |a, b| a < b),
            nearest_after(lcps, |a, b| a <= b),
        );
        let pairs =
            |i: usize| (i + 1 - left[i].map_or(0, |j| j + 1)) * (right[i].unwrap_or(n - 1) - i);
        outln!(n * (n + 1) / 2 + (0..n - 1).map(|i| lcps[i] * pairs(i)).sum::<usize>());
    });
}

/// 600D, Area of Two Circles' Intersection.
#[test]
fn two_circles() {
    // The lens of two unit circles through each other's centers has the area 2π/3 - √3/2.
    check("0 0 1; 1 0 1", "1.228370", || {
        let [a, b] = [(); 2].map(|()| Circle::new(read!(RealPoint), read!(f64)));
        outln!(fixed(a.common_area(b), 6));
    });
}
