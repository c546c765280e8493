//! Runs a solution on edited copies of one case, for the search in `cpw_subcase`.

use std::fs;
use std::path::Path;
use std::time::Duration;

use cpw_judge::{
    Cancelled, Case, Comparison, Fault, Found, Judgement, MIB, Program, Rules, Runner,
};
use cpw_subcase::{Part, Run, Solution};

use crate::judging::Diagnosis;

/// CPU time for all the runs that explain one report.
const BUDGET: Duration = Duration::from_secs(4);
/// What a run costs besides the solution's own time.
const RUN_COST: Duration = Duration::from_millis(2);
/// Finding a sub-case takes at least as long as this many runs on the whole input.
const FULL_RUNS: u32 = 5;
const LARGEST_FILE: u64 = 32 * MIB;
/// A run that takes this much longer than the judged one is taken to be endless.
const SLACK: Duration = Duration::from_millis(100);
/// A run that the user does not feel is within these.
const TRIVIAL_TIME: Duration = Duration::from_millis(20);
const TRIVIAL_BYTES: u64 = 64 << 10;

pub fn is_trivial((case, judgement): &(Case, Judgement)) -> bool {
    judgement.usage.time <= TRIVIAL_TIME && (1..=TRIVIAL_BYTES).contains(&size(&case.input))
}

pub struct Budget {
    left: Duration,
    /// Started for the first run, and kept for the other cases.
    runner: Option<Runner>,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            left: BUDGET,
            runner: None,
        }
    }
}

pub struct Reruns<'a> {
    program: Program,
    /// The problem's own.
    rules: &'a Rules,
    /// With limits that stop a stray run early.
    tight: Rules,
    judgement: &'a Judgement,
    runner: &'a mut Runner,
    left: &'a mut Duration,
    cancelled: Cancelled<'a>,
    /// Whether a run or a comparison could not be made, so that no finding can be trusted.
    is_cut_short: bool,
}

impl<'a> Reruns<'a> {
    /// `None` if other inputs can tell nothing of this judgement.
    pub fn new(
        program: Program,
        rules: &'a Rules,
        judgement: &'a Judgement,
        budget: &'a mut Budget,
        cancelled: Cancelled<'a>,
    ) -> Option<Self> {
        let mut tight = rules.clone();
        tight.limits.output = tight.limits.output.min(LARGEST_FILE);
        tight.limits.time = tight.limits.time.min(match judgement.fault {
            Some(Fault::Waiting { .. }) => return None,
            Some(Fault::Time { .. } | Fault::Output { .. }) => SLACK,
            _ if judgement.usage.time * FULL_RUNS > budget.left => return None,
            _ => judgement.usage.time * 2 + SLACK,
        });
        if rules.interactor.is_some() {
            return None;
        } else if budget.runner.is_none() {
            budget.runner = Runner::new().ok();
        }
        Some(Self {
            program: program.env("RUST_BACKTRACE", "0"),
            rules,
            tight,
            judgement,
            runner: budget.runner.as_mut()?,
            left: &mut budget.left,
            cancelled,
            is_cut_short: false,
        })
    }

    pub fn diagnose(mut self, case: &Case) -> Option<Diagnosis> {
        let input = self.read(&case.input)?;
        let mut diagnosis = Diagnosis::default();
        if self.judgement.fault.is_none() {
            diagnosis.unread = cpw_subcase::unread(&mut self, &input);
        }
        if self.judgement.fault.is_some() || self.judgement.difference.is_some() {
            diagnosis.part = self.part(case, &input);
        }
        Some(diagnosis)
    }

    fn part(&mut self, case: &Case, input: &[u8]) -> Option<Part> {
        // With several right answers, the sample's says nothing of what a sub-case should print.
        let is_exact = self.rules.checker.is_none() && !self.rules.any_answer;
        let answer = match case.answer.as_ref().filter(|_| is_exact) {
            Some(answer) => Some(self.read(answer)?),
            None => None,
        };
        let part = cpw_subcase::failing_part(self, input, answer.as_deref())?;
        let is_confirmed = !self.is_cut_short && self.is_the_judged_failure(&part, case, input)?;
        is_confirmed.then_some(part)
    }

    /// The search ran under tighter limits, and a solution may differ from run to run.
    fn is_the_judged_failure(&mut self, part: &Part, case: &Case, input: &[u8]) -> Option<bool> {
        let (rules, judgement) = (self.rules, self.judgement);
        let Some(fault) = &judgement.fault else {
            self.solve(input, rules)?;
            let output = self.runner.file("output");
            let difference =
                cpw_judge::compare(&rules.comparison, case.answer.as_ref()?, &output).ok()?;
            return Some(difference.as_ref() == judgement.difference.as_deref());
        };
        // Time and memory add up over sub-cases, so only one that breaks a limit alone is to blame.
        let is_limit = matches!(
            fault,
            Fault::Time { .. } | Fault::Output { .. } | Fault::Memory { .. }
        );
        let failing = if is_limit {
            &part.alone
        } else {
            part.failing()
        };
        let again = self.solve(&failing.input, rules)?.fault?;
        Some(again.verdict() == fault.verdict() || is_endless(&again) && is_endless(fault))
    }

    /// A case's file, as the solution would get it.
    fn read(&self, path: &Path) -> Option<Vec<u8>> {
        let spare = self.runner.file("cleaned");
        let path = Some(path).filter(|path| size(path) <= LARGEST_FILE)?;
        fs::read(cpw_judge::cleaned(path, &spare).ok()?).ok()
    }

    fn write(&self, name: &str, text: &[u8]) -> Option<std::path::PathBuf> {
        let path = self.runner.file(name);
        // ext4 would send a file that is truncated and written again straight to the disk.
        let _ = fs::remove_file(&path);
        fs::write(&path, text).ok().map(|()| path)
    }

    fn solve(&mut self, input: &[u8], rules: &Rules) -> Option<cpw_judge::Run> {
        let (input, output) = (self.write("input", input)?, self.runner.file("output"));
        let run = (self.runner).solve(&self.program, &input, &output, rules, self.cancelled);
        run.ok()
    }

    fn run_within_budget(&mut self, input: &[u8]) -> Option<Run> {
        let copying = Duration::from_nanos(2 * input.len() as u64);
        *self.left = self.left.checked_sub(RUN_COST + copying)?;
        let run = self.solve(input, &self.tight.clone())?;
        *self.left = self.left.saturating_sub(match run.fault {
            Some(Fault::Waiting { wall }) => wall,
            _ => run.usage.time,
        });
        let stdout = match &run.fault {
            Some(fault) if is_endless(fault) => Vec::new(),
            _ => fs::read(self.runner.file("output")).unwrap_or_default(),
        };
        Some(Run {
            stdout,
            stderr: run.stderr.text(),
            stderr_bytes: run.stderr.total_bytes(),
            failure: run.fault.map(|fault| match is_endless(&fault) {
                true => "it does not end".to_owned(),
                false => fault.to_string(),
            }),
        })
    }

    fn compare(&self, answer: &[u8], output: &[u8]) -> Option<Option<usize>> {
        let by_tokens = Comparison {
            exact_lines: false,
            ..self.rules.comparison
        };
        let (answer, printed) = (
            self.write("answer", answer)?,
            self.write("printed", output)?,
        );
        let count = |text: &[u8]| {
            let words = text.split(u8::is_ascii_whitespace);
            words.filter(|word| !word.is_empty()).count()
        };
        let difference = cpw_judge::compare(&by_tokens, &answer, &printed).ok()?;
        Some(difference.map(|at| match at.got {
            Found::End => count(output),
            _ => {
                let earlier = output
                    .split(|&byte| byte == b'\n')
                    .take(at.line as usize - 1);
                earlier.map(count).sum::<usize>() + at.token as usize - 1
            }
        }))
    }
}

impl Solution for Reruns<'_> {
    fn run(&mut self, input: &[u8]) -> Option<Run> {
        let run = self.run_within_budget(input);
        self.is_cut_short |= run.is_none();
        run
    }

    fn first_difference(&mut self, answer: &[u8], output: &[u8]) -> Option<usize> {
        let compared = self.compare(answer, output);
        self.is_cut_short |= compared.is_none();
        compared.unwrap_or(Some(0))
    }
}

/// Which limit stops an endless loop is a matter of chance.
fn is_endless(fault: &Fault) -> bool {
    matches!(
        fault,
        Fault::Time { .. } | Fault::Waiting { .. } | Fault::Output { .. }
    )
}

fn size(path: &Path) -> u64 {
    path.metadata().map_or(0, |file| file.len())
}
