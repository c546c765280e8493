//! Debug output that can stay in a submission.

/// Prints `[line N] expression = value, ...` on stderr under `cpw test`, `run` and `stress`.
///
/// In a bundle it prints nothing and costs nothing, whatever the judge's flags. The expressions are
/// not evaluated there, so keep side effects out of them. It borrows them, and they must be `Debug`.
///
/// ```
/// let (n, a) = (3, vec![1, 2]);
/// cplib::debug!(n + 1, a); // [line 2] n + 1 = 4, a = [1, 2]
/// ```
#[macro_export]
macro_rules! debug {
    ($($value:expr),* $(,)?) => {
        if $crate::IS_LOCAL {
            let shown: &[::std::string::String] =
                &[$(::std::format!("{} = {:?}", ::std::stringify!($value), &$value)),*];
            ::std::eprintln!("[line {}] {}", ::std::line!(), shown.join(", "));
        }
    };
}

/// Whether this is a build by `cpw test`, `run` or `stress`. False in every bundle.
///
/// ```
/// let rounds = if cplib::IS_LOCAL { 10 } else { 1000 };
/// ```
pub const IS_LOCAL: bool = cfg!(feature = "local");
