//! Arithmetic on eight numbers at once, modulo an odd number below 2^30.

use std::array::from_fn;

#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub struct Eight(pub [u32; 8]);

/// A residue, and it times 2^32 over the modulus, which spares its products a division (Shoup).
pub type Factor = (u32, u32);

/// The product of any number, below twice the modulus.
#[inline(always)]
pub fn times(a: u32, (factor, scaled): Factor, modulus: u32) -> u32 {
    let quotient = ((a as u64 * scaled as u64) >> 32) as u32;
    a.wrapping_mul(factor)
        .wrapping_sub(quotient.wrapping_mul(modulus))
}

/// Sums and differences wrap.
pub trait Lanes: Copy {
    fn add(self, a: Eight, b: Eight) -> Eight;
    fn sub(self, a: Eight, b: Eight) -> Eight;
    fn min(self, a: Eight, b: Eight) -> Eight;
    fn times(self, a: Eight, factor: Factor, modulus: u32) -> Eight;

    /// The sum over `i` of `b[i]` times the eight numbers from place `8 - i` of `row`, divided by 2^32
    /// (Montgomery). For numbers below the modulus, it is below three times that. `magic * modulus` is
    /// -1 modulo 2^32. The row's last vector is only padding.
    fn slide(self, row: &[Eight; 3], b: &Eight, modulus: u32, magic: u32) -> Eight;
}

#[derive(Clone, Copy)]
pub struct Portable;

// On x86-64 this is rarely run, and inlining it would add seconds to a judge's build.
impl Lanes for Portable {
    #[cfg_attr(target_arch = "x86_64", inline(never))]
    fn add(self, a: Eight, b: Eight) -> Eight {
        Eight(from_fn(|i| a.0[i].wrapping_add(b.0[i])))
    }

    #[cfg_attr(target_arch = "x86_64", inline(never))]
    fn sub(self, a: Eight, b: Eight) -> Eight {
        Eight(from_fn(|i| a.0[i].wrapping_sub(b.0[i])))
    }

    #[cfg_attr(target_arch = "x86_64", inline(never))]
    fn min(self, a: Eight, b: Eight) -> Eight {
        Eight(from_fn(|i| a.0[i].min(b.0[i])))
    }

    #[cfg_attr(target_arch = "x86_64", inline(never))]
    fn times(self, a: Eight, factor: Factor, modulus: u32) -> Eight {
        Eight(from_fn(|i| times(a.0[i], factor, modulus)))
    }

    #[cfg_attr(target_arch = "x86_64", inline(never))]
    fn slide(self, row: &[Eight; 3], b: &Eight, modulus: u32, magic: u32) -> Eight {
        Eight(from_fn(|k| {
            let at = |place: usize| row[place / 8].0[place % 8] as u64;
            let sum: u64 = (0..8).map(|i| at(8 - i + k) * b.0[i] as u64).sum();
            ((sum + (sum as u32).wrapping_mul(magic) as u64 * modulus as u64) >> 32) as u32
        }))
    }
}

#[cfg(target_arch = "x86_64")]
pub mod avx2 {
    use std::arch::x86_64::*;
    use std::mem::transmute as cast;

    use super::{Eight, Factor, Lanes};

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
            unsafe { cast(_mm256_add_epi32(cast(a), cast(b))) }
        }

        #[inline(always)]
        fn sub(self, a: Eight, b: Eight) -> Eight {
            unsafe { cast(_mm256_sub_epi32(cast(a), cast(b))) }
        }

        #[inline(always)]
        fn min(self, a: Eight, b: Eight) -> Eight {
            unsafe { cast(_mm256_min_epu32(cast(a), cast(b))) }
        }

        #[inline(always)]
        fn times(self, a: Eight, (w, scaled): Factor, modulus: u32) -> Eight {
            unsafe {
                let even = _mm256_mul_epu32(cast(a), cast([scaled; 8]));
                let odd = _mm256_mul_epu32(_mm256_shuffle_epi32(cast(a), 0xf5), cast([scaled; 8]));
                let quotient = _mm256_blend_epi32(_mm256_shuffle_epi32(even, 0xf5), odd, 0xaa);
                let excess = _mm256_mullo_epi32(quotient, cast([modulus; 8]));
                self.sub(
                    cast(_mm256_mullo_epi32(cast(a), cast([w; 8]))),
                    cast(excess),
                )
            }
        }

        #[inline(always)]
        fn slide(self, row: &[Eight; 3], b: &Eight, modulus: u32, magic: u32) -> Eight {
            unsafe {
                // The even lanes and the odd ones, each in 64 bits.
                let mut sums = [_mm256_setzero_si256(); 2];
                for (odd, sum) in sums.iter_mut().enumerate() {
                    for (i, &factor) in b.0.iter().enumerate() {
                        let lanes =
                            _mm256_loadu_si256(row.as_ptr().cast::<u32>().add(8 + odd - i).cast());
                        *sum = _mm256_add_epi64(*sum, _mm256_mul_epu32(lanes, cast([factor; 8])));
                    }
                    let count = _mm256_mul_epu32(*sum, cast([magic; 8]));
                    *sum = _mm256_add_epi64(*sum, _mm256_mul_epu32(count, cast([modulus; 8])));
                }
                cast(_mm256_or_si256(_mm256_srli_epi64(sums[0], 32), sums[1]))
            }
        }
    }
}
