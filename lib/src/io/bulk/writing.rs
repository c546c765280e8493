//! Writing many integers.

#[cfg(target_arch = "x86_64")]
use super::{narrow, wide};
use crate::io::layout::deferred;
use crate::io::writable::Writable;
use crate::io::writer::put;

/// [`joined`](crate::io::joined) for integers, with one byte between them. Panics if written twice.
///
/// It takes a few hundred values from the iterator before it writes them, so the iterator must not
/// write, or wait for an answer to them.
///
/// ```
/// cplib::outln!(cplib::io::bulk::joined([1, -2, 3], b' '));
/// ```
pub fn joined<T>(values: impl IntoIterator<Item = T>, separator: u8) -> impl Writable
where
    T: TryInto<i64> + Writable + Copy,
{
    deferred(move || {
        #[cfg(target_arch = "x86_64")]
        if std::is_x86_feature_detected!("avx2") && std::is_x86_feature_detected!("bmi1") {
            // SAFETY: the instructions have been detected.
            return unsafe { put_in_batches(values.into_iter(), separator) };
        }
        for (i, value) in values.into_iter().enumerate() {
            put(&[separator][..i.min(1)]);
            value.write();
        }
    })
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1")]
#[allow(unsafe_op_in_unsafe_fn)]
unsafe fn put_in_batches<T>(mut values: impl Iterator<Item = T>, separator: u8)
where
    T: TryInto<i64> + Writable + Copy,
{
    let (mut batch, mut text) = ([0; wide::BATCH], [0; wide::ROOM]);
    // Each value is followed by a separator, which is held back until another value comes.
    let (gap, mut owed) = ([separator], &[][..]);
    loop {
        let (mut count, mut huge) = (0, None);
        for value in values.by_ref() {
            let Ok(small) = value.try_into() else {
                huge = Some(value);
                break;
            };
            batch[count] = small;
            count += 1;
            if count == wide::BATCH {
                break;
            }
        }
        if count > 0 {
            let is_narrow =
                count == wide::BATCH && batch.iter().fold(0, |bits, value| bits | value) >> 32 == 0;
            let length = match is_narrow {
                true => narrow::spell(&mut text, &batch, separator),
                false => wide::spell(&mut text, &batch, count, separator),
            };
            put(std::mem::replace(&mut owed, &gap));
            put(&text[..length - 1]);
        }
        if let Some(value) = huge {
            put(std::mem::replace(&mut owed, &gap));
            value.write();
        } else if count < wide::BATCH {
            return;
        }
    }
}
