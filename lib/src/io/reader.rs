//! How the input is cut into words and lines.
//!
//! The text stays in std's buffer until it is sure to be used, so std and every thread read on from
//! the same place.

use std::io::{stdin, BufRead, StdinLock};

pub struct Input {
    /// Replaces the standard input.
    pub file: Option<Box<dyn BufRead>>,
    /// The byte that was used last, or 0 before the first.
    pub last: u8,
    /// Whether text was left over, so that the next look need not wait.
    pub ready: bool,
    /// A terminal would wait again after its end.
    pub ended: bool,
}

/// `action` cannot get here again, because std's lock is not reentrant.
pub fn with_input<T>(action: impl FnOnce(&mut Input, &mut StdinLock<'static>) -> T) -> T {
    static mut INPUT: Input = Input {
        file: None,
        last: 0,
        ready: false,
        ended: false,
    };
    let mut lock = stdin().lock();
    // SAFETY: only the holder of the lock touches it.
    action(unsafe { &mut *std::ptr::addr_of_mut!(INPUT) }, &mut lock)
}

/// Shows `step` the unread text, a piece at a time, until the end or until it has had enough. It
/// answers with how many bytes it has used, and whether that is so.
#[inline]
pub fn scan(mut step: impl FnMut(&[u8]) -> (usize, bool)) {
    with_input(|input, stdin| {
        let source = input.file.as_deref_mut().unwrap_or(stdin);
        let mut done = false;
        while !done && !input.ended {
            if !input.ready {
                // The other side may be waiting for our question.
                super::writer::flush();
            }
            let text = source.fill_buf().expect("cannot read the input");
            let mut used = 3;
            if input.last == 0 && text.starts_with(b"\xef\xbb\xbf") {
                input.last = b'\n';
            } else {
                (used, done) = step(text);
                input.last = *text[..used].last().unwrap_or(&input.last);
            }
            input.ready = used < text.len();
            input.ended = text.is_empty();
            source.consume(used);
        }
    })
}

/// How many of the first bytes are spaces, or are not.
#[inline]
fn run(text: &[u8], spaces: bool) -> usize {
    text.iter().take_while(|&&b| (b <= b' ') == spaces).count()
}

/// Skips spaces, and says whether anything follows.
pub fn has_word() -> bool {
    scan(|text| (run(text, true), run(text, true) < text.len()));
    with_input(|input, _| !input.ended)
}

/// The next word, which is empty at the end of the input. One space after it is used too.
pub fn word() -> Vec<u8> {
    let mut word = Vec::new();
    scan(|text| {
        let start = if word.is_empty() { run(text, true) } else { 0 };
        let end = start + run(&text[start..], false);
        word.extend(&text[start..end]);
        (text.len().min(end + 1), end < text.len())
    });
    word
}

/// The next word, if it is the usual integer: a `T` of up to 18 digits that ends within this piece.
/// Anything else is left unread. It takes one pass, where [`word`] and std's parsing take three.
pub fn short_integer<T: TryFrom<i64>>() -> Option<T> {
    let mut found = None;
    scan(|text| {
        let mut start = run(text, true);
        let minus = T::try_from(-1).is_ok() && text.get(start) == Some(&b'-');
        start += minus as usize;
        let mut value = 0;
        for (i, &byte) in text[start..].iter().take(19).enumerate() {
            if !byte.is_ascii_digit() {
                let value = T::try_from(if minus { -value } else { value });
                found = value.ok().filter(|_| i > 0 && byte <= b' ');
                return (found.is_some() as usize * (start + i + 1), true);
            }
            value = i64::wrapping_mul(value, 10).wrapping_add(byte as i64 - 48);
        }
        (0, true)
    });
    found
}

/// The next byte that is not a space.
pub fn byte() -> Option<u8> {
    let mut byte = None;
    scan(|text| {
        let spaces = run(text, true);
        byte = text.get(spaces).copied();
        (text.len().min(spaces + 1), byte.is_some())
    });
    byte
}

/// The rest of this line or, if words have left nothing of it, the next line.
pub fn line() -> Option<Vec<u8>> {
    let whole = matches!(with_input(|input, _| input.last), 0 | b'\n');
    let mut line = Vec::new();
    scan(|mut text| {
        let used = text.read_until(b'\n', &mut line).expect("it is in memory");
        (used, line.ends_with(b"\n"))
    });
    if line.is_empty() {
        return None;
    }
    if !whole && run(&line, true) == line.len() {
        return self::line();
    }
    for ending in [b'\n', b'\r'] {
        line.truncate(line.len() - usize::from(line.last() == Some(&ending)));
    }
    Some(line)
}

#[cfg(test)]
mod tests;
