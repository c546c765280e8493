//! Arithmetic on eight numbers at once, modulo an odd number below 2^30.

pub type Eight = [u32; 8];

/// Sums and differences wrap.
pub trait Lanes: Copy {
    fn add(self, a: Eight, b: Eight) -> Eight;
    fn sub(self, a: Eight, b: Eight) -> Eight;
    fn min(self, a: Eight, b: Eight) -> Eight;

    /// Montgomery's reduction of the sum `s` of `term(i) * factors[i]`: a number that is congruent to
    /// `s / 2^32`, and below that plus the modulus. `magic * modulus` is -1 modulo 2^32.
    fn dot(self, term: impl Fn(usize) -> Eight, factors: &[u32], modulus: u32, magic: u32)
        -> Eight;
}

#[derive(Clone, Copy)]
pub struct Portable;

impl Lanes for Portable {
    #[inline(always)]
    fn add(self, a: Eight, b: Eight) -> Eight {
        std::array::from_fn(|i| a[i].wrapping_add(b[i]))
    }

    #[inline(always)]
    fn sub(self, a: Eight, b: Eight) -> Eight {
        std::array::from_fn(|i| a[i].wrapping_sub(b[i]))
    }

    #[inline(always)]
    fn min(self, a: Eight, b: Eight) -> Eight {
        std::array::from_fn(|i| a[i].min(b[i]))
    }

    #[inline(always)]
    fn dot(
        self,
        term: impl Fn(usize) -> Eight,
        factors: &[u32],
        modulus: u32,
        magic: u32,
    ) -> Eight {
        let mut sums = [0; 8];
        for (i, &factor) in factors.iter().enumerate() {
            for (sum, value) in sums.iter_mut().zip(term(i)) {
                *sum += value as u64 * factor as u64;
            }
        }
        std::array::from_fn(|i| reduce(sums[i], modulus, magic))
    }
}

#[inline(always)]
pub fn reduce(sum: u64, modulus: u32, magic: u32) -> u32 {
    ((sum + (sum as u32).wrapping_mul(magic) as u64 * modulus as u64) >> 32) as u32
}

#[cfg(target_arch = "x86_64")]
pub mod avx2 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{Eight, Lanes};

    /// There is one only if the processor has AVX2. That makes the code below safe, as any bits are
    /// both a vector and eight numbers.
    #[derive(Clone, Copy)]
    pub struct Avx2(());

    impl Avx2 {
        pub fn detect() -> Option<Self> {
            std::is_x86_feature_detected!("avx2").then_some(Self(()))
        }
    }

    #[allow(clippy::missing_transmute_annotations)]
    impl Lanes for Avx2 {
        #[inline(always)]
        fn add(self, a: Eight, b: Eight) -> Eight {
            unsafe { transmute(_mm256_add_epi32(transmute(a), transmute(b))) }
        }

        #[inline(always)]
        fn sub(self, a: Eight, b: Eight) -> Eight {
            unsafe { transmute(_mm256_sub_epi32(transmute(a), transmute(b))) }
        }

        #[inline(always)]
        fn min(self, a: Eight, b: Eight) -> Eight {
            unsafe { transmute(_mm256_min_epu32(transmute(a), transmute(b))) }
        }

        #[inline(always)]
        fn dot(
            self,
            term: impl Fn(usize) -> Eight,
            factors: &[u32],
            modulus: u32,
            magic: u32,
        ) -> Eight {
            unsafe {
                // The even lanes and the odd ones, each in 64 bits.
                let mut sums = [_mm256_setzero_si256(); 2];
                for (i, &factor) in factors.iter().enumerate() {
                    let (even, factor) = (transmute(term(i)), _mm256_set1_epi32(factor as _));
                    let odd = _mm256_srli_epi64(even, 32);
                    sums[0] = _mm256_add_epi64(sums[0], _mm256_mul_epu32(even, factor));
                    sums[1] = _mm256_add_epi64(sums[1], _mm256_mul_epu32(odd, factor));
                }
                for sum in &mut sums {
                    let times = _mm256_mul_epu32(*sum, _mm256_set1_epi32(magic as _));
                    let multiple = _mm256_mul_epu32(times, _mm256_set1_epi32(modulus as _));
                    *sum = _mm256_add_epi64(*sum, multiple);
                }
                transmute(_mm256_or_si256(_mm256_srli_epi64(sums[0], 32), sums[1]))
            }
        }
    }
}
