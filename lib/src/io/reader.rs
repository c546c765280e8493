//! The input buffer, and how it is cut into integers, tokens and lines.

use std::cell::RefCell;
use std::io::{ErrorKind, Read};
use std::sync::atomic::{AtomicBool, Ordering};

use super::digits::{leading_digits, trailing_value};

/// Room before the text, for wide loads that end at a token's end.
const FRONT: usize = 64;
/// The most that is read at once. `FRONT + BLOCK` fits a `u16`.
const BLOCK: usize = 60 << 10;
/// Stands after the text. Neither a digit nor a space, it ends every scan with no bounds check.
const SENTINEL: u8 = b'~';

thread_local! {
    static STDIN: RefCell<Reader<Stdin>> = const { RefCell::new(Reader::new(Stdin { claimed: false })) };
}

#[inline(always)]
pub fn with_stdin<T>(action: impl FnOnce(&mut Reader<Stdin>) -> T) -> T {
    STDIN.with(|reader| action(&mut reader.borrow_mut()))
}

pub struct Stdin {
    claimed: bool,
}

impl Read for Stdin {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        static CLAIMED: AtomicBool = AtomicBool::new(false);
        if !self.claimed && CLAIMED.swap(true, Ordering::Relaxed) {
            return Err(std::io::Error::other(
                "another thread has read ahead; read on one thread, or use cplib::with_stack",
            ));
        }
        self.claimed = true;
        // The other side may be waiting for our question.
        super::flush();
        match super::files::INPUT.get() {
            Some(mut file) => file.read(buffer),
            None => std::io::stdin().read(buffer),
        }
    }
}

/// One thread's unread input, on its way to another.
pub struct Lent(Box<Reader<Stdin>>);

impl Lent {
    pub fn empty() -> Self {
        Self(Box::new(Reader::new(Stdin { claimed: false })))
    }

    pub fn swap_with_this_thread(&mut self) {
        with_stdin(|reader| std::mem::swap(reader, &mut self.0));
    }
}

pub struct Reader<S> {
    /// The unread text is `buffer[next..end]`. Every `u16`, and a wide load from it, is in bounds.
    buffer: [u8; (1 << 16) + 128],
    next: u16,
    end: u16,
    /// A terminal would wait again after its end.
    ended: bool,
    source: S,
}

fn is_space(byte: u8) -> bool {
    byte <= b' '
}

impl<S: Read> Reader<S> {
    const fn new(source: S) -> Self {
        Self {
            buffer: [0; (1 << 16) + 128],
            next: 0,
            end: 0,
            ended: false,
            source,
        }
    }

    /// The next token, if it is the usual integer: whole in the buffer, of at most `DIGITS`
    /// digits, and in range. Anything else is left for [`Self::token`].
    #[inline(always)]
    pub fn integer<T, const DIGITS: usize>(&mut self) -> Option<T>
    where
        T: TryFrom<i128>,
    {
        let mut start = self.next;
        while is_space(self.buffer[usize::from(start)]) {
            // Only a buffer that was never filled has no sentinel.
            if start == self.end {
                return None;
            }
            start += 1;
        }
        let negative = T::try_from(-1).is_ok() && self.buffer[usize::from(start)] == b'-';
        let start = usize::from(start) + usize::from(negative);
        let digits_at = |at: usize| leading_digits(self.buffer[at..at + 32].try_into().unwrap());
        let mut count = digits_at(start);
        if DIGITS > 32 && count == 32 {
            count += digits_at(start + 32);
        }
        let end = start + count;
        if count == 0 || count > DIGITS || !is_space(self.buffer[end]) {
            return None;
        }
        let mut magnitude = 0;
        for part in (0..DIGITS.div_ceil(16)).rev() {
            let bytes = self.buffer[end - 16 * part - 16..][..16]
                .try_into()
                .unwrap();
            let value = trailing_value(bytes, count.saturating_sub(16 * part).min(16));
            magnitude = magnitude * 10_i128.pow(16) + i128::from(value);
        }
        let value = T::try_from(if negative { -magnitude } else { magnitude }).ok()?;
        self.next = end as u16 + 1;
        Some(value)
    }

    /// The next byte that is not a space, left unread.
    pub fn peek(&mut self) -> Option<u8> {
        while self.fill() {
            let byte = self.buffer[usize::from(self.next)];
            if !is_space(byte) {
                return Some(byte);
            }
            self.next += 1;
        }
        None
    }

    pub fn byte(&mut self) -> Option<u8> {
        let byte = self.peek()?;
        self.next += 1;
        Some(byte)
    }

    pub fn token<T>(&mut self, convert: impl FnOnce(&[u8]) -> T) -> Option<T> {
        self.peek()?;
        Some(self.until(is_space, convert))
    }

    /// The rest of this line or, if tokens have left nothing of it, the next line.
    pub fn line(&mut self) -> Option<Vec<u8>> {
        loop {
            if !self.fill() {
                return None;
            }
            let whole = matches!(self.buffer[usize::from(self.next) - 1], 0 | b'\n');
            let line = self.until(
                |byte| byte == b'\n',
                |line| line.strip_suffix(b"\r").unwrap_or(line).to_vec(),
            );
            if whole || !line.iter().copied().all(is_space) {
                return Some(line);
            }
        }
    }

    /// Converts the text before the next `stop`, which is consumed too, or before the end.
    fn until<T>(&mut self, stop: impl Fn(u8) -> bool, convert: impl FnOnce(&[u8]) -> T) -> T {
        let mut long = Vec::new();
        while self.fill() {
            let unread = &self.buffer[self.next.into()..self.end.into()];
            if let Some(length) = unread.iter().position(|&byte| stop(byte)) {
                self.next += length as u16 + 1;
                if long.is_empty() {
                    return convert(&unread[..length]);
                }
                long.extend_from_slice(&unread[..length]);
                break;
            }
            long.extend_from_slice(unread);
            self.next = self.end;
        }
        convert(&long)
    }

    /// Whether there is unread text, waiting for some only if there is none.
    #[inline]
    fn fill(&mut self) -> bool {
        while self.next == self.end && !self.ended {
            self.read_block();
        }
        self.next < self.end
    }

    #[cold]
    fn read_block(&mut self) {
        let first = self.end == 0;
        // `line` looks one byte back.
        self.buffer[FRONT - 1] = self.buffer[usize::from(self.end.saturating_sub(1))];
        let length = loop {
            match self.source.read(&mut self.buffer[FRONT..FRONT + BLOCK]) {
                Ok(length) => break length,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => panic!("cannot read the input: {error}"),
            }
        };
        self.buffer[FRONT + length] = SENTINEL;
        (self.next, self.end, self.ended) = (FRONT as u16, (FRONT + length) as u16, length == 0);
        if first && self.buffer[FRONT..FRONT + length].starts_with("\u{feff}".as_bytes()) {
            self.buffer[FRONT + 2] = b'\n';
            self.next += 3;
        }
    }
}
