//! Recursive closures.

use std::cell::RefCell;
use std::hash::Hash;

use crate::maps::FastMap;

/// Declares a closure that can call itself, to any depth that memory allows.
///
/// It reads the variables around it as any closure does. Its parameters are plain names with types.
///
/// ```
/// use cplib::prelude::*;
/// let children = vec![vec![1, 2], vec![], vec![3], vec![]];
/// recursive!(height, |v: usize| -> usize {
///     children[v].iter().map(|&child| 1 + height(child)).max().unwrap_or(0)
/// });
/// assert_eq!(height(0), 2);
/// ```
///
/// To change variables, list them in brackets, and call the closure as `name!(…)`. Each call borrows
/// them only while it runs. In the body they are `&mut` references.
///
/// ```
/// use cplib::prelude::*;
/// let next = vec![vec![1], vec![0], vec![]];
/// let (mut seen, mut visits) = (vec![false; 3], 0);
/// recursive!(dfs, [seen, visits], |v: usize| {
///     seen[v] = true;
///     *visits += 1;
///     for &u in &next[v] {
///         if !seen[u] {
///             dfs!(u);
///         }
///     }
/// });
/// let mut components = 0;
/// for v in 0..3 {
///     if !seen[v] {
///         components += 1;
///         dfs!(v);
///     }
/// }
/// assert_eq!((components, visits), (2, 3));
/// ```
///
/// So the borrow checker sees every change, and refuses a call that would pull a list away from under
/// a loop. For the same reason, another recursive closure cannot call one that has such a list.
///
/// ```compile_fail,E0502
/// let mut list = vec![1];
/// cplib::recursive!(grow, [list], |depth: u32| {
///     for _ in list.iter() {
///         grow!(depth + 1);
///     }
/// });
/// ```
///
/// A call costs about as much as a function's. The stack grows by 16 MiB at a time, without threads, on
/// x86-64 and on ARM64 outside Windows. Ordinary functions that the body calls can count on 2 MiB.
///
/// # Panics
/// If the stack has grown by 2 GiB, or the system refuses more memory.
#[macro_export]
macro_rules! recursive {
    ($name:ident, |$($arg:ident: $kind:ty),+ $(,)?| $(-> $result:ty)? $body:block $(,)?) => {
        let (typed, call) = $crate::recursive!(@functions [] [$($arg: $kind),+] ($($result)?));
        let body = typed(|$name, $($arg),+| $body);
        let $name = |$($arg: $kind),+| call(&body, $($arg),+);
    };
    ($name:ident, [$($state:ident),+ $(,)?], |$($arg:ident: $kind:ty),* $(,)?| $(-> $result:ty)? $body:block $(,)?) => {
        let (typed, call) = $crate::recursive!(@functions [$($state)+] [$($arg: $kind),*] ($($result)?));
        let body = typed($(&$state,)+ |again, $($state,)+ $($arg),*| {
            $crate::recursive!(@macro ($) $name [$($arg: $kind),*] again($($state,)+));
            $body
        });
        $crate::recursive!(@macro ($) $name [$($arg: $kind),*] call(&body, $(&mut $state,)+));
    };
    // The arguments are evaluated first, as they may read the variables that the call then borrows.
    (@macro ($dollar:tt) $name:ident [$($arg:ident: $kind:ty),*] $call:ident($($lent:tt)*)) => {
        #[allow(unused_macros)]
        macro_rules! $name {
            ($($dollar $arg:expr),*) => {{
                let ($($arg,)*): ($($kind,)*) = ($($dollar $arg,)*);
                $call($($lent)* $($arg),*)
            }};
        }
    };
    // `typed` tells the closure its parameters' types. Each variable's name also names its type.
    (@functions [$($state:ident)*] [$($arg:ident: $kind:ty),*] $result:ty) => {{
        #[allow(non_camel_case_types, unused_parens, clippy::all)]
        fn typed<$($state,)* Body>($(_: &$state,)* body: Body) -> Body
        where
            Body: Fn(&dyn Fn($(&mut $state,)* $($kind),*) -> $result, $(&mut $state,)* $($kind),*) -> $result,
        {
            body
        }
        #[allow(non_camel_case_types, unused_parens, clippy::all)]
        fn __call<$($state,)* Body>(body: &Body, $($state: &mut $state,)* $($arg: $kind),*) -> $result
        where
            Body: Fn(&dyn Fn($(&mut $state,)* $($kind),*) -> $result, $(&mut $state,)* $($kind),*) -> $result,
        {
            if $crate::is_stack_low() {
                return $crate::extend_stack(move || __call(body, $($state,)* $($arg),*));
            }
            body(&|$($state,)* $($arg),*| __call(body, $($state,)* $($arg),*), $($state,)* $($arg),*)
        }
        (typed, __call)
    }};
}

/// [`recursive!`] for a closure that changes nothing, and computes each result only once.
///
/// The parameters must be `Clone + Eq + Hash`, and the result `Clone`. A call costs one lookup in a
/// [`FastMap`], and a first call two.
///
/// ```
/// // How many numbers in 0..=250 have the digit sum 7?
/// use cplib::prelude::*;
/// let limit = digits(250, 10);
/// memoized!(count, |place: usize, sum: u32, tight: bool| -> u64 {
///     if place == limit.len() {
///         return (sum == 7).into();
///     }
///     let top = if tight { limit[place] } else { 9 };
///     (0..=top).map(|digit| count(place + 1, sum + digit, tight && digit == top)).sum()
/// });
/// assert_eq!(count(0, 0, true), 8 + 7 + 6);
/// ```
#[macro_export]
macro_rules! memoized {
    ($name:ident, |$($arg:ident: $kind:ty),+ $(,)?| -> $result:ty $body:block $(,)?) => {
        let memo = $crate::Memo::default();
        $crate::recursive!($name, |$($arg: $kind),+| -> $result {
            memo.get_or_compute(($(::std::clone::Clone::clone(&$arg),)+), || -> $result { $body })
        });
    };
}

/// The results that a memoized closure has computed.
pub struct Memo<K, V>(RefCell<FastMap<K, V>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    #[inline]
    pub fn get_or_compute(&self, key: K, compute: impl FnOnce() -> V) -> V {
        let known = self.0.borrow().get(&key).cloned();
        known.unwrap_or_else(|| {
            let value = compute();
            self.0.borrow_mut().insert(key, value.clone());
            value
        })
    }
}
