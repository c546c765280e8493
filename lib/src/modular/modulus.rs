//! Where a residue finds its modulus.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

/// A modulus in `1..2^32`, as a type. Name it to write code that works for any.
///
/// ```
/// use cplib::modular::{ModInt, Modulus, Residue};
/// fn triangle<M: Modulus>(n: Residue<M>) -> Residue<M> {
///     n * (n + 1) / 2
/// }
/// assert_eq!(triangle(ModInt::<7>::from(4)).value(), 3);
/// ```
pub trait Modulus: Copy + Eq + Default {
    /// Whether the modulus is known to be below 2^31.
    #[doc(hidden)]
    const NARROW: bool = false;

    /// The modulus, in O(1).
    fn get() -> u32;

    /// `value` modulo it, in O(1).
    #[inline]
    fn reduce(value: u64) -> u32 {
        (value % u64::from(Self::get())) as u32
    }
}

/// The modulus of [`ModInt<M>`](super::ModInt). `M = 0` does not compile.
///
/// ```compile_fail
/// cplib::modular::ModInt::<0>::from(1);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Constant<const M: u32>;

impl<const M: u32> Constant<M> {
    const CHECKED: u32 = {
        assert!(M > 0, "the modulus must be at least 1");
        M
    };
}

impl<const M: u32> Modulus for Constant<M> {
    const NARROW: bool = M < 1 << 31;

    #[inline]
    fn get() -> u32 {
        Self::CHECKED
    }
}

/// The modulus of [`DynModInt`](super::DynModInt): one for the whole program.
///
/// ```
/// use cplib::modular::{DynModInt, Dynamic, Modulus};
/// DynModInt::set_modulus(12);
/// assert_eq!(Dynamic::get(), 12);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Dynamic;

static MODULUS: AtomicU32 = AtomicU32::new(0);
/// `u64::MAX / MODULUS`, which turns a division into a multiplication (Barrett).
static RECIPROCAL: AtomicU64 = AtomicU64::new(0);

impl Dynamic {
    #[track_caller]
    pub(super) fn set(modulus: u32) {
        assert!(modulus > 0, "the modulus must be at least 1");
        MODULUS.store(modulus, Relaxed);
        RECIPROCAL.store(u64::MAX / u64::from(modulus), Relaxed);
    }
}

impl Modulus for Dynamic {
    #[inline]
    fn get() -> u32 {
        let modulus = MODULUS.load(Relaxed);
        assert!(modulus > 0, "call DynModInt::set_modulus first");
        modulus
    }

    #[inline]
    fn reduce(value: u64) -> u32 {
        let modulus = u64::from(Self::get());
        // The quotient is exact or one short.
        let quotient = (u128::from(value) * u128::from(RECIPROCAL.load(Relaxed))) >> 64;
        let rest = value - quotient as u64 * modulus;
        rest.min(rest.wrapping_sub(modulus)) as u32
    }
}
