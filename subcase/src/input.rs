//! An input whose first line may count sub-cases.

use std::ops::Range;

use crate::text::{lines, number, tokens};

/// How many numbers of a sub-case's first line may count lines, and how many lines there may be
/// besides.
const LENGTHS: usize = 4;
const OTHER_LINES: usize = 6;

/// Lines are numbered from 0, starting below the count.
pub struct Input<'a> {
    pub count: usize,
    body: &'a [u8],
    /// The offset of each line in `body`, and of the end of the last one that is not blank.
    offsets: Vec<usize>,
}

impl<'a> Input<'a> {
    pub fn parse(text: &'a [u8]) -> Option<Self> {
        let text = text.trim_ascii_start();
        let (head, body) = text.split_at(lines(text).next()?.len());
        let count = usize::try_from(number(head.trim_ascii())?).ok()?;
        let (mut offsets, mut end) = (vec![0], 0);
        let filled = body.trim_ascii_end().len();
        for line in lines(body) {
            if end < filled {
                end += line.len();
                offsets.push(end);
            }
        }
        (2..offsets.len()).contains(&count).then_some(Self {
            count,
            body,
            offsets,
        })
    }

    pub fn len(&self) -> usize {
        self.offsets.len() - 1
    }

    /// A whole input of `count` and these lines.
    pub fn with(&self, count: usize, lines: Range<usize>) -> Vec<u8> {
        [format!("{count}\n").as_bytes(), self.text(lines)].concat()
    }

    pub fn text(&self, lines: Range<usize>) -> &'a [u8] {
        &self.body[self.offsets[lines.start]..self.offsets[lines.end]]
    }

    /// Whether a sub-case could start at `line`, going by how the first one starts.
    pub fn may_start_at(&self, line: usize) -> bool {
        // A sub-case of one line often holds a list of any length.
        self.len() == self.count || self.head(line).count() == self.head(0).count()
    }

    /// Each way in which the input's own form gives exactly `count` sub-cases: the line at which
    /// each starts, and the end. A sub-case has a fixed number of lines, and as many more as up to
    /// two of the numbers on its first line say.
    pub fn divisions(&self) -> Vec<Vec<usize>> {
        let lengths = self.head(0).count().min(LENGTHS);
        let mut choices = vec![vec![]];
        for first in 0..lengths {
            choices.push(vec![first]);
            choices.extend((first..lengths).map(|second| vec![first, second]));
        }
        let mut divisions = Vec::new();
        for counters in &choices {
            divisions.extend((0..=OTHER_LINES).filter_map(|fixed| self.divided(fixed, counters)));
        }
        divisions.sort();
        divisions.dedup();
        divisions
    }

    fn divided(&self, fixed: usize, counters: &[usize]) -> Option<Vec<usize>> {
        if counters.is_empty() && fixed * self.count != self.len() {
            return None;
        }
        let (mut starts, mut line) = (vec![0], 0);
        for _ in 0..self.count {
            if line >= self.len() || !self.may_start_at(line) {
                return None;
            }
            let mut size = fixed;
            for &counter in counters {
                size += u32::try_from(number(self.head(line).nth(counter)?)?).ok()? as usize;
            }
            line += Some(size).filter(|&size| size > 0)?;
            starts.push(line);
        }
        (line == self.len()).then_some(starts)
    }

    /// The tokens of the first line from `line` on that has any.
    fn head(&self, line: usize) -> impl Iterator<Item = &'a [u8]> {
        let mut texts = (line..self.len()).map(|line| self.text(line..line + 1));
        tokens((texts.find(|text| !text.trim_ascii().is_empty())).unwrap_or_default())
    }
}
