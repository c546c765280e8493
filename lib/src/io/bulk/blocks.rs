//! Reading in larger blocks than std's, whose system calls cost as much as a third of the parsing.

use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read, Result};
use std::mem::ManuallyDrop;
use std::os::fd::FromRawFd;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::io::reader::with_input;
use crate::io::writer::flush;

const BLOCK: usize = 1 << 16;

/// How many more bytes are sure to be used, whenever the buffer runs out. No more are taken, so std can read on afterwards.
static SURE: AtomicUsize = AtomicUsize::new(0);

struct Unbuffered;

impl Read for Unbuffered {
    fn read(&mut self, room: &mut [u8]) -> Result<usize> {
        let limit = SURE.load(Relaxed).min(room.len());
        // SAFETY: the standard input is open, and is not closed here.
        ManuallyDrop::new(unsafe { File::from_raw_fd(0) }).read(&mut room[..limit])
    }
}

/// While it is on, it stands in for std's buffer.
#[derive(Default)]
pub struct LargeBlocks {
    is_on: bool,
    has_tried: bool,
}

impl LargeBlocks {
    /// Notes that so many more words will be read, at least one. Each takes a space with it.
    pub fn allow(&mut self, words: usize) {
        if words > BLOCK && !std::mem::replace(&mut self.has_tried, true) {
            flush();
            self.is_on = with_input(|input, stdin| {
                input.file.is_none() && {
                    let start = stdin.fill_buf().expect("cannot read the input").to_vec();
                    stdin.consume(start.len());
                    input.file = Some(Box::new(BufReader::with_capacity(
                        BLOCK,
                        Cursor::new(start).chain(Unbuffered),
                    )));
                    true
                }
            });
        }
        if self.is_on {
            SURE.store(words.saturating_mul(2) - 1, Relaxed);
        }
    }
}

impl Drop for LargeBlocks {
    fn drop(&mut self) {
        if self.is_on {
            with_input(|input, _| (input.file, input.ready) = (None, false));
        }
    }
}
