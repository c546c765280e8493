//! Runs the solution on one input, and has the referee score it.

use std::fs;
use std::path::{self, Path};
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Context, Result};
use cpw_judge::{Cancelled, Excerpt, Fault, Limits, Program, Rules, Run, Runner, Verdict};
use serde::{Deserialize, Serialize};

use super::super::parameters::Values;
use super::super::record::{self, Entry, Number, Picture};
use super::call::Call;
use super::{printed, tester};
use crate::files;
use crate::workspace::entry_names;

/// A case is starved if it waited for a core this long, and for this share of its time.
const STARVED_WAIT: Duration = Duration::from_millis(50);
const STARVED_SHARE: f64 = 0.2;
/// With less CPU time than this, it has hardly begun a search.
const LEAST_WORK: Duration = Duration::from_millis(10);

/// All that the cases of a run have in common. Other machines are sent a copy.
#[derive(Clone, Deserialize, Serialize)]
pub struct Setup {
    pub solution: Call,
    /// Starts the solution, talks to it, and gives the score.
    pub tester: Option<Call>,
    /// Reads the output once the solution has ended. Beside a tester, it only draws.
    pub scorer: Option<Call>,
    pub time_limit: Duration,
    memory_limit: u64,
    file_names: [Option<String>; 2],
    allow_zero: bool,
    /// The figure that `--by` asks for.
    figure: Option<String>,
    /// Whether the scorer leaves a picture in its current folder, once that is known.
    #[serde(skip)]
    draws: OnceLock<bool>,
}

/// A case that has ended, with what is kept of it besides its output.
#[derive(Deserialize, Serialize)]
pub struct Finished {
    pub entry: Entry,
    pub stderr: String,
    pub picture: Option<(Picture, String)>,
}

/// A score, or the verdict and the reason that stand in its place.
type Mark = Result<f64, (Verdict, String)>;

struct Scored {
    mark: Mark,
    picture: Option<(Picture, String)>,
}

impl Setup {
    pub fn new(
        solution: &Program,
        [tester, scorer]: [Option<&Program>; 2],
        rules: &Rules,
        allow_zero: bool,
        figure: Option<String>,
    ) -> Self {
        Self {
            solution: Call::of(solution),
            tester: tester.map(Call::of),
            scorer: scorer.map(Call::of),
            time_limit: rules.limits.time,
            memory_limit: rules.limits.memory,
            file_names: [rules.input_file.clone(), rules.output_file.clone()],
            allow_zero,
            figure,
            draws: OnceLock::new(),
        }
    }

    pub fn calls(&mut self) -> impl Iterator<Item = &mut Call> {
        [&mut self.solution]
            .into_iter()
            .chain(&mut self.tester)
            .chain(&mut self.scorer)
    }

    fn limits(&self) -> Limits {
        Limits {
            time: self.time_limit,
            memory: self.memory_limit,
            ..Limits::default()
        }
    }

    /// `files` are the input, which must be clean, and the place for the output.
    pub fn run(
        &self,
        runner: &mut Runner,
        name: &str,
        files: [&Path; 2],
        variables: &Values,
        cancelled: Cancelled,
    ) -> Result<Finished> {
        let (input, output) = (&path::absolute(files[0])?, &path::absolute(files[1])?);
        let solution = (variables.iter())
            .fold(self.solution.program(), |program, (name, value)| {
                program.env(name, value)
            });
        let (run, stderr, mark) = match &self.tester {
            Some(tester) => self.test(
                runner,
                [&tester.program(), &solution],
                [input, output],
                cancelled,
            )?,
            None => self.solve(runner, &solution, [input, output], cancelled)?,
        };
        let (mark, picture) = match (mark, &self.scorer) {
            (Some(failure @ Err(_)), _) => (failure, None),
            (Some(mark), Some(scorer)) if self.draws.get() != Some(&false) => (
                mark,
                self.draw(runner, scorer, [input, output], cancelled)?
                    .picture,
            ),
            (Some(mark), _) => (mark, None),
            (None, scorer) => {
                let scorer = scorer.as_ref().expect("a plan has a scorer or a tester");
                let Scored { mark, picture } =
                    self.score(runner, scorer, [input, output], cancelled)?;
                (mark, picture)
            }
        };
        let score = mark.as_ref().ok().copied().map(Number);
        let (verdict, message) = mark.err().unwrap_or((Verdict::Accepted, String::new()));
        let (usage, milliseconds) = (run.usage, |time: Duration| time.as_micros() as f64 / 1000.0);
        let waited = usage.wall.saturating_sub(usage.time + run.idle);
        let has_worked = usage.time >= LEAST_WORK;
        // A program that hardly computes is not charged for a busy machine's slow start of it.
        let wall = if has_worked {
            usage.wall
        } else {
            usage.wall - waited
        };
        let entry = Entry {
            name: name.to_owned(),
            input: record::digest(files::read(input)?),
            verdict,
            score,
            time_ms: milliseconds(usage.time),
            wall_ms: milliseconds(wall),
            memory_kib: usage.memory / 1024,
            message,
            starved: score.is_some()
                && has_worked
                && waited > usage.wall.mul_f64(STARVED_SHARE).max(STARVED_WAIT),
            figures: printed::figures(&stderr, self.figure.as_deref()),
            host: None,
            picture: None,
        };
        Ok(Finished {
            entry,
            stderr,
            picture,
        })
    }

    /// Gives the solution's stderr too, and no mark if that is left to the scorer.
    fn solve(
        &self,
        runner: &mut Runner,
        solution: &Program,
        [input, output]: [&Path; 2],
        cancelled: Cancelled,
    ) -> Result<(Run, String, Option<Mark>)> {
        let [input_file, output_file] = self.file_names.clone();
        let rules = Rules {
            limits: self.limits(),
            input_file,
            output_file,
            ..Rules::default()
        };
        let run = runner.solve(solution, input, output, &rules, cancelled)?;
        let failure = match &run.fault {
            Some(fault) => Some((fault.verdict(), fault.to_string())),
            None => (!output.exists()).then(|| (Verdict::WrongAnswer, "wrote no output".into())),
        };
        let stderr = run.stderr.text();
        Ok((run, stderr, failure.map(Err)))
    }

    fn test(
        &self,
        runner: &mut Runner,
        programs: [&Program; 2],
        files: [&Path; 2],
        cancelled: Cancelled,
    ) -> Result<(Run, String, Option<Mark>)> {
        let tested = tester::run(runner, programs, files, &self.limits(), cancelled)?;
        let (run, said) = (&tested.run, tested.run.stderr.text());
        let is_limit = |fault: &&Fault| {
            matches!(
                fault,
                Fault::Time { .. }
                    | Fault::Waiting { .. }
                    | Fault::Memory { .. }
                    | Fault::Output { .. }
            )
        };
        let limit =
            (run.fault.as_ref().filter(is_limit)).map(|fault| (fault.verdict(), fault.to_string()));
        let mark = match (
            self.mark("tester", &said, run.fault.as_ref()),
            limit.or(tested.solution_fault),
        ) {
            // What a solution does once the tester has rejected it and left is only a consequence.
            (invalid @ Err((Verdict::WrongAnswer, _)), _) if tested.has_outlived => invalid,
            (_, Some(failure)) => Err(failure),
            (mark, None) => mark,
        };
        Ok((tested.run, tested.solution_stderr, Some(mark)))
    }

    /// A scorer that draws gets a folder to itself for each case. Any other stays in the user's
    /// current folder, which it may depend on.
    fn score(
        &self,
        runner: &mut Runner,
        scorer: &Call,
        files: [&Path; 2],
        cancelled: Cancelled,
    ) -> Result<Scored> {
        if self.draws.get() != Some(&false) {
            let scored = self.draw(runner, scorer, files, cancelled)?;
            if self.draws.get() == Some(&true) {
                return Ok(scored);
            }
        }
        let mark = self.ask(runner, scorer.program(), files, cancelled)?;
        Ok(Scored {
            mark,
            picture: None,
        })
    }

    fn draw(
        &self,
        runner: &mut Runner,
        scorer: &Call,
        files: [&Path; 2],
        cancelled: Cancelled,
    ) -> Result<Scored> {
        let folder =
            tempfile::tempdir_in(runner.file("")).context("cannot make a scratch folder")?;
        let mark = self.ask(
            runner,
            scorer.program().in_folder(folder.path().into()),
            files,
            cancelled,
        )?;
        let names = entry_names(folder.path())?;
        let picture = [Picture::Html, Picture::Svg].into_iter().find_map(|kind| {
            let name = names
                .iter()
                .find(|name| name.ends_with(&format!(".{}", kind.extension())))?;
            Some((kind, fs::read_to_string(folder.path().join(name)).ok()?))
        });
        let draws = match (&mark, &picture) {
            // An invalid output may get no picture from a scorer that draws the others.
            (Err((Verdict::WrongAnswer, _)), None) => None,
            (Err((Verdict::JuryFailed, _)), _) => Some(false),
            _ => Some(picture.is_some()),
        };
        let _ = draws.map(|draws| self.draws.set(draws));
        Ok(Scored { mark, picture })
    }

    fn ask(
        &self,
        runner: &mut Runner,
        scorer: Program,
        [input, output]: [&Path; 2],
        cancelled: Cancelled,
    ) -> Result<Mark> {
        let (scorer, stdout) = (scorer.arg(input).arg(output), runner.file("said"));
        let run = runner.run(
            &scorer,
            None,
            &stdout,
            &self.limits().for_helper(),
            cancelled,
        )?;
        let said = run.stderr.text() + "\n" + &Excerpt::of_file(&stdout)?.text();
        Ok(self.mark("scorer", &said, run.fault.as_ref()))
    }

    /// Where 0 is a score, a referee marks an invalid output by exiting with an error as well.
    fn mark(&self, referee: &str, said: &str, fault: Option<&Fault>) -> Mark {
        let (verdict, what) = match (printed::score(said), fault) {
            (Some(score), _) if score <= 0.0 && (fault.is_some() || !self.allow_zero) => (
                Verdict::WrongAnswer,
                format!("scores {score}, which marks an invalid output"),
            ),
            (_, Some(fault)) => (Verdict::JuryFailed, format!("the {referee} {fault}")),
            (None, None) => (
                Verdict::JuryFailed,
                format!("the {referee} printed no `Score = N`"),
            ),
            (Some(score), None) => return Ok(score),
        };
        Err((verdict, what + &printed::reason(said)))
    }
}
