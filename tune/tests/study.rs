//! Whole studies, on functions whose best setting is known.

use cpw_tune::{Finding, Objective, Range, Round, Stage, Study};

fn study(ranges: &[&str], defaults: &[f64], objective: Objective, budget: usize) -> Study {
    let ranges: Vec<Range> = ranges.iter().map(|range| range.parse().unwrap()).collect();
    Study::new(ranges, defaults.to_vec(), objective, budget, usize::MAX)
}

type Rounds = Vec<(Round, Vec<Option<f64>>)>;

/// Inputs differ tenfold, and each run has noise of about half a percent.
fn finish(study: &mut Study, worth: impl Fn(&[f64]) -> Option<f64>) -> Rounds {
    let (mut rng, mut rounds) = (fastrand::Rng::with_seed(1), Vec::new());
    while let Some(round) = study.next_round() {
        let score = |(setting, input): (&[f64], usize)| {
            Some(worth(setting)? * (1 + input % 10) as f64 * (1.0 + rng.f64() / 60.0))
        };
        let scores = Vec::from_iter(round.runs().map(score));
        rounds.push((round.clone(), scores.clone()));
        study.record(round, scores);
    }
    rounds
}

#[test]
fn the_lowest_point_is_found_and_poor_settings_get_few_runs() {
    let mut study = study(
        &["0..=100", "0.0001..=10.0:log"],
        &[90.0, 1.0],
        Objective::Min,
        450,
    );
    let cost =
        |x: &[f64]| 1.0 + ((x[0] - 30.0) / 100.0).powi(2) + ((x[1] / 0.01).ln() / 10.0).powi(2);
    let rounds = finish(&mut study, |x| Some(cost(x)));
    assert!(cost(study.best()) < 1.002, "{:?}", study.best());
    let (confirmation, search) = rounds.split_last().unwrap();
    let runs = Vec::from_iter(search.iter().flat_map(|(round, _)| round.runs()));
    assert!(4 * runs.iter().filter(|(x, _)| cost(x) > 1.1).count() < runs.len());
    assert_eq!(confirmation.0.stage, Stage::Confirmation);
    let [low, high] = study.confirmation().unwrap().interval.unwrap();
    let truth = 1.0 - cost(study.best()) / cost(&[90.0, 1.0]);
    assert!(
        low - 0.001 < truth && truth < high + 0.001 && high - low < 0.01,
        "{low} {truth} {high}"
    );
}

#[test]
fn the_winner_stays_clear_of_failures() {
    let mut study = study(&["1..=1000"], &[10.0], Objective::Max, 120);
    finish(&mut study, |x| (x[0] <= 600.0).then_some(1000.0 + x[0]));
    assert!(
        (520.0..=600.0).contains(&study.best()[0]),
        "{:?}",
        study.best()
    );
}

#[test]
fn no_budget_is_overrun_whatever_the_space() {
    for ranges in [&["0..=1"][..], &["5..=5"], &["0.0..=1.0"; 3]] {
        for budget in (Study::FEWEST_RUNS..40).step_by(3) {
            let low = ranges[0].parse::<Range>().unwrap().ends()[0];
            let mut study = study(ranges, &vec![low; ranges.len()], Objective::Max, budget);
            let rounds = finish(&mut study, |x| Some(1.0 + x[0]));
            assert!(rounds.iter().map(|(_, scores)| scores.len()).sum::<usize>() <= budget);
            assert_eq!(
                study.best()[0] > low,
                ranges[0] != "5..=5",
                "{ranges:?} {budget}"
            );
        }
    }
}

#[test]
fn a_larger_budget_extends_a_study_on_new_inputs() {
    let [mut first, mut second] =
        [40, 80].map(|budget| study(&["0..=99"], &[0.0], Objective::Max, budget));
    let worth = |x: &[f64]| Some(1.0 + x[0]);
    let earlier = finish(&mut first, worth);
    for (round, scores) in earlier.clone() {
        second.record(round, scores);
    }
    for (new, _) in finish(&mut second, worth) {
        assert!(
            earlier
                .iter()
                .all(|(old, _)| old.stage != new.stage || old.inputs.end <= new.inputs.start)
        );
    }
    assert!((70..=80).contains(&second.runs()));
    assert_eq!(second.confirmation().unwrap().verdict, Finding::Better);
}

#[test]
fn a_winner_that_loses_on_fresh_inputs_gives_way_to_the_defaults() {
    let mut study = study(&["0..=99"], &[0.0], Objective::Max, 40);
    while let Some(round) = study.next_round() {
        let sign = if round.stage == Stage::Search {
            1.0
        } else {
            -1.0
        };
        let scores = round
            .runs()
            .map(|(x, _)| Some(1000.0 + sign * x[0]))
            .collect();
        study.record(round, scores);
    }
    assert!(study.leader()[0] > 90.0);
    assert_eq!(study.best(), [0.0]);
}
