//! The line of a solution at which it crashed or spent its time. It is found by running the failing
//! input again in a build that has line numbers.

use std::path::MAIN_SEPARATOR;
use std::time::Duration;

use anyhow::Result;
use cpw_judge::{Cancelled, Fault, Limits, Program};

use super::sampling::{self, Clock, Frame, Stack};
use crate::workspace::{Name, Workspace};
use crate::{cargo, files};

/// No crate is compiled again for it.
const WITH_LINES: [&str; 3] = [
    "--profile=contest",
    "--config=profile.contest.package.solutions.debug='line-tables-only'",
    "--config=profile.contest.package.solutions.opt-level=1",
];

const LONGEST_SAMPLING: Duration = Duration::from_secs(3);
const BUSY_LINES_SHOWN: usize = 3;
const LEAST_PERCENT_SHOWN: usize = 15;

/// Runs a build on the failing input under these limits, and gives its stderr.
pub type Rerun<'a> = &'a dyn Fn(&Program, Limits) -> Result<String>;

/// A program of the workspace.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub workspace: &'a Workspace,
    pub name: &'a Name,
}

impl Source<'_> {
    /// Lines of text that say where `fault` happened, unless it says so itself. They only add to a
    /// verdict, so any trouble in finding them gives `None`.
    pub fn place(
        self,
        fault: &Fault,
        limits: Limits,
        rerun: Rerun,
        cancelled: Cancelled,
    ) -> Option<String> {
        let build = || {
            let built = cargo::build_as(self.workspace, self.name, &WITH_LINES, cancelled);
            built.ok()?.ok()
        };
        let roomy = limits.for_helper();
        // The memory limit stays, since it is also the size of the stack.
        let limits_of_sampling = Limits {
            time: roomy.time,
            ..limits
        };
        let sample = |clock| {
            let run = |program: &Program| rerun(program, limits_of_sampling).map(drop);
            let program = sampling::IS_SUPPORTED.then(build)??;
            let mut stacks = sampling::stacks(&program, clock, &run, cancelled).ok()?;
            for stack in &mut stacks {
                // A function that has only just been entered has no line yet, and may be the one
                // whose variables overflow the stack.
                let is_useful = |frame: &Frame| frame.line > 0 || *fault == Fault::StackOverflow;
                (stack.frames)
                    .retain(|frame| is_useful(frame) && frame.file.ends_with(&self.file()));
            }
            Some(stacks)
        };
        let last = |clock| sample(clock)?.pop();
        let crash = || last(Clock::Off).filter(|stack| stack.is_crash);
        let at = |words: &str, stack: Stack| {
            Some(format!("{words} {}", self.show(stack.frames.first()?)))
        };
        match fault {
            Fault::Panic { place, .. } if self.is_own(place) => None,
            Fault::Panic { .. } => self.caller(&build()?, &|program| rerun(program, roomy).ok()),
            Fault::Time { .. } | Fault::Output { .. } => {
                self.busiest(&sample(Clock::Cpu(limits.time.min(LONGEST_SAMPLING)))?)
            }
            Fault::Waiting { wall } => {
                let place = last(Clock::Wall(*wall / 2)).and_then(|stack| at("waiting at", stack));
                let lines = Vec::from_iter(place.into_iter().chain(self.unflushed_output()));
                (!lines.is_empty()).then(|| lines.join("\n"))
            }
            Fault::Memory { .. } => at("stopped at", last(Clock::Cpu(roomy.time))?),
            Fault::StackOverflow => self.recursion(&crash()?.frames),
            Fault::Allocation(_) | Fault::Crash(_) => at("at", crash()?),
            Fault::Exit(_) => None,
        }
    }

    /// The lines that most samples were taken on, and the usual caller of the first.
    fn busiest(self, stacks: &[Stack]) -> Option<String> {
        let ranked = by_frequency(stacks.iter().filter_map(|stack| stack.frames.first()));
        let mut lines = Vec::new();
        for &(frame, count) in ranked.iter().take(BUSY_LINES_SHOWN) {
            let percent = 100 * count / stacks.len();
            if lines.is_empty() || percent >= LEAST_PERCENT_SHOWN {
                lines.push(format!("{percent}% of the time at {}", self.show(frame)));
            }
        }
        let busiest = ranked.first()?.0;
        let callers = stacks.iter().filter_map(|stack| {
            let (first, outer) = stack.frames.split_first()?;
            let caller = outer.iter().find(|frame| frame.line != first.line);
            caller.filter(|_| first.line == busiest.line)
        });
        if let Some((caller, _)) = by_frequency(callers).first() {
            lines.insert(1, format!("  called from {}", self.show(caller)));
        }
        Some(lines.join("\n"))
    }

    /// The function that fills the stack, by calling itself or by the size of its variables.
    fn recursion(self, frames: &[Frame]) -> Option<String> {
        let calls = by_frequency(frames.iter().filter(|frame| frame.line > 0));
        let recursive = calls.first().copied().filter(|&(_, depth)| depth > 1);
        let (frame, depth) = recursive.or(Some((frames.first()?, 1)))?;
        let function = match frame.function.rsplit("::").next() {
            Some(name) if !name.starts_with('{') => {
                format!("`{}`", name.split('<').next().unwrap_or(name))
            }
            _ => "a closure".to_owned(),
        };
        Some(match (frame.line, depth) {
            (0, _) => format!("on entering {function}; a large array belongs in a `Vec`"),
            (_, 1) => format!("in {function} at {}", self.show(frame)),
            _ => format!("in {function}, which recurses at {}", self.show(frame)),
        })
    }

    /// The usual reason why an interactive solution waits for a reply to a question it never sent.
    fn unflushed_output(self) -> Option<String> {
        let text = self.text();
        let has_other_reader = text.contains("proconio") || text.contains("stdin()");
        let hint = "only cplib's reading flushes `buffer_output!`; remove it, or call `flush()`";
        (text.contains("buffer_output!") && has_other_reader).then(|| hint.to_owned())
    }

    /// The line that has led to a panic in a library.
    fn caller(
        self,
        program: &Program,
        stderr_of: &dyn Fn(&Program) -> Option<String>,
    ) -> Option<String> {
        // A short backtrace ends after 100 frames. Of a full one, little more than the end is kept.
        ["1", "full"].into_iter().find_map(|style| {
            let stderr = stderr_of(&program.clone().env("RUST_BACKTRACE", style))?;
            let frames = (stderr.lines()).filter(|line| line.trim_start().starts_with("at "));
            let line = frames
                .filter_map(|frame| self.line_in(frame))
                .find(|&line| line > 0)?;
            Some(format!("called from {}", self.show_line(line)))
        })
    }

    /// A bundle has its libraries below the solution's lines, under the same file's name.
    fn is_own(self, place: &str) -> bool {
        self.line_in(place)
            .is_some_and(|line| line <= self.text().lines().count())
    }

    /// The number that follows the name of the solution's file in `text`.
    fn line_in(self, text: &str) -> Option<usize> {
        let (_, rest) = text.split_once(&format!("{}:", self.file()))?;
        rest.split(':').next()?.parse().ok()
    }

    fn file(self) -> String {
        format!("bin{MAIN_SEPARATOR}{}.rs", self.name)
    }

    fn text(self) -> String {
        files::read_text(&self.workspace.source(self.name)).unwrap_or_default()
    }

    fn show(self, frame: &Frame) -> String {
        self.show_line(frame.line)
    }

    fn show_line(self, line: usize) -> String {
        let (file, text) = (self.workspace.source(self.name), self.text());
        let code = text.lines().nth(line - 1).unwrap_or_default().trim();
        let file = self.workspace.show(&file);
        format!("{file}:{line}: {}", crate::terminal::safe(code))
    }
}

/// One frame for each line, with how often the line occurs. The commonest is first.
fn by_frequency<'f>(frames: impl Iterator<Item = &'f Frame>) -> Vec<(&'f Frame, usize)> {
    let mut counts: Vec<(&Frame, usize)> = Vec::new();
    for frame in frames {
        match counts.iter_mut().find(|(seen, _)| seen.line == frame.line) {
            Some((_, count)) => *count += 1,
            None => counts.push((frame, 1)),
        }
    }
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts
}
