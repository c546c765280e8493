//! How much of its input a solution reads.

use crate::search;
use crate::solution::{Run, Solution};
use crate::text::{lines, token_starts, tokens};

/// No number, so that parsing it fails.
const JUNK: &[u8] = b"?\n";
/// No UTF-8, so that even reading it as a line fails.
const INVALID: &[u8] = b"\xff\n";

/// The end of an input, which the solution never looks at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unread {
    /// Where it starts, from 1.
    pub line: usize,
    pub tokens: usize,
}

/// What a solution that runs to its end leaves of `input`. If that is nothing, one run usually
/// shows it. A solution that reads nothing, or that takes an early end calmly, gives `None`.
pub fn unread(solution: &mut dyn Solution, input: &[u8]) -> Option<Unread> {
    let shortened = solution.run(without_last_token(input))?;
    shortened.output()?;
    let whole = solution
        .run(input)
        .filter(|run| run.ends_like(&shortened))?;
    let starts = token_starts(input);
    let last = starts.len().checked_sub(1)?;
    let mut suffices = |count: usize| ignores_rest(solution, input, starts[count], &whole);
    let read = search::first(0..=last + 1, last, &mut suffices)?;
    let start = *starts.get(read)?;
    // Only a reader that fails at an early end proves that it did not merely reach the same answer.
    solution
        .run(&input[..starts[read.checked_sub(1)?]])?
        .failure?;
    Some(Unread {
        line: lines(&input[..=start]).count(),
        tokens: starts.len() - read,
    })
}

pub(crate) fn without_last_token(input: &[u8]) -> &[u8] {
    let last = tokens(input).next_back().unwrap_or_default();
    &input[..input.trim_ascii_end().len() - last.len()]
}

/// Whether the solution ends like `whole`, its run on all of `input`, whatever follows byte `cut`.
pub(crate) fn ignores_rest(
    solution: &mut dyn Solution,
    input: &[u8],
    cut: usize,
    whole: &Run,
) -> Option<bool> {
    let mut survives =
        |kept: &[u8], added: &[u8]| Some(solution.run(&[kept, added].concat())?.ends_like(whole));
    let kept = &input[..cut];
    // A solution that takes in all its input at once objects to anything, even past the end.
    let mut ignores =
        |added| Some(survives(kept, added)? || !added.is_empty() && !survives(input, added)?);
    Some(ignores(b"")? && ignores(JUNK)? && (!kept.ends_with(b"\n") || ignores(INVALID)?))
}
