//! Answers that carry their own number, as in `Case #7: 12`. Such an answer reads differently when
//! its sub-case runs alone, so the search gives all of them the number 1.

use crate::text::lines;

/// The text before the number, if answers have one.
#[derive(Default)]
pub struct Label(Option<Vec<u8>>);

impl Label {
    pub fn of(answer: &[u8], count: usize) -> Self {
        let first = lines(answer).next().unwrap_or_default();
        let words = first.split(u8::is_ascii_digit).next().unwrap_or_default();
        if !words.iter().any(u8::is_ascii_alphabetic) {
            return Self(None);
        }
        let label = Self(Some(words.to_vec()));
        let labelled = lines(answer).filter_map(|line| label.after_number(line));
        match labelled.count() == count && label.in_order(answer) == answer {
            true => label,
            false => Self(None),
        }
    }

    pub fn all_first(&self, text: &[u8]) -> Vec<u8> {
        self.numbered(text, std::iter::repeat(1))
    }

    pub fn in_order(&self, text: &[u8]) -> Vec<u8> {
        self.numbered(text, 1..)
    }

    fn numbered(&self, text: &[u8], mut numbers: impl Iterator<Item = usize>) -> Vec<u8> {
        let Some(words) = &self.0 else {
            return text.to_vec();
        };
        let mut numbered = Vec::with_capacity(text.len());
        for line in lines(text) {
            let rest = self.after_number(line);
            if let Some(number) = rest.and_then(|_| numbers.next()) {
                numbered.extend_from_slice(words);
                numbered.extend_from_slice(number.to_string().as_bytes());
            }
            numbered.extend_from_slice(rest.unwrap_or(line));
        }
        numbered
    }

    fn after_number<'l>(&self, line: &'l [u8]) -> Option<&'l [u8]> {
        let rest = line.strip_prefix(self.0.as_deref()?)?;
        let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        (digits > 0).then(|| &rest[digits..])
    }
}
