//! What a search varies: the parameters, and the inputs.

use anyhow::{Result, anyhow, bail, ensure};
use cpw_tune::{Range, Round, Stage};
use serde::Serialize;

use super::super::inputs::Input;
use super::super::parameters::{self, Values};
use super::super::plan::Plan;
use super::super::version::Version;
use super::options::TuneOptions;

/// The model cannot learn more than this from a search's settings.
const MOST_PARAMETERS: usize = 30;
/// The confirmation gets one in this many of all seeds, or of a folder's inputs.
const HELD_OUT_ONE_IN: usize = 4;

#[derive(Serialize)]
pub struct Space {
    pub names: Vec<String>,
    pub ranges: Vec<Range>,
    pub defaults: Vec<f64>,
    /// Whether some default is only the middle of its range.
    pub guesses_defaults: bool,
    /// The values of the parameters that are not searched.
    fixed: Values,
}

impl Space {
    /// `earlier` are the values of the run that `--against` names.
    pub fn new(version: &Version, options: &TuneOptions, earlier: Values) -> Result<Self> {
        let given = &options.scoring.param;
        let is_known = |(name, _): &(String, _)| {
            (version.declared.as_ref())
                .is_none_or(|declared| parameters::find(declared, name).is_ok())
        };
        let mut fixed = version.values(&Vec::from_iter(
            earlier.into_iter().filter(is_known).chain(given.clone()),
        ))?;
        let mut ranges = std::collections::BTreeMap::new();
        let is_held = |name: &String| given.iter().any(|(held, _)| held == name);
        let declared = version
            .declared
            .iter()
            .flatten()
            .filter(|parameter| !is_held(&parameter.name));
        ranges.extend(declared.map(|parameter| (parameter.name.clone(), parameter.range)));
        for (name, range) in &options.range {
            let mut range = *range;
            if let Some(declared) = &version.declared {
                let (parameter, [low, high]) = (parameters::find(declared, name)?, range.ends());
                parameter
                    .value_of(&low.to_string())
                    .and(parameter.value_of(&high.to_string()))?;
                // The declaration fixes the type, however the ends are written.
                range = Range::new(low, high, parameter.range.is_integer(), range.is_log())
                    .map_err(|why| anyhow!(why))?;
            }
            ranges.insert(name.clone(), range);
        }
        match (ranges.len(), &version.declared) {
            (0, None) => {
                bail!("nothing to tune\ngive each parameter a range, as in `--range X=0..=100`")
            }
            (0, Some(_)) => {
                bail!("nothing to tune\n`cplib::param!(HOT = 3, 1..=100)` declares a parameter")
            }
            (count, _) => ensure!(
                count <= MOST_PARAMETERS,
                "{count} parameters are more than the {MOST_PARAMETERS} that a search can have\n`--param NAME=VALUE` holds one still"
            ),
        }
        let guesses_defaults = ranges.keys().any(|name| !fixed.contains_key(name));
        let default = |(name, range): (&String, &Range)| {
            match fixed.remove(name) {
            None => Ok(range.middle()),
            Some(text) => (text.parse().ok())
                .filter(|value: &f64| value.is_finite() && (value.fract() == 0.0 || !range.is_integer()))
                .ok_or_else(|| anyhow!("the default of {name} is `{text}`, which is no number like those in {range}")),
        }
        };
        let defaults = ranges.iter().map(default).collect::<Result<_>>()?;
        let (names, ranges) = ranges.into_iter().unzip();
        Ok(Self {
            names,
            ranges,
            defaults,
            guesses_defaults,
            fixed,
        })
    }

    /// Of the parameters that are searched.
    pub fn searched(&self, setting: &[f64]) -> Values {
        let texts = self
            .ranges
            .iter()
            .zip(setting)
            .map(|(range, &value)| range.literal(value));
        self.names.iter().cloned().zip(texts).collect()
    }

    pub fn all(&self, setting: &[f64]) -> Values {
        self.fixed
            .clone()
            .into_iter()
            .chain(self.searched(setting))
            .collect()
    }
}

/// The inputs of the search, and others for the confirmation. A search that needs more than it
/// has goes round again.
pub enum Inputs<'p> {
    /// The two stages' seeds alternate, in case a generator's inputs grow with the seed.
    AllSeeds,
    /// The confirmation has the seeds after these.
    Seeds(std::ops::Range<u64>),
    Files([&'p [Input]; 2]),
}

impl<'p> Inputs<'p> {
    pub fn of(plan: &'p Plan) -> Result<Self> {
        if plan.generator.is_some() {
            return Ok(plan
                .seeds
                .map_or(Self::AllSeeds, |seeds| Self::Seeds(seeds.range())));
        }
        let count = plan.inputs.len();
        ensure!(
            count >= 3,
            "tuning needs at least 3 inputs, since it holds some back\nadd more, or give a generator"
        );
        Ok(Self::Files(
            plan.inputs
                .split_at(count - (count / HELD_OUT_ONE_IN).max(2))
                .into(),
        ))
    }

    pub fn fresh(&self) -> usize {
        match self {
            Self::AllSeeds | Self::Seeds(_) => usize::MAX,
            Self::Files([_, fresh]) => fresh.len(),
        }
    }

    pub fn of_round(&self, round: &Round) -> Vec<Input> {
        let input = |index: usize| match (self, round.stage) {
            (Self::AllSeeds, Stage::Search) => {
                Input::of_seed((index + index / (HELD_OUT_ONE_IN - 1)) as u64)
            }
            (Self::AllSeeds, Stage::Confirmation) => {
                Input::of_seed(((index + 1) * HELD_OUT_ONE_IN - 1) as u64)
            }
            (Self::Seeds(seeds), Stage::Search) => {
                Input::of_seed(seeds.start + index as u64 % (seeds.end - seeds.start))
            }
            (Self::Seeds(seeds), Stage::Confirmation) => {
                Input::of_seed(seeds.end.wrapping_add(index as u64))
            }
            (Self::Files([files, _]), Stage::Search)
            | (Self::Files([_, files]), Stage::Confirmation) => files[index % files.len()].clone(),
        };
        round.inputs.clone().map(input).collect()
    }
}
