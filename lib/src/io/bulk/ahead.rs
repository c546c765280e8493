//! An `input!` that parses integers ahead, for inputs whose lines differ in length.

use std::cell::RefCell;

use crate::io::readable::{Readable, Usize1};
use crate::io::reader::with_input;

/// [`input!`](crate::input) for an input that from here on holds only integers that fit an `i64`. It is
/// several times as quick where the processor has AVX2. Import it by name, and `read!` follows it.
///
/// A kind is an integer type, a modular integer, `Usize1`, a tuple or a list, without `::` or `<>`.
///
/// It takes over the input, for this thread. Any later reading by cplib's other means, or on another
/// thread, panics as at the end of the input.
///
/// ```no_run
/// use cplib::{io::bulk::input, prelude::*};
/// input! { n: usize, mut a: [i64; n] }
/// for _ in 0..read!(usize) {
///     match read!((u8, Usize1)) {
///         (1, i) => a[i] = read!(i64),
///         (_, i) => outln!(a[i]),
///     }
/// }
/// ```
#[doc(hidden)]
#[macro_export]
macro_rules! bulk_input {
    (@one [$kind:tt; $length:expr]) => { $crate::io::repeat($length, || $crate::bulk_input!(@one $kind)) };
    (@one [$kind:tt]) => { $crate::bulk_input!(@one [$kind; $crate::bulk_input!(@one usize)]) };
    (@one ($($kind:tt),+)) => { ($($crate::bulk_input!(@one $kind),)+) };
    (@one $kind:ty) => { $crate::io::bulk::next::<$kind>() };
    ($($($word:ident)* $(($($part:tt)*))?: $kind:tt),+ $(,)?) => {
        $(let $($word)* $(($($part)*))? = $crate::bulk_input!(@one $kind);)+
    };
}

/// What an integer can be read as.
pub trait Kind: Readable {
    fn of(value: i64) -> Option<Self::Output>;
}

impl<T: TryFrom<i64> + Readable<Output = T>> Kind for T {
    fn of(value: i64) -> Option<T> {
        value.try_into().ok()
    }
}

impl Kind for Usize1 {
    #[inline]
    fn of(value: i64) -> Option<usize> {
        usize::try_from(value).ok()?.checked_sub(1)
    }
}

struct Ahead {
    values: Vec<i64>,
    used: usize,
    #[cfg(target_arch = "x86_64")]
    parser: Option<super::parsing::Parser>,
}

thread_local!(static AHEAD: RefCell<Ahead> = const {
    RefCell::new(Ahead { values: Vec::new(), used: 0, #[cfg(target_arch = "x86_64")] parser: None })
});

#[inline]
#[track_caller]
pub fn next<K: Kind>() -> K::Output {
    let parsed = AHEAD.with_borrow_mut(|ahead| {
        ahead.used += 1;
        ahead.values.get(ahead.used - 1).copied()
    });
    let value = match parsed {
        Some(value) => value,
        None => refill(),
    };
    match K::of(value) {
        Some(value) => value,
        None => panic!("expected {}, found {value}", std::any::type_name::<K>()),
    }
}

/// Reads one integer, and parses those that have arrived after it.
#[cold]
#[track_caller]
fn refill() -> i64 {
    // Between refills the input seems to have ended, so that no other reader skips what is parsed.
    if AHEAD.with_borrow(|ahead| ahead.values.capacity() > 0) {
        with_input(|input, _| input.ended = false);
    }
    let first = i64::read();
    AHEAD.with_borrow_mut(|ahead| {
        ahead.values.clear();
        ahead.values.push(first);
        ahead.used = 1;
        #[cfg(target_arch = "x86_64")]
        if with_input(|input, _| input.ready) {
            ahead.parser = ahead.parser.take().or_else(super::parsing::Parser::new);
            if let Some(parser) = &mut ahead.parser {
                crate::io::reader::scan(|text| {
                    (parser.parse(text, usize::MAX, &mut ahead.values), true)
                });
            }
        }
    });
    with_input(|input, _| input.ended = true);
    first
}
