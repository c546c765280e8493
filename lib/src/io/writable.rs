//! What can be written, and the macros that write it.

use std::borrow::Borrow;
use std::cell::Cell;

use super::numerals::{put_fixed, put_integer};
use super::writer::{put, put_formatted};

/// Writes [`Writable`](crate::io::Writable) values with spaces between them, and no newline.
///
/// Like `print!`, it borrows its arguments and evaluates them all before it writes any. Takes time
/// linear in the text, and panics if the output is closed.
///
/// ```
/// cplib::out!("Case", 1, ""); // "Case 1 "
/// ```
#[macro_export]
macro_rules! out {
    (@nest $last:expr) => { &$last };
    (@nest $first:expr, $($rest:expr),+) => { &(&$first, $crate::out!(@nest $($rest),+)) };
    ($($value:expr),+ $(,)?) => {{
        $crate::io::Writable::write($crate::out!(@nest $($value),+));
        $crate::io::end_statement();
    }};
}

/// [`out!`], then a newline.
///
/// ```
/// use cplib::prelude::*;
/// outln!(3, vec![1, 2, 3]); // "3 1 2 3"
/// outln!([[1, 0], [0, 1]]); // two lines
/// outln!(fixed(2.0 / 3.0, 4)); // "0.6667"
/// ```
#[macro_export]
macro_rules! outln {
    ($($($value:expr),+ $(,)?)?) => {{
        $($crate::io::Writable::write($crate::out!(@nest $($value),+));)?
        $crate::io::end_line();
    }};
}

/// A value in [`out!`] and [`outln!`]: every integer and float, `char`, strings, and tuples of up
/// to six, slices, arrays and vectors of them.
///
/// Spaces separate the parts of a tuple or list. A list of lists or tuples has one on each line.
///
/// ```
/// use cplib::{io::Writable, out, outln};
/// struct Point(i64, i64);
/// impl Writable for Point {
///     const IS_ROW: bool = true;
///     fn write(&self) {
///         out!(self.0, self.1);
///     }
/// }
/// outln!([Point(0, 0), Point(3, 4)]);
/// ```
pub trait Writable {
    /// Whether a list of these has one on each line.
    const IS_ROW: bool = false;

    /// Adds the value to the output. It is for the macros to call, which also send the text on.
    fn write(&self);
}

macro_rules! writable {
    ($($kind:ty),*: |$value:ident| $write:expr) => {$(
        impl Writable for $kind {
            #[inline(always)]
            fn write(&self) {
                let $value = self;
                $write
            }
        }
    )*};
}
writable!(u8, u16, u32, u64, u128, usize: |n| put_integer(false, *n as _));
writable!(i8, i16, i32, i64, i128, isize: |n| put_integer(*n < 0, n.unsigned_abs() as _));
writable!(f32, f64: |x| put_formatted(format_args!("{x}")));
writable!(char: |letter| put(letter.encode_utf8(&mut [0; 4]).as_bytes()));
writable!(str, String: |text| put(text.as_bytes()));

impl<T: Writable + ?Sized> Writable for &T {
    const IS_ROW: bool = T::IS_ROW;
    #[inline(always)]
    fn write(&self) {
        T::write(self);
    }
}

impl<T: Writable + ?Sized> Writable for &mut T {
    const IS_ROW: bool = T::IS_ROW;
    fn write(&self) {
        T::write(self);
    }
}

macro_rules! lists {
    ($([$($generics:tt)*] $list:ty),*) => {$(
        impl<T: Writable, $($generics)*> Writable for $list {
            const IS_ROW: bool = true;
            fn write(&self) {
                put_all(self, if T::IS_ROW { "\n" } else { " " });
            }
        }
    )*};
}
lists!([] [T], [] Vec<T>, [const N: usize] [T; N]);

macro_rules! tuples {
    ($(($($kind:ident $field:tt)*))*) => {$(
        impl<A: Writable, $($kind: Writable),*> Writable for (A, $($kind),*) {
            const IS_ROW: bool = true;
            #[inline]
            fn write(&self) {
                self.0.write();
                $(put(b" "); self.$field.write();)*
            }
        }
    )*};
}
tuples!((B 1) (B 1 C 2) (B 1 C 2 D 3) (B 1 C 2 D 3 E 4) (B 1 C 2 D 3 E 4 F 5));

#[inline(always)]
fn put_all(values: impl IntoIterator<Item = impl Writable>, separator: &str) {
    for (i, value) in values.into_iter().enumerate() {
        if i > 0 {
            put(separator.as_bytes());
        }
        value.write();
    }
}

/// Writing that is put off until its place in the line comes.
struct Deferred<F>(Cell<Option<F>>);

fn deferred<F: FnOnce()>(write: F) -> Deferred<F> {
    Deferred(Cell::new(Some(write)))
}

impl<F: FnOnce()> Writable for Deferred<F> {
    const IS_ROW: bool = true;
    fn write(&self) {
        self.0.take().expect("an iterator can be written only once")();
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

/// Bytes as they are; a bare `Vec<u8>` is written as numbers. Allocates nothing.
///
/// ```
/// # use cplib::prelude::*;
/// let grid = vec![b"#.".to_vec(), b".#".to_vec()];
/// outln!(lines(grid.iter().map(text)));
/// ```
pub fn text(bytes: impl AsRef<[u8]>) -> impl Writable {
    struct Text<T>(T);
    impl<T: AsRef<[u8]>> Writable for Text<T> {
        fn write(&self) {
            put(self.0.as_ref());
        }
    }
    Text(bytes)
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
