//! The sub-case that was found.

use std::ops::Range;

use crate::answer::Answer;
use crate::input::Input;
use crate::probe::Probe;
use crate::solution::Run;
use crate::text::{same_tokens, tidy, tokens};

/// An input, with its answer if that is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Example {
    pub input: Vec<u8>,
    pub expected: Option<Vec<u8>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    /// From 1.
    pub number: usize,
    /// How many sub-cases the input has.
    pub count: usize,
    /// The sub-case under a count of 1.
    pub alone: Example,
    pub actual: Vec<u8>,
    pub stderr: String,
    /// If it passes alone: an input that ends with it and still fails.
    pub with_earlier: Option<Example>,
}

/// Where a sub-case is thought to lie.
#[derive(Clone, PartialEq)]
pub struct Place {
    pub number: usize,
    /// The line at which the sub-case before it starts.
    pub previous: usize,
    pub lines: Range<usize>,
}

impl Place {
    /// The places that the input's own form allows for sub-case `number`.
    pub fn by_form(input: &Input, number: usize) -> Vec<Self> {
        let place = |starts: &Vec<usize>| Self {
            number,
            previous: starts[number.saturating_sub(2)],
            lines: starts[number - 1]..starts[number],
        };
        let mut places = Vec::from_iter(input.divisions().iter().map(place));
        places.dedup();
        places
    }

    /// Whether the sub-case before it gets the same answer alone. Queries on one structure also
    /// follow a count, but they depend on each other, and some print nothing.
    pub fn follows_a_sub_case(&self, probe: &mut Probe) -> Option<bool> {
        if self.number == 1 {
            return Some(true);
        }
        let among_others = probe.output_of(self.number - 1)?;
        let alone = probe.on(1, self.previous..self.lines.start)?;
        let is_same = |output| same_tokens(output, &among_others);
        Some(tokens(&among_others).next().is_some() && alone.output().is_some_and(is_same))
    }
}

impl Part {
    pub fn fails_alone(&self) -> bool {
        self.with_earlier.is_none()
    }

    /// The smallest input known to show the failure.
    pub fn failing(&self) -> &Example {
        self.with_earlier.as_ref().unwrap_or(&self.alone)
    }

    /// `answer` comes with the sub-case's tokens in it.
    pub(crate) fn new(
        probe: &mut Probe,
        place: &Place,
        answer: Option<(&Answer, Range<usize>)>,
        fails_alone: bool,
    ) -> Option<Self> {
        let Place { number, lines, .. } = place.clone();
        let first_token = answer.as_ref().map_or(0, |(_, tokens)| tokens.start);
        let expected = |from| {
            let (answer, tokens) = answer.as_ref()?;
            answer.lines(from..tokens.end).map(tidy)
        };
        let (run, before) = match fails_alone {
            true => (probe.on(1, lines.clone())?, probe.first(0)?),
            false => (probe.first(number)?, probe.first(number - 1)?),
        };
        let actual = run.stdout.strip_prefix(before.stdout.trim_ascii_end());
        let mut with_earlier = None;
        if !fails_alone {
            let previous = tokens(&probe.output_of(number - 1)?).count();
            let pair = probe.on(2, place.previous..lines.end)?;
            let from = first_token.saturating_sub(previous);
            let pair_fails = match (pair.output(), expected(from)) {
                (Some(output), Some(expected)) => !probe.accepts(&expected, output),
                (output, _) => output.is_none(),
            };
            let (count, start, from) = match pair_fails {
                true => (2, place.previous, from),
                false => (number, 0, 0),
            };
            with_earlier = Some(Example {
                input: probe.input.with(count, start..lines.end),
                expected: expected(from).map(|text| probe.label.in_order(&text)),
            });
        }
        Some(Self {
            number,
            count: probe.input.count,
            alone: Example {
                input: probe.input.with(1, lines),
                expected: expected(first_token),
            },
            actual: tidy(actual.unwrap_or_default()),
            stderr: stderr_after(&run, before.stderr_bytes).to_owned(),
            with_earlier,
        })
    }
}

/// What `run` wrote to stderr after its first `bytes`, from the start of a line.
fn stderr_after(run: &Run, bytes: u64) -> &str {
    let added = run.stderr_bytes.saturating_sub(bytes) as usize;
    // The text may lack its middle, so only its second half surely belongs to the end.
    let most = match bytes == 0 || run.stderr.len() as u64 == run.stderr_bytes {
        true => run.stderr.len(),
        false => run.stderr.len() / 2,
    };
    let start = run.stderr.len() - if bytes == 0 { most } else { added.min(most) };
    let earlier = &run.stderr[..run.stderr.floor_char_boundary(start)];
    &run.stderr[earlier.rfind('\n').map_or(earlier.len(), |end| end + 1)..]
}
