//! The input buffer, and how it is cut into integers, tokens and lines.

use std::cell::RefCell;
use std::io::{ErrorKind, Read};
use std::sync::atomic::{AtomicBool, Ordering};

use super::digits::{leading_value, non_digits, trailing_value};

/// Room before the text, for wide loads that end at a token's end.
const FRONT: usize = 64;
/// The most that is read at once. It fits a `u16`.
const BLOCK: usize = 60 << 10;
/// Room for a wide load at any `u16` past `FRONT`, so that the compiler drops the bounds checks.
const SIZE: usize = (1 << 16) + 256;
/// Stands after the text. Neither a digit nor a space, it keeps half a number from passing as whole.
const SENTINEL: u8 = b'~';
const TEN_TO_16: u64 = 10_u64.pow(16);

thread_local! {
    static STDIN: RefCell<Reader<Stdin>> = const { RefCell::new(Reader::new(Stdin { claimed: false })) };
}

#[inline(always)]
pub fn with_stdin<T>(action: impl FnOnce(&mut Reader<Stdin>) -> T) -> T {
    super::borrow_local(&STDIN, action)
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
    /// The unread text is `buffer[FRONT..][next..end]`.
    buffer: [u8; SIZE],
    /// A bit for each byte of the text, set unless it is a digit. The next number must wait for
    /// this one's end, which is found sooner here than in the text.
    non_digits: [u8; SIZE / 8],
    next: usize,
    end: usize,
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
            buffer: [0; SIZE],
            non_digits: [0; SIZE / 8],
            next: 0,
            end: 0,
            ended: false,
            source,
        }
    }

    /// The next token, if it is the usual integer: next in the buffer and whole, of at most
    /// `DIGITS <= 38` digits, and in range. Anything else is left unread.
    #[inline(always)]
    pub fn integer<T, const DIGITS: usize>(&mut self) -> Option<T>
    where
        T: TryFrom<i128>,
    {
        let text = &self.buffer[FRONT..];
        let start = self.next & 0xffff;
        let signed = T::try_from(-1).is_ok();
        let negative = signed && text[start] == b'-';
        let marks = u64::from_le_bytes(self.non_digits[start / 8..][..8].try_into().unwrap());
        let marks = marks >> (start % 8);
        // The first byte is checked apart, so that finding the end need not wait for the sign.
        let length = (marks & !u64::from(signed)).trailing_zeros() as usize;
        let (end, count) = (start + length, length.wrapping_sub(negative.into()));
        let starts_well = !signed || marks & 1 == negative.into();
        if !starts_well || !(1..=DIGITS).contains(&count) || !is_space(text[end]) {
            return None;
        }
        let before_end = |distance: usize| &self.buffer[FRONT - distance + end..];
        let sixteen = |after: usize| {
            let bytes = before_end(after + 16)[..16].try_into().unwrap();
            trailing_value(bytes, count - after)
        };
        let mut low = sixteen(0);
        let mut high = 0;
        if count > 19 {
            let top = if count > 32 { sixteen(32) } else { 0 };
            high = i128::from(top) * i128::from(TEN_TO_16) + i128::from(sixteen(16));
        } else if count > 16 {
            let four = before_end(20)[..4].try_into().unwrap();
            low += u64::from(leading_value(four, count)) * TEN_TO_16;
        }
        let value = if signed && DIGITS <= 19 {
            // The same, in half the instructions.
            let magnitude = i64::try_from(low).ok()?;
            i128::from(if negative { -magnitude } else { magnitude })
        } else {
            let magnitude = high * i128::from(TEN_TO_16) + i128::from(low);
            if negative {
                -magnitude
            } else {
                magnitude
            }
        };
        let value = T::try_from(value).ok()?;
        self.next = end + 1;
        Some(value)
    }

    /// The next byte that is not a space, left unread.
    pub fn peek(&mut self) -> Option<u8> {
        while self.fill() {
            let byte = self.buffer[FRONT + self.next];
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
            let whole = matches!(self.buffer[FRONT + self.next - 1], 0 | b'\n');
            let line = self.until(
                |byte| byte == b'\n',
                |line| line.strip_suffix(b"\r").unwrap_or(line).to_vec(),
            );
            if whole || !line.iter().copied().all(is_space) {
                return Some(line);
            }
        }
    }

    /// After the end, whether there was no text at all.
    pub fn was_empty(&self) -> bool {
        self.buffer[FRONT - 1] == 0
    }

    /// Converts the text before the next `stop`, which is consumed too, or before the end.
    fn until<T>(&mut self, stop: impl Fn(u8) -> bool, convert: impl FnOnce(&[u8]) -> T) -> T {
        let mut long = Vec::new();
        while self.fill() {
            let unread = &self.buffer[FRONT + self.next..FRONT + self.end];
            if let Some(length) = unread.iter().position(|&byte| stop(byte)) {
                self.next += length + 1;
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
        // `line` and `was_empty` look one byte back.
        self.buffer[FRONT - 1] = self.buffer[FRONT + self.end - 1];
        let length = loop {
            match self.source.read(&mut self.buffer[FRONT..FRONT + BLOCK]) {
                Ok(length) => break length,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => panic!("cannot read the input: {error}"),
            }
        };
        self.buffer[FRONT + length] = SENTINEL;
        let text = self.buffer[FRONT..][..length / 64 * 64 + 64].chunks_exact(16);
        for (marks, bytes) in self.non_digits.chunks_exact_mut(2).zip(text) {
            marks.copy_from_slice(&non_digits(bytes.try_into().unwrap()).to_le_bytes());
        }
        (self.next, self.end, self.ended) = (0, length, length == 0);
        if first && self.buffer[FRONT..FRONT + length].starts_with("\u{feff}".as_bytes()) {
            self.buffer[FRONT + 2] = b'\n';
            self.next += 3;
        }
    }
}

#[cfg(test)]
mod tests;
