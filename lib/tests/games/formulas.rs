use std::collections::BTreeMap;

use cplib::games::*;
use cplib::random::Rng;

use crate::support::panic_message;
use crate::{played, slow_mex};

/// Every list of up to four heaps of up to four.
fn small_heaps() -> impl Iterator<Item = Vec<u64>> {
    (0..=4).flat_map(|count| {
        let digits = move |code: u64| (0..count).map(|i| code / 5_u64.pow(i) % 5).collect();
        (0..5_u64.pow(count)).map(digits)
    })
}

/// Each way to take from one heap, onto the heap before it if these are `stairs`.
fn takings(heaps: &[u64], stairs: bool) -> Vec<Vec<u64>> {
    let mut results = Vec::new();
    for (index, &heap) in heaps.iter().enumerate() {
        for taken in 1..=heap {
            let mut after = heaps.to_vec();
            after[index] -= taken;
            if stairs && index > 0 {
                after[index - 1] += taken;
            }
            results.push(after);
        }
    }
    results
}

#[test]
fn nim() {
    let mut known = BTreeMap::new();
    let mut value = |heaps: &Vec<u64>| played(heaps, &|from| takings(from, false), &mut known);
    for mut heaps in small_heaps() {
        assert_eq!(nim_sum(&heaps), u64::from(value(&heaps)));
        if let Some((index, size)) = nim_move(&heaps) {
            assert!(size < heaps[index]);
            heaps[index] = size;
        }
        assert_eq!(value(&heaps), 0, "{heaps:?}");
    }
}

#[test]
fn misere_nim() {
    let mut wins = BTreeMap::<Vec<u64>, bool>::new();
    for heaps in small_heaps() {
        let next = takings(&heaps, false);
        let expected = next.is_empty() || next.iter().any(|to| !wins[to]);
        assert_eq!(misere_nim_wins(&heaps), expected, "{heaps:?}");
        wins.insert(heaps, expected);
    }
}

#[test]
fn staircases() {
    let mut known = BTreeMap::new();
    for stairs in small_heaps() {
        let expected = played(&stairs, &|from| takings(from, true), &mut known);
        assert_eq!(staircase_nim(&stairs), u64::from(expected), "{stairs:?}");
    }
}

fn is_wythoff_move((a, b): (u64, u64), (c, d): (u64, u64)) -> bool {
    c <= a && d <= b && (a, b) != (c, d) && (a == c || b == d || a - c == b - d)
}

#[test]
fn wythoff_on_small_heaps() {
    let mut losing = Vec::new();
    for from in (0..200).flat_map(|a| (0..200).map(move |b| (a, b))) {
        match wythoff_move(from.0, from.1) {
            Some(to) => assert!(is_wythoff_move(from, to) && losing.contains(&to)),
            None => {
                assert!(!losing.iter().any(|&to| is_wythoff_move(from, to)));
                assert_eq!(
                    wythoff_pair(from.0.abs_diff(from.1)),
                    (from.0.min(from.1), from.0.max(from.1))
                );
                losing.push(from);
            }
        }
    }
}

/// `smaller = ⌊d · φ⌋`, in integers: φ is the positive root of `x² = x + 1`.
fn is_golden(smaller: u64, larger: u64) -> bool {
    let d = i128::from(larger - smaller);
    let excess = |x: i128| x * x - x * d - d * d;
    excess(smaller.into()) <= 0 && excess(i128::from(smaller) + 1) > 0
}

#[test]
fn wythoff_is_exact_on_large_heaps() {
    let rng = Rng::seeded(1);
    let mut sizes = rng.vec(5000, || rng.range(0..=1_u64 << rng.range(1..=62)));
    sizes.extend([10_u64.pow(18), 1 << 62]);
    // Multiples of φ come nearest to an integer at the Fibonacci numbers.
    let (mut fibonacci, mut next) = (1, 2);
    while fibonacci < 1 << 62 {
        sizes.extend([fibonacci - 1, fibonacci, fibonacci + 1]);
        (fibonacci, next) = (next, fibonacci + next);
    }
    for &size in &sizes {
        let (smaller, larger) = wythoff_pair(size);
        assert!(larger - smaller == size && is_golden(smaller, larger));
        if larger <= 1 << 62 {
            assert_eq!(wythoff_move(larger, smaller), None);
        }
        let from = (size, rng.pick(&sizes));
        let (a, b) = wythoff_move(from.0, from.1).map_or(from, |to| {
            assert!(is_wythoff_move(from, to));
            to
        });
        assert!(is_golden(a.min(b), a.max(b)), "{from:?}");
    }
    assert!(panic_message(|| wythoff_move(0, u64::MAX)).contains("above 2^62"));
    assert!(panic_message(|| wythoff_pair(u64::MAX)).contains("above 2^62"));
}

#[test]
fn hackenbush_on_any_graph() {
    let rng = Rng::seeded(2);
    for _ in 0..600 {
        let vertices = rng.range(1..=7_usize);
        let vertex = || rng.range(0..vertices);
        let edges = rng.vec(rng.range(0..=8), || (vertex(), vertex()));
        let ground = rng.vec(rng.range(0..=2), vertex);
        let standing = |edges: &[(usize, usize)]| -> Vec<_> {
            let mut grounded: Vec<bool> = (0..vertices).map(|v| ground.contains(&v)).collect();
            for &(a, b) in edges.iter().cycle().take(vertices * edges.len()) {
                grounded[a] |= grounded[b];
                grounded[b] |= grounded[a];
            }
            edges
                .iter()
                .copied()
                .filter(|&(a, _)| grounded[a])
                .collect()
        };
        let cuts = |edges: &Vec<(usize, usize)>| {
            let cut = |i: usize| standing(&[&edges[..i], &edges[i + 1..]].concat());
            (0..edges.len()).map(cut).collect()
        };
        assert_eq!(
            green_hackenbush(vertices, &edges, &ground),
            u64::from(played(&standing(&edges), &cuts, &mut BTreeMap::new())),
            "{edges:?} on {ground:?}"
        );
    }
    assert!(panic_message(|| green_hackenbush(2, &[(0, 2)], &[0])).contains("no vertex 2"));
}

#[test]
fn a_tall_stalk_is_a_nim_heap() {
    let stalk: Vec<_> = (0..300_000).map(|v| (v, v + 1)).collect();
    assert_eq!(green_hackenbush(300_001, &stalk, &[0]), 300_000);
}

#[test]
fn small_nim_products_follow_the_definition() {
    let mut table = [[0; 32]; 32];
    for (a, b) in (0..32).flat_map(|a| (0..32).map(move |b| (a, b))) {
        let corners = (0..a).flat_map(|x| (0..b).map(move |y| (x, y)));
        let options = corners.map(|(x, y)| table[x][b] ^ table[a][y] ^ table[x][y]);
        table[a][b] = slow_mex(&options.collect::<Vec<_>>());
        assert_eq!(nim_product(a as u64, b as u64), u64::from(table[a][b]));
    }
}

/// Conway's rules for the Fermat powers `2^2^k`, with the field's laws, fix every product.
#[test]
fn large_nim_products_follow_conways_rules() {
    let rng = Rng::seeded(3);
    for fermat in (0..6).map(|k| 1_u64 << (1 << k)) {
        assert_eq!(nim_product(fermat, fermat), fermat / 2 * 3);
        for smaller in rng.vec(100, || rng.range(0..fermat)) {
            assert_eq!(nim_product(fermat, smaller), fermat * smaller);
        }
    }
    for _ in 0..1000 {
        let [a, b, c] = [(); 3].map(|()| rng.range(0..=u64::MAX));
        let ab = nim_product(a, b);
        assert_eq!(ab, nim_product(b, a));
        assert_eq!(nim_product(ab, c), nim_product(a, nim_product(b, c)));
        assert_eq!(nim_product(a, b ^ c), ab ^ nim_product(a, c));
    }
}
