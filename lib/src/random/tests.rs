use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::panic::catch_unwind;

use super::Rng;

/// Asserts that `make` gives exactly `kinds` results, each about as often as the others.
#[track_caller]
fn assert_uniform<T: Ord + Debug>(kinds: usize, make: impl Fn(&Rng) -> T) {
    let mut counts = BTreeMap::new();
    for seed in 0..400 * kinds as u64 {
        *counts.entry(make(&Rng::seeded(seed))).or_insert(0) += 1;
    }
    assert_eq!(counts.len(), kinds, "{counts:?}");
    // Five standard deviations.
    assert!(
        counts.values().all(|n| (300..500).contains(n)),
        "{counts:?}"
    );
}

/// The script that repeats `record`, with each value passed through `edit`.
fn script(record: &str, mut edit: impl FnMut(u64) -> u64) -> String {
    let mut script = String::from("1000\n");
    for line in record.lines() {
        let fields: Vec<u64> = line.split(' ').map(|n| n.parse().unwrap()).collect();
        script += &format!("{} {}\n", fields[0], edit(fields[1]));
    }
    script
}

fn undirected(edges: Vec<(usize, usize)>) -> BTreeSet<(usize, usize)> {
    edges.iter().map(|&(u, v)| (u.min(v), u.max(v))).collect()
}

fn is_connected(n: usize, edges: &[(usize, usize)]) -> bool {
    let mut reached = BTreeSet::from([1]);
    for &(u, v) in edges.iter().cycle().take(n * edges.len()) {
        if reached.contains(&u) || reached.contains(&v) {
            reached.extend([u, v]);
        }
    }
    reached.into_iter().eq(1..=n)
}

/// Draws one of everything, and asserts each one's promise.
fn everything(rng: &Rng) -> String {
    let n = rng.range(1..=7_usize);
    let values = rng.distinct(rng.range(0..=n), -3..n as i32 - 3);
    assert_eq!(BTreeSet::from_iter(&values).len(), values.len());
    assert!(values.iter().all(|v| (-3..n as i32 - 3).contains(v)));
    let mut order = rng.permutation(1..=n);
    rng.shuffle(&mut order);
    assert!(order.len() == n && (1..=n).all(|v| order.contains(&v)));
    let m = rng.range(n - 1..=n * (n - 1) / 2);
    let graphs = [
        (rng.tree(1..=n), n - 1, true),
        (rng.connected_graph(1..=n, m), m, true),
        (rng.graph(1..=n, m), m, false),
    ];
    for (edges, m, connected) in &graphs {
        let pairs = undirected(edges.clone());
        assert_eq!((edges.len(), pairs.len()), (*m, *m));
        assert!(pairs.iter().all(|&(u, v)| 1 <= u && u < v && v <= n));
        assert!(!connected || is_connected(n, edges), "{edges:?}");
    }
    assert!(rng.chance(1.0) && !rng.chance(0.0));
    let rest = (rng.string(n, "aж"), rng.float(-1.0..1.0), rng.chance(0.3));
    assert!(rest.0.chars().count() == n && (-1.0..1.0).contains(&rest.1));
    format!("{values:?} {order:?} {graphs:?} {rest:?}")
}

#[test]
fn the_stream_is_splitmix64() {
    // The published first outputs for seed 0.
    let rng = Rng::seeded(0);
    let stream: Vec<u64> = rng.vec(2, || rng.range(..));
    assert_eq!(stream, [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
}

#[test]
fn every_range_gives_exactly_its_values() {
    let rng = Rng::seeded(1);
    for low in -4..=4_i8 {
        for high in low..=4 {
            let seen = BTreeSet::from_iter(rng.vec(200, || rng.range(low..=high)));
            assert!(seen.into_iter().eq(low..=high), "{low}..={high}");
        }
    }
    let all = BTreeSet::from_iter(rng.permutation::<i8>(..));
    assert!(all.into_iter().eq(i8::MIN..=i8::MAX));
    assert_eq!(rng.range(u64::MAX..), u64::MAX);
    assert_eq!(rng.range(..=i64::MIN), i64::MIN);
    assert_eq!(rng.distinct::<i64>(3, ..).len(), 3);
    assert_eq!(rng.permutation(0..0), []);
}

#[test]
fn draws_are_uniform_over_consecutive_seeds() {
    assert_uniform(7, |rng| rng.range(-2..5));
    assert_uniform(12, |rng| rng.distinct(2, 1..=4));
    assert_uniform(24, |rng| rng.permutation(0..4));
    assert_uniform(9, |rng| rng.string(2, "abc"));
    assert_uniform(4, |rng| rng.float(2.0..6.0) as u8);
    assert_uniform(15, |rng| undirected(rng.graph(0..4, 2)));
    assert_uniform(20, |rng| rng.graph(0..5, 1));
    assert_uniform(6, |rng| {
        let mut items = [1, 2, 3];
        rng.shuffle(&mut items);
        items
    });
    let rng = Rng::seeded(1);
    let hits = (0..10_000).filter(|_| rng.chance(0.1)).count();
    assert!((850..1150).contains(&hits), "{hits}");
}

#[test]
fn every_tree_can_come_and_large_ones_include_paths_and_stars() {
    let rng = Rng::seeded(1);
    let trees = BTreeSet::from_iter(rng.vec(5000, || undirected(rng.tree(0..5))));
    assert_eq!(trees.len(), 125, "Cayley's formula");
    let top_degree = |edges: Vec<(usize, usize)>| {
        let degree = |x| edges.iter().filter(|&&(u, v)| u == x || v == x).count();
        (0..40).map(degree).max().unwrap()
    };
    let degrees = rng.vec(100, || top_degree(rng.tree(0..40)));
    assert!(degrees.contains(&2) && degrees.contains(&39));
}

#[test]
fn a_record_replays_to_the_same_values_under_another_seed() {
    for seed in 0..300 {
        let first = Rng::recorded(seed, None, everything);
        assert_eq!(first.0, everything(&Rng::seeded(seed)));
        let script = script(&first.1, |value| value);
        assert_eq!(Rng::recorded(!seed, Some(&script), everything), first);
    }
}

#[test]
fn any_script_keeps_every_promise_and_is_recorded_as_it_was_mended() {
    let edits = Rng::seeded(1);
    for seed in 0..1000 {
        let (_, record) = Rng::recorded(seed, None, everything);
        let edited = script(&record, |value| edits.pick(&[value, value, 0, 2, u64::MAX]));
        let mended = Rng::recorded(seed, Some(&edited), everything);
        let again = script(&mended.1, |value| value);
        assert_eq!(Rng::recorded(seed, Some(&again), everything), mended);
    }
}

#[test]
fn an_empty_script_gives_the_simplest_values() {
    let (simplest, _) = Rng::recorded(1, Some("99"), |rng| {
        let numbers = [rng.range(3..9), rng.range(-9..9), rng.range(-9..-3)];
        (numbers, rng.permutation(1..=3), rng.chance(0.9))
    });
    assert_eq!(simplest, ([3, 0, -4], vec![1, 2, 3], false));
}

#[test]
fn a_replay_ends_a_loop_that_waits_for_another_value() {
    let wait = |rng: &Rng| while rng.range(0..2) == 0 {};
    assert!(catch_unwind(|| Rng::recorded(1, Some("99"), wait)).is_err());
}

#[test]
fn an_impossible_request_says_why() {
    let message = |request: fn(&Rng) -> usize| {
        let panic = catch_unwind(|| request(&Rng::seeded(1))).unwrap_err();
        *panic.downcast::<String>().unwrap()
    };
    assert!(message(|rng| rng.range(1..1)).contains("empty 1..=0"));
    assert!(message(|rng| rng.distinct(4, 1..4)[0]).contains("not hold 4 distinct"));
    assert!(message(|rng| rng.graph(0..3, 4).len()).contains("room for 4 edges"));
    assert!(message(|rng| rng.connected_graph(0..4, 2).len()).contains("cannot connect 4"));
    assert!(message(|rng| rng.tree(0..0).len()).contains("cannot connect 0"));
    assert!(message(|rng| rng.chance(50.0).into()).contains("50 does not"));
}
