//! Values with a layout of their own: joined, as text, or to a number of places.

use std::borrow::Borrow;
use std::cell::Cell;
use std::marker::PhantomData;

use super::writable::Writable;
use super::writer::put;

/// A closure that writes when the macro reaches this argument.
pub struct Deferred<F>(Cell<Option<F>>);

pub fn deferred<F: FnOnce()>(write: F) -> Deferred<F> {
    Deferred(Cell::new(Some(write)))
}

impl<F: FnOnce()> Writable for Deferred<F> {
    const IS_ROW: bool = true;
    fn write(&self) {
        self.0.take().expect("an iterator can be written only once")();
    }
}

fn put_all(values: impl IntoIterator<Item = impl Writable>, separator: &str) {
    for (i, value) in values.into_iter().enumerate() {
        if i > 0 {
            separator.write();
        }
        value.write();
    }
}

/// The values with `separator` between them. Allocates nothing, and panics if written twice.
///
/// ```
/// # use cplib::prelude::*;
/// outln!(joined((1..=3).map(|i| i * i), ", ")); // "1, 4, 9"
/// ```
pub fn joined<'a>(
    values: impl IntoIterator<Item = impl Writable> + 'a,
    separator: &'a str,
) -> impl Writable + 'a {
    deferred(move || put_all(values, separator))
}

/// The values, one on each line. Allocates nothing, and panics if written twice.
///
/// ```
/// # use cplib::prelude::*;
/// outln!(lines(["YES", "NO"]));
/// ```
pub fn lines(values: impl IntoIterator<Item = impl Writable>) -> impl Writable {
    deferred(move || put_all(values, "\n"))
}

/// The value if there is one, and `otherwise` if not. The two may differ in type.
///
/// ```
/// # use cplib::prelude::*;
/// let distances = [Some(3_usize), None];
/// outln!(distances.map(|distance| or(distance, -1))); // "3 -1"
/// outln!(or(Some(vec![1, 2]), "IMPOSSIBLE")); // "1 2"
/// ```
pub fn or<T: Writable, U: Writable>(value: Option<T>, otherwise: U) -> impl Writable {
    struct Or<T, U>(Option<T>, U);
    impl<T: Writable, U: Writable> Writable for Or<T, U> {
        const IS_ROW: bool = T::IS_ROW;
        fn write(&self) {
            match &self.0 {
                Some(value) => value.write(),
                None => self.1.write(),
            }
        }
    }
    Or(value, otherwise)
}

/// Indexes from 0, written from 1 with spaces between. Allocates nothing, and panics if written
/// twice.
///
/// ```
/// # use cplib::prelude::*;
/// outln!(one_based(&[2, 0, 1])); // "3 1 2"
/// ```
pub fn one_based(indexes: impl IntoIterator<Item = impl Borrow<usize>>) -> impl Writable {
    deferred(move || put_all(indexes.into_iter().map(|index| index.borrow() + 1), " "))
}

/// Bytes or `char`s with nothing between them. A bare `Vec<u8>` is written as numbers, and a bare
/// `Vec<char>` with spaces. Allocates nothing.
///
/// ```
/// # use cplib::prelude::*;
/// let grid = vec![b"#.".to_vec(), b".#".to_vec()];
/// outln!(lines(grid.iter().map(text)));
/// outln!(text(&vec!['n', 'o'])); // "no"
/// ```
pub fn text<L: Letter>(letters: impl AsRef<[L]>) -> impl Writable {
    struct Text<T, L>(T, PhantomData<L>);
    impl<T: AsRef<[L]>, L: Letter> Writable for Text<T, L> {
        fn write(&self) {
            L::put_letters(self.0.as_ref());
        }
    }
    Text(letters, PhantomData)
}

/// `u8` or `char`.
pub trait Letter: Sized {
    fn put_letters(letters: &[Self]);
}

impl Letter for u8 {
    fn put_letters(letters: &[u8]) {
        letters.chunks(1 << 16).for_each(put);
    }
}

impl Letter for char {
    fn put_letters(letters: &[char]) {
        for letter in letters {
            put(letter.encode_utf8(&mut [0; 4]).as_bytes());
        }
    }
}

/// A float rounded to `decimals` places, as by `{:.N}`, but zero never has a minus sign.
///
/// Costs about two integers for up to 18 places and values below 2^52. May panic above 65,535 places.
///
/// ```
/// # use cplib::prelude::*;
/// outln!(fixed(-0.0001, 2), fixed(1.0 / 3.0, 9)); // "0.00 0.333333333"
/// ```
pub fn fixed(value: f64, decimals: usize) -> impl Writable {
    struct Fixed(f64, usize);
    impl Writable for Fixed {
        fn write(&self) {
            put_fixed(self.0, self.1);
        }
    }
    Fixed(value, decimals)
}

fn put_fixed(value: f64, decimals: usize) {
    // `value` is `mantissa / 2^shift`. A subnormal's is not, but it rounds to zero either way.
    let mantissa = value.to_bits() & ((1 << 52) - 1) | 1 << 52;
    let shift = 1075 - (value.to_bits() >> 52 & 0x7ff) as i32;
    if shift <= 0 || decimals > 18 {
        let spelled = format!("{value:.decimals$}");
        let is_zero = spelled.bytes().all(|byte| b"-0.".contains(&byte));
        return put(&spelled.as_bytes()[usize::from(is_zero && value.is_sign_negative())..]);
    }
    // All in 128 bits, so exactly: to the nearest, and a tie to the even.
    let (unit, shift) = (10_u64.pow(decimals as u32), shift.min(120));
    let scaled = u128::from(mantissa) * u128::from(unit);
    let rounded = (scaled + (1 << (shift - 1)) - 1 + (scaled >> shift & 1)) >> shift;
    let whole = rounded / u128::from(unit);
    if value < 0.0 && rounded > 0 {
        put(b"-");
    }
    (whole as u64).write();
    if decimals > 0 {
        let fraction = (rounded - whole * u128::from(unit)) as u64;
        put(b".");
        put(&[b'0'; 18][..decimals - 1 - fraction.max(1).ilog10() as usize]);
        fraction.write();
    }
}
