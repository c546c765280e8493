use std::collections::BTreeMap;

use cplib::games::{mex, outcomes, Grundy, Outcome};
use cplib::random::Rng;

use crate::support::panic_message;
use crate::{played, slow_mex};

#[test]
fn mex_of_small_and_huge_values() {
    let rng = Rng::seeded(1);
    for run in 0..200 {
        let mut values = rng.permutation(0..run);
        values.extend(rng.vec(rng.range(0..9), || rng.range(0..run + 4)));
        values.extend(rng.vec(rng.range(0..2), || u32::MAX));
        assert_eq!(mex(values.clone()), slow_mex(&values));
    }
}

#[test]
fn sums_of_games_that_split() {
    let rng = Rng::seeded(2);
    for _ in 0..200 {
        let parts = |from: usize| rng.vec(rng.range(0..=from.min(2)), || rng.range(0..from));
        let moves: Vec<Vec<Vec<usize>>> = (0..6)
            .map(|from| rng.vec(rng.range(0..=3), || parts(from)))
            .collect();
        let after = |sum: &[usize], index: usize, parts: &[usize]| {
            let mut left = [&sum[..index], parts, &sum[index + 1..]].concat();
            left.sort_unstable();
            left
        };
        let moves_in_sum = |sum: &Vec<usize>| {
            let choices = (0..sum.len()).flat_map(|i| moves[sum[i]].iter().map(move |to| (i, to)));
            choices.map(|(i, parts)| after(sum, i, parts)).collect()
        };
        let mut known = BTreeMap::new();
        let mut value = |sum: Vec<usize>| played(&sum, &moves_in_sum, &mut known);

        let mut game = Grundy::splitting(|from: usize| moves[from].clone());
        for position in rng.permutation(0..6) {
            assert_eq!(game.value(position), value(vec![position]));
        }
        let mut sum = rng.vec(rng.range(0..=3), || rng.range(0..6));
        if let Some((index, parts)) = game.winning_move(&sum) {
            assert!(moves[sum[index]].contains(&parts));
            sum = after(&sum, index, &parts);
        }
        assert_eq!(value(sum), 0);
    }
}

#[test]
fn each_position_is_expanded_once() {
    let mut expanded = Vec::new();
    let mut game = Grundy::new(|word: String| {
        expanded.push(word.len());
        (0..word.len()).map(move |length| word[..length].to_owned())
    });
    assert_eq!(game.value("a".repeat(70)), 70);
    assert_eq!(game.value("a".repeat(80)), 80);
    drop(game);
    expanded.sort_unstable();
    assert!(expanded.into_iter().eq(0..=80));
}

#[test]
fn a_game_may_be_millions_of_moves_deep() {
    let mut countdown = Grundy::new(|n: u32| n.checked_sub(1));
    assert_eq!(countdown.value(2_000_001), 1);
}

#[test]
fn a_cycle_is_named() {
    let mut game = Grundy::new(|n: u32| [if n == 9 { 7 } else { n + 1 }]);
    assert!(panic_message(|| game.value(0)).contains("cycle through 7"));
}

#[test]
fn outcomes_agree_with_looking_ever_more_moves_ahead() {
    let rng = Rng::seeded(3);
    for _ in 0..2000 {
        let count = rng.range(0..=9_usize);
        let moves = rng.vec(count, || rng.vec(rng.range(0..=3), || rng.range(0..count)));
        let mut expected = vec![Outcome::Draw; count];
        for distance in 0..=count {
            let before = expected.clone();
            for from in (0..count).filter(|&from| before[from] == Outcome::Draw) {
                let mut next = moves[from].iter().map(|&to| before[to]);
                if next.clone().any(|to| matches!(to, Outcome::Lose(_))) {
                    expected[from] = Outcome::Win(distance);
                } else if next.all(|to| matches!(to, Outcome::Win(_))) {
                    expected[from] = Outcome::Lose(distance);
                }
            }
        }
        assert_eq!(outcomes(&moves), expected, "{moves:?}");
    }
    assert!(panic_message(|| outcomes(&[[1]])).contains("leads to 1"));
}
