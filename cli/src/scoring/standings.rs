//! Scores against each other: relative to the best on each input, and one run against another.

use std::collections::HashMap;

use anyhow::Result;
use cpw_tune::{Comparison, Objective};
use serde::Serialize;

use super::history::{History, Summary};
use super::record::{self, Entry, Key, Run};

/// Why one run's scores mean something else than another's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mismatch {
    Starved,
    Referee,
}

/// Whether `other`'s scores can be set beside those of `run`.
pub fn mismatch(run: &Run, other: &Summary) -> Option<Mismatch> {
    match (&run.referee, &other.referee) {
        (Some(ours), Some(theirs)) if ours != theirs => Some(Mismatch::Referee),
        _ => other.is_starved.then_some(Mismatch::Starved),
    }
}

/// The best score that some runs have had on each of some inputs.
pub struct Bests {
    objective: Objective,
    scores: HashMap<Key, Option<f64>>,
}

/// How a run did on all the inputs of a [`Bests`].
pub struct Standing<'h> {
    pub run: &'h Summary,
    pub relative: f64,
    pub mean: Option<f64>,
    pub failed: usize,
}

impl Bests {
    pub fn of(
        history: &History,
        runs: &[&Summary],
        inputs: impl IntoIterator<Item = Key>,
        objective: Objective,
    ) -> Result<Self> {
        let mut scores = HashMap::from_iter(inputs.into_iter().map(|key| (key, None)));
        for run in runs {
            for (key, score) in history.scores(run)? {
                if let Some(best) = scores.get_mut(&key) {
                    *best = objective.better(*best, score);
                }
            }
        }
        Ok(Self { objective, scores })
    }

    /// On the inputs of `run`, among all the runs that can be set beside it. Also gives the
    /// standings of those that have had all these inputs.
    pub fn around<'h>(history: &'h History, run: &Run) -> Result<(Self, Vec<Standing<'h>>)> {
        let (peers, judged) = (
            peers(history, run),
            run.cases.iter().filter(|case| case.is_judged()),
        );
        let bests = Self::of(history, &peers, judged.map(Entry::key), run.objective)?;
        let standings = bests.standings(history, &peers)?;
        Ok((bests, standings))
    }

    pub fn on(&self, key: Key) -> Option<f64> {
        *self.scores.get(&key)?
    }

    /// From 0, for a failure, to 1, for the best.
    pub fn relative(&self, key: Key, score: Option<f64>) -> f64 {
        score.map_or(0.0, |_| {
            1.0 + self.objective.gain(score, self.on(key)).min(0.0)
        })
    }

    /// Of those `runs` that have had all the inputs.
    pub fn standings<'h>(
        &self,
        history: &History,
        runs: &[&'h Summary],
    ) -> Result<Vec<Standing<'h>>> {
        let (mut standings, count) = (Vec::new(), self.scores.len());
        for &run in runs.iter().filter(|run| run.judged >= count && count > 0) {
            let mut scores = history.scores(run)?;
            scores.retain(|(key, _)| self.scores.contains_key(key));
            if scores.len() == count {
                let relatives = scores.iter().map(|&(key, score)| self.relative(key, score));
                standings.push(Standing {
                    run,
                    relative: relatives.sum::<f64>() / count as f64,
                    mean: record::mean(scores.iter().map(|&(_, score)| score)),
                    failed: scores.iter().filter(|(_, score)| score.is_none()).count(),
                });
            }
        }
        Ok(standings)
    }
}

/// The runs whose scores can be set beside those of `run`.
pub fn peers<'h>(history: &'h History, run: &Run) -> Vec<&'h Summary> {
    let runs = history.runs.iter();
    runs.filter(|other| mismatch(run, other).is_none())
        .collect()
}

/// The earliest of those that stand highest.
pub fn leader<'s, 'h: 's>(
    standings: impl IntoIterator<Item = &'s Standing<'h>>,
) -> Option<&'h Summary> {
    let highest = (standings.into_iter()).min_by(|a, b| b.relative.total_cmp(&a.relative));
    Some(highest?.run)
}

/// One run against another, on the inputs that both have had.
#[derive(Serialize)]
pub struct Against {
    pub label: String,
    #[serde(flatten)]
    pub comparison: Comparison,
    /// With one, nothing is compared.
    #[serde(skip)]
    pub mismatch: Option<Mismatch>,
}

pub fn against(history: &History, ours: &Run, theirs: &Summary) -> Result<Against> {
    let starved = record::is_starved(&ours.cases).then_some(Mismatch::Starved);
    let mismatch = mismatch(ours, theirs).or(starved);
    let scores = HashMap::<_, _>::from_iter(history.scores(theirs)?);
    let cases = (ours.cases.iter()).filter(|case| case.is_judged() && mismatch.is_none());
    let gain = |case: &Entry| Some(ours.objective.gain(case.score(), *scores.get(&case.key())?));
    Ok(Against {
        label: theirs.label.clone(),
        comparison: Comparison::of(&Vec::from_iter(cases.filter_map(gain))),
        mismatch,
    })
}
