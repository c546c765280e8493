//! What can be read, and the macros that read it.

use std::str::{from_utf8, FromStr};

use super::reader;

/// Declares variables and reads them from standard input, in proconio's syntax.
///
/// A kind is any [`Readable`](crate::io::Readable), a tuple of kinds, `[kind; length]` for a
/// `Vec`, or `[kind]` for a `Vec` whose length comes first in the input.
///
/// Takes time linear in the text. It waits for no more than the last token's end, and flushes the
/// output before it waits.
///
/// # Panics
/// At the caller's line, on a token that is not of its kind or is out of its range, and at an
/// early end.
///
/// ```no_run
/// use cplib::prelude::*;
/// input! { h: usize, w: usize, mut grid: [Bytes; h], costs: [[i64; w]; h], (y, x): (Usize1, Usize1) }
/// grid[y][x] = b'#';
/// ```
#[macro_export]
macro_rules! input {
    () => {};
    (@let [$($name:tt)+] $kind:tt $(, $($rest:tt)*)?) => {
        let $($name)+ = $crate::input!(@one $kind);
        $crate::input! { $($($rest)*)? }
    };
    (@let $name:tt $kind:ty $(, $($rest:tt)*)?) => {
        $crate::input! { @let $name $kind $(, $($rest)*)? }
    };
    (@one [$kind:tt; $length:expr]) => { $crate::io::repeat($length, || $crate::input!(@one $kind)) };
    (@one [$kind:ty; $length:expr]) => { $crate::input!(@one [$kind; $length]) };
    (@one [$($kind:tt)+]) => { $crate::input!(@one [$($kind)+; $crate::input!(@one usize)]) };
    (@one ($($kinds:tt)*)) => { $crate::input!(@tuple [] $($kinds)*) };
    (@one $kind:ty) => { <$kind as $crate::io::Readable>::read() };
    (@tuple [$($kind:tt)*]) => { ($($crate::input!(@one $kind),)*) };
    (@tuple [$($done:tt)*] $kind:tt $(, $($rest:tt)*)?) => {
        $crate::input!(@tuple [$($done)* $kind] $($($rest)*)?)
    };
    (@tuple [$($done:tt)*] $kind:ty $(, $($rest:tt)*)?) => {
        $crate::input!(@tuple [$($done)* $kind] $($($rest)*)?)
    };
    (mut $name:tt: $($rest:tt)+) => { $crate::input! { @let [mut $name] $($rest)+ } };
    ($name:tt: $($rest:tt)+) => { $crate::input! { @let [$name] $($rest)+ } };
}

/// Reads one value of any kind that [`input!`] takes, with its cost and panics.
///
/// It goes through whichever `input!` the caller has imported, cplib's or proconio's. Two readers
/// would each read ahead and take text from the other.
///
/// ```no_run
/// use cplib::{input, outln, read};
/// for _ in 0..read!(usize) {
///     let (a, b) = read!((u64, u64));
///     outln!(a + b);
/// }
/// ```
#[macro_export]
macro_rules! read {
    ($($kind:tt)+) => {{
        input! { value: $($kind)+ }
        value
    }};
}

/// A kind of value in [`input!`]: every integer and float, `char`, `String` (one word), the
/// markers of this module, and `Option` of any of them, which is `None` at the end of the input.
///
/// ```no_run
/// use cplib::{input, io::Readable};
/// struct Point(i64, i64);
/// impl Readable for Point {
///     type Output = Point;
///     fn read() -> Point {
///         input! { x: i64, y: i64 }
///         Point(x, y)
///     }
/// }
/// input! { corners: [Point; 4] }
/// ```
pub trait Readable {
    /// What reading gives: `Self`, unless that is a marker.
    type Output;

    /// Reads one value from standard input, with the cost and panics of [`input!`].
    #[track_caller]
    fn read() -> Self::Output;

    /// What `Option<Self>` reads: by default, a value unless only spaces are left.
    #[track_caller]
    fn read_unless_ended() -> Option<Self::Output> {
        if reader::has_word() {
            Some(Self::read())
        } else {
            None
        }
    }
}

macro_rules! readable {
    ($read:ident: $($kind:ty)*) => {$(
        impl Readable for $kind {
            type Output = Self;
            #[inline]
            fn read() -> Self {
                $read(stringify!($kind))
            }
        }
    )*};
}
readable!(integer: u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
readable!(parsed: f32 f64 char String);

impl<T: Readable> Readable for Option<T> {
    type Output = Option<T::Output>;
    fn read() -> Self::Output {
        T::read_unless_ended()
    }
}

/// In [`input!`], an index from 1, as a `usize` from 0. Panics on 0.
///
/// ```no_run
/// # use cplib::prelude::*;
/// input! { n: usize, edges: [(Usize1, Usize1); n - 1] }
/// ```
pub enum Usize1 {}

impl Readable for Usize1 {
    type Output = usize;
    #[inline]
    fn read() -> usize {
        match usize::read() {
            0 => mismatch("an index from 1", b"0"),
            index => index - 1,
        }
    }
}

/// In [`input!`], an `isize`, less one. Panics on `isize::MIN`.
///
/// ```no_run
/// # use cplib::prelude::*;
/// input! { n: usize, parent_or_minus_one: [Isize1; n] }
/// ```
pub enum Isize1 {}

impl Readable for Isize1 {
    type Output = isize;
    #[inline]
    fn read() -> isize {
        match isize::read() {
            isize::MIN => mismatch("an index from 1", isize::MIN.to_string().as_bytes()),
            index => index - 1,
        }
    }
}

/// In [`input!`], the next byte that is not a space, as a `u8`, even from within a word.
///
/// ```no_run
/// # use cplib::prelude::*;
/// input! { file: Byte, rank: u32 } // "e4"
/// ```
pub enum Byte {}

impl Readable for Byte {
    type Output = u8;
    fn read() -> u8 {
        present(reader::byte(), "a byte")
    }
}

/// In [`input!`], a word of any length, as a `Vec<u8>`.
///
/// ```no_run
/// # use cplib::prelude::*;
/// input! { h: usize, grid: [Bytes; h] }
/// ```
pub enum Bytes {}

impl Readable for Bytes {
    type Output = Vec<u8>;
    fn read() -> Vec<u8> {
        let word = reader::word();
        present((!word.is_empty()).then_some(word), "a word")
    }
}

/// In [`input!`], a word of any length, as a `Vec<char>`. Panics unless it is UTF-8.
///
/// ```no_run
/// # use cplib::prelude::*;
/// input! { word: Chars }
/// ```
pub enum Chars {}

impl Readable for Chars {
    type Output = Vec<char>;
    fn read() -> Vec<char> {
        String::read().chars().collect()
    }
}

/// In [`input!`], a line without its `\n` or `\r\n`, as a `String`. Panics unless it is UTF-8.
///
/// After a token it is the rest of that token's line or, if that is blank, the next line.
///
/// ```no_run
/// # use cplib::prelude::*;
/// input! { n: usize, sentences: [Line; n] }
/// ```
pub enum Line {}

impl Readable for Line {
    type Output = String;
    fn read() -> String {
        present(Self::read_unless_ended(), "a line")
    }

    fn read_unless_ended() -> Option<String> {
        match String::from_utf8(reader::line()?) {
            Ok(line) => Some(line),
            Err(error) => mismatch("a line of UTF-8", error.as_bytes()),
        }
    }
}

pub fn repeat<T>(length: usize, mut read: impl FnMut() -> T) -> Vec<T> {
    // A wrong length should end as an early end of the input, not as a failed allocation.
    let mut values = Vec::with_capacity(length.min(1 << 25));
    for _ in 0..length {
        values.push(read());
    }
    values
}

#[track_caller]
pub fn integer<T: FromStr + TryFrom<i64>>(expected: &str) -> T {
    match reader::short_integer() {
        Some(value) => value,
        None => parsed(expected),
    }
}

#[track_caller]
fn parsed<T: FromStr>(expected: &str) -> T {
    let word = reader::word();
    match from_utf8(&word).map(str::parse) {
        Ok(Ok(value)) if !word.is_empty() => value,
        _ => mismatch(expected, &word),
    }
}

#[track_caller]
fn present<T>(value: Option<T>, expected: &str) -> T {
    match value {
        Some(value) => value,
        None => mismatch(expected, b""),
    }
}

/// Nothing is `found` at the end of the input.
#[track_caller]
fn mismatch(expected: &str, found: &[u8]) -> ! {
    let found = match String::from_utf8_lossy(found) {
        word if word.len() > 60 => format!("\"{word:.60}\"..."),
        word if !word.is_empty() => format!("{word:?}"),
        _ => "the end of the input (is proconio reading too?)".into(),
    };
    panic!("expected {expected}, found {found}")
}
