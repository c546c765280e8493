//! The first place where an output and its answer part, put into words.

use std::fmt;
use std::io::{self, Read, Seek, SeekFrom};

use crate::scanner::{Scanner, Unit, WORD_BYTES};

/// Bytes shown on each side of the place, in a word and in a line.
const WORD_REACH: usize = 20;
const LINE_REACH: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// Counted from 1, in the output; in the answer if the output has ended.
    pub line: u64,
    /// Counted from 1 within that line.
    pub token: u64,
    pub expected: Found,
    pub got: Found,
    /// The two lines, cut to the neighbourhood of the difference.
    pub expected_line: String,
    pub got_line: String,
}

/// What stands at the place of a difference.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Found {
    /// Cut to the neighbourhood of the difference, if it is long.
    Word(String),
    Space(char),
    End,
}

impl Difference {
    pub(crate) fn new(expected: Scanner, got: Scanner, units: [Unit; 2]) -> io::Result<Self> {
        let is_text = |unit| matches!(unit, Unit::Word | Unit::Rest);
        let pairs = expected.word().iter().zip(got.word());
        let alike = pairs.take_while(|(a, b)| a == b).count();
        let alike = if units.into_iter().all(is_text) {
            alike
        } else {
            0
        };
        let (place, unit) = match units[1] {
            Unit::End => (expected.place, units[0]),
            unit => (got.place, unit),
        };
        Ok(Self {
            line: place.line,
            token: place.token + u64::from(!is_text(unit)),
            expected: Found::new(&expected, units[0], alike),
            got: Found::new(&got, units[1], alike),
            expected_line: line_around(expected, units[0], alike)?,
            got_line: line_around(got, units[1], alike)?,
        })
    }
}

impl Found {
    fn new(scanner: &Scanner, unit: Unit, focus: usize) -> Self {
        let word = scanner.word();
        match unit {
            Unit::End => Self::End,
            Unit::Space(byte) => Self::Space(byte.into()),
            Unit::Word if word.len() <= 2 * WORD_REACH => Self::Word(shown(word, false, false)),
            Unit::Word | Unit::Rest => {
                let start = focus.saturating_sub(WORD_REACH);
                let end = word.len().min(focus + WORD_REACH);
                let cut_before = start > 0 || unit == Unit::Rest;
                let cut_after = end < word.len() || end == WORD_BYTES;
                Self::Word(shown(&word[start..end], cut_before, cut_after))
            }
        }
    }
}

fn line_around(scanner: Scanner, unit: Unit, focus: usize) -> io::Result<String> {
    if unit == Unit::End && scanner.place.token == 0 {
        return Ok(String::new());
    }
    let focus = scanner.place.offset + focus as u64;
    let start = focus.saturating_sub(LINE_REACH as u64);
    let mut file = scanner.into_file();
    file.seek(SeekFrom::Start(start))?;
    let (mut bytes, wanted) = (Vec::new(), 2 * LINE_REACH);
    file.take(wanted as u64 + 1).read_to_end(&mut bytes)?;
    let focus = bytes.len().min((focus - start) as usize);
    let is_break = |byte: &u8| matches!(byte, b'\r' | b'\n');
    let from = bytes[..focus].iter().rposition(is_break).map(|at| at + 1);
    let to = bytes[focus..]
        .iter()
        .position(is_break)
        .map(|at| focus + at);
    let line = &bytes[from.unwrap_or(0)..to.unwrap_or(bytes.len().min(wanted))];
    let cut_before = from.is_none() && start > 0;
    let text = shown(line, cut_before, to.is_none() && bytes.len() > wanted);
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

/// Bytes that are not UTF-8 become escapes, so that two different words never look the same.
fn shown(bytes: &[u8], cut_before: bool, cut_after: bool) -> String {
    let mark = |is_cut| if is_cut { "…" } else { "" };
    let chunks = bytes.utf8_chunks();
    let text: String = chunks
        .map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii()))
        .collect();
    format!("{}{text}{}", mark(cut_before), mark(cut_after))
}

impl fmt::Display for Found {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Word(word) => word.chars().try_for_each(|c| match c {
                // Pasting from a web page brings these, and they look like a space or like nothing.
                '\u{a0}' | '\u{2000}'..='\u{200f}' | '\u{3000}' | '\u{feff}' => {
                    write!(f, "{}", c.escape_unicode())
                }
                _ => write!(f, "{c}"),
            }),
            Self::Space('\n') => f.write_str("the end of the line"),
            Self::Space(' ') => f.write_str("a space"),
            Self::Space('\t') => f.write_str("a tab"),
            Self::Space(other) => write!(f, "{}", other.escape_default()),
            Self::End => f.write_str("the end of the output"),
        }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, token {}: ", self.line, self.token)?;
        write!(f, "expected {}, got {}", self.expected, self.got)
    }
}
