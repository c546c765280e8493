//! Long runs of integers, converted sixteen digits at a time.
//!
//! They mix freely with `input!` and `outln!`, are several times as fast on millions of numbers,
//! and add up to 16 KB to a bundle.
//!
//! ```no_run
//! use cplib::{io::bulk, prelude::*};
//! let values: Vec<i64> = bulk::read(read!(usize));
//! outln!(bulk::joined(values.iter().map(|value| 2 * value), b' '));
//! ```

mod digits;
#[cfg(target_arch = "x86_64")]
mod narrow;
mod numerals;

use std::mem::MaybeUninit;

use super::layout::deferred;
use super::reader::{read_ahead, scan};
use super::writer::put;
use super::Writable;
use digits::{spaces, trailing_value};

/// So many values are written at a time.
const BATCH: usize = 256;

/// `read!([T; count])` for an integer or a [`Residue`](crate::modular::Residue), with its panics.
///
/// Takes time linear in the text, and is quickest for up to 32 digits.
///
/// ```no_run
/// let ends: Vec<usize> = cplib::io::bulk::read(2 * 500_000);
/// ```
#[track_caller]
pub fn read<T: TryFrom<i128> + super::Readable<Output = T>>(count: usize) -> Vec<T> {
    let mut values = crate::pages::large(count.min(1 << 25), Vec::with_capacity);
    while values.len() < count {
        let wanted = count - values.len();
        scan(|text| {
            let room = values.spare_capacity_mut();
            let limit = wanted.min(room.len());
            let (filled, used) = read_whole_words(text, &mut room[..limit]);
            // SAFETY: so many have been written.
            unsafe { values.set_len(values.len() + filled) };
            (used, true)
        });
        // A word that goes on in the next piece, or is not the usual integer.
        if values.len() < count {
            read_ahead(count - values.len());
            values.push(T::read());
        }
    }
    values
}

/// Fills `room` from its start with integers that end within `text`. Says how many, and how many
/// bytes they take.
fn read_whole_words<T: TryFrom<i128>>(text: &[u8], room: &mut [MaybeUninit<T>]) -> (usize, usize) {
    let (mut filled, mut start) = (0, 0);
    for base in (0..text.len()).step_by(64) {
        // A block of 64 bytes, and the 32 before it.
        let mut padded;
        let window: &[u8; 96] = match text.get(base.wrapping_sub(32)..base + 64) {
            Some(window) => window.try_into().unwrap(),
            None => {
                let part = &text[base.saturating_sub(32)..text.len().min(base + 64)];
                padded = [b'~'; 96];
                padded[32 - base.min(32)..][..part.len()].copy_from_slice(part);
                &padded
            }
        };
        let sixteen = |at: usize| window[at..at + 16].try_into().unwrap();
        let mut ends = (0..4).fold(0, |ends, i| {
            ends | (spaces(sixteen(32 + 16 * i)) as u64) << (16 * i)
        });
        while ends != 0 {
            let end = ends.trailing_zeros() as usize;
            ends &= ends - 1;
            let length = base + end - start;
            if length > 0 {
                let negative = T::try_from(-1).is_ok() && text[start] == b'-';
                let value = convert(sixteen(end), sixteen(end + 16), length, negative);
                let (Some(slot), Some(value)) = (room.get_mut(filled), value) else {
                    return (filled, start);
                };
                slot.write(value);
                filled += 1;
            } else if filled == room.len() {
                return (filled, start);
            }
            start += length + 1;
        }
    }
    (filled, start)
}

/// The integer in the last `length` bytes of `high` and `low`.
#[inline(always)]
fn convert<T: TryFrom<i128>>(
    high: &[u8; 16],
    low: &[u8; 16],
    length: usize,
    negative: bool,
) -> Option<T> {
    let (digits, sign) = (length - usize::from(negative), 1 - 2 * i64::from(negative));
    let signed = |bytes, count| Some(i128::from(sign * trailing_value(bytes, count)? as i64));
    match digits {
        1..=16 => T::try_from(signed(low, digits)?).ok(),
        17..=32 => {
            T::try_from(signed(high, digits - 16)? * 10_i128.pow(16) + signed(low, 16)?).ok()
        }
        _ => None,
    }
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
    const FULL: usize = 1 << 13;
    deferred(move || {
        let (mut values, mut batch) = (values.into_iter().fuse(), Vec::new());
        // Each value is followed by a separator, which is left out at the end.
        let (mut text, mut length) = ([0; FULL + 32 * BATCH], 0);
        loop {
            batch.clear();
            batch.extend(values.by_ref().take(BATCH));
            if batch.is_empty() {
                return put(&text[..usize::saturating_sub(length, 1)]);
            } else if length > FULL {
                put(&text[..std::mem::take(&mut length)]);
            }
            #[cfg(target_arch = "x86_64")]
            if let Some(written) = narrow::spell(&mut text[length..], &batch, separator) {
                length += written;
                continue;
            }
            for &value in &batch {
                if let Ok::<i64, _>(value) = value.try_into() {
                    text[length] = b'-';
                    length += usize::from(value < 0);
                    length += numerals::spell(&mut text[length..][..24], value.unsigned_abs());
                } else {
                    put(&text[..std::mem::take(&mut length)]);
                    value.write();
                }
                text[length] = separator;
                length += 1;
            }
        }
    })
}
