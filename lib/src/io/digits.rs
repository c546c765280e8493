//! Decimal digits to numbers and back, sixteen at a time and with no branch on their count.

#[cfg(not(target_arch = "x86_64"))]
pub use portable::{non_digits, spell_sixteen, trailing_value};
#[cfg(target_arch = "x86_64")]
pub use sse2::{non_digits, spell_sixteen, trailing_value};

/// Twenty zeros and then `O`s. `O` is 0x4f: it leaves of a digit only its value.
const MASKS: &[u8; 60] =
    b"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0OOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOO";

/// The digits above the last sixteen of a number with `count <= 20`, which end these four bytes.
#[inline(always)]
pub fn leading_value(bytes: [u8; 4], count: usize) -> u32 {
    let mask = MASKS[count..count + 4].try_into().unwrap();
    let ones = u32::from_le_bytes(bytes) & u32::from_le_bytes(mask);
    let twos = ones.wrapping_mul(10 << 8 | 1) >> 8;
    (twos & 0x00ff_00ff).wrapping_mul(100 << 16 | 1) >> 16
}

#[cfg(any(test, not(target_arch = "x86_64")))]
mod portable {
    /// A bit for each byte, set unless it is a digit.
    #[inline]
    pub fn non_digits(bytes: &[u8; 16]) -> u16 {
        const EACH: u64 = u64::MAX / 255;
        let eight = |word: u64| {
            // The sum sets a byte's top bit from 10 up, and the product gathers those bits.
            let values = word ^ (0x30 * EACH);
            let tops = (((values & (0x7f * EACH)) + 0x76 * EACH) | values) & (0x80 * EACH);
            (tops.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u16
        };
        let words = u128::from_le_bytes(*bytes);
        eight(words as u64) | eight((words >> 64) as u64) << 8
    }

    /// The number that the last `count <= 40` bytes spell, or all sixteen. They must be digits.
    #[inline]
    pub fn trailing_value(bytes: &[u8; 16], count: usize) -> u64 {
        let mask = !u128::MAX.checked_shr(8 * count as u32).unwrap_or(0);
        let digits = u128::from_le_bytes(*bytes) & mask;
        let eight = |ones: u64| {
            let twos = (ones & 0x0f0f_0f0f_0f0f_0f0f).wrapping_mul(10 << 8 | 1) >> 8;
            let fours = (twos & 0x00ff_00ff_00ff_00ff).wrapping_mul(100 << 16 | 1) >> 16;
            (fours & 0x0000_ffff_0000_ffff).wrapping_mul(10_000 << 32 | 1) >> 32
        };
        eight(digits as u64) * 100_000_000 + eight((digits >> 64) as u64)
    }

    /// The eight digits of each of two numbers below 10^8.
    #[inline]
    pub fn spell_sixteen(high: u64, low: u64) -> [u8; 16] {
        use crate::io::numerals::eight;
        (u128::from(eight(low)) << 64 | u128::from(eight(high))).to_le_bytes()
    }
}

/// The same functions. SSE2 is part of every x86-64, so there is nothing to detect.
#[cfg(target_arch = "x86_64")]
mod sse2 {
    use std::arch::x86_64::*;

    #[inline(always)]
    fn load(bytes: &[u8]) -> __m128i {
        // SAFETY: the slicing checks that sixteen bytes are there, and the load needs no alignment.
        unsafe { _mm_loadu_si128(bytes[..16].as_ptr().cast()) }
    }

    #[inline(always)]
    pub fn non_digits(bytes: &[u8; 16]) -> u16 {
        // SAFETY: arithmetic on registers. The sum moves the digits to the ten lowest `i8`s.
        unsafe {
            let moved = _mm_add_epi8(load(bytes), _mm_set1_epi8(80));
            _mm_movemask_epi8(_mm_cmpgt_epi8(moved, _mm_set1_epi8(-119))) as u16
        }
    }

    #[inline(always)]
    pub fn trailing_value(bytes: &[u8; 16], count: usize) -> u64 {
        // SAFETY: arithmetic on registers. Each step joins neighbours into twice as many digits.
        let eights = unsafe {
            let ones = _mm_and_si128(load(bytes), load(&super::MASKS[count + 4..]));
            let twos = _mm_srli_epi16(_mm_mullo_epi16(ones, _mm_set1_epi16(10 << 8 | 1)), 8);
            let fours = _mm_madd_epi16(twos, _mm_set1_epi32(1 << 16 | 100));
            let fours = _mm_packs_epi32(fours, fours);
            _mm_cvtsi128_si64(_mm_madd_epi16(fours, _mm_set1_epi32(1 << 16 | 10_000))) as u64
        };
        (eights & 0xffff_ffff) * 100_000_000 + (eights >> 32)
    }

    #[inline(always)]
    pub fn spell_sixteen(high: u64, low: u64) -> [u8; 16] {
        // SAFETY: arithmetic on registers, and any bits are bytes. Each step halves the lanes: it
        // divides by multiplying, and puts the remainder after the quotient.
        unsafe {
            let eights = _mm_set_epi64x(low as i64, high as i64);
            let first = _mm_srli_epi64(_mm_mul_epu32(eights, _mm_set1_epi64x(109_951_163)), 40);
            let rest = _mm_sub_epi32(eights, _mm_madd_epi16(first, _mm_set1_epi32(10_000)));
            let fours = _mm_or_si128(first, _mm_slli_epi64(rest, 32));
            let first = _mm_srli_epi16(_mm_mulhi_epu16(fours, _mm_set1_epi16(5243)), 3);
            let rest = _mm_sub_epi16(fours, _mm_mullo_epi16(first, _mm_set1_epi16(100)));
            let twos = _mm_or_si128(first, _mm_slli_epi32(rest, 16));
            let first = _mm_mulhi_epu16(twos, _mm_set1_epi16(6554));
            let moved = _mm_add_epi16(_mm_slli_epi16(twos, 8), _mm_set1_epi8(b'0' as i8));
            let ones = _mm_sub_epi16(moved, _mm_mullo_epi16(first, _mm_set1_epi16((10 << 8) - 1)));
            std::mem::transmute::<__m128i, [u8; 16]>(ones)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::portable;

    #[test]
    fn every_byte_but_a_digit_is_marked_at_every_place() {
        for place in 0..16 {
            for byte in 0..=255_u8 {
                let mut bytes = *b"0918273645546372";
                bytes[place] = byte;
                let expected = u16::from(!b"0123456789".contains(&byte)) << place;
                assert_eq!(super::non_digits(&bytes), expected);
                assert_eq!(portable::non_digits(&bytes), expected);
            }
        }
    }

    #[test]
    fn every_four_digits_are_spelled_at_every_place() {
        for part in 0..10_000 {
            // Dividing by multiplying goes wrong first at the ends of a quotient's range.
            for (high, low) in [
                (part, part * 10_000),
                (part * 10_000 + 9999, 99_990_000 + part),
            ] {
                let expected = format!("{high:08}{low:08}");
                assert_eq!(super::spell_sixteen(high, low), expected.as_bytes());
                assert_eq!(portable::spell_sixteen(high, low), expected.as_bytes());
            }
        }
    }

    #[test]
    fn a_value_ignores_what_stands_before_it() {
        for digits in ["9999999999999999", "1234567890123456", "0000000100000000"] {
            for count in 0..=40_usize {
                let skipped = 16_usize.saturating_sub(count);
                for before in 0..=255 {
                    let mut bytes: [u8; 16] = digits.as_bytes().try_into().unwrap();
                    bytes[..skipped].fill(before);
                    let expected = digits[skipped..].parse().unwrap_or(0);
                    assert_eq!(super::trailing_value(&bytes, count), expected);
                    assert_eq!(portable::trailing_value(&bytes, count), expected);
                }
            }
        }
    }
}
