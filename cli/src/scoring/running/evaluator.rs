//! Scores batches of jobs, keeps their files, and holds them to the clock.

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, Result};
use cpw_judge::{Cancelled, Program, Runner, Verdict};

use super::super::inputs::{Generator, Input};
use super::super::options::Options;
use super::super::parameters::Values;
use super::super::plan::{Helpers, Plan};
use super::super::record::Entry;
use super::case::{Finished, Setup};
use super::remote::{Hosts, Order, Report};
use super::threads::side_by_side;
use crate::programs::Stamp;
use crate::{files, interrupt, judging};

/// Once a run's pictures take this much room, it keeps no more.
const PICTURE_BYTES: usize = 64 << 20;
/// Two times that differ by less than this factor count as the same.
const TIME_NOISE: f64 = 1.2;

/// One run of the solution.
pub struct Job<'j> {
    pub input: &'j Input,
    pub variables: &'j Values,
}

pub struct Evaluator<'e> {
    setup: Setup,
    generator: Option<&'e Generator>,
    stamp: Stamp,
    threads: NonZeroUsize,
    hosts: Option<Hosts>,
    out: &'e Path,
    /// Whether the solution goes by the clock, once that is known.
    pub goes_by_clock: Option<bool>,
    picture_bytes: AtomicUsize,
    has_scored: AtomicBool,
}

impl<'e> Evaluator<'e> {
    pub fn new(
        solution: &'e Program,
        plan: &'e Plan,
        helpers: &'e Helpers,
        options: &Options,
        cancelled: Cancelled,
    ) -> Result<Self> {
        let referees = [helpers.tester.as_ref(), helpers.scorer.as_ref()];
        let setup = Setup::new(
            solution,
            referees,
            &plan.rules,
            plan.allow_zero,
            options.by.clone(),
        );
        let prepare =
            || Hosts::prepare(&options.on, options.jobs.map(Into::into), &setup, cancelled);
        Ok(Self {
            hosts: (!options.on.is_empty()).then(prepare).transpose()?,
            setup,
            generator: helpers.generator.as_ref(),
            stamp: Stamp::of(solution),
            threads: options.jobs.unwrap_or_else(judging::cores),
            out: &plan.out,
            goes_by_clock: None,
            picture_bytes: AtomicUsize::new(0),
            has_scored: AtomicBool::new(false),
        })
    }

    /// Writes seeds' inputs into `folder`, so that the generator runs once for all their jobs.
    pub fn generate(
        &self,
        inputs: &mut [Input],
        folder: &Path,
        cancelled: Cancelled,
    ) -> Result<()> {
        let Some(generator) = self.generator else {
            return Ok(());
        };
        let file = |index: usize| folder.join(index.to_string());
        let generate = |runner: &mut Runner, index: usize, cancelled: Cancelled| {
            generator.write(runner, &inputs[index].name, &file(index), cancelled)
        };
        side_by_side(inputs.len(), self.threads, generate, cancelled)?;
        for (index, input) in inputs.iter_mut().enumerate() {
            input.file = Some(file(index));
        }
        Ok(())
    }

    /// Calls `on_entry` with the index of each job as it ends. With a `folder`, the inputs, outputs
    /// and pictures are kept, and it stops early, with no error, at a referee that has never worked.
    pub fn evaluate(
        &self,
        jobs: &[Job],
        folder: Option<&Path>,
        on_entry: &(dyn Fn(usize, Entry) -> Result<()> + Sync),
        cancelled: Cancelled,
    ) -> Result<()> {
        let is_hopeless = AtomicBool::new(false);
        let stops = || cancelled() || is_hopeless.load(Relaxed);
        let finish = |index, finished: Finished| {
            self.has_scored
                .fetch_or(finished.entry.score.is_some(), Relaxed);
            let is_broken = !finished.entry.is_judged() && !self.has_scored.load(Relaxed);
            let entry = match folder {
                Some(folder) => self.keep(finished, folder)?,
                None => finished.entry,
            };
            is_hopeless.fetch_or(is_broken && folder.is_some(), Relaxed);
            on_entry(index, entry)
        };
        let kept_output = |name: &str| Some(folder?.join(format!("out/{name}.txt")));
        let ended = if let Some(hosts) = &self.hosts {
            let mut runner = Runner::new()?;
            let order = |index: usize| {
                let Job { input, variables } = jobs[index];
                let file = self.clean_input(&mut runner, input, folder.is_some(), &stops)?;
                Ok(Order {
                    index,
                    name: input.name.clone(),
                    input: files::read_text(&file)?,
                    variables: variables.clone(),
                })
            };
            let on_report = |mut report: Report| {
                let name = &jobs[report.index].input.name;
                report.finished.entry.name.clone_from(name);
                if let Some((path, output)) = kept_output(name).zip(report.output) {
                    files::replace(&path, output)?;
                }
                finish(report.index, report.finished)
            };
            hosts.run(jobs.len(), order, on_report, &stops)
        } else {
            let run = |runner: &mut Runner, index: usize, cancelled: Cancelled| {
                let Job { input, variables } = jobs[index];
                let file = self.clean_input(runner, input, folder.is_some(), cancelled)?;
                let output = kept_output(&input.name).unwrap_or_else(|| runner.file("output"));
                let parent = output.with_file_name("");
                fs::create_dir_all(&parent)
                    .with_context(|| format!("cannot make {}", parent.display()))?;
                let finished =
                    self.setup
                        .run(runner, &input.name, [&file, &output], variables, cancelled);
                finish(index, self.stamp.check().and(finished)?)
            };
            side_by_side(jobs.len(), self.threads, run, &stops)
        };
        match ended {
            Err(error) if interrupt::is_cancellation(&error) && is_hopeless.load(Relaxed) => Ok(()),
            ended => ended,
        }
    }

    fn clean_input(
        &self,
        runner: &mut Runner,
        input: &Input,
        keeps: bool,
        cancelled: Cancelled,
    ) -> Result<PathBuf> {
        let (generated, spare) = (runner.file("input"), runner.file("clean"));
        if let Some(file) = &input.file {
            return Ok(cpw_judge::cleaned(file, &spare)?.into());
        }
        let generator = self.generator.expect("only a generator has seeds");
        generator.write(runner, &input.name, &generated, cancelled)?;
        let file = cpw_judge::cleaned(&generated, &spare)?;
        if keeps {
            input.keep_copy(file, self.out)?;
        }
        Ok(file.into())
    }

    fn keep(&self, finished: Finished, folder: &Path) -> Result<Entry> {
        let Finished {
            mut entry,
            stderr,
            picture,
        } = finished;
        if !stderr.is_empty() {
            files::replace(&folder.join(format!("err/{}.txt", entry.name)), stderr)?;
        }
        if let Some((kind, text)) = picture
            && self.picture_bytes.fetch_add(text.len(), Relaxed) < PICTURE_BYTES
        {
            files::replace(
                &folder.join(format!("vis/{}.{}", entry.name, kind.extension())),
                text,
            )?;
            entry.picture = Some(kind);
        }
        Ok(entry)
    }

    /// A solution that goes by the clock fails where it was over the limit by the clock. Any other
    /// has lost nothing by waiting for a core, and is not marked as starved. Finding out which it
    /// is costs one more run, the first time that it matters. `job_of` maps an entry to its job.
    pub fn hold_to_the_clock<'j>(
        &mut self,
        entries: &mut [Entry],
        job_of: impl Fn(usize) -> Job<'j>,
        cancelled: Cancelled,
    ) {
        let limit = self.setup.time_limit.as_secs_f64();
        let is_late = |entry: &Entry| entry.score.is_some() && entry.wall_ms > 1000.0 * limit;
        let doubtful =
            (entries.iter().enumerate()).filter(|(_, entry)| entry.starved || is_late(entry));
        let Some((index, longest)) = doubtful.max_by(|a, b| a.1.wall_ms.total_cmp(&b.1.wall_ms))
        else {
            return;
        };
        let goes_by_clock = (self.goes_by_clock)
            .unwrap_or_else(|| !self.does_fixed_work(job_of(index), longest, cancelled));
        self.goes_by_clock = Some(goes_by_clock);
        for entry in entries {
            entry.starved &= goes_by_clock;
            if goes_by_clock && is_late(entry) {
                (entry.verdict, entry.score) = (Verdict::TimeLimit, None);
                entry.message = format!(
                    "took {:.2} s by the clock, which is more than {limit} s",
                    entry.wall_ms / 1000.0
                );
            }
        }
    }

    /// Whether a job, with a core to itself, gets the same score from the same CPU time, but sooner
    /// and within the limit.
    fn does_fixed_work(&self, job: Job, before: &Entry, cancelled: Cancelled) -> bool {
        let is_fixed = AtomicBool::new(false);
        let compare = |_, alone: Entry| {
            let is_sooner = alone.wall_ms * TIME_NOISE < before.wall_ms;
            let is_same =
                alone.score == before.score && alone.time_ms < before.time_ms * TIME_NOISE;
            let is_sound =
                !alone.starved && alone.wall_ms <= 1000.0 * self.setup.time_limit.as_secs_f64();
            is_fixed.store(is_sound && is_sooner && is_same, Relaxed);
            Ok(())
        };
        self.evaluate(&[job], None, &compare, cancelled).is_ok() && is_fixed.into_inner()
    }
}
