//! Long runs of integers, converted sixteen digits at a time.
//!
//! They mix freely with `input!` and `outln!`, are several times as fast on millions of numbers,
//! and add about 7 KB to a bundle.
//!
//! ```no_run
//! use cplib::{io::bulk, prelude::*};
//! let values: Vec<i64> = bulk::read(read!(usize));
//! outln!(bulk::joined(values.iter().map(|value| 2 * value), b' '));
//! ```

mod digits;
mod numerals;

use std::str::{from_utf8, FromStr};

use super::layout::deferred;
use super::reader::scan;
use super::writer::put;
use super::Writable;
use digits::{spaces, trailing_value};

/// `read!([T; count])` for an integer or a [`Residue`](crate::modular::Residue), with its panics.
///
/// Takes time linear in the text, and is quickest for up to 32 digits.
///
/// ```no_run
/// let ends: Vec<usize> = cplib::io::bulk::read(2 * 500_000);
/// ```
#[track_caller]
pub fn read<T: TryFrom<i128> + FromStr + super::Readable<Output = T>>(count: usize) -> Vec<T> {
    let mut values = Vec::with_capacity(count.min(1 << 25));
    while values.len() < count {
        scan(|text| (read_whole_words(text, count, &mut values), true));
        // A word that goes on in the next piece, or is no `T`.
        if values.len() < count {
            values.push(T::read());
        }
    }
    values
}

/// Fills `values` up to `count` with the words that end within `text`. Says how many bytes it used.
fn read_whole_words<T>(text: &[u8], count: usize, values: &mut Vec<T>) -> usize
where
    T: TryFrom<i128> + FromStr,
{
    let mut start = 0;
    for (index, block) in text.chunks(64).enumerate() {
        let mut ends = match <&[u8; 64]>::try_from(block) {
            Ok(block) => (block.chunks_exact(16).rev()).fold(0, |ends, part| {
                ends << 16 | u64::from(spaces(part.try_into().unwrap()))
            }),
            Err(_) => (block.iter().rev()).fold(0, |ends, &b| ends << 1 | u64::from(b <= b' ')),
        };
        while ends != 0 {
            let end = 64 * index + ends.trailing_zeros() as usize;
            ends &= ends - 1;
            if start < end {
                match quick(text, start, end).or_else(|| slow(&text[start..end])) {
                    Some(value) => values.push(value),
                    None => return start,
                }
                if values.len() == count {
                    return end + 1;
                }
            }
            start = end + 1;
        }
    }
    start
}

#[inline(always)]
fn quick<T: TryFrom<i128>>(text: &[u8], start: usize, end: usize) -> Option<T> {
    let (high, low) = text.get(end.checked_sub(32)?..end)?.split_at(16);
    let negative = T::try_from(-1).is_ok() && text[start] == b'-';
    let digits = end - start - usize::from(negative);
    let low = trailing_value(low.try_into().unwrap(), digits.min(16))? as i64;
    let sign = 1 - 2 * i64::from(negative);
    match digits {
        1..=16 => T::try_from((sign * low).into()).ok(),
        17..=32 => {
            let high = trailing_value(high.try_into().unwrap(), digits - 16)? as i64;
            T::try_from(i128::from(sign * high) * 10_i128.pow(16) + i128::from(sign * low)).ok()
        }
        _ => None,
    }
}

#[cold]
fn slow<T: FromStr>(word: &[u8]) -> Option<T> {
    from_utf8(word).ok()?.parse().ok()
}

/// [`joined`](super::joined) for integers, with one byte between them. Panics if written twice.
///
/// It takes a few thousand values from the iterator before it writes them, so the iterator must not
/// write, or wait for an answer to them.
///
/// ```
/// cplib::outln!(cplib::io::bulk::joined([1, -2, 3], b' '));
/// ```
pub fn joined<T>(values: impl IntoIterator<Item = T>, separator: u8) -> impl Writable
where
    T: TryInto<i64> + Writable + Copy,
{
    const FULL: usize = 1 << 14;
    deferred(move || {
        let (mut text, mut length) = ([0; FULL + 32], 0);
        for (index, value) in values.into_iter().enumerate() {
            if length > FULL {
                put(&text[..std::mem::take(&mut length)]);
            }
            text[length] = separator;
            length += usize::from(index > 0);
            if let Ok::<i64, _>(value) = value.try_into() {
                text[length] = b'-';
                length += usize::from(value < 0);
                length += numerals::spell(&mut text[length..][..24], value.unsigned_abs());
            } else {
                put(&text[..std::mem::take(&mut length)]);
                value.write();
            }
        }
        put(&text[..length]);
    })
}
