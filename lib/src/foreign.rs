//! Declarations of the system's C functions.

/// An `extern` block. Edition 2024 needs `unsafe` before it, and Rust 1.75 refuses that. Only in
/// edition 2024 does `_` match an `expr`, so that picks the spelling.
macro_rules! foreign {
    (@ $in_2024:expr, $($block:tt)*) => { unsafe extern $($block)* };
    (@ _, $($block:tt)*) => { extern $($block)* };
    ($($block:tt)*) => { crate::foreign::foreign! { @ _, $($block)* } };
}
pub(crate) use foreign;
