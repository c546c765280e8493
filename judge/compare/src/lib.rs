//! Compares an output with its answer, in constant memory.
//!
//! These are the loops of judging that visit every byte. They have a crate of their own so that a
//! clone's first build can optimise them and little else.

mod difference;
mod line_ends;
mod scanner;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek};

pub use difference::{Difference, Found};
pub use line_ends::{copy_with_clean_lines, has_clean_lines};
use scanner::{Scanner, Unit};

const STEPS_BETWEEN_ASKING: u64 = 1 << 12;

/// The default compares tokens: any white space is as good as any other.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    /// White space must match too, but for the kind of line end and blank lines at the very end.
    pub exact_lines: bool,
    /// With `exact_lines`, the line ends after the last word must match too.
    pub exact_end: bool,
    pub ignore_case: bool,
    /// Only the letters A to Z may differ in case, as on Kattis.
    pub ignore_ascii_case: bool,
    pub tolerance: Option<Tolerance>,
    /// The tolerance never lets an integer of the answer be matched by another.
    pub exact_integers: bool,
}

/// Numbers match if they are within either error.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
}

impl Tolerance {
    /// The usual "absolute or relative error".
    pub fn either(error: f64) -> Self {
        Self {
            absolute: error,
            relative: error,
        }
    }
}

pub enum Finding {
    Same,
    /// The files match, but perhaps should not. Says why.
    Doubtful(String),
    Differs(Difference),
}

/// Why a comparison has no finding.
#[derive(Debug)]
pub enum Error {
    ReadingAnswer(io::Error),
    ReadingOutput(io::Error),
    Cancelled,
}

impl Comparison {
    /// Reads each file from where it stands.
    pub fn examine(
        &self,
        mut answer: BufReader<File>,
        mut output: BufReader<File>,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Finding, Error> {
        let answer_start = answer.stream_position().map_err(Error::ReadingAnswer)?;
        let output_start = output.stream_position().map_err(Error::ReadingOutput)?;
        if are_identical(&mut answer, &mut output)? {
            return Ok(Finding::Same);
        }
        let mut expected = Scanner::new(answer, answer_start).map_err(Error::ReadingAnswer)?;
        let mut got = Scanner::new(output, output_start).map_err(Error::ReadingOutput)?;
        let mut doubt = None;
        for step in 1_u64.. {
            let units = [
                expected
                    .next(self.exact_lines)
                    .map_err(Error::ReadingAnswer)?,
                got.next(self.exact_lines).map_err(Error::ReadingOutput)?,
            ];
            let matches = match units {
                [Unit::End, Unit::End] => break,
                [Unit::Word, Unit::Word] | [Unit::Rest, Unit::Rest]
                    if self.texts_match(expected.word(), got.word()) =>
                {
                    true
                }
                [Unit::Word, Unit::Word] => {
                    let (a, b) = (expected.word(), got.word());
                    doubt = doubt.or_else(|| other_integer(a, b, got.place.line));
                    self.tolerance
                        .is_some_and(|tolerance| is_close(a, b, tolerance))
                        && !(self.exact_integers && doubt.is_some())
                }
                [Unit::Rest, Unit::Rest] => false,
                [Unit::End, Unit::Space(b'\n')] | [Unit::Space(b'\n'), Unit::End] => {
                    !self.exact_end
                }
                [a, b] => a == b,
            };
            if !matches {
                let at = Difference::new(expected, got, units).map_err(Error::ReadingAnswer)?;
                return Ok(Finding::Differs(at));
            } else if step.is_multiple_of(STEPS_BETWEEN_ASKING) && cancelled() {
                return Err(Error::Cancelled);
            }
        }
        Ok(doubt.map_or(Finding::Same, Finding::Doubtful))
    }

    fn texts_match(&self, expected: &[u8], got: &[u8]) -> bool {
        let lowercase = |bytes| str::from_utf8(bytes).ok().map(str::to_lowercase);
        expected == got
            || (self.ignore_case || self.ignore_ascii_case) && expected.eq_ignore_ascii_case(got)
            || self.ignore_case
                && lowercase(expected).is_some_and(|text| Some(text) == lowercase(got))
    }
}

/// A finite decimal number. `nan` and `inf` are words like any other.
fn number(word: &[u8]) -> Option<f64> {
    let value: f64 = str::from_utf8(word).ok()?.parse().ok()?;
    (value.is_finite() && word.len() < scanner::WORD_BYTES).then_some(value)
}

fn is_close(expected: &[u8], got: &[u8], tolerance: Tolerance) -> bool {
    let Some((a, b)) = number(expected).zip(number(got)) else {
        return false;
    };
    if tolerance == Tolerance::default() {
        return a == b && significant_digits(expected) == significant_digits(got);
    }
    // Rounding to binary must not fail an error of exactly the tolerance, as in 0.3 against 0.4.
    let rounding = 2.0 * f64::EPSILON * a.abs().max(1.0);
    (a - b).abs() <= tolerance.absolute.max(tolerance.relative * a.abs()) + rounding
}

/// The doubt about an integer that is answered with another. A count or an index is meant exactly,
/// even where the numbers beside it are not.
fn other_integer(expected: &[u8], got: &[u8], line: u64) -> Option<String> {
    let is_integer = |word: &[u8]| word.iter().all(|&c| c.is_ascii_digit() || c == b'-');
    let (a, b) = number(Some(expected).filter(|word| is_integer(word))?).zip(number(got))?;
    let differs = (a - b).abs() >= 0.5
        || is_integer(got) && significant_digits(expected) != significant_digits(got);
    let [expected, got] = [expected, got].map(<[u8]>::escape_ascii);
    differs
        .then(|| format!("line {line}: {got} passes for the integer {expected} only by tolerance"))
}

/// These tell apart the numbers that round to the same `f64`.
fn significant_digits(number: &[u8]) -> Vec<u8> {
    let mantissa = number.iter().take_while(|c| !matches!(c, b'e' | b'E'));
    let digits = mantissa.copied().filter(u8::is_ascii_digit);
    let mut digits: Vec<_> = digits.skip_while(|&digit| digit == b'0').collect();
    while digits.pop_if(|digit| *digit == b'0').is_some() {}
    digits
}

fn are_identical(answer: &mut impl BufRead, output: &mut impl BufRead) -> Result<bool, Error> {
    loop {
        let left = answer.fill_buf().map_err(Error::ReadingAnswer)?;
        let right = output.fill_buf().map_err(Error::ReadingOutput)?;
        let length = left.len().min(right.len());
        if length == 0 || left[..length] != right[..length] {
            return Ok(left.is_empty() && right.is_empty());
        }
        answer.consume(length);
        output.consume(length);
    }
}
