//! The expected output, and how its own form divides it among the sub-cases.

use std::ops::Range;

use crate::text::{number, token_starts, widths};

/// Places in it are counted in tokens, since an output may break its lines elsewhere.
pub struct Answer<'a> {
    text: &'a [u8],
    offsets: Vec<usize>,
    /// The first token of each line that has any, and then the number of tokens.
    line_starts: Vec<usize>,
}

impl<'a> Answer<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        let mut line_starts = vec![0];
        for width in widths(text) {
            line_starts.push(line_starts[line_starts.len() - 1] + width);
        }
        Self {
            text,
            offsets: token_starts(text),
            line_starts,
        }
    }

    pub fn len(&self) -> usize {
        self.offsets.len()
    }

    pub fn line_count(&self) -> usize {
        self.line_starts.len() - 1
    }

    /// The line that holds `token`, from 0 and not counting blank ones.
    pub fn line_of(&self, token: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= token) - 1
    }

    pub fn whole(&self) -> &'a [u8] {
        self.text
    }

    /// The text of these tokens, if they are whole lines.
    pub fn lines(&self, tokens: Range<usize>) -> Option<&'a [u8]> {
        let offset = |token| {
            self.line_starts.binary_search(&token).ok()?;
            Some(self.offsets.get(token).map_or(self.text.len(), |&at| at))
        };
        self.text.get(offset(tokens.start)?..offset(tokens.end)?)
    }

    pub fn has_layout_of(&self, output: &[u8]) -> bool {
        widths(output).eq((0..self.line_count()).map(|line| self.width(line)))
    }

    /// The token at which each of `count` answers starts, and the end, if one of the usual forms
    /// gives exactly that many.
    pub fn divided(&self, count: usize) -> Option<Vec<usize>> {
        let total = self.line_count();
        let is_verdict = |token: &[u8]| {
            let verdicts = ["yes", "no", "possible", "impossible"];
            (verdicts.iter()).any(|verdict| token.eq_ignore_ascii_case(verdict.as_bytes()))
        };
        let is_word = |token: &[u8]| token[0].is_ascii_alphabetic();
        let led_by = |leads: &dyn Fn(&[u8]) -> bool, line: usize| {
            let others = (line + 1..total).take_while(|&other| !leads(self.first_token(other)));
            leads(self.first_token(line)).then(|| 1 + others.count())
        };
        // A negative length stands for "no such list".
        let length_on = |line| {
            let length = number(self.first_token(line)).filter(|_| self.width(line) == 1)?;
            Some(length.max(0) as usize)
        };
        // Lines that all look alike show no pattern, so their total alone proves little.
        let has_pattern = (0..total).any(|line| self.width(line) != self.width(0));
        let forms: [&dyn Fn(usize) -> Option<usize>; 6] = [
            &|_| Some(1),
            &|line| led_by(&is_verdict, line),
            &|line| led_by(&is_word, line),
            &|line| match length_on(line)? {
                0 => Some(1),
                length => (line + 1 < total && self.width(line + 1) == length).then_some(2),
            },
            &|line| Some(1 + length_on(line)?),
            &|line| (has_pattern && self.width(line) == self.width(0)).then_some(total / count),
        ];
        forms.into_iter().find_map(|lines_from| {
            let (mut starts, mut line) = (vec![0], 0_usize);
            while line < total && starts.len() <= count {
                line = line.checked_add(lines_from(line)?)?;
                starts.push(*self.line_starts.get(line)?);
            }
            (line == total && starts.len() == count + 1).then_some(starts)
        })
    }

    fn width(&self, line: usize) -> usize {
        self.line_starts[line + 1] - self.line_starts[line]
    }

    fn first_token(&self, line: usize) -> &'a [u8] {
        let rest = &self.text[self.offsets[self.line_starts[line]]..];
        rest.split(u8::is_ascii_whitespace).next().unwrap_or(rest)
    }
}
