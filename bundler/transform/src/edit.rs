//! Changes to a text by byte range, so that all that they do not mention stays as written.

use std::ops::Range;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edit {
    pub range: Range<usize>,
    pub text: String,
}

impl Edit {
    pub fn replace(range: Range<usize>, text: impl Into<String>) -> Self {
        let text = text.into();
        Self { range, text }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(at..at, text)
    }

    pub fn delete(range: Range<usize>) -> Self {
        Self::replace(range, "")
    }
}

/// Edits in order of position, none inside another.
#[derive(Debug, Default)]
pub struct Patch(Vec<Edit>);

impl Patch {
    /// An edit that starts inside another is dropped, and so is a repeated one.
    pub fn new(mut edits: Vec<Edit>) -> Self {
        edits.sort_by_key(|Edit { range, .. }| {
            (range.start, !range.is_empty(), usize::MAX - range.end)
        });
        edits.dedup_by(|next, kept| next.range.start < kept.range.end || next == kept);
        Self(edits)
    }

    /// `text[range]` with the edits inside it made. Line breaks that an edit removes are put
    /// back after it, so that later lines keep their numbers.
    pub fn apply(&self, text: &str, range: Range<usize>) -> String {
        let mut result = String::new();
        let mut done = range.start;
        let first = self
            .0
            .partition_point(|edit| edit.range.start < range.start);
        let is_inside = |edit: &&Edit| edit.range.end <= range.end;
        for edit in self.0[first..].iter().take_while(is_inside) {
            result += &text[done..edit.range.start];
            result += &edit.text;
            let lost = line_breaks(&text[edit.range.clone()]);
            let owed = lost.saturating_sub(line_breaks(&edit.text));
            result.extend(std::iter::repeat_n('\n', owed));
            done = edit.range.end;
        }
        result + &text[done..range.end]
    }

    /// Where the byte at `offset` of `text` lies once the edits are made.
    pub fn moved(&self, text: &str, offset: usize) -> usize {
        let around = self.0.iter().find(|edit| edit.range.contains(&offset));
        let end = around.map_or(offset, |edit| edit.range.start);
        self.apply(text, 0..end).len()
    }
}

pub fn line_breaks(text: &str) -> usize {
    text.bytes().filter(|&byte| byte == b'\n').count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_outer_edit_wins_and_lines_keep_their_numbers() {
        let text = "a {\nb\n} c";
        let patch = Patch::new(vec![
            Edit::replace(4..5, "inner"),
            Edit::replace(2..7, ";"),
            Edit::insert(2, "<"),
            Edit::insert(7, ">"),
            Edit::insert(7, ">"),
        ]);
        assert_eq!(patch.apply(text, 0..text.len()), "a <;\n\n> c");
        assert_eq!(patch.moved(text, 8), 8);
    }
}
