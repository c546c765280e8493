//! What a run consists of, going by flags, `problem.toml` and the problem's side programs.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use cpw_judge::Rules;

use super::Options;
use super::inputs::{self, Input};
use crate::locate::{Problem, Source};
use crate::workspace::{Objective, Seeds, Settings, Side, entry_names};

pub struct Plan {
    pub solution: Source,
    pub generator: Option<Source>,
    pub referee: Referee<Source>,
    pub inputs: Vec<Input>,
    pub rules: Rules,
    pub objective: Option<Objective>,
    pub allow_zero: bool,
    pub out: PathBuf,
}

/// The program that says what an output is worth.
pub enum Referee<P> {
    /// Reads the output once the solution has ended.
    Scorer(P),
    /// Starts the solution, and talks to it.
    Tester(P),
}

impl<P> Referee<P> {
    pub fn program(&self) -> &P {
        let (Self::Scorer(program) | Self::Tester(program)) = self;
        program
    }

    pub fn played_by<Q>(&self, program: Q) -> Referee<Q> {
        match self {
            Self::Scorer(_) => Referee::Scorer(program),
            Self::Tester(_) => Referee::Tester(program),
        }
    }
}

impl Plan {
    pub fn new(problem: Problem, options: &Options) -> Result<Self> {
        let Some(solution) = Source::solution(options.exe.as_deref(), problem) else {
            bail!("nothing to score\ngive a problem's name, or `--exe PATH`");
        };
        let own_cases = problem.map(|(workspace, name)| workspace.cases_dir(name));
        let mut settings = Settings::of_first(options.cases.iter().chain(&own_cases))?;
        settings.time_limit = options.time_limit.or(settings.time_limit);
        settings.memory_limit = options.memory_limit.or(settings.memory_limit);

        let seeds = options.seeds.or(settings.seeds);
        let in_settings = settings.inputs.as_ref();
        let folder =
            (options.cases.as_ref()).or(in_settings.filter(|_| options.generator.is_none()));
        let generator = Source::side(options.generator.as_deref(), problem, Side::Gen);
        let generator = generator.filter(|_| folder.is_none());
        let has_cases = |folder: &&PathBuf| {
            let entries = entry_names(folder).unwrap_or_default();
            entries.iter().any(|entry| entry != Settings::FILE_NAME)
        };
        let inputs = match (&generator, folder.or(own_cases.as_ref().filter(has_cases))) {
            (Some(_), _) => inputs::of_seeds(seeds.unwrap_or(Seeds::USUAL)),
            (None, Some(found)) if folder.is_some() || seeds.is_none() => {
                inputs::in_folder(found, seeds)?
            }
            (None, _) => bail!(
                "no inputs to score on\ngive `--cases DIR`, or a generator with `--gen PATH`{}",
                starter(problem, Side::Gen)
            ),
        };
        let own_out = problem.map(|(workspace, name)| workspace.scores_dir(name));
        Ok(Self {
            solution,
            generator,
            referee: referee(problem, options, &settings)?,
            inputs,
            objective: options.objective.or(settings.objective),
            allow_zero: options.allow_zero || settings.allow_zero,
            out: (options.out.clone().or(own_out)).unwrap_or_else(|| "scores".into()),
            rules: settings.plain_rules(),
        })
    }
}

fn referee(problem: Problem, options: &Options, settings: &Settings) -> Result<Referee<Source>> {
    let (tester, scorer) = match (&options.tester, &options.scorer) {
        (None, None) => (&settings.tester, &settings.scorer),
        flags => flags,
    };
    let source = |path: Option<&Path>| Source::side(path, problem, Side::Scorer);
    if let Some(tester) = tester.as_deref().and_then(|path| source(Some(path))) {
        return Ok(Referee::Tester(tester));
    }
    match source(scorer.as_deref()) {
        Some(scorer) => Ok(Referee::Scorer(scorer)),
        None => bail!(
            "nothing says what an output is worth\n\
             give `--scorer PATH`, such as AtCoder's `vis`, or `--tester PATH` for an interactive problem{}",
            starter(problem, Side::Scorer)
        ),
    }
}

fn starter(problem: Problem, side: Side) -> String {
    let call = |(_, name): (_, &crate::workspace::Name)| {
        let (name, side) = (name.problem(), side.as_str());
        format!("\n`just side {name} {side}` starts one of your own")
    };
    problem.map(call).unwrap_or_default()
}
