//! One round: generate an input, ask the brute force, judge the solution.

use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Mutex;

use super::draws::{self, Sample};
use super::{Breakage, CounterExample, Culprit, Stress};
use crate::clean::cleaned;
use crate::runner::{fresh_file, size};
use crate::{
    Cancelled, Case, Error, Excerpt, Limits, MIB, Program, Result, Rules, Runner, Usage, Verdict,
};

const INPUT: &str = "input";
const ANSWER: &str = "answer";

pub struct Round<'a> {
    pub stress: &'a Stress,
    pub rules: Rules,
    /// For the generator and the brute force.
    pub helper_limits: Limits,
    /// By the solution, in the rounds that it passed.
    pub most_used: &'a Mutex<Usage>,
    pub cancelled: Cancelled<'a>,
}

pub enum Finding {
    Fails(Box<CounterExample>),
    Broken(Breakage),
}

impl Round<'_> {
    /// `None` if the solution passes.
    pub fn play(&self, runner: &mut Runner, seed: u64) -> Result<Option<Finding>> {
        match self.generate(runner, self.generator(seed))? {
            Some(breakage) => Ok(Some(Finding::Broken(breakage))),
            None => self.judge(runner),
        }
    }

    pub fn retry(&self, runner: &mut Runner, input: &[u8]) -> Result<Option<Finding>> {
        write(&runner.file(INPUT), input)?;
        self.judge(runner)
    }

    /// Generates an input, from `script` if there is one, and learns its draws. `None` if the
    /// generator fails.
    pub fn record(
        &self,
        runner: &mut Runner,
        seed: u64,
        script: Option<&str>,
    ) -> Result<Option<Sample>> {
        let [record_file, script_file] = ["record", "script"].map(|name| runner.file(name));
        let mut generator = self.generator(seed).env("CPW_RECORD", &record_file);
        if let Some(script) = script {
            write(&script_file, script.as_bytes())?;
            generator = generator.env("CPW_REPLAY", script_file);
        }
        let broke = self.generate(runner, generator)?.is_some();
        let record = match fs::read_to_string(&record_file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(String::new()),
            record => fs::remove_file(&record_file).and(record),
        };
        let record = record.map_err(Error::reading(&record_file))?;
        if broke {
            return Ok(None);
        }
        let draws = draws::parse_record(&record).unwrap_or_default();
        Ok(Some(Sample::new(&input_of(runner)?, draws)))
    }

    /// The same round, ended by `cancelled` instead.
    pub fn until<'a>(&'a self, cancelled: Cancelled<'a>) -> Round<'a> {
        Round {
            rules: self.rules.clone(),
            cancelled,
            ..*self
        }
    }

    /// Whether the brute force ends well on the input of `seed`, and prints nothing.
    pub fn has_empty_answer(&self, runner: &mut Runner, seed: u64) -> Result<bool> {
        Ok(self.generate(runner, self.generator(seed))?.is_none()
            && self.ask_brute(runner)?.is_none()
            && read(&runner.file(ANSWER))?.trim_ascii().is_empty())
    }

    fn generator(&self, seed: u64) -> Program {
        self.stress.generator.clone().arg(seed.to_string())
    }

    fn generate(&self, runner: &mut Runner, generator: Program) -> Result<Option<Breakage>> {
        let input = runner.file(INPUT);
        let run = runner.run(
            &generator,
            None,
            &input,
            &self.helper_limits,
            self.cancelled,
        )?;
        let reason = match run.fault {
            Some(fault) => fault.to_string(),
            None if size(&input) == 0 => "printed nothing".to_owned(),
            None => return Ok(None),
        };
        Ok(Some(Breakage {
            culprit: Culprit::Generator,
            reason,
            stderr: run.stderr,
            input: Excerpt::default(),
        }))
    }

    /// Leaves its answer to the input that was generated last, if there is a brute force.
    fn ask_brute(&self, runner: &mut Runner) -> Result<Option<Breakage>> {
        let Some(brute) = &self.stress.brute else {
            return Ok(None);
        };
        let [input, spare, answer] = [INPUT, "clean-input", ANSWER].map(|name| runner.file(name));
        let rules = Rules {
            limits: self.helper_limits,
            ..self.rules.clone()
        };
        // The solution gets clean line ends, so the brute force must too.
        let input = cleaned(&input, &spare)?;
        let run = runner.solve(brute, input, &answer, &rules, self.cancelled)?;
        let reason = match (run.fault, rules.output_file) {
            (Some(fault), _) => fault.to_string(),
            (None, Some(name)) if !answer.exists() => format!("did not write {name}"),
            _ => return Ok(None),
        };
        blame(Culprit::Brute, reason, run.stderr, input).map(Some)
    }

    fn pass(&self, used: Usage) -> Option<Finding> {
        let mut most = self.most_used.lock().unwrap();
        most.time = most.time.max(used.time);
        most.wall = most.wall.max(used.wall);
        most.memory = most.memory.max(used.memory);
        None
    }

    /// Judges the solution on the input that was generated last.
    pub fn judge(&self, runner: &mut Runner) -> Result<Option<Finding>> {
        if let Some(breakage) = self.ask_brute(runner)? {
            return Ok(Some(Finding::Broken(breakage)));
        }
        let [input, answer] = [INPUT, ANSWER].map(|name| runner.file(name));
        let case = Case {
            name: String::new(),
            input: input.clone(),
            answer: self.stress.brute.is_some().then_some(answer),
        };
        let judgement = runner.judge(&self.stress.solution, &case, &self.rules, self.cancelled)?;
        match judgement.verdict {
            Verdict::Accepted => return Ok(self.pass(judgement.usage)),
            Verdict::Ran if self.rules.checker.is_none() => return Ok(self.pass(judgement.usage)),
            Verdict::Ran | Verdict::JuryFailed => {
                let breakage = blame(Culprit::Jury, judgement.reason, Excerpt::default(), &input);
                return Ok(Some(Finding::Broken(breakage?)));
            }
            _ => {}
        }
        let expected = case.answer.as_deref().map(read).transpose()?;
        let (output, ample) = (runner.output(), 2 * expected.as_ref().map_or(0, Vec::len));
        let is_whole = judgement.output.is_whole();
        let actual = if is_whole || size(&output) > ample as u64 + MIB {
            judgement.output.text().into_bytes()
        } else {
            read(&output)?
        };
        Ok(Some(Finding::Fails(Box::new(CounterExample {
            input: read(&input)?,
            expected,
            actual,
            judgement,
            is_erratic: false,
        }))))
    }
}

/// The input that `runner` generated last.
pub fn input_of(runner: &Runner) -> Result<Vec<u8>> {
    read(&runner.file(INPUT))
}

fn blame(culprit: Culprit, reason: String, stderr: Excerpt, input: &Path) -> Result<Breakage> {
    Ok(Breakage {
        culprit,
        reason,
        stderr,
        input: Excerpt::of_file(input).map_err(Error::reading(input))?,
    })
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).map_err(Error::reading(path))
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut file = fresh_file(path)?;
    file.write_all(bytes).map_err(Error::writing(path))
}
