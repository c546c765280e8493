//! What a run consists of, going by flags, `problem.toml` and the problem's side programs.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use cpw_judge::{Cancelled, Program, Rules, Runner};
use cpw_tune::Objective;

use super::history::Store;
use super::inputs::{self, Generator, Input};
use super::options::Options;
use super::ranking::Terms;
use super::record;
use crate::judging::Builds;
use crate::locate::{Problem, Source};
use crate::programs::{self, Additions};
use crate::workspace::{self, Name, Seeds, Settings, Side, Workspace, entry_names};

pub struct Plan {
    pub solution: Source,
    pub generator: Option<Source>,
    tester: Option<Source>,
    scorer: Option<Source>,
    pub inputs: Vec<Input>,
    /// `None` unless a flag or `problem.toml` gives them.
    pub seeds: Option<Seeds>,
    pub rules: Rules,
    pub objective: Objective,
    /// What a run must keep to, to be the best.
    pub terms: Terms,
    pub allow_zero: bool,
    pub out: PathBuf,
}

/// The programs other than the solution, built. There is a tester, a scorer, or both.
pub struct Helpers {
    pub generator: Option<Generator>,
    pub tester: Option<Program>,
    pub scorer: Option<Program>,
}

impl Plan {
    pub fn new(problem: Problem, options: &Options) -> Result<Self> {
        let Some(solution) = Source::solution(options.exe.as_deref(), problem) else {
            bail!("nothing to score\ngive a problem's name, or `--exe PATH`");
        };
        let problem_cases = problem.map(|(workspace, name)| workspace.cases_dir(name));
        let mut settings = Settings::of_first(options.cases.iter().chain(&problem_cases))?;
        let time_limit = settings.time_limit;
        settings.time_limit = options.time_limit.or(time_limit);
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
        let inputs = match (
            &generator,
            folder.or(problem_cases.as_ref().filter(has_cases)),
        ) {
            (Some(_), _) => seeds
                .unwrap_or(Seeds::USUAL)
                .range()
                .map(Input::of_seed)
                .collect(),
            (None, Some(found)) if folder.is_some() || seeds.is_none() => {
                inputs::in_folder(found, seeds)?
            }
            (None, _) => bail!(
                "no inputs to score on\ngive `--cases DIR`, or a generator with `--gen PATH`{}",
                starter(problem, Side::Gen)
            ),
        };
        let (tester, scorer) = referees(problem, options, &settings)?;
        let problem_out = problem.map(|(workspace, name)| workspace.scores_dir(name));
        let out = (options.out.clone().or(problem_out)).unwrap_or_else(|| "scores".into());
        let objective = match options.objective.or(settings.objective) {
            Some(objective) => for_scores(objective),
            None => (Store::at(&out).latest()?).map_or(Objective::Max, |run| run.objective),
        };
        Ok(Self {
            solution,
            generator,
            tester,
            scorer,
            inputs,
            seeds,
            objective,
            terms: Terms {
                objective: Some(objective),
                time_limit,
            },
            allow_zero: options.allow_zero || settings.allow_zero,
            out,
            rules: settings.plain_rules(),
        })
    }

    pub fn build_helpers(&self, problem: Problem, cancelled: Cancelled) -> Result<Helpers> {
        let sources = [&self.generator, &self.tester, &self.scorer].map(Option::as_ref);
        let names = Vec::from_iter(sources.into_iter().flatten().filter_map(Source::name));
        let builds = match problem.filter(|_| !names.is_empty()) {
            Some((workspace, _)) => Builds::of(workspace, names, cancelled)?,
            None => Builds::default(),
        };
        let [generator, tester, scorer] = sources.map(|source| {
            source
                .map(|source| source.helper(&builds, cancelled))
                .transpose()
        });
        let limits = self.rules.limits.for_helper();
        Ok(Helpers {
            generator: generator?.map(|program| Generator { program, limits }),
            tester: tester?,
            scorer: scorer?,
        })
    }

    /// Of the program that gives the scores.
    pub fn referee_digest(&self) -> Option<String> {
        self.tester.as_ref().or(self.scorer.as_ref()).map(digest_of)
    }
}

/// The settings have a type of their own, so that `test` is built without `cpw_tune`.
pub fn for_scores(objective: workspace::Objective) -> Objective {
    match objective {
        workspace::Objective::Max => Objective::Max,
        workspace::Objective::Min => Objective::Min,
    }
}

/// Of a program's source where it has one, since a new compiler does not make it another program.
/// Line ends and spaces at the ends of lines do not count.
pub fn digest_of(source: &Source) -> String {
    let files = match source.file().is_dir() {
        true => programs::sources(source.file(), &Additions::default()),
        false => vec![source.file().into()],
    };
    let of_file = |file: &PathBuf| match fs::read(file).map(String::from_utf8) {
        Ok(Ok(text)) => {
            let lines = text.trim_start_matches('\u{feff}').trim_end().lines();
            record::digest(Vec::from_iter(lines.map(str::trim_end)).join("\n"))
        }
        Ok(Err(binary)) => record::digest(binary.as_bytes()),
        // It is a name to look up in `PATH`.
        Err(_) => file.display().to_string(),
    };
    record::digest(String::from_iter(files.iter().map(of_file)))
}

fn referees(
    problem: Problem,
    options: &Options,
    settings: &Settings,
) -> Result<(Option<Source>, Option<Source>)> {
    let (tester, scorer) = match (&options.tester, &options.scorer) {
        (None, None) => (&settings.tester, &settings.scorer),
        flags => flags,
    };
    let source = |path: Option<&Path>| Source::side(path, problem, Side::Scorer);
    let named = |path: &Option<PathBuf>| source(Some(path.as_ref()?));
    match (named(tester), source(scorer.as_deref())) {
        (Some(tester), _) => Ok((Some(tester), named(scorer))),
        (None, Some(scorer)) => Ok((None, Some(scorer))),
        (None, None) => bail!(
            "nothing says what an output is worth\n\
             give `--scorer PATH`, such as AtCoder's `vis`, or `--tester PATH` for an interactive problem{}",
            starter(problem, Side::Scorer)
        ),
    }
}

fn starter(problem: Problem, side: Side) -> String {
    let call = |(_, name): (_, &Name)| {
        let (name, side) = (name.problem(), side.as_str());
        format!("\n`just side {name} {side}` starts one of your own")
    };
    problem.map(call).unwrap_or_default()
}

/// Whether the problem has a scorer or a tester.
pub fn is_scored(workspace: &Workspace, name: &Name) -> bool {
    let settings = workspace.settings(name).unwrap_or_default();
    settings.scorer.or(settings.tester).is_some()
        || workspace.side_program(name, Side::Scorer).is_some()
}

/// The input that `score` has for a seed. `None` if no generator or folder of inputs gives one.
pub fn input_of_seed(
    workspace: &Workspace,
    name: &Name,
    seed: u64,
    cancelled: Cancelled,
) -> Result<Option<PathBuf>> {
    let settings = workspace.settings(name)?;
    if let Some(folder) = &settings.inputs {
        let mut inputs = inputs::in_folder(folder, None)?.into_iter();
        return Ok(inputs
            .find(|input| input.name.parse() == Ok(seed))
            .and_then(|input| input.file));
    }
    let Some(generator) = workspace.side_program(name, Side::Gen) else {
        return Ok(None);
    };
    let generator = Generator {
        program: Builds::of(workspace, [&generator], cancelled)?.helper(&generator)?,
        limits: settings.limits().for_helper(),
    };
    let (mut runner, input) = (Runner::new()?, Input::of_seed(seed));
    let (file, spare) = (runner.file("input"), runner.file("clean"));
    generator.write(&mut runner, &input.name, &file, cancelled)?;
    let clean = cpw_judge::cleaned(&file, &spare)?;
    input
        .keep_copy(clean, &workspace.scores_dir(name))
        .map(Some)
}
