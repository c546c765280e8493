//! Which run is the best.
//!
//! The latest run says what the scorer and the inputs now are. The runs that agree with it, and are
//! whole and of full size, are ranked on the inputs that they all have had.

use std::collections::{HashMap, HashSet};
use std::fmt;

use anyhow::Result;
use cpw_tune::Objective;

use super::history::{History, Summary};
use super::record::Key;
use super::standings::{self, Bests, Mismatch};

/// A run is quick if it is smaller than the largest run, and than this.
const FULL_SIZE: usize = 100;

/// What the problem asks for, which may have changed since the runs were made.
#[derive(Clone, Copy)]
pub struct Terms {
    pub objective: Option<Objective>,
    /// Seconds.
    pub time_limit: Option<f64>,
}

impl Terms {
    pub fn allow_time(self, milliseconds: f64) -> bool {
        (self.time_limit).is_none_or(|limit| milliseconds <= 1000.0 * limit)
    }
}

/// Why a run cannot be the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exclusion {
    OtherReferee,
    OtherObjective,
    OtherInputs,
    Quick,
    Incomplete,
    Starved,
    TooSlow,
}

pub struct Ranking<'h> {
    /// `None` if the runs cannot be compared.
    pub best: Option<&'h Summary>,
    /// Latest first.
    pub excluded: Vec<(&'h Summary, Exclusion)>,
}

pub fn rank<'h>(history: &History, runs: &'h [Summary], terms: Terms) -> Result<Ranking<'h>> {
    let (mut contenders, mut excluded) = (Vec::new(), Vec::new());
    let Some(latest) = runs.last() else {
        return Ok(Ranking {
            best: None,
            excluded,
        });
    };
    let objective = terms.objective.unwrap_or(latest.objective);
    let flaw = |run: &Summary| match () {
        () if run.judged < run.planned => Some(Exclusion::Incomplete),
        () if run.is_starved => Some(Exclusion::Starved),
        () if !terms.allow_time(run.slowest_ms) => Some(Exclusion::TooSlow),
        () => None,
    };
    let sound = runs.iter().filter(|run| flaw(run).is_none());
    let full_size = sound
        .map(|run| run.judged.min(FULL_SIZE))
        .max()
        .unwrap_or(0);
    let keys = |run| {
        anyhow::Ok(Vec::from_iter(
            history.scores(run)?.into_iter().map(|(key, _)| key),
        ))
    };
    let latest_texts =
        HashMap::<_, _>::from_iter(keys(latest)?.into_iter().map(<(u64, u64)>::from));
    let mut shared: Option<HashSet<Key>> = None;
    for run in runs.iter().rev() {
        let mut inputs = keys(run)?;
        let has_changed =
            |[name, text]: &Key| latest_texts.get(name).is_some_and(|now| now != text);
        let is_outdated = inputs.iter().any(has_changed);
        inputs.retain(|key| shared.as_ref().is_none_or(|shared| shared.contains(key)));
        let exclusion = if let Some(flaw) = flaw(run) {
            flaw
        } else if run.judged < full_size {
            Exclusion::Quick
        } else if standings::mismatch(latest, run) == Some(Mismatch::Referee) {
            Exclusion::OtherReferee
        } else if run.overrides_objective && run.objective != objective {
            Exclusion::OtherObjective
        } else if is_outdated || inputs.len() < full_size {
            Exclusion::OtherInputs
        } else {
            shared = Some(inputs.into_iter().collect());
            contenders.push(run);
            continue;
        };
        excluded.push((run, exclusion));
    }
    // A version that has met no other has beaten none of those that it cannot be compared with.
    let version = |run: &'h Summary| run.bundle.as_ref()?.digest.as_ref();
    let is_rival = |run| version(run).is_none() || version(run) != version(contenders[0]);
    let is_untested = !contenders.is_empty()
        && !contenders[1..].iter().any(|run| is_rival(run))
        && (excluded.iter()).any(|&(run, why)| why.is_mismatch() && is_rival(run));
    contenders.reverse();
    let bests = Bests::of(history, &contenders, shared.unwrap_or_default(), objective)?;
    let best = standings::leader(&bests.standings(history, &contenders)?).filter(|_| !is_untested);
    Ok(Ranking { best, excluded })
}

impl Exclusion {
    fn is_mismatch(self) -> bool {
        matches!(
            self,
            Self::OtherReferee | Self::OtherObjective | Self::OtherInputs
        )
    }
}

impl fmt::Display for Exclusion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::OtherReferee => "another scorer",
            Self::OtherObjective => "another objective",
            Self::OtherInputs => "other inputs",
            Self::Quick => "fewer cases",
            Self::Incomplete => "not finished",
            Self::Starved => "starved of CPU",
            Self::TooSlow => "over the problem's time limit",
        })
    }
}
