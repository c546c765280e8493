//! Numbers that `cpw score --param` and `cpw tune` can change.

/// A number that can be tuned, declared where it is used: its name, its default and its range.
/// With `log`, the search treats 1 to 10 as it does 10 to 100, and the range must be positive.
///
/// The three numbers are literals of one type, and integers lie within ±2^53. It cannot stand in a
/// `const`. In a bundle it is its default, and costs nothing. Under `cpw run` and `test`, the
/// variable `CPW_PARAM_NAME` replaces it.
///
/// ```
/// let width: usize = cplib::param!(WIDTH = 300, 10..=2000);
/// let hot = cplib::param!(HOT = 2.5, 1e-3..=10.0, log);
/// assert_eq!((width, hot), (300, 2.5));
/// ```
#[macro_export]
macro_rules! param {
    ($name:ident = $default:expr, $low:literal ..= $high:literal $(, log)? $(,)?) => {
        $crate::parameter_value!($name, $crate::parameter::in_range($default, $low, $high))
    };
}

/// Makes the compiler check that the range's ends fit the value's type.
#[inline(always)]
pub fn in_range<T>(value: T, _low: T, _high: T) -> T {
    value
}

#[cfg(not(feature = "local"))]
#[doc(hidden)]
#[macro_export]
macro_rules! parameter_value {
    ($name:ident, $default:expr) => {
        $default
    };
}

#[cfg(feature = "local")]
#[doc(hidden)]
#[macro_export]
macro_rules! parameter_value {
    ($name:ident, $default:expr) => {{
        static GIVEN: ::std::sync::OnceLock<::std::option::Option<f64>> =
            ::std::sync::OnceLock::new();
        match *GIVEN.get_or_init(|| $crate::parameter::given(::std::stringify!($name))) {
            ::std::option::Option::None => $default,
            ::std::option::Option::Some(value) => value as _,
        }
    }};
}

#[cfg(feature = "local")]
pub fn given(name: &str) -> Option<f64> {
    let text = std::env::var(format!("CPW_PARAM_{name}")).ok()?;
    let value = text.parse();
    Some(value.unwrap_or_else(|_| panic!("CPW_PARAM_{name} is `{text}`, which is no number")))
}
