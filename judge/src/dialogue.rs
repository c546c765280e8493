//! The record of what a solution and its interactor said.

use std::collections::VecDeque;

const FIRST_LINES: usize = 6;
const LAST_LINES: usize = 14;
const LINE_BYTES: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speaker {
    Solution,
    Interactor,
}

/// One line, cut short if it is long.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    pub speaker: Speaker,
    /// Counted from 1 over both speakers, so that a jump shows lines left out.
    pub number: u64,
    bytes: Vec<u8>,
    is_cut: bool,
    is_finished: bool,
}

impl Remark {
    pub fn text(&self) -> String {
        let text = String::from_utf8_lossy(&self.bytes);
        let mark = if self.is_cut { "…" } else { "" };
        format!("{}{mark}", text.trim_end_matches('\r'))
    }
}

/// The first and the last lines of an interaction.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Dialogue {
    remarks: VecDeque<Remark>,
    lines: u64,
}

impl Dialogue {
    pub fn remarks(&self) -> impl Iterator<Item = &Remark> {
        self.remarks.iter()
    }

    /// Whether the last thing said is a line of the solution's that has no newline yet.
    pub(crate) fn solution_left_line_open(&self) -> bool {
        let last = self.remarks.back();
        last.is_some_and(|last| last.speaker == Speaker::Solution && !last.is_finished)
    }

    pub(crate) fn record(&mut self, speaker: Speaker, bytes: &[u8]) {
        let mut pieces = bytes.split_inclusive(|&byte| byte == b'\n');
        let first = pieces.by_ref().take(FIRST_LINES + 1);
        first.for_each(|piece| self.add(speaker, piece));
        // Lines that would only be pushed out again are just counted, to keep up with a flood.
        let last: Vec<_> = pieces.by_ref().rev().take(LAST_LINES).collect();
        self.lines += pieces.count() as u64;
        last.iter().rev().for_each(|piece| self.add(speaker, piece));
    }

    fn add(&mut self, speaker: Speaker, piece: &[u8]) {
        let remark = self.open_remark(speaker);
        let text = piece.strip_suffix(b"\n").unwrap_or(piece);
        let kept = text.len().min(LINE_BYTES - remark.bytes.len());
        remark.bytes.extend_from_slice(&text[..kept]);
        remark.is_cut |= kept < text.len();
        remark.is_finished = text.len() < piece.len();
    }

    fn open_remark(&mut self, speaker: Speaker) -> &mut Remark {
        let last = self.remarks.back();
        if last.is_none_or(|last| last.is_finished || last.speaker != speaker) {
            if self.remarks.len() == FIRST_LINES + LAST_LINES {
                self.remarks.remove(FIRST_LINES);
            }
            self.lines += 1;
            self.remarks.push_back(Remark {
                speaker,
                number: self.lines,
                bytes: Vec::new(),
                is_cut: false,
                is_finished: false,
            });
        }
        self.remarks.back_mut().expect("a remark is open")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_same_lines_are_kept_however_they_arrive() {
        let text: String = (1..=100).map(|n| format!("{n}\n")).collect();
        let expected: Vec<_> = (1..=6)
            .chain(87..=100)
            .map(|n| (n, n.to_string()))
            .collect();
        for size in 1..=text.len() {
            let mut dialogue = Dialogue::default();
            for chunk in text.as_bytes().chunks(size) {
                dialogue.record(Speaker::Solution, chunk);
            }
            let kept = dialogue.remarks().map(|line| (line.number, line.text()));
            assert_eq!(Vec::from_iter(kept), expected, "{size} bytes at a time");
        }
    }
}
