//! Quotients that are rounded down: their sums, their remainders and their blocks.

use std::ops::{Add, Div, RangeInclusive};

/// The sum of `⌊(a·i + b) / m⌋` for `i` in `0..n`, in O(log m). `a` and `b` may be negative.
///
/// # Panics
/// Unless `n` is in `0..2^32`, `m` is in `1..2^32`, and the sum fits an `i64`.
///
/// ```
/// // The lattice points with 0 <= x < 4 and 0 < y <= (6x + 3) / 10.
/// assert_eq!(cplib::numbers::floor_sum(4, 10, 6, 3), 3);
/// ```
#[inline]
#[track_caller]
pub fn floor_sum(n: i64, m: i64, a: i64, b: i64) -> i64 {
    let (Ok(mut n), Ok(mut modulus @ 1..)) = (u32::try_from(n), u32::try_from(m)) else {
        panic!("n must lie in 0..2^32, and m in 1..2^32");
    };
    let pairs = |n: u32| u64::from(n) * u64::from(n.saturating_sub(1)) / 2;
    let mut sum = i128::from(pairs(n)) * i128::from(a.div_euclid(m))
        + i128::from(n) * i128::from(b.div_euclid(m));
    let (mut a, mut b) = (a.rem_euclid(m) as u32, b.rem_euclid(m) as u32);
    // Counts the same points with the axes swapped, which is a step of Euclid's algorithm.
    loop {
        let top = u64::from(a) * u64::from(n) + u64::from(b);
        if top < modulus.into() {
            return sum.try_into().expect("the sum does not fit an i64");
        }
        let rest = (top % u64::from(modulus)) as u32;
        n = (top / u64::from(modulus)) as u32;
        sum += i128::from(pairs(n) * u64::from(modulus / a) + u64::from(n) * u64::from(rest / a));
        (modulus, a, b) = (a, modulus % a, rest % a);
    }
}

/// The least `(a·i + b) mod m` for `i` in `0..n`, in O(log m). For any `a` and `b`.
///
/// # Panics
/// Unless `n` is positive and `m` is in `1..2^31`.
///
/// ```
/// // The remainders are 9, 3, 7 and 1.
/// assert_eq!(cplib::numbers::min_of_mod(4, 10, 4, 9), 1);
/// ```
#[track_caller]
pub fn min_of_mod(n: i64, mut m: i64, a: i64, b: i64) -> i64 {
    let valid = n > 0 && (1..1 << 31).contains(&m);
    assert!(valid, "n must be positive, and m in 1..2^31");
    let (mut n, mut a, mut b) = (n.min(m), a.rem_euclid(m), b.rem_euclid(m));
    let mut least = b;
    // Only the values next to a wrap can be least, and they form such a sequence modulo the step.
    while n > 0 && a > 0 {
        let (last, fall) = (a * (n - 1) + b, m - a);
        least = least.min(last % m);
        (n, m, a, b) = if a <= fall {
            (last / m, a, (-m).rem_euclid(a), (b - m).rem_euclid(a))
        } else {
            (n - 1 - last / m, fall, m % fall, b % fall)
        };
        if n > 0 {
            least = least.min(b);
        }
    }
    least
}

/// Each value of `n / d` for `d` in `1..=n`, descending, with the `d` that give it. There are fewer
/// than 2√n, and each costs O(1). For any integer type but `i8`.
///
/// ```
/// use cplib::numbers::quotient_blocks;
/// assert!(quotient_blocks(10).eq([(10, 1..=1), (5, 2..=2), (3, 3..=3), (2, 4..=5), (1, 6..=10)]));
/// ```
pub fn quotient_blocks<T>(n: T) -> impl Iterator<Item = (T, RangeInclusive<T>)>
where
    T: Copy + Ord + From<u8> + Add<Output = T> + Div<Output = T>,
{
    let mut last = T::from(0);
    std::iter::from_fn(move || {
        (last < n).then(|| {
            let first = last + T::from(1);
            let quotient = n / first;
            last = if first <= quotient {
                first
            } else {
                n / quotient
            };
            (quotient, first..=last)
        })
    })
}

/// The largest `x` with `x^k <= n`, exactly, for any `u64`. O(log k). Panics if `k` is 0.
///
/// ```
/// use cplib::numbers::integer_root;
/// assert_eq!((integer_root(999, 3), integer_root(u64::MAX, 2)), (9, u32::MAX.into()));
/// ```
#[inline]
#[track_caller]
pub fn integer_root(n: u64, k: u32) -> u64 {
    let estimate = match k {
        0 => panic!("there is no zeroth root"),
        1 => return n,
        2 => (n as f64).sqrt(),
        _ => (n as f64).powf(1.0 / f64::from(k)),
    };
    // The estimate is off by far less than a half.
    let nearest = (estimate + 0.5) as u64;
    nearest - u64::from(!nearest.checked_pow(k).is_some_and(|power| power <= n))
}
