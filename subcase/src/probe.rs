//! Runs of the solution on parts of one input.

use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

use crate::input::Input;
use crate::label::Label;
use crate::search;
use crate::solution::{Run, Solution};
use crate::unread::{ignores_rest, without_last_token};

/// A search ends beside the runs that are asked for next. Older ones would only take memory.
const RUNS_KEPT: usize = 8;

pub struct Probe<'a> {
    solution: &'a mut dyn Solution,
    pub input: &'a Input<'a>,
    pub label: Label,
    recent: VecDeque<(usize, Range<usize>, Rc<Run>)>,
}

/// Its outputs are those of the solution, with every label numbered 1.
impl Solution for Probe<'_> {
    fn run(&mut self, input: &[u8]) -> Option<Run> {
        let run = self.solution.run(input)?;
        Some(Run {
            stdout: self.label.all_first(&run.stdout),
            ..run
        })
    }

    fn first_difference(&mut self, answer: &[u8], output: &[u8]) -> Option<usize> {
        self.solution.first_difference(answer, output)
    }
}

impl<'a> Probe<'a> {
    pub fn new(solution: &'a mut dyn Solution, input: &'a Input, label: Label) -> Self {
        Self {
            solution,
            input,
            label,
            recent: VecDeque::new(),
        }
    }

    pub fn accepts(&mut self, answer: &[u8], output: &[u8]) -> bool {
        let [answer, output] = [answer, output].map(<[u8]>::trim_ascii);
        answer == output || self.first_difference(answer, output).is_none()
    }

    /// The run on `count` and these lines. A count of 0 is never valid, so it is not tried.
    pub fn on(&mut self, count: usize, lines: Range<usize>) -> Option<Rc<Run>> {
        let mut recent = self.recent.iter();
        if let Some((.., run)) = recent.find(|old| (old.0, &old.1) == (count, &lines)) {
            return Some(run.clone());
        }
        let run = Rc::new(match count {
            0 => Run::default(),
            _ => self.run(&self.input.with(count, lines.clone()))?,
        });
        self.recent.truncate(RUNS_KEPT - 1);
        self.recent.push_front((count, lines, run.clone()));
        Some(run)
    }

    /// The run on the first `count` sub-cases.
    pub fn first(&mut self, count: usize) -> Option<Rc<Run>> {
        self.from(0, count)
    }

    pub fn from(&mut self, line: usize, count: usize) -> Option<Rc<Run>> {
        self.on(count, line..self.input.len())
    }

    /// The line at which the solution stops reading, given `count` and the lines from `start` on.
    pub fn stop(&mut self, start: usize, count: usize, guess: usize) -> Option<usize> {
        if count == 0 {
            return Some(start);
        }
        let (input, whole) = (self.input, self.from(start, count)?);
        let suffices = |end| Some(self.on(count, start..end)?.ends_like(&whole));
        let least = search::first(start..=input.len(), guess, suffices)?;
        let is_strict = least > start && self.on(count, start..least - 1)?.failure.is_some();
        // Some readers take a missing line for an empty one, and may reach the same answer by luck.
        let text = input.with(count, start..input.len());
        let after = |end| text.len() - input.text(end..input.len()).len();
        let is_past = |end| ignores_rest(self, &text, after(end), &whole);
        let end = search::first(least..=input.len(), least, is_past)?;
        (is_strict || end > least).then_some(end)
    }

    /// Whether `count` sub-cases from `line` on take the solution to the input's last token.
    pub fn reads_to_end(&mut self, line: usize, count: usize) -> Option<bool> {
        let whole = self.from(line, count)?;
        let text = self.input.with(count, line..self.input.len());
        Some(!ignores_rest(
            self,
            &text,
            without_last_token(&text).len(),
            &whole,
        )?)
    }

    /// Where the solution takes sub-case `number` and the one before it to start. `None` if its
    /// reader does not tell.
    pub fn starts(&mut self, number: usize) -> Option<[usize; 2]> {
        let input = self.input;
        let guess = (number - 1) * input.len() / input.count;
        let start = self.stop(0, number - 1, guess)?;
        let guess = start.saturating_sub(input.len() / input.count);
        let previous = self.stop(0, number.saturating_sub(2), guess)?;
        let is_sound = previous <= start && input.may_start_at(start);
        is_sound.then_some([previous, start])
    }

    /// What sub-case `number` prints after those before it.
    pub fn output_of(&mut self, number: usize) -> Option<Vec<u8>> {
        let (before, with) = (self.first(number - 1)?, self.first(number)?);
        let output = with
            .output()?
            .strip_prefix(before.output()?.trim_ascii_end());
        output.map(<[u8]>::to_vec)
    }
}
