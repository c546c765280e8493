//! The first sub-case with a wrong answer.

use std::ops::Range;

use crate::answer::Answer;
use crate::part::{Part, Place};
use crate::probe::Probe;
use crate::search;
use crate::solution::{Run, Solution};
use crate::text::{same_tokens, token_starts, tokens};

/// A missing line shows only when the answers after it stop repeating it. This many may do so.
const MOST_REPEATS: usize = 24;

pub fn find(probe: &mut Probe, whole: &Run, answer: &Answer) -> Option<Part> {
    let (count, output) = (probe.input.count, &whole.stdout[..]);
    let matching = probe.first_difference(answer.whole(), output)?;
    let offset = token_starts(output).get(matching).copied();
    let guess = 1 + answer.line_of(matching) * count / answer.line_count();
    let number = search::first(1..=count, guess, |number| {
        let end = end_of(probe, output, number)?;
        Some(offset.is_some_and(|offset| end > offset))
    })?;
    let (number, expected) = align(probe, output, answer, number)?;
    let rest = &output[end_of(probe, output, number)?..];

    let places = Place::by_form(probe.input, number);
    let place = match &places[..] {
        [only] => only.clone(),
        _ => as_read(probe, number).filter(|read| places.is_empty() || places.contains(read))?,
    };
    confirm(probe, &place, answer, expected, rest)
}

/// Where the answers to the first `count` sub-cases end in `output`. `None` if the count does more
/// than say when to stop.
fn end_of(probe: &mut Probe, output: &[u8], count: usize) -> Option<usize> {
    let run = probe.first(count)?;
    let start = run.output()?.trim_ascii_end();
    let next = output.strip_prefix(start)?.first();
    (start.is_empty() || next.is_none_or(u8::is_ascii_whitespace)).then_some(start.len())
}

/// The sub-case at fault and its tokens in the answer, given that sub-case `number` prints the
/// first wrong token.
fn align(
    probe: &mut Probe,
    output: &[u8],
    answer: &Answer,
    number: usize,
) -> Option<(usize, Range<usize>)> {
    let (start, end) = (
        end_of(probe, output, number - 1)?,
        end_of(probe, output, number)?,
    );
    let (earlier, actual, later) = (&output[..start], &output[start..end], &output[end..]);
    let [before, printed, after] = [earlier, actual, later].map(|text| tokens(text).count());

    // If all that follows is right, this sub-case's answer is what lies between.
    let between = before..answer.len().saturating_sub(after);
    let rest = answer.lines(between.end..answer.len());
    let expected = match answer.lines(between.clone()).zip(rest) {
        Some((expected, rest)) if probe.accepts(rest, later) => {
            (number == 1 || !may_be_earlier(probe, earlier, actual, expected)).then_some(between)
        }
        _ => (answer.has_layout_of(output)).then_some(before..before + printed),
    };
    let by_output = expected.map(|expected| (number, expected));
    let Some(starts) = answer.divided(probe.input.count) else {
        return by_output;
    };
    // The first sub-case to print too little or too much is the last one that starts in its place.
    for number in (1..=number).rev().take(MOST_REPEATS) {
        if tokens(&output[..end_of(probe, output, number - 1)?]).count() == starts[number - 1] {
            let by_form = (number, starts[number - 1]..starts[number]);
            return by_output
                .is_none_or(|other| other == by_form)
                .then_some(by_form);
        }
    }
    None
}

/// Whether the difference could as well be tokens that are missing from the end of the `earlier`
/// answers, or left over there.
fn may_be_earlier(probe: &mut Probe, earlier: &[u8], actual: &[u8], expected: &[u8]) -> bool {
    let printed: Vec<_> = tokens(earlier).chain(tokens(actual)).collect();
    let wanted: Vec<_> = tokens(earlier).chain(tokens(expected)).collect();
    let actual_tokens = tokens(actual).count();
    // Either way, this sub-case's output would be the end of what is wanted so far.
    let Some(start) = wanted.len().checked_sub(actual_tokens) else {
        return false;
    };
    wanted.len() != printed.len()
        && probe.accepts(
            &wanted[start..].join(&b' '),
            &printed[printed.len() - actual_tokens..].join(&b' '),
        )
}

/// The sub-case's lines as the solution reads them, if it reads the whole input.
fn as_read(probe: &mut Probe, number: usize) -> Option<Place> {
    let input = probe.input;
    if !probe.reads_to_end(0, input.count)? {
        return None;
    }
    let [previous, start] = probe.starts(number)?;
    let end = match number == input.count {
        true => input.len(),
        false => probe.stop(0, number, start + input.len() / input.count)?,
    };
    // A solution that lost its place may still come out even, so the next sub-case has to fit too.
    let next = probe.stop(
        end,
        usize::from(number < input.count),
        end + end.saturating_sub(start),
    )?;
    let fits = |line| line == input.len() || input.may_start_at(line);
    (start < end && [previous, end, next].into_iter().all(fits)).then_some(Place {
        number,
        previous,
        lines: start..end,
    })
}

/// Runs the sub-case and its neighbours alone. `rest` is what the later sub-cases printed.
fn confirm(
    probe: &mut Probe,
    place: &Place,
    answer: &Answer,
    tokens: Range<usize>,
    rest: &[u8],
) -> Option<Part> {
    let expected = answer.lines(tokens.clone())?;
    let actual = probe.output_of(place.number)?;
    if probe.accepts(expected, &actual) {
        return None;
    }
    let alone = probe.on(1, place.lines.clone())?;
    let fails_alone = match alone.output() {
        Some(output) if same_tokens(output, &actual) => true,
        Some(output) if probe.accepts(expected, output) => false,
        _ => return None,
    };
    // State that leaks changes the later answers too, so they can confirm only the other kind.
    let is_bounded = if fails_alone {
        let later = probe.from(place.lines.end, probe.input.count - place.number)?;
        later.output().is_some_and(|later| same_tokens(later, rest))
    } else {
        let among_others = probe.first(place.number)?;
        let cut = probe.on(place.number, 0..place.lines.end)?;
        place.number > 1 && cut.ends_like(&among_others)
    };
    if !is_bounded || !place.follows_a_sub_case(probe)? {
        return None;
    }
    Part::new(probe, place, Some((answer, tokens)), fails_alone)
}
