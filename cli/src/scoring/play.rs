//! Runs the solution on each input, side by side, and has the referee score it.

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use anyhow::{Context, Result, bail};
use cpw_judge::{Cancelled, Excerpt, Program, Run, Runner, Verdict};

use super::history::{Entry, Score};
use super::inputs::Input;
use super::plan::{Plan, Referee};
use crate::programs::Stamp;
use crate::{files, interrupt};

pub struct Match<'m> {
    pub plan: &'m Plan,
    pub solution: Program,
    pub generator: Option<Program>,
    pub referee: Referee<Program>,
    /// This run's own folder.
    pub folder: &'m Path,
}

/// A score, or the verdict and the reason that stand in its place.
type Mark = Result<Score, (Verdict, String)>;

impl Match<'_> {
    /// The cases that were finished, in order, and the error that ended the run early.
    pub fn play(
        &self,
        jobs: NonZeroUsize,
        on_case: &(dyn Fn(&Entry) + Sync),
        cancelled: Cancelled,
    ) -> (Vec<Entry>, Option<anyhow::Error>) {
        let (next, scored) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let (finished, failure) = (Mutex::new(Vec::new()), Mutex::new(None));
        let stamp = Stamp::of(&self.solution);
        let stops = || cancelled() || failure.lock().unwrap().is_some();
        let work = || {
            let mut runner = Runner::new()?;
            loop {
                let index = next.fetch_add(1, Relaxed);
                let Some(input) = self.plan.inputs.get(index) else {
                    return Ok(());
                };
                let entry = self.case(&mut runner, input, &stops);
                let entry = stamp.check().and(entry)?;
                on_case(&entry);
                scored.fetch_add(usize::from(entry.score.is_some()), Relaxed);
                // A referee that has never worked is not worth waiting for on all the others.
                if entry.verdict == Verdict::JuryFailed && scored.load(Relaxed) == 0 {
                    next.store(self.plan.inputs.len(), Relaxed);
                }
                finished.lock().unwrap().push((index, entry));
            }
        };
        let work = || work().map_err(|error| _ = failure.lock().unwrap().get_or_insert(error));
        thread::scope(|scope| {
            for _ in 0..jobs.get().min(self.plan.inputs.len()) {
                scope.spawn(work);
            }
        });
        let mut finished = finished.into_inner().unwrap();
        finished.sort_by_key(|&(index, _)| index);
        let failure = failure.into_inner().unwrap();
        (
            finished.into_iter().map(|(_, entry)| entry).collect(),
            failure.filter(|error| !interrupt::is_cancellation(error)),
        )
    }

    fn case(&self, runner: &mut Runner, input: &Input, cancelled: Cancelled) -> Result<Entry> {
        let (raw, spare) = (
            self.input_file(runner, input, cancelled)?,
            runner.file("clean"),
        );
        let file = cpw_judge::cleaned(&raw, &spare)?;
        let text = files::read(file)?;
        let kept = |folder: &Path| folder.join(format!("{}.txt", input.name));
        // One copy serves all runs, until the generator changes.
        let copy = kept(&self.plan.out.join("in"));
        if input.file.is_none() && fs::read(&copy).ok().as_ref() != Some(&text) {
            files::replace(&copy, &text)?;
        }
        let output = kept(&self.folder.join("out"));
        let parent = output.parent().unwrap_or(self.folder);
        fs::create_dir_all(parent).with_context(|| format!("cannot make {}", parent.display()))?;

        let (run, mark) = match &self.referee {
            Referee::Scorer(scorer) => self.score(runner, scorer, file, &output, cancelled)?,
            Referee::Tester(tester) => self.test(runner, tester, file, &output, cancelled)?,
        };
        if !run.stderr.is_empty() {
            files::replace(&kept(&self.folder.join("err")), run.stderr.text())?;
        }
        let (score, (verdict, message)) = match mark {
            Ok(score) => (Some(score), (Verdict::Accepted, String::new())),
            Err(failure) => (None, failure),
        };
        Ok(Entry {
            name: input.name.clone(),
            input: format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&text)),
            verdict,
            score,
            time_ms: run.usage.time.as_micros() as f64 / 1000.0,
            memory_kib: run.usage.memory / 1024,
            message,
        })
    }

    fn input_file(&self, runner: &mut Runner, input: &Input, stop: Cancelled) -> Result<PathBuf> {
        let Some(generator) = &self.generator else {
            return Ok(input.file.clone().expect("only a generator has seeds"));
        };
        let (seed, file) = (&input.name, runner.file("input"));
        let limits = self.plan.rules.limits.for_helper();
        let run = runner.run(&generator.clone().arg(seed), None, &file, &limits, stop)?;
        let reason = match run.fault {
            Some(fault) => fault.to_string(),
            None if file.metadata()?.len() == 0 => "printed nothing".to_owned(),
            None => return Ok(file),
        };
        bail!(
            "the generator broke on seed {seed}: {reason}\n\
             it gets the seed as its argument, and prints one input\n\
             for a generator that fills a folder, as AtCoder's does, give `--cases DIR`"
        )
    }

    fn score(
        &self,
        runner: &mut Runner,
        scorer: &Program,
        input: &Path,
        output: &Path,
        cancelled: Cancelled,
    ) -> Result<(Run, Mark)> {
        let rules = &self.plan.rules;
        let run = runner.solve(&self.solution, input, output, rules, cancelled)?;
        if let Some(fault) = &run.fault {
            let failure = (fault.verdict(), fault.to_string());
            return Ok((run, Err(failure)));
        } else if !output.exists() {
            return Ok((run, Err((Verdict::WrongAnswer, "wrote no output".into()))));
        }
        let (call, said) = (scorer.clone().arg(input).arg(output), runner.file("said"));
        let scoring = runner.run(&call, None, &said, &rules.limits.for_helper(), cancelled)?;
        let said = scoring.stderr.text() + "\n" + &Excerpt::of_file(&said)?.text();
        let mark = match (self.mark(&said, "scorer"), scoring.fault) {
            (invalid @ Err((Verdict::WrongAnswer, _)), _) => invalid,
            (_, Some(fault)) => Err((
                Verdict::JuryFailed,
                format!("the scorer {fault}{}", aside(&said)),
            )),
            (mark, None) => mark,
        };
        Ok((run, mark))
    }

    /// AtCoder's tester exits with an error, and gives no score, when the solution has crashed.
    fn test(
        &self,
        runner: &mut Runner,
        tester: &Program,
        input: &Path,
        output: &Path,
        cancelled: Cancelled,
    ) -> Result<(Run, Mark)> {
        let limits = &self.plan.rules.limits;
        let solution = self.solution.command_with_stack(limits.memory);
        let call = tester.clone().arg(solution.get_program());
        let call = solution.get_args().fold(call, Program::arg);
        let run = runner.run(&call, Some(input), output, limits, cancelled)?;
        let mark = match (self.mark(&run.stderr.text(), "tester"), &run.fault) {
            (invalid @ Err((Verdict::WrongAnswer, _)), Some(cpw_judge::Fault::Exit(_))) => invalid,
            (_, Some(fault)) => Err((fault.verdict(), fault.to_string())),
            (mark, None) => mark,
        };
        Ok((run, mark))
    }

    fn mark(&self, said: &str, referee: &str) -> Mark {
        match said.lines().rev().find_map(score_in) {
            Some(Score(0.0)) if !self.plan.allow_zero => Err((
                Verdict::WrongAnswer,
                format!("scores 0, which marks an invalid output{}", aside(said)),
            )),
            Some(score) => Ok(score),
            None => Err((
                Verdict::JuryFailed,
                format!("the {referee} printed no `Score = N`{}", aside(said)),
            )),
        }
    }
}

fn score_in(line: &str) -> Option<Score> {
    let (word, number) = line.split_once('=')?;
    let score: f64 = number.trim().parse().ok()?;
    let word = word.trim_start_matches('\u{feff}').trim();
    (word.eq_ignore_ascii_case("score") && score.is_finite()).then_some(Score(score))
}

/// The last thing that a referee said beside a score, which is its reason if it has one.
fn aside(said: &str) -> String {
    let mut lines = said.lines().rev().map(str::trim);
    let reason = lines.find(|line| !line.is_empty() && score_in(line).is_none());
    reason
        .map(|line| format!(": {line:.200}"))
        .unwrap_or_default()
}
