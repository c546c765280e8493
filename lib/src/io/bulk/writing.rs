//! Writing many integers.

#[cfg(target_arch = "x86_64")]
use super::narrow;
use super::numerals::{self, BATCH};
use crate::io::layout::deferred;
use crate::io::writable::Writable;
use crate::io::writer::put;

/// [`joined`](crate::io::joined) for integers, with one byte between them. Panics if written twice.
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
