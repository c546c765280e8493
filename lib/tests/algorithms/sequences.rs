//! The small tools: for lists, grids and annealing.

use cplib::annealing::{Clock, FastRng};
use cplib::grid::*;
use cplib::sequences::*;

use crate::*;

#[test]
fn searches_find_what_a_scan_does_up_to_the_ends_of_a_type() {
    for_seeds(1000, |rng| {
        let [low, high, edge] = [(); 3].map(|_| rng.pick(&[i8::MIN, i8::MAX, rng.range(..)]));
        assert_eq!(
            first_true(low..high, |x| x > edge),
            (low..high).find(|&x| x > edge)
        );
        assert_eq!(
            last_true(low..=high, |x| x < edge),
            (low..=high).rfind(|&x| x < edge)
        );
        let wide = rng.pick(&[0, u64::MAX, rng.range(..)]);
        assert_eq!(first_true(.., |x| x >= wide), Some(wide));
        let float = rng.float(-1.0..1.0) * 10_f64.powi(rng.range(-300..300));
        assert_eq!(
            first_true_float(-1e9..1e9, |x| x >= float),
            float.clamp(-1e9, 1e9)
        );
    });
}

#[test]
fn ranks_sums_and_permutations_meet_their_definitions() {
    for_seeds(200, |rng| {
        let values = rng.vec(rng.range(0..=5), || rng.range(0..4_usize));
        let (distinct, ranks) = compress(&values);
        assert_eq!(distinct, sorted((0..4).filter(|x| values.contains(x))));
        assert!(ranks.iter().map(|&rank| &distinct[rank]).eq(&values));
        assert!((0..=values.len())
            .map(|end| values[..end].iter().sum::<usize>())
            .eq(prefix_sums(&values)));

        let all = sorted(all_lists(4, values.len()).filter(|list| sorted(list) == sorted(&values)));
        let (later, mut next) = (all.iter().find(|&list| *list > values), values.clone());
        assert_eq!(next_permutation(&mut next), later.is_some());
        assert_eq!(&next, later.unwrap_or(&all[0]));
    });
}

#[test]
fn grids_agree_with_a_scan() {
    for_seeds(200, |rng| {
        let (height, width) = (rng.range(1..=4), rng.range(1..=4));
        let cells = || (0..height).flat_map(|row| (0..width).map(move |column| (row, column)));
        let cell: (usize, usize) = (rng.range(0..height), rng.range(0..width));
        let gap = |other: &(usize, usize)| {
            other.0.abs_diff(cell.0).pow(2) + other.1.abs_diff(cell.1).pow(2)
        };
        assert!(neighbors4(cell, (height, width)).eq(cells().filter(|other| gap(other) == 1)));
        assert!(neighbors8(cell, (height, width))
            .eq(cells().filter(|other| matches!(gap(other), 1 | 2))));

        let grid = rng.vec(height, || rng.vec(width, || rng.range(0..99_u32)));
        let (rows, columns) = (some_range(rng, height), some_range(rng, width));
        let expected: u32 = grid[rows.clone()]
            .iter()
            .flat_map(|row| &row[columns.clone()])
            .sum();
        assert_eq!(RectangleSums::new(&grid).sum(rows, columns), expected);
    });
}

#[test]
fn the_quick_generator_has_the_frequencies_that_it_states() {
    let mut rng = FastRng::seeded(0);
    let mut occurs = |share: f64, event: &dyn Fn(&mut FastRng) -> bool| {
        let found = (0..20_000).filter(|_| event(&mut rng)).count() as f64 / 20_000.0;
        assert!(
            (found - share).abs() <= 0.03 * (share * (1.0 - share)).sqrt(),
            "{found} for {share}"
        );
    };
    for k in 0..=6 {
        occurs(if k < 6 { 1.0 / 6.0 } else { 0.0 }, &|rng| {
            rng.below(6) == k
        });
        occurs(k as f64 / 6.0, &|rng| rng.fraction() < k as f64 / 6.0);
        occurs(0.25, &|rng| (rng.bits() & rng.bits()) >> (10 * k) & 1 == 1);
        occurs((-(k as f64) / 2.0).exp(), &|rng| {
            rng.accepts(-(k as f64), 2.0)
        });
    }
    for order in all_lists(3, 3).filter(|order| all_distinct(order)) {
        occurs(1.0 / 6.0, &|rng| {
            let mut items = [0, 1, 2];
            rng.shuffle(&mut items);
            items[..] == order
        });
    }
}

#[test]
fn a_clock_cools_until_its_time_is_up() {
    let start = std::time::Instant::now();
    let (clock, mut last) = (Clock::start(0.002), 9.0);
    while let Some(temperature) = clock.temperature(9.0, 2.0) {
        assert!((2.0..=last).contains(&temperature));
        last = temperature;
    }
    assert!(start.elapsed().as_micros() >= 2000);
    assert!(Clock::start(1e9).temperature(9.0, 2.0).unwrap() > 8.9);
}
