//! The values that one parameter may take.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Integers up to this size are exact as `f64`.
const LARGEST_INTEGER: f64 = (1_u64 << 53) as f64;

/// Written `0..=100` or `0.001..=10.0:log`. Integer ends mean an integer.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub struct Range {
    low: f64,
    high: f64,
    is_integer: bool,
    is_log: bool,
}

impl Range {
    pub fn new(low: f64, high: f64, is_integer: bool, is_log: bool) -> Result<Self, String> {
        let fault = if !(high - low).is_finite() {
            "its ends must be finite numbers"
        } else if low > high {
            "its lower end must come first"
        } else if is_log && low <= 0.0 {
            "on a logarithmic scale, its ends must be above 0"
        } else if is_integer && low.abs().max(high.abs()) > LARGEST_INTEGER {
            "integer ends must lie within ±2^53"
        } else {
            return Ok(Self {
                low,
                high,
                is_integer,
                is_log,
            });
        };
        Err(fault.to_owned())
    }

    pub fn ends(self) -> [f64; 2] {
        [self.low, self.high]
    }

    pub fn is_integer(self) -> bool {
        self.is_integer
    }

    pub fn is_log(self) -> bool {
        self.is_log
    }

    pub fn contains(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value) && (!self.is_integer || value.fract() == 0.0)
    }

    pub fn middle(self) -> f64 {
        self.value_at(0.5)
    }

    /// `value` as a Rust literal of the range's kind.
    pub fn literal(self, value: f64) -> String {
        match self.is_integer {
            true => format!("{}", value as i64),
            false => format!("{value:?}"),
        }
    }

    /// The ends on the scale of the search. Each integer gets the stretch that rounds to it.
    fn span(self) -> [f64; 2] {
        let margin = if self.is_integer { 0.5 } else { 0.0 };
        [self.low - margin, self.high + margin].map(|end| self.scaled(end))
    }

    fn scaled(self, value: f64) -> f64 {
        if self.is_log { value.ln() } else { value }
    }

    /// The value at a position from 0 to 1, with only as many digits as a search can resolve.
    pub(crate) fn value_at(self, position: f64) -> f64 {
        let [low, high] = self.span();
        let scaled = low + position * (high - low);
        let value = if self.is_log { scaled.exp() } else { scaled };
        let step = (high - low) / 500.0 * if self.is_log { value } else { 1.0 };
        let rounded = if self.is_integer {
            value.round()
        } else if value.abs() < step / 2.0 {
            0.0
        } else {
            let digits = value.abs().log10().floor() - step.log10().floor();
            let digits = digits.clamp(0.0, 16.0) as usize;
            format!("{value:.digits$e}").parse().unwrap_or(value)
        };
        // Adding zero turns -0 into 0.
        rounded.clamp(self.low, self.high) + 0.0
    }

    pub(crate) fn position_of(self, value: f64) -> f64 {
        let [low, high] = self.span();
        match high > low {
            true => (self.scaled(value) - low) / (high - low),
            false => 0.5,
        }
    }
}

impl FromStr for Range {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let form = "a range is written 0..=100, or 0.001..=10.0:log";
        let (ends, is_log) = match text.trim().strip_suffix(":log") {
            Some(ends) => (ends, true),
            None => (text, false),
        };
        let ends: [&str; 2] = ends.split_once("..=").ok_or(form)?.into();
        let is_integer = ends.iter().all(|end| end.trim().parse::<i128>().is_ok());
        let [low, high] = ends.map(|end| end.trim().parse().map_err(|_| form));
        Self::new(low?, high?, is_integer, is_log)
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [low, high] = self.ends().map(|end| self.literal(end));
        write!(f, "{low}..={high}{}", if self.is_log { ":log" } else { "" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_position_gives_a_short_value_of_the_range_near_that_position() {
        for text in [
            "-3..=4",
            "1..=5000:log",
            "-1.0..=1.0",
            "1e-9..=1000.0:log",
            "0.99..=1.0",
        ] {
            let range: Range = text.parse().unwrap();
            assert_eq!(range.to_string(), text);
            assert_eq!([range.value_at(0.0), range.value_at(1.0)], range.ends());
            for position in (0..=997).map(|step| f64::from(step) / 997.0) {
                let value = range.value_at(position);
                assert!(
                    range.contains(value) && range.literal(value).len() <= 10,
                    "{value}"
                );
                let slack = if range.is_integer { 0.08 } else { 0.002 };
                assert!(
                    (range.position_of(value) - position).abs() < slack,
                    "{value}"
                );
            }
        }
    }

    #[test]
    fn a_range_that_cannot_be_searched_is_refused() {
        for text in [
            "1..5",
            "5..=1",
            "0..=9:log",
            "0.0..=inf",
            "NaN..=1",
            "0..=99999999999999999",
        ] {
            assert!(text.parse::<Range>().is_err(), "{text}");
        }
    }
}
