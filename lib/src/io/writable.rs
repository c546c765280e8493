//! What can be written, and the macros that write it.

use std::collections::{BTreeSet, HashSet, VecDeque};

use super::writer::{output, put, send};

/// Writes [`Writable`](crate::io::Writable) values with spaces between them, and no newline.
///
/// An argument may also be an iterator that can be cloned, which is written as a list.
/// [`lines`](crate::io::lines) and [`joined`](crate::io::joined) take any other.
///
/// Like `print!`, it borrows its arguments and evaluates them all before it writes any. Takes time
/// linear in the text, and panics if the output is closed.
///
/// ```
/// cplib::out!("Case", 1, ""); // "Case 1 "
/// ```
#[macro_export]
macro_rules! out {
    (@nest $last:expr) => { $crate::io::Argument(&$last, []) };
    (@nest $first:expr, $($rest:expr),+) => { ($crate::out!(@nest $first), $crate::out!(@nest $($rest),+)) };
    ($($value:expr),+ $(,)?) => { $crate::io::emit($crate::out!(@nest $($value),+), "") };
}

/// [`out!`], then a newline.
///
/// ```
/// use cplib::prelude::*;
/// outln!(3, vec![1, 2, 3]); // "3 1 2 3"
/// outln!([[1, 0], [0, 1]]); // two lines
/// outln!((1..=3).map(|i| i * i)); // "1 4 9"
/// outln!(fixed(2.0 / 3.0, 4)); // "0.6667"
/// ```
#[macro_export]
macro_rules! outln {
    () => { $crate::outln!("") };
    ($($value:expr),+ $(,)?) => { $crate::io::emit($crate::out!(@nest $($value),+), "\n") };
}

/// A value in [`out!`] and [`outln!`]: every integer and float, `char`, strings, `bool` as `Yes` or
/// `No` (see [`bool_words`]), and tuples of up to six, slices, arrays, vectors, deques and sets of them.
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

/// One statement of output.
pub fn emit(value: impl Writable, end: &str) {
    value.write();
    put(end.as_bytes());
    send(false);
}

/// From now on, `true` and `false` are written as these words, rather than as `Yes` and `No`.
///
/// ```
/// use cplib::prelude::*;
/// bool_words("Alice", "Bob");
/// outln!(7 % 2 == 1); // "Alice"
/// ```
pub fn bool_words(yes: &'static str, no: &'static str) {
    output().bools = [no, yes];
}

/// An argument of the macros. Iterators cannot have an impl of their own, since it would overlap the
/// others. So the compiler picks the `Kind` whose impl applies: `()` for a value, `u8` for an iterator.
pub struct Argument<T, Kind>(pub T, pub [Kind; 0]);

// One macro for nearly all impls keeps a bundle short. A type's generics follow it in brackets.
macro_rules! writable {
    ($($kind:ty $([$($generics:tt)*])?),*; $is_row:expr, |$this:ident| $write:expr) => {$(
        impl<$($($generics)*)?> Writable for $kind {
            const IS_ROW: bool = $is_row;
            fn write(&$this) {
                $write
            }
        }
    )*};
}
writable!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize; false, |self| integer(*self as _));
writable!(u128, i128, f32, f64, char, std::fmt::Arguments<'_>; false, |self| self.to_string().write());
writable!(str, String; false, |self| put(self.as_bytes()));
writable!(bool; false, |self| { let word = output().bools[*self as usize]; word.write() });
writable!(&T [T: Writable + ?Sized], &mut T [T: Writable + ?Sized]; T::IS_ROW, |self| T::write(self));
writable!([T] [T: Writable], Vec<T> [T: Writable], [T; N] [T: Writable, const N: usize], VecDeque<T> [T: Writable], BTreeSet<T> [T: Writable], HashSet<T, S> [T: Writable, S]; true, |self| put_list(self));
writable!(Argument<T, ()> [T: Writable]; false, |self| self.0.write());
writable!(Argument<&I, u8> [T: Writable, I: Iterator<Item = T> + Clone]; true, |self| put_list(self.0.clone()));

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

fn put_list<T: Writable>(values: impl IntoIterator<Item = T>) {
    for (i, value) in values.into_iter().enumerate() {
        if i > 0 {
            put(if T::IS_ROW { b"\n" } else { b" " });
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
