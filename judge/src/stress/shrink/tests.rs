//! Generators as users write them, each with a bug whose smallest input is known.

use std::panic::catch_unwind;
use std::sync::atomic::{AtomicUsize, Ordering};

use cplib::random::Rng;

use super::{Sample, Trial, shrink};
use crate::stress::draws::parse_record;

type Generator = fn(&Rng) -> Vec<i64>;
type Bug = fn(&[i64]) -> bool;

struct InProcess<'a> {
    generator: Generator,
    bug: Bug,
    input: Vec<i64>,
    runs: &'a AtomicUsize,
}

impl InProcess<'_> {
    fn run(&mut self, seed: u64, script: Option<&str>) -> Option<Sample> {
        let generator = self.generator;
        let (input, record) = catch_unwind(|| Rng::recorded(seed, script, generator)).ok()?;
        self.input = input;
        let text = format!("{:?}", self.input);
        Some(Sample::new(text.as_bytes(), parse_record(&record)?))
    }
}

impl Trial for InProcess<'_> {
    type Failure = Vec<i64>;

    fn generate(&mut self, script: &str) -> Option<Sample> {
        self.runs.fetch_add(1, Ordering::Relaxed);
        self.run(0, Some(script))
    }

    fn refute(&mut self) -> Option<Vec<i64>> {
        (self.bug)(&self.input).then(|| self.input.clone())
    }
}

/// The first failure from `seed` on, shrunk within `budget` runs of the generator.
fn shrunk(generator: Generator, bug: Bug, seed: u64, jobs: usize, budget: usize) -> Vec<i64> {
    let runs = AtomicUsize::new(0);
    let worker = |_| InProcess {
        generator,
        bug,
        input: Vec::new(),
        runs: &runs,
    };
    let mut workers: Vec<_> = (0..jobs).map(worker).collect();
    let fails = |seed| Some((workers[0].run(seed, None)?, workers[0].refute()?));
    let (failing, mut smallest) = (seed..).find_map(fails).unwrap();
    let spent = || runs.load(Ordering::Relaxed) >= budget;
    shrink(&mut workers, failing, &spent, &mut |input| smallest = input);
    smallest
}

#[track_caller]
fn assert_shrinks(generator: Generator, bug: Bug, is_smallest: impl Fn(&[i64]) -> bool) {
    for seed in (0..25).map(|n| n * 1000) {
        let input = shrunk(generator, bug, seed, 1, 3000);
        assert!(bug(&input) && is_smallest(&input), "seed {seed}: {input:?}");
    }
}

fn list(rng: &Rng) -> Vec<i64> {
    rng.vec(rng.range(1..=40), || rng.range(-1000..=1000))
}

fn flat(edges: Vec<(usize, usize)>) -> Vec<i64> {
    let ends = edges.into_iter().flat_map(|(u, v)| [u as i64, v as i64]);
    ends.collect()
}

fn has_twins(a: &[i64]) -> bool {
    (0..a.len()).any(|i| a[i] > 100 && a[..i].contains(&a[i]))
}

#[test]
fn a_threshold_is_found_exactly_on_either_side_of_zero() {
    assert_shrinks(list, |a| a.iter().any(|&x| x >= 777), |a| a == [777]);
    assert_shrinks(list, |a| a.iter().any(|&x| x < -500), |a| a == [-501]);
    let wide: Generator = |rng| rng.vec(rng.range(1..=9), || rng.range(0..=i64::MAX));
    let overflows: Bug = |a| a.iter().any(|&x| x > i32::MAX.into());
    assert_shrinks(wide, overflows, |a| a == [1 << 31]);
}

#[test]
fn values_that_are_tied_to_each_other_move_together() {
    assert_shrinks(list, has_twins, |a| a == [101, 101]);
    let prices: Generator = |rng| rng.vec(rng.range(1..=30), || rng.range(0..=100));
    let steps_up: Bug = |a| a.windows(2).any(|w| w[0] >= 10 && w[1] == w[0] + 7);
    assert_shrinks(prices, steps_up, |a| a == [10, 17]);
    let over: Bug = |a| a.iter().sum::<i64>() > 250;
    assert_shrinks(prices, over, |a| a == [51, 100, 100]);
}

#[test]
fn one_item_is_found_among_thousands_in_few_runs() {
    let long: Generator = |rng| rng.vec(rng.range(2000..=3000) - 1999, || rng.range(0..2000));
    for seed in [0, 100, 200] {
        assert_eq!(shrunk(long, |a| a.contains(&1234), seed, 1, 100), [1234]);
    }
}

#[test]
fn a_list_that_needs_its_length_is_still_cut_to_it_and_zeroed_in_few_runs() {
    let long: Generator = |rng| rng.vec(rng.range(1..=3000), || rng.range(0..2000));
    for seed in [0, 100, 200] {
        assert_eq!(shrunk(long, |a| a.len() > 700, seed, 1, 300), [0; 701]);
    }
}

#[test]
fn a_list_of_fixed_length_is_zeroed() {
    let fixed: Generator = |rng| rng.vec(200, || rng.range(0..1000));
    let is_smallest = |a: &[i64]| a.iter().sum::<i64>() == 990;
    let input = shrunk(fixed, |a| a.iter().any(|&x| x >= 990), 1, 1, 100);
    assert!(is_smallest(&input), "{input:?}");
}

#[test]
fn parallel_arrays_lose_the_same_rows() {
    let two_arrays: Generator = |rng| {
        let n = rng.range(1..=30);
        let weights = rng.vec(n, || rng.range(0..100));
        let values = rng.vec(n, || rng.range(0..100));
        [weights, values].concat()
    };
    let bug: Bug = |a| (0..a.len() / 2).any(|i| a[i] > 80 && a[a.len() / 2 + i] > 90);
    assert_shrinks(two_arrays, bug, |a| a == [81, 91]);
}

#[test]
fn one_test_case_is_left_of_many() {
    let cases: Generator = |rng| {
        let case = || [rng.vec(rng.range(1..=8), || rng.range(1..=200)), vec![0]].concat();
        rng.vec(rng.range(1..=15), case).concat()
    };
    let bug: Bug = |a| a.split(|&x| x == 0).any(has_twins);
    assert_shrinks(cases, bug, |a| a == [101, 101, 0]);
}

#[test]
fn a_grid_loses_rows_and_columns() {
    let grid: Generator = |rng| {
        let height = rng.range(1..=8);
        let width = rng.range(1..=8);
        let cells = rng.vec(height * width, || rng.range(0..100));
        [vec![width as i64], cells].concat()
    };
    let bug: Bug = |a| (1..a.len() - a[0] as usize).any(|i| a[i].min(a[i + a[0] as usize]) >= 90);
    assert_shrinks(grid, bug, |a| a == [1, 90, 90]);
}

#[test]
fn trees_and_permutations_are_renumbered() {
    let tree: Generator = |rng| flat(rng.tree(1..=rng.range(1..=30)));
    let forks: Bug = |ends| (1..=30).any(|v| ends.iter().filter(|&&end| end == v).count() >= 6);
    assert_shrinks(tree, forks, |ends| ends.len() == 12);

    let order: Generator = |rng| rng.permutation(1..=rng.range(1..=30));
    let falls: Bug = |a| a.windows(5).any(|w| w.is_sorted_by(|a, b| a > b));
    assert_shrinks(order, falls, |a| a == [5, 4, 3, 2, 1]);
}

#[test]
fn a_graph_is_cut_down_to_its_triangle() {
    let graph: Generator = |rng| {
        let n = rng.range(2..=12);
        let m = rng.range(n - 1..=n * (n - 1) / 2);
        flat(rng.connected_graph(1..=n, m))
    };
    let triangle: Bug = |ends| {
        let joined = |u, v| ends.chunks(2).any(|edge| edge == [u, v] || edge == [v, u]);
        (ends.chunks(2)).any(|e| (1..=12).any(|w| joined(e[0], w) && joined(e[1], w)))
    };
    assert_shrinks(graph, triangle, |ends| ends.len() == 6);
}

#[test]
fn loops_with_no_size_and_draws_through_one_helper_shrink_too() {
    let until_tails: Generator = |rng| {
        let items = std::iter::from_fn(|| rng.chance(0.9).then(|| rng.range(0..1000)));
        items.collect()
    };
    assert_shrinks(until_tails, |a| a.iter().any(|&x| x > 950), |a| a == [951]);

    let rejecting: Generator = |rng| {
        let (n, mut set) = (rng.range(1..=9), std::collections::BTreeSet::new());
        while set.len() < n {
            set.insert(rng.range(0..50));
        }
        set.into_iter().collect()
    };
    assert_shrinks(rejecting, |a| a.contains(&33), |a| a == [33]);

    let one_site: Generator = |rng| {
        let below = |limit: i64| rng.range(0..limit);
        let (n, x) = (1 + below(20), below(5));
        let pairs = (0..n).flat_map(|_| [below(100), below(100)]);
        std::iter::once(x).chain(pairs).collect()
    };
    let bug: Bug = |a| a[1..].chunks(2).any(|pair| pair[0] > 80 && pair[1] > 90);
    assert_shrinks(one_site, bug, |a| a == [0, 81, 91]);
}

#[test]
fn a_dead_end_is_left_for_an_unrelated_smaller_failure() {
    let digits: Generator = |rng| rng.vec(rng.range(1..=6), || rng.range(0..10));
    let bug: Bug = |a| a.len() == 6 && a.iter().all(|&x| x > 4) || a == [1, 1];
    assert_shrinks(digits, bug, |a| a == [1, 1]);
}

#[test]
fn the_number_of_workers_does_not_change_the_result() {
    let erratic: Bug = |a| a.len() > 3 && a.iter().fold(7, |h, x| (h * 31 + x) % 1009) % 23 == 0;
    for seed in [0, 100, 200] {
        let with = |jobs| shrunk(list, erratic, seed, jobs, usize::MAX);
        assert_eq!(with(1), with(4));
    }
}
