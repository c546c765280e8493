//! Samples, and their text as lines of tokens.

/// Longer inputs are tests rather than samples, and are passed over.
pub const MAX_SAMPLE_BYTES: usize = 64 << 10;
const MAX_SAMPLES: usize = 16;

pub struct Sample {
    pub input: String,
    pub answer: Option<String>,
}

pub struct Token<'s> {
    pub text: &'s str,
    pub integer: Option<i128>,
    pub starts_line: bool,
    pub ends_line: bool,
}

/// One sample. Blank lines are left out, since an empty list may or may not have one.
pub struct Text<'s> {
    pub tokens: Vec<Token<'s>>,
    /// Where each line starts in `tokens`, and then where the last one ends.
    line_starts: Vec<usize>,
    pub answer: Option<&'s str>,
    /// How many lines of the answer are not blank.
    pub answer_lines: Option<usize>,
}

impl<'s> Text<'s> {
    /// The first samples that are not empty, as far as they fit the limits together.
    pub fn of(samples: &'s [Sample]) -> Vec<Self> {
        let mut room = MAX_SAMPLE_BYTES;
        let fitting = samples.iter().filter(|sample| {
            let left = room.checked_sub(sample.input.len());
            room = left.unwrap_or(room);
            left.is_some()
        });
        let texts = fitting.map(Self::new).filter(|text| text.line_count() > 0);
        texts.take(MAX_SAMPLES).collect()
    }

    fn new(sample: &'s Sample) -> Self {
        let (mut tokens, mut line_starts) = (Vec::new(), Vec::new());
        for line in without_mark(&sample.input).split(['\n', '\r']) {
            for (place, text) in line.split_ascii_whitespace().enumerate() {
                let starts_line = place == 0;
                line_starts.extend(starts_line.then_some(tokens.len()));
                let integer = text.parse().ok();
                tokens.push(Token {
                    text,
                    integer,
                    starts_line,
                    ends_line: false,
                });
            }
            if let Some(last) = tokens.last_mut() {
                last.ends_line = true;
            }
        }
        line_starts.push(tokens.len());
        let answer = sample.answer.as_deref().map(without_mark);
        let answer =
            answer.filter(|text| text.len() <= MAX_SAMPLE_BYTES && !text.trim().is_empty());
        let is_filled = |line: &&str| !line.trim().is_empty();
        let answer_lines = answer.map(|text| text.lines().filter(is_filled).count());
        Self {
            tokens,
            line_starts,
            answer,
            answer_lines,
        }
    }

    pub fn line_count(&self) -> usize {
        self.line_starts.len() - 1
    }

    pub fn line(&self, index: usize) -> Option<&[Token<'s>]> {
        let end = *self.line_starts.get(index + 1)?;
        Some(&self.tokens[self.line_starts[index]..end])
    }

    /// The number on the first line, if it stands alone and could count the sub-cases below it.
    pub fn case_count(&self) -> Option<usize> {
        let [count] = self.line(0)? else { return None };
        let count = usize::try_from(count.integer?).ok()?;
        (1..self.line_count()).contains(&count).then_some(count)
    }
}

fn without_mark(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}
