//! Checkers and interactors: how they are called, and what their exit codes mean.

use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};

use crate::{Cancelled, Excerpt, Fault, Limits, Program, Result, Run, Runner, Verdict};

pub(crate) const FEEDBACK_FOLDER: &str = "judge-feedback";

/// A checker or an interactor.
#[derive(Clone, Debug)]
pub struct Jury {
    pub program: Program,
    pub protocol: Protocol,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Protocol {
    /// `INPUT OUTPUT ANSWER`; 0 accepts, and 1, 2, 4, 7 and 8 reject. So does partial credit,
    /// with any exit code.
    #[default]
    Testlib,
    /// `INPUT ANSWER FEEDBACK-DIR/`, with the output on stdin; 42 accepts and 43 rejects.
    /// `nextpass.in` in that folder is the input of a further run.
    Kattis,
}

/// The files of one case.
#[derive(Clone, Copy)]
pub(crate) struct Papers<'a> {
    pub input: &'a Path,
    pub output: &'a Path,
    /// An empty file unless `has_answer`.
    pub answer: &'a Path,
    pub has_answer: bool,
}

impl Jury {
    /// The program with its arguments for one case.
    pub(crate) fn summon(&self, papers: Papers, runner: &Runner) -> Program {
        let program = self.program.clone().arg(papers.input);
        match self.protocol {
            Protocol::Testlib => program.arg(papers.output).arg(papers.answer),
            Protocol::Kattis => {
                let mut feedback = runner.file(FEEDBACK_FOLDER).into_os_string();
                feedback.push(MAIN_SEPARATOR_STR);
                let flags = runner.refinements.validator_flags.iter();
                flags.fold(program.arg(papers.answer).arg(feedback), Program::arg)
            }
        }
    }

    /// What a finished run means; `None` if it broke.
    pub(crate) fn accepts(&self, run: &Run) -> Option<bool> {
        if !matches!(run.fault, None | Some(Fault::Exit(_))) {
            return None;
        }
        match (self.protocol, run.exit_code?) {
            (Protocol::Testlib, _) if gives_partial_credit(&run.stderr.text()) => Some(false),
            (Protocol::Testlib, 0) | (Protocol::Kattis, 42) => Some(true),
            (Protocol::Testlib, 1) if died_of_exception(&run.stderr.text()) => None,
            (Protocol::Testlib, 1 | 2 | 4 | 7 | 8) | (Protocol::Kattis, 43) => Some(false),
            _ => None,
        }
    }

    /// The verdict and its reason. `role` is "checker" or "interactor".
    pub(crate) fn ruling(
        &self,
        role: &str,
        run: &Run,
        stdout: Option<PathBuf>,
        runner: &Runner,
    ) -> (Verdict, String) {
        let accepts = self.accepts(run);
        let is_kattis = self.protocol == Protocol::Kattis;
        let feedback = |name| is_kattis.then(|| runner.file(FEEDBACK_FOLDER).join(name));
        let read = |path: Option<PathBuf>| Excerpt::of_file(&path?).ok();
        if accepts == Some(true) {
            let score = read(feedback("score.txt"));
            let score = score.map(|score| format!("score {}", score.text().trim()));
            return (Verdict::Accepted, score.unwrap_or_default());
        }
        let mut said = [
            read(feedback("judgemessage.txt")),
            Some(run.stderr.clone()),
            read(stdout),
        ]
        .into_iter()
        .flatten()
        .map(|excerpt| excerpt.text().trim().to_owned());
        let said = said.find(|text| !text.is_empty());
        if accepts.is_none() {
            let mut reason = format!("the {role} broke: {}", self.breakage(run));
            if let Some(said) = said.filter(|_| !matches!(run.fault, Some(Fault::Panic { .. }))) {
                reason = format!("{reason}\n{said}");
            }
            return (Verdict::JuryFailed, reason);
        }
        let said = said.unwrap_or_else(|| format!("rejected by the {role}"));
        match run.exit_code {
            Some(7) if !gives_partial_credit(&said) => {
                (Verdict::WrongAnswer, format!("partial score: {said}"))
            }
            _ => (Verdict::WrongAnswer, said),
        }
    }

    fn breakage(&self, run: &Run) -> String {
        let fault = run.fault.clone().unwrap_or(Fault::Exit(0));
        let advice = match (self.protocol, &fault) {
            (Protocol::Testlib, Fault::Exit(42 | 43)) => "; its protocol seems to be `kattis`",
            (Protocol::Kattis, Fault::Exit(_)) => ", and Kattis's protocol takes only 42 and 43",
            _ => "",
        };
        format!("{fault}{advice}")
    }
}

/// testlib's `_pc(N)` exits with N, whatever else that code means.
fn gives_partial_credit(stderr: &str) -> bool {
    stderr
        .lines()
        .any(|line| line.starts_with("partially correct ("))
}

/// Python and Java exit with 1 on an uncaught exception, which testlib reads as a wrong answer.
fn died_of_exception(stderr: &str) -> bool {
    let marks = [
        "Traceback (most recent call last):",
        "SyntaxError: ",
        "IndentationError: ",
        "Exception in thread \"",
    ];
    let mut lines = stderr.lines();
    lines.any(|line| marks.iter().any(|mark| line.starts_with(mark)))
}

impl Runner {
    pub(crate) fn check(
        &mut self,
        checker: &Jury,
        papers: Papers,
        limits: &Limits,
        cancelled: Cancelled,
    ) -> Result<(Verdict, String)> {
        let program = checker.summon(papers, self);
        let stdin = (checker.protocol == Protocol::Kattis).then_some(papers.output);
        let stdout = self.file("judge-remarks");
        let run = self.run(&program, stdin, &stdout, &limits.for_helper(), cancelled)?;
        Ok(match checker.ruling("checker", &run, Some(stdout), self) {
            (Verdict::JuryFailed, reason) if !papers.has_answer => (
                Verdict::Ran,
                format!("no expected output, and without it {reason}"),
            ),
            (Verdict::WrongAnswer, reason) if !papers.has_answer => (
                Verdict::WrongAnswer,
                format!("{reason}\nthe case has no answer, so the checker got an empty one"),
            ),
            ruling => ruling,
        })
    }
}
