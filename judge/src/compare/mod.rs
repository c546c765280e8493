//! Compares an output with its answer, in constant memory.

mod difference;
mod scanner;

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

pub use difference::{Difference, Found};
use scanner::{Scanner, Unit};

use crate::{Cancelled, Error, Result, clean};

const STEPS_BETWEEN_ASKING: u64 = 1 << 12;

/// The default compares tokens: any white space is as good as any other.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    /// White space must match too, but for the kind of line end and blank lines at the very end.
    pub exact_lines: bool,
    pub ignore_case: bool,
    /// Numbers match within this absolute or relative error.
    pub tolerance: Option<f64>,
}

impl Comparison {
    /// The first difference between the files, if they do not match.
    pub fn compare(&self, answer: &Path, output: &Path) -> Result<Option<Difference>> {
        self.compare_until(answer, output, &|| false)
    }

    pub(crate) fn compare_until(
        &self,
        answer: &Path,
        output: &Path,
        cancelled: Cancelled,
    ) -> Result<Option<Difference>> {
        let open_output = || {
            let file = File::open(output).map_err(Error::reading(output))?;
            Ok(BufReader::with_capacity(1 << 16, file))
        };
        let failed = Error::reading(answer);
        if are_identical(clean::open(answer)?.0, open_output()?).map_err(failed)? {
            return Ok(None);
        }
        let (reader, has_bom) = clean::open(answer)?;
        let start = if has_bom { clean::BOM.len() as u64 } else { 0 };
        let mut expected = Scanner::new(reader, start);
        let mut got = Scanner::new(open_output()?, 0);
        for step in 1_u64.. {
            let units = [
                expected.next(self.exact_lines).map_err(failed)?,
                got.next(self.exact_lines).map_err(Error::reading(output))?,
            ];
            let matches = match units {
                [Unit::End, Unit::End] => break,
                [Unit::Word, Unit::Word] => self.words_match(expected.word(), got.word()),
                [Unit::Rest, Unit::Rest] => self.texts_match(expected.word(), got.word()),
                [Unit::End, Unit::Space(b'\n')] | [Unit::Space(b'\n'), Unit::End] => true,
                [a, b] => a == b,
            };
            if !matches {
                return Difference::new(expected, got, units)
                    .map(Some)
                    .map_err(failed);
            } else if step.is_multiple_of(STEPS_BETWEEN_ASKING) && cancelled() {
                return Err(Error::Cancelled);
            }
        }
        Ok(None)
    }

    fn words_match(&self, expected: &[u8], got: &[u8]) -> bool {
        self.texts_match(expected, got)
            || (self.tolerance).is_some_and(|tolerance| is_close(expected, got, tolerance))
    }

    fn texts_match(&self, expected: &[u8], got: &[u8]) -> bool {
        let lowercase = |bytes| str::from_utf8(bytes).ok().map(str::to_lowercase);
        expected == got
            || self.ignore_case
                && (expected.eq_ignore_ascii_case(got)
                    || lowercase(expected).is_some_and(|text| Some(text) == lowercase(got)))
    }
}

/// A finite decimal number. `nan` and `inf` are words like any other.
fn number(word: &[u8]) -> Option<f64> {
    let value: f64 = str::from_utf8(word).ok()?.parse().ok()?;
    (value.is_finite() && word.len() < scanner::WORD_BYTES).then_some(value)
}

fn is_close(expected: &[u8], got: &[u8], tolerance: f64) -> bool {
    let Some((a, b)) = number(expected).zip(number(got)) else {
        return false;
    };
    if tolerance == 0.0 {
        return a == b && significant_digits(expected) == significant_digits(got);
    }
    // Rounding to binary must not fail an error of exactly the tolerance, as in 0.3 against 0.4.
    (a - b).abs() <= (tolerance + 2.0 * f64::EPSILON) * a.abs().max(1.0)
}

/// These tell apart the numbers that round to the same `f64`.
fn significant_digits(number: &[u8]) -> Vec<u8> {
    let mantissa = number.iter().take_while(|c| !matches!(c, b'e' | b'E'));
    let digits = mantissa.copied().filter(u8::is_ascii_digit);
    let mut digits: Vec<_> = digits.skip_while(|&digit| digit == b'0').collect();
    while digits.pop_if(|digit| *digit == b'0').is_some() {}
    digits
}

fn are_identical(mut a: impl BufRead, mut b: impl BufRead) -> io::Result<bool> {
    loop {
        let (left, right) = (a.fill_buf()?, b.fill_buf()?);
        let length = left.len().min(right.len());
        if length == 0 || left[..length] != right[..length] {
            return Ok(left.is_empty() && right.is_empty());
        }
        a.consume(length);
        b.consume(length);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_comparison_can_be_cancelled() {
        let folder = tempfile::tempdir().unwrap();
        let [answer, output] = ["answer", "output"].map(|name| folder.path().join(name));
        std::fs::write(&answer, "1\n".repeat(10_000)).unwrap();
        std::fs::write(&output, "1 ".repeat(10_000)).unwrap();
        let result = Comparison::default().compare_until(&answer, &output, &|| true);
        assert!(matches!(result, Err(Error::Cancelled)));
    }
}
