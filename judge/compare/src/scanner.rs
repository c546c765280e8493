//! Splits a file into words and white space, and keeps count of where it is.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek, SeekFrom};

/// A longer word comes in pieces of this size, so that one huge word takes no memory.
pub const WORD_BYTES: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Word,
    /// A further piece of a long word. The last is short, and may be empty.
    Rest,
    /// One byte of white space; every kind of line end is `\n`.
    Space(u8),
    End,
}

pub struct Scanner {
    reader: BufReader<File>,
    word: Vec<u8>,
    /// The offset of the next byte to read.
    offset: u64,
    lines_ended: u64,
    words_on_line: u64,
    pub place: Place,
}

/// Where the latest unit starts. At the end of the file it stays on the last word's line.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub offset: u64,
    pub line: u64,
    /// How many words of the line have begun.
    pub token: u64,
}

/// C's `isspace`, which is what online judges split on.
fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

impl Scanner {
    pub fn new(mut reader: BufReader<File>, offset: u64) -> io::Result<Self> {
        reader.seek(SeekFrom::Start(offset))?;
        Ok(Self {
            reader,
            word: Vec::new(),
            offset,
            lines_ended: 0,
            words_on_line: 0,
            place: Place {
                offset,
                line: 1,
                token: 0,
            },
        })
    }

    pub fn word(&self) -> &[u8] {
        &self.word
    }

    pub fn into_file(self) -> File {
        self.reader.into_inner()
    }

    pub fn next(&mut self, with_spaces: bool) -> io::Result<Unit> {
        if self.word.len() == WORD_BYTES {
            self.mark();
            return self.read_word().map(|()| Unit::Rest);
        }
        while let Some(byte) = self.peek()? {
            if !is_space(byte) {
                self.words_on_line += 1;
                self.mark();
                return self.read_word().map(|()| Unit::Word);
            } else if with_spaces {
                self.mark();
                return self.read_space(byte).map(Unit::Space);
            }
            self.read_space(byte)?;
        }
        Ok(Unit::End)
    }

    fn mark(&mut self) {
        self.place = Place {
            offset: self.offset,
            line: self.lines_ended + 1,
            token: self.words_on_line,
        };
    }

    fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.reader.fill_buf()?.first().copied())
    }

    fn advance(&mut self, bytes: usize) {
        self.reader.consume(bytes);
        self.offset += bytes as u64;
    }

    fn read_space(&mut self, byte: u8) -> io::Result<u8> {
        self.advance(1);
        if byte == b'\r' && self.peek()? == Some(b'\n') {
            self.advance(1);
        }
        if !matches!(byte, b'\r' | b'\n') {
            return Ok(byte);
        }
        self.lines_ended += 1;
        self.words_on_line = 0;
        Ok(b'\n')
    }

    fn read_word(&mut self) -> io::Result<()> {
        self.word.clear();
        loop {
            let buffer = self.reader.fill_buf()?;
            let room = &buffer[..buffer.len().min(WORD_BYTES - self.word.len())];
            let end = room.iter().position(|&byte| is_space(byte));
            let length = end.unwrap_or(room.len());
            self.word.extend_from_slice(&room[..length]);
            self.advance(length);
            if end.is_some() || length == 0 {
                return Ok(());
            }
        }
    }
}
