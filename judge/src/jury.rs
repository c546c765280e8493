//! Checkers and interactors: how they are called, and what their exit codes mean.

use std::path::{MAIN_SEPARATOR_STR, Path};

use crate::verdict::Ruling;
use crate::{Cancelled, Excerpt, Fault, Program, Result, Rules, Run, Runner, Score, Verdict};

pub(crate) const FEEDBACK_FOLDER: &str = "runner-feedback";
const MESSAGE_FILE: &str = "judgemessage.txt";

/// A checker or an interactor.
#[derive(Clone, Debug)]
pub struct Jury {
    pub program: Program,
    pub protocol: Protocol,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Protocol {
    /// `INPUT OUTPUT ANSWER`; 0 accepts, 1, 2, 4 and 8 reject, and 7 awards points. Partial credit
    /// may come with any exit code.
    #[default]
    Testlib,
    /// `INPUT ANSWER FEEDBACK-DIR/`, with the output on stdin; 42 accepts and 43 rejects.
    /// `nextpass.in` in that folder is the input of a further run.
    Kattis,
}

/// The files of one case.
#[derive(Clone, Copy)]
pub(crate) struct CaseFiles<'a> {
    pub input: &'a Path,
    pub output: &'a Path,
    /// An empty file unless `has_answer`.
    pub answer: &'a Path,
    pub has_answer: bool,
}

/// What a jury's exit code and stderr say.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Reply {
    Accepts,
    Rejects,
    /// testlib's `quitp`, which does not say whether these are all the points that there are.
    Points(f64),
    /// testlib's `_pc`.
    Partial(f64),
    Broke,
}

impl Jury {
    /// The program with its arguments for one case.
    pub(crate) fn command_for(&self, files: CaseFiles, rules: &Rules, runner: &Runner) -> Program {
        let program = self.program.clone().arg(files.input);
        match self.protocol {
            Protocol::Testlib => program.arg(files.output).arg(files.answer),
            Protocol::Kattis => {
                let mut feedback = runner.file(FEEDBACK_FOLDER).into_os_string();
                feedback.push(MAIN_SEPARATOR_STR);
                let flags = rules.validator_flags.iter();
                flags.fold(program.arg(files.answer).arg(feedback), Program::arg)
            }
        }
    }

    pub(crate) fn reply(&self, run: &Run) -> Reply {
        let (None | Some(Fault::Exit(_)), Some(code)) = (&run.fault, run.exit_code) else {
            return Reply::Broke;
        };
        let stderr = run.stderr.text();
        if self.protocol == Protocol::Testlib
            && let Some(points) = number_after("partially correct (", &stderr)
        {
            return Reply::Partial(points);
        }
        match (self.protocol, code) {
            (Protocol::Testlib, 0) | (Protocol::Kattis, 42) => Reply::Accepts,
            (Protocol::Testlib, 1) if died_of_exception(&stderr) => Reply::Broke,
            (Protocol::Testlib, 7) => {
                number_after("points ", &stderr).map_or(Reply::Rejects, Reply::Points)
            }
            (Protocol::Testlib, 1 | 2 | 4 | 8) | (Protocol::Kattis, 43) => Reply::Rejects,
            _ => Reply::Broke,
        }
    }

    /// `role` is "checker" or "interactor".
    pub(crate) fn ruling(
        &self,
        role: &str,
        run: &Run,
        stdout: Option<&Path>,
        rules: &Rules,
        runner: &Runner,
    ) -> Ruling {
        let feedback = (self.protocol == Protocol::Kattis).then(|| runner.file(FEEDBACK_FOLDER));
        let said = || {
            let message = feedback.as_ref().map(|folder| folder.join(MESSAGE_FILE));
            (message.as_deref().and_then(text_of))
                .or_else(|| trimmed(&run.stderr))
                .or_else(|| text_of(stdout?))
        };
        let scored = |verdict, reason, points| Ruling {
            score: Some(Score::Points(points)),
            ..Ruling::new(verdict, reason)
        };
        match self.reply(run) {
            Reply::Accepts => match &feedback {
                Some(folder) => kattis_acceptance(folder, rules),
                None => Ruling::new(Verdict::Accepted, ""),
            },
            Reply::Rejects => {
                let reason = said().unwrap_or_else(|| format!("rejected by the {role}"));
                Ruling::new(Verdict::WrongAnswer, reason)
            }
            Reply::Points(points)
                if rules.full_points.is_some_and(|full| reaches(points, full)) =>
            {
                scored(Verdict::Accepted, format!("score {points}"), points)
            }
            Reply::Points(points) => {
                let reason = format!("partial score: {}", said().unwrap_or_default());
                scored(Verdict::WrongAnswer, reason, points)
            }
            Reply::Partial(points) => {
                scored(Verdict::WrongAnswer, said().unwrap_or_default(), points)
            }
            Reply::Broke => {
                let mut reason = format!("the {role} broke: {}", self.breakage(run));
                if let Some(said) =
                    said().filter(|_| !matches!(run.fault, Some(Fault::Panic { .. })))
                {
                    reason = format!("{reason}\n{said}");
                }
                Ruling::new(Verdict::JuryFailed, reason)
            }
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

/// A Kattis validator that accepts may still award only some of the case's points.
fn kattis_acceptance(feedback: &Path, rules: &Rules) -> Ruling {
    let read =
        |name| Some(trimmed(&Excerpt::of_file(&feedback.join(name)).ok()?).unwrap_or_default());
    let broke = |why: &str| Ruling::new(Verdict::JuryFailed, format!("the validator broke: {why}"));
    let (score, is_full, shown) = match (read("score.txt"), read("score_multiplier.txt")) {
        (None, None) => return Ruling::new(Verdict::Accepted, ""),
        (Some(_), Some(_)) => return broke("it wrote both score.txt and score_multiplier.txt"),
        (Some(text), None) => match text.parse::<f64>() {
            Ok(points) if points.is_finite() => {
                let is_full = rules.full_points.is_none_or(|full| reaches(points, full));
                (Score::Points(points), is_full, format!("score {text}"))
            }
            _ => return broke("score.txt holds no number"),
        },
        (None, Some(text)) => match text.parse() {
            Ok(share @ 0.0..=1.0) => {
                let shown = format!("score multiplier {text}");
                (Score::Fraction(share), reaches(share, 1.0), shown)
            }
            _ => return broke("score_multiplier.txt holds no number from 0 to 1"),
        },
    };
    let ruling = match is_full {
        true => Ruling::new(Verdict::Accepted, shown),
        false => Ruling::new(Verdict::WrongAnswer, format!("partial {shown}")),
    };
    Ruling {
        score: Some(score),
        ..ruling
    }
}

/// Checkers round the points that they print.
fn reaches(points: f64, goal: f64) -> bool {
    points >= goal - 1e-6 * goal.abs().min(1.0)
}

/// The number on the first line that starts with `words`.
fn number_after(words: &str, text: &str) -> Option<f64> {
    let rest = text.lines().find_map(|line| line.strip_prefix(words))?;
    let number: f64 = rest.split([' ', ')']).next()?.parse().ok()?;
    number.is_finite().then_some(number)
}

fn text_of(path: &Path) -> Option<String> {
    trimmed(&Excerpt::of_file(path).ok()?)
}

fn trimmed(excerpt: &Excerpt) -> Option<String> {
    Some(excerpt.text().trim().to_owned()).filter(|text| !text.is_empty())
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
    /// Asks `first`, then the rules' further checkers, until one does not accept.
    pub(crate) fn check(
        &mut self,
        first: &Jury,
        files: CaseFiles,
        rules: &Rules,
        cancelled: Cancelled,
    ) -> Result<Ruling> {
        let mut ruling = self.ask(first, files, rules, cancelled)?;
        for checker in &rules.further_checkers {
            if ruling.verdict == Verdict::Accepted {
                // An earlier checker's message would pass for this one's.
                let _ = std::fs::remove_file(self.file(FEEDBACK_FOLDER).join(MESSAGE_FILE));
                ruling = self.ask(checker, files, rules, cancelled)?;
            }
        }
        Ok(ruling)
    }

    fn ask(
        &mut self,
        checker: &Jury,
        files: CaseFiles,
        rules: &Rules,
        cancelled: Cancelled,
    ) -> Result<Ruling> {
        let stdout = self.file("runner-remarks");
        let run = self.run_checker(checker, files, &stdout, rules, cancelled)?;
        let mut ruling = checker.ruling("checker", &run, Some(&stdout), rules, self);
        match (ruling.verdict, checker.reply(&run), files.has_answer) {
            (Verdict::WrongAnswer, Reply::Points(points), true) => {
                let best = CaseFiles {
                    output: files.answer,
                    ..files
                };
                let run = self.run_checker(checker, best, &stdout, rules, cancelled)?;
                // A checker that gives its own answer nothing may be unable to read it as an output.
                let is_same = || crate::compare(&rules.comparison, files.answer, files.output);
                if let Reply::Points(goal) = checker.reply(&run)
                    && reaches(points, goal)
                    && (goal != 0.0 || points > 0.0 || is_same()?.is_none())
                {
                    ruling.verdict = Verdict::Accepted;
                    ruling.reason = format!("score {points}");
                }
            }
            (Verdict::JuryFailed, _, false) if gave_up(&run) => {
                ruling.verdict = Verdict::Ran;
                ruling
                    .reason
                    .insert_str(0, "no expected output, and without it ");
            }
            (Verdict::WrongAnswer, _, false) => {
                ruling.reason += "\nthe case has no answer, so the checker got an empty one";
            }
            _ => {}
        }
        Ok(ruling)
    }

    fn run_checker(
        &mut self,
        checker: &Jury,
        files: CaseFiles,
        stdout: &Path,
        rules: &Rules,
        cancelled: Cancelled,
    ) -> Result<Run> {
        let program = checker.command_for(files, rules, self);
        let stdin = (checker.protocol == Protocol::Kattis).then_some(files.output);
        self.run(&program, stdin, stdout, &rules.jury_limits(), cancelled)
    }
}

/// Whether a checker ended by itself, as one does that cannot read an empty answer. A shell passes
/// on a signal as a code from 129 up, and 126 and 127 mean that it could not start a program.
fn gave_up(run: &Run) -> bool {
    run.exit_code
        .is_some_and(|code| !(126..160).contains(&code))
}
