//! What can be written, and the macros that write it.

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::fmt;

use super::writer::put;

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
    ($($value:expr),+ $(,)?) => { $crate::io::emit($crate::out!(@nest $($value),+), "") };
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
    () => { $crate::outln!("") };
    ($($value:expr),+ $(,)?) => { $crate::io::emit($crate::out!(@nest $($value),+), "\n") };
}

/// A value in [`out!`] and [`outln!`]: every integer and float, `char`, strings, `bool` as `Yes` or
/// `No`, and tuples of up to six, slices, arrays, vectors, deques and sets of them.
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
    ($($kind:ty),*: |$this:ident| $write:expr) => {$(
        impl Writable for $kind {
            fn write(&$this) {
                $write
            }
        }
    )*};
}
writable!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize: |self| integer(*self as _));
writable!(u128, i128, f32, f64, char, fmt::Arguments<'_>: |self| display(self));
writable!(str, String: |self| put(self.as_bytes()));
writable!(bool: |self| put(if *self { b"Yes" } else { b"No" }));

impl<T: Writable + ?Sized> Writable for &T {
    const IS_ROW: bool = T::IS_ROW;
    fn write(&self) {
        T::write(self)
    }
}

impl<T: Writable + ?Sized> Writable for &mut T {
    const IS_ROW: bool = T::IS_ROW;
    fn write(&self) {
        T::write(self)
    }
}

macro_rules! lists {
    ($([$($generics:tt)*] $list:ty),*) => {$(
        impl<T: Writable, $($generics)*> Writable for $list {
            const IS_ROW: bool = true;
            fn write(&self) {
                put_all(self, if T::IS_ROW { "\n" } else { " " })
            }
        }
    )*};
}
lists!([] [T], [] Vec<T>, [const N: usize] [T; N], [] VecDeque<T>, [] BTreeSet<T>, [S] HashSet<T, S>);

macro_rules! tuples {
    ($(($($kind:ident $field:tt)*))*) => {$(
        impl<A: Writable, $($kind: Writable),*> Writable for (A, $($kind),*) {
            const IS_ROW: bool = true;
            fn write(&self) {
                self.0.write();
                $(put(b" "); self.$field.write();)*
            }
        }
    )*};
}
tuples!((B 1) (B 1 C 2) (B 1 C 2 D 3) (B 1 C 2 D 3 E 4) (B 1 C 2 D 3 E 4 F 5));

pub fn put_all(values: impl IntoIterator<Item = impl Writable>, separator: &str) {
    for (i, value) in values.into_iter().enumerate() {
        if i > 0 {
            put(separator.as_bytes());
        }
        value.write();
    }
}

/// For a magnitude below 2^64.
fn integer(value: i128) {
    let (mut text, mut start) = ([b'-'; 21], 21);
    let mut rest = value.unsigned_abs() as u64;
    while rest > 0 || start == 21 {
        start -= 1;
        text[start] = b'0' + (rest % 10) as u8;
        rest /= 10;
    }
    put(&text[start - usize::from(value < 0)..])
}

fn display(value: impl fmt::Display) {
    put(value.to_string().as_bytes())
}
