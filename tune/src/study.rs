//! Shares a budget of runs among the rounds of a search and its confirmation.

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use crate::comparison::{Comparison, Objective};
use crate::model::{Model, Observation, Scales};
use crate::proposal::{self, point_of};
use crate::range::Range;

/// A larger budget buys more inputs for each setting, since the model's cost is cubic in these.
const OBSERVATIONS: usize = 150;
/// The model of a study that was extended many times forgets its oldest rounds.
const MOST_OBSERVATIONS: usize = 3 * OBSERVATIONS;
const SETTINGS_IN_A_ROUND: usize = 7;
/// Losses grow only logarithmically beyond this many typical ones.
const WARP: f64 = 2.0;
/// The confirmation runs two settings, on one input for each this many runs of the budget.
const RUNS_FOR_A_FRESH_INPUT: usize = 14;
const MOST_FRESH_INPUTS: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Search,
    /// The winner and then the defaults.
    Confirmation,
}

/// Each of some settings is to be run on each of some inputs.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Round {
    pub stage: Stage,
    /// Each has a value for each range.
    pub settings: Vec<Vec<f64>>,
    /// Each stage numbers its inputs from 0, and the two stages must share none.
    pub inputs: std::ops::Range<usize>,
}

impl Round {
    /// An input's runs come together, so that a change in the machine's load meets all settings.
    pub fn runs(&self) -> impl Iterator<Item = (&[f64], usize)> {
        let on = |input| {
            self.settings
                .iter()
                .map(move |setting| (&setting[..], input))
        };
        self.inputs.clone().flat_map(on)
    }
}

/// How one setting did in one round of the search.
#[derive(Clone, Debug, Serialize)]
pub struct Trial {
    pub setting: Vec<f64>,
    pub round: usize,
    pub inputs: usize,
    /// How far its mean relative score was below the round's best: from 0 to 1.
    pub loss: f64,
    /// Whether it failed on an input on which another setting had a score.
    pub has_failed: bool,
}

pub struct Study {
    ranges: Vec<Range>,
    defaults: Vec<f64>,
    objective: Objective,
    budget: usize,
    /// How many inputs the confirmation is to have.
    fresh_inputs: usize,
    seed: u64,
    runs: usize,
    /// How many inputs each stage has used.
    used_inputs: [usize; 2],
    trials: Vec<Trial>,
    scales: Option<Scales>,
    leader: Vec<f64>,
    /// Of the leader against the defaults, if that was the last round.
    confirmation: Option<Comparison>,
}

impl Study {
    /// The smallest budget that leaves a search and a confirmation.
    pub const FEWEST_RUNS: usize = 10;

    /// A study of at most `budget` runs, which confirms its winner on at most `fresh_inputs`
    /// inputs. To resume one, [`record`](Self::record) its rounds again; the budget may have grown.
    ///
    /// Panics unless there are ranges, each with a default, and [`Self::FEWEST_RUNS`] runs.
    pub fn new(
        ranges: Vec<Range>,
        defaults: Vec<f64>,
        objective: Objective,
        budget: usize,
        fresh_inputs: usize,
    ) -> Self {
        assert!(!ranges.is_empty() && ranges.len() == defaults.len());
        assert!(budget >= Self::FEWEST_RUNS);
        let affordable = (budget / RUNS_FOR_A_FRESH_INPUT).clamp(2, MOST_FRESH_INPUTS);
        Self {
            leader: defaults.clone(),
            ranges,
            defaults,
            objective,
            budget,
            fresh_inputs: fresh_inputs.min(affordable),
            seed: 0,
            runs: 0,
            used_inputs: [0; 2],
            trials: Vec::new(),
            scales: None,
            confirmation: None,
        }
    }

    /// Gives the search other random draws.
    pub fn seeded(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// `None` once the study is over.
    pub fn next_round(&mut self) -> Option<Round> {
        let left = self.budget.saturating_sub(self.runs);
        let for_search = left.saturating_sub(2 * self.fresh_inputs);
        if let Some(round) = self.search_round(for_search) {
            return Some(round);
        }
        if self.confirmation.is_some() {
            return None;
        }
        let observations = self.observations();
        self.follow(&observations);
        let count = self.fresh_inputs.min(left / 2);
        (self.leader != self.defaults && count > 0).then(|| {
            self.round(
                Stage::Confirmation,
                vec![self.leader.clone(), self.defaults.clone()],
                count,
            )
        })
    }

    fn round(&self, stage: Stage, settings: Vec<Vec<f64>>, inputs: usize) -> Round {
        let first = self.used_inputs[stage as usize];
        Round {
            stage,
            settings,
            inputs: first..first + inputs,
        }
    }

    fn search_round(&mut self, runs: usize) -> Option<Round> {
        // Early settings differ widely, so fewer inputs tell them apart.
        let usual = self.budget as f64 / OBSERVATIONS as f64;
        let progress = self.runs as f64 / self.budget as f64;
        let inputs = ((usual * (0.4 + 1.4 * progress)).round() as usize).max(1);
        let mut rng = Rng::with_seed(self.seed ^ ((self.runs as u64) << 32));
        let mut settings = Vec::new();
        if self.trials.is_empty() {
            let count = (8 + 3 * self.ranges.len()).min(runs / inputs * 2 / 3);
            if self.allows_defaults() {
                settings.push(self.defaults.clone());
            }
            for setting in proposal::spread_out(&self.ranges, count - 1, &mut rng) {
                if !settings.contains(&setting) {
                    settings.push(setting);
                }
            }
            return Some(self.round(Stage::Search, settings, inputs));
        }
        let count = SETTINGS_IN_A_ROUND.min(runs);
        if count < 2 {
            return None;
        }
        // What would be too little for a further round goes into this one.
        let inputs = if runs < count * inputs * 3 / 2 {
            runs / count
        } else {
            inputs
        };
        let observations = self.observations();
        let model = self.follow(&observations);
        settings.push(self.leader.clone());
        settings.push(proposal::most_promising(
            &self.ranges,
            &model,
            &self.leader,
            &mut rng,
        ));
        settings.dedup();
        proposal::add_challengers(&self.ranges, &model, &mut settings, count, inputs, &mut rng);
        (settings.len() > 1).then(|| self.round(Stage::Search, settings, inputs))
    }

    /// Losses far above a typical one are compressed, since their exact size is of no use.
    fn observations(&self) -> Vec<Observation> {
        let trials = &self.trials[self.trials.len().saturating_sub(MOST_OBSERVATIONS)..];
        let mut losses = Vec::from_iter(trials.iter().map(|trial| trial.loss));
        losses.retain(|&loss| loss > 0.0);
        losses.sort_by(f64::total_cmp);
        let typical = losses.get(losses.len() / 2).copied().unwrap_or(1.0);
        let observation = |trial: &Trial| Observation {
            point: point_of(&self.ranges, &trial.setting),
            round: trial.round,
            inputs: trial.inputs,
            loss: WARP * (trial.loss / typical / WARP).asinh(),
        };
        trials.iter().map(observation).collect()
    }

    /// Fits the model, and makes the tried setting that it likes best the leader. One that has ever
    /// failed leads only if all have.
    fn follow<'o>(&mut self, observations: &'o [Observation]) -> Model<'o> {
        let steps: &[f64] = match self.scales {
            Some(_) => &[0.35],
            None => &[1.0, 1.0, 0.5, 0.25],
        };
        let scales = (self.scales).get_or_insert_with(|| Scales::prior(self.ranges.len()));
        let model = Model::fit(observations, scales, steps);
        let failed = Vec::from_iter(self.trials.iter().filter(|trial| trial.has_failed));
        let ranked = self.trials.iter().map(|Trial { setting, .. }| {
            let has_failed = failed.iter().any(|trial| trial.setting == *setting);
            (
                has_failed,
                model.loss_at(&point_of(&self.ranges, setting)),
                setting,
            )
        });
        let best = ranked.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        self.leader = best.map_or(&self.defaults, |best| best.2).clone();
        model
    }

    /// `scores` are in the order of [`Round::runs`], with `None` for a failure.
    pub fn record(&mut self, round: Round, scores: Vec<Option<f64>>) {
        let (count, inputs, objective) = (round.settings.len(), round.inputs.len(), self.objective);
        assert_eq!(scores.len(), count * inputs);
        self.runs += scores.len();
        self.used_inputs[round.stage as usize] = round.inputs.end;
        self.confirmation = None;
        if round.stage == Stage::Confirmation {
            let gains = scores
                .chunks(2)
                .map(|pair| objective.gain(pair[0], pair[1]));
            self.confirmation = Some(Comparison::of(&Vec::from_iter(gains)));
            self.leader.clone_from(&round.settings[0]);
            return;
        }
        let number = self.trials.last().map_or(0, |trial| trial.round + 1);
        let mut trials = Vec::from_iter(round.settings.into_iter().map(|setting| Trial {
            setting,
            round: number,
            inputs,
            loss: 0.0,
            has_failed: false,
        }));
        for on_input in scores.chunks(count) {
            let best = on_input.iter().fold(None, |a, &b| objective.better(a, b));
            for (trial, &score) in trials.iter_mut().zip(on_input) {
                trial.loss -= objective.gain(score, best) / inputs as f64;
                trial.has_failed |= score.is_none() && best.is_some();
            }
        }
        let least = trials.iter().map(|trial| trial.loss).fold(1.0, f64::min);
        trials.iter_mut().for_each(|trial| trial.loss -= least);
        self.trials.extend(trials);
    }

    pub fn runs(&self) -> usize {
        self.runs
    }

    pub fn trials(&self) -> &[Trial] {
        &self.trials
    }

    /// The setting that the search likes best so far.
    pub fn leader(&self) -> &[f64] {
        &self.leader
    }

    /// The leader against the defaults. There is none until the end, or if the defaults lead.
    pub fn confirmation(&self) -> Option<Comparison> {
        self.confirmation
    }

    /// The leader, unless the defaults did as well on the fresh inputs and lie within the ranges.
    pub fn best(&self) -> &[f64] {
        let gain = self.confirmation.and_then(|confirmation| confirmation.gain);
        match gain.is_some_and(|gain| gain <= 0.0) && self.allows_defaults() {
            true => &self.defaults,
            false => &self.leader,
        }
    }

    fn allows_defaults(&self) -> bool {
        let mut pairs = self.ranges.iter().zip(&self.defaults);
        pairs.all(|(range, &value)| range.contains(value))
    }
}
