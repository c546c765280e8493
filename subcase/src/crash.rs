//! The first sub-case that crashes the solution or keeps it running.
//!
//! The solution may stop halfway through reading the sub-case, so its end has to be found from what
//! follows.

use std::ops::Range;

use crate::answer::Answer;
use crate::part::{Part, Place};
use crate::probe::Probe;
use crate::search;
use crate::solution::{Run, Solution};
use crate::text::{tokens, widths};

/// How many lines of the sub-case may lie past the one where the solution stopped.
const LINES_LEFT: usize = 30;

pub fn find(probe: &mut Probe, whole: &Run, answer: Option<&Answer>) -> Option<Part> {
    let (input, count) = (probe.input, probe.input.count);
    let answered = widths(&whole.stdout).count();
    let guess = 1 + answered * count / answer.map_or(count, Answer::line_count);
    let fails = |count| Some(probe.first(count)?.failure.is_some());
    let number = search::first(1..=count, guess, fails)?;
    // A solution that runs out of input has lost its place in it, perhaps long before.
    if !probe.first(number)?.ends_like(whole) || lacks_input(probe, 0, number)? {
        return None;
    }
    let earlier = probe.first(number - 1)?;
    let before = tokens(&earlier.stdout).count();
    let is_right = |answer: &Answer| {
        let expected = answer.lines(0..before);
        expected.is_some_and(|expected| probe.accepts(expected, &earlier.stdout))
    };
    let is_right_so_far = answer.is_none_or(is_right);
    let places = Place::by_form(input, number);
    let place = match &places[..] {
        [only] => Some(only.clone()).filter(|place| agrees(probe, place) == Some(true)),
        _ if is_right_so_far => {
            as_read(probe, number, answer).filter(|read| places.is_empty() || places.contains(read))
        }
        _ => None,
    }?;
    // With the count as it was, a solution that reads a list of that length would ask for more.
    let mut fails_by = |end| Some(probe.on(count, 0..end)?.ends_like(whole));
    if fails_by(place.lines.start)? || !fails_by(place.lines.end)? {
        return None;
    }

    let answer = answer.filter(|_| is_right_so_far);
    let answer = answer.and_then(|all| Some((all, expected_tokens(probe, all, &place, before)?)));
    let expected = (answer.clone()).and_then(|(all, tokens)| all.lines(tokens));
    let alone = probe.on(1, place.lines.clone())?;
    let fails_alone = alone.ends_like(whole);
    let passes = |output| expected.is_none_or(|expected| probe.accepts(expected, output));
    let passes_alone = number > 1 && alone.output().is_some_and(passes);
    if !(fails_alone || passes_alone) || !place.follows_a_sub_case(probe)? {
        return None;
    }
    Part::new(probe, &place, answer, fails_alone)
}

/// Whether the solution's reading bears out a place that the input's form suggests.
fn agrees(probe: &mut Probe, place: &Place) -> Option<bool> {
    let Range { start, end } = place.lines;
    let left = probe.input.count - place.number;
    let read = probe.stop(0, place.number - 1, start);
    if read.is_some_and(|read| read != start) {
        return Some(false);
    }
    match probe.from(end, left)?.failure {
        Some(_) => lacks_input(probe, end, left).map(|lacks| !lacks),
        None if left > 0 => probe.reads_to_end(end, left),
        None => Some(true),
    }
}

/// The sub-case's lines: from where the solution starts to read it, to the one line from which the
/// later sub-cases are all answered rightly.
fn as_read(probe: &mut Probe, number: usize, answer: Option<&Answer>) -> Option<Place> {
    let (input, left) = (probe.input, probe.input.count - number);
    let [previous, start] = probe.starts(number)?;
    let mut ends = Vec::from_iter((left == 0).then_some(input.len()));
    if left > 0 {
        let stop = probe.stop(0, number, start + input.len() / input.count)?;
        let candidates = (stop..input.len()).take(LINES_LEFT);
        for end in candidates.filter(|&end| input.may_start_at(end)) {
            let later = probe.from(end, left)?;
            let is_right = answer.is_none_or(|all| later_start(probe, all, &later).is_some());
            if later.failure.is_none() && is_right && probe.reads_to_end(end, left)? {
                ends.push(end);
            }
        }
    }
    let end = ends.pop().filter(|&end| ends.is_empty() && start < end)?;
    Some(Place {
        number,
        previous,
        lines: start..end,
    })
}

/// Whether the solution fails otherwise once more input follows.
fn lacks_input(probe: &mut Probe, line: usize, count: usize) -> Option<bool> {
    let (input, run) = (probe.input, probe.from(line, count)?);
    let more = input.text(0..input.len());
    let longer = [&input.with(count, line..input.len()), more].concat();
    Some(!probe.run(&longer)?.ends_like(&run))
}

/// The token of `answer` at which the output of `later` starts, if that is right to the end.
fn later_start(probe: &mut Probe, answer: &Answer, later: &Run) -> Option<usize> {
    let output = later.output()?;
    let start = answer.len().checked_sub(tokens(output).count())?;
    (probe.accepts(answer.lines(start..answer.len())?, output)).then_some(start)
}

/// The tokens of `answer` for the sub-case at `place`, which begin at `start`.
fn expected_tokens(
    probe: &mut Probe,
    answer: &Answer,
    place: &Place,
    start: usize,
) -> Option<Range<usize>> {
    let (count, number) = (probe.input.count, place.number);
    let later = probe.from(place.lines.end, count - number)?;
    let end = later_start(probe, answer, &later).or_else(|| {
        let starts = answer.divided(count)?;
        (starts[number - 1] == start).then_some(starts[number])
    });
    Some(start..end?).filter(|tokens| !tokens.is_empty())
}
