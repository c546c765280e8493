//! Scores against each other: relative to the best, and one run against another.

use std::collections::HashMap;

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, StudentsT};

use super::history::{Entry, Run, Score};
use crate::workspace::Objective;

const CONFIDENCE: f64 = 0.95;

/// How much better `ours` is, as a share of the larger of the two. For positive scores, that is
/// the difference of their relative scores. A failure loses everything.
fn gain(objective: Objective, ours: Option<Score>, theirs: Option<Score>) -> f64 {
    match (ours, theirs) {
        _ if ours == theirs => 0.0,
        (Some(Score(ours)), Some(Score(theirs))) => {
            let rise = ((ours - theirs) / ours.abs().max(theirs.abs())).clamp(-1.0, 1.0);
            match objective {
                Objective::Max => rise,
                Objective::Min => -rise,
            }
        }
        (Some(_), None) => 1.0,
        (None, _) => -1.0,
    }
}

/// The best score that any run has had on each input.
pub struct Bests<'r> {
    objective: Objective,
    scores: HashMap<(&'r str, &'r str), Option<Score>>,
}

impl<'r> Bests<'r> {
    pub fn of(runs: &'r [Run], objective: Objective) -> Self {
        let mut scores = HashMap::new();
        for case in runs.iter().flat_map(|run| &run.cases) {
            let best = scores.entry(case.key()).or_default();
            if gain(objective, case.score, *best) > 0.0 {
                *best = case.score;
            }
        }
        Self { objective, scores }
    }

    pub fn on(&self, case: &Entry) -> Option<Score> {
        *self.scores.get(&case.key())?
    }

    /// From 0, for a failure, to 1, for the best.
    pub fn relative(&self, case: &Entry) -> f64 {
        let behind = |_| 1.0 + gain(self.objective, case.score, self.on(case));
        case.score.map_or(0.0, behind)
    }

    /// The mean relative score of `run` on the inputs of `yardstick`, unless it lacks one of them.
    pub fn standing(&self, run: &Run, yardstick: &Run) -> Option<f64> {
        let (own, wanted) = (run.by_key(), yardstick.by_key());
        let cases = yardstick.cases.iter().map(Entry::key);
        let shares = (cases.filter(|key| wanted.contains_key(key)))
            .map(|key| Some(self.relative(own.get(&key)?)));
        let total = shares.sum::<Option<f64>>()?;
        (!wanted.is_empty()).then(|| total / wanted.len() as f64)
    }

    /// Which of `runs` stands highest on the inputs of `yardstick`; the earliest, of equals.
    pub fn leader<'a>(&self, runs: &'a [Run], yardstick: &Run) -> Option<&'a Run> {
        let standings = (runs.iter()).filter_map(|run| Some((self.standing(run, yardstick)?, run)));
        Some(standings.min_by(|a, b| b.0.total_cmp(&a.0))?.1)
    }
}

/// The run that stands highest. A quick run on a few seeds does not decide that: the inputs are
/// those of the largest run that has had all of the latest run's.
pub fn best(runs: &[Run]) -> Option<&Run> {
    let latest = runs.last()?;
    let bests = Bests::of(runs, latest.objective);
    let comparable = runs
        .iter()
        .filter(|run| bests.standing(run, latest).is_some());
    bests.leader(runs, comparable.max_by_key(|run| run.cases.len())?)
}

/// One run against another, on the inputs that both have had.
#[derive(Debug, Serialize)]
pub struct Duel {
    pub label: String,
    pub wins: usize,
    pub losses: usize,
    pub ties: usize,
    /// The mean gain; `None` if they have no input in common.
    pub gain: Option<f64>,
    /// Where the gain on all such inputs lies. It takes two to tell.
    pub interval: Option<[f64; 2]>,
    pub verdict: Finding,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Finding {
    Better,
    Worse,
    Noise,
}

pub fn duel(ours: &Run, theirs: &Run) -> Duel {
    let (own, other) = (ours.by_key(), theirs.by_key());
    let gain_on = |key| {
        Some(gain(
            ours.objective,
            own.get(&key)?.score,
            other.get(&key)?.score,
        ))
    };
    let gains = Vec::from_iter(ours.cases.iter().map(Entry::key).filter_map(gain_on));
    let count = |holds: fn(f64) -> bool| gains.iter().filter(|&&gain| holds(gain)).count();
    let interval = interval(&gains);
    Duel {
        label: theirs.label.clone(),
        wins: count(|gain| gain > 0.0),
        losses: count(|gain| gain < 0.0),
        ties: count(|gain| gain == 0.0),
        gain: (!gains.is_empty()).then(|| mean(&gains)),
        interval,
        verdict: match interval {
            Some([low, _]) if low > 0.0 => Finding::Better,
            Some([_, high]) if high < 0.0 => Finding::Worse,
            _ => Finding::Noise,
        },
    }
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// Student's interval for the mean.
fn interval(values: &[f64]) -> Option<[f64; 2]> {
    let (count, mean) = (values.len() as f64, mean(values));
    let student = StudentsT::new(0.0, 1.0, count - 1.0).ok()?;
    let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
    let error = (squares / (count - 1.0) / count).sqrt();
    let reach = student.inverse_cdf((1.0 + CONFIDENCE) / 2.0) * error;
    Some([mean - reach, mean + reach])
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The bounds are SciPy's: `ttest_1samp(values, 0).confidence_interval()`. The
    /// quantile of statrs has six digits for the largest count; two decimals of a percent are shown.
    #[test]
    fn intervals_agree_with_scipy() {
        for (count, expected) in [
            (2, [-0.684124094723, -0.175875905277]),
            (3, [-0.528365522921, -0.278301143746]),
            (10, [-0.347675611971, 0.085675611971]),
            (100, [-0.063653158666, 0.052853158666]),
            (1000, [-0.018035052443, 0.018595052443]),
            (100000, [-0.001845474749, 0.001819274749]),
        ] {
            let value = |index: u64| ((index * index + 3 * index) % 101) as f64 / 100.0 - 0.45;
            let found = interval(&Vec::from_iter((0..count).map(value))).unwrap();
            for (found, expected) in found.into_iter().zip::<[f64; 2]>(expected) {
                assert!((found - expected).abs() < 1e-8, "{count}: {found}");
            }
        }
        assert_eq!([interval(&[]), interval(&[0.5])], [None; 2]);
    }

    #[test]
    fn a_gain_is_a_difference_of_relative_scores() {
        let [low, high] = [80.0, 100.0].map(|score| Some(Score(score)));
        assert_eq!(gain(Objective::Max, high, low), 0.2);
        assert_eq!(gain(Objective::Min, high, low), -0.2);
        assert_eq!(gain(Objective::Min, high, None), 1.0);
        assert_eq!(gain(Objective::Max, None, Some(Score(-5.0))), -1.0);
        let [poor, fair] = [-100.0, -80.0].map(|score| Some(Score(score)));
        assert_eq!(gain(Objective::Max, fair, poor), 0.2);
    }
}
