//! Decimal digits to numbers and back, sixteen at a time and with no branch on their count.

#[cfg(not(target_arch = "x86_64"))]
pub use portable::{spaces, spell_sixteen, trailing_value};
#[cfg(target_arch = "x86_64")]
pub use sse2::{spaces, spell_sixteen, trailing_value};

#[cfg(any(test, not(target_arch = "x86_64")))]
mod portable {
    /// A bit for each byte, set if it is a space or a control character.
    #[inline]
    pub fn spaces(bytes: &[u8; 16]) -> u16 {
        (bytes.iter().rev()).fold(0, |marks, &byte| marks << 1 | u16::from(byte <= b' '))
    }

    /// The number that the last `count <= 16` bytes spell, if they are digits.
    #[inline]
    pub fn trailing_value(bytes: &[u8; 16], count: usize) -> Option<u64> {
        const EACH: u128 = u128::MAX / 255;
        let mask = !u128::MAX.checked_shr(8 * count as u32).unwrap_or(0);
        let digits = (u128::from_le_bytes(*bytes) ^ (0x30 * EACH)) & mask;
        let eight = |ones: u64| {
            let twos = ones.wrapping_mul(10 << 8 | 1) >> 8;
            let fours = (twos & 0x00ff_00ff_00ff_00ff).wrapping_mul(100 << 16 | 1) >> 16;
            (fours & 0x0000_ffff_0000_ffff).wrapping_mul(10_000 << 32 | 1) >> 32
        };
        // The sum sets a byte's top bit from 10 up.
        let valid = (digits.wrapping_add(0x76 * EACH) | digits) & (0x80 * EACH) == 0;
        valid.then(|| eight(digits as u64) * 100_000_000 + eight((digits >> 64) as u64))
    }

    /// The eight digits of each of two numbers below 10^8.
    #[inline]
    pub fn spell_sixteen(high: u64, low: u64) -> [u8; 16] {
        use crate::io::bulk::numerals::eight;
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
    pub fn spaces(bytes: &[u8; 16]) -> u16 {
        // SAFETY: arithmetic on registers.
        unsafe {
            let capped = _mm_min_epu8(load(bytes), _mm_set1_epi8(b' ' as i8));
            _mm_movemask_epi8(_mm_cmpeq_epi8(capped, load(bytes))) as u16
        }
    }

    #[inline(always)]
    pub fn trailing_value(bytes: &[u8; 16], count: usize) -> Option<u64> {
        static MASKS: [[u8; 16]; 2] = [[0; 16], [255; 16]];
        // SAFETY: the mask lies within `MASKS`, and the rest is arithmetic on registers. Each step
        // joins neighbours into twice as many digits.
        let eights = unsafe {
            let mask = _mm_loadu_si128(MASKS.as_ptr().cast::<u8>().add(count.min(16)).cast());
            let ones = _mm_and_si128(_mm_xor_si128(load(bytes), _mm_set1_epi8(0x30)), mask);
            if _mm_movemask_epi8(_mm_adds_epu8(ones, _mm_set1_epi8(0x76))) != 0 {
                return None;
            }
            let twos = _mm_srli_epi16(_mm_mullo_epi16(ones, _mm_set1_epi16(10 << 8 | 1)), 8);
            let fours = _mm_madd_epi16(twos, _mm_set1_epi32(1 << 16 | 100));
            let fours = _mm_packs_epi32(fours, fours);
            _mm_cvtsi128_si64(_mm_madd_epi16(fours, _mm_set1_epi32(1 << 16 | 10_000))) as u64
        };
        Some((eights & 0xffff_ffff) * 100_000_000 + (eights >> 32))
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
    fn every_byte_is_told_apart_at_every_place() {
        for place in 0..16 {
            for byte in 0..=255_u8 {
                let mut bytes = *b"0918273645546372";
                bytes[place] = byte;
                let expected = u16::from(byte <= b' ') << place;
                assert_eq!(super::spaces(&bytes), expected);
                assert_eq!(portable::spaces(&bytes), expected);
                let valid = byte.is_ascii_digit();
                assert_eq!(super::trailing_value(&bytes, 16).is_some(), valid);
                assert_eq!(portable::trailing_value(&bytes, 16).is_some(), valid);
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
            for count in 0..=16 {
                let skipped = 16 - count;
                for before in 0..=255 {
                    let mut bytes: [u8; 16] = digits.as_bytes().try_into().unwrap();
                    bytes[..skipped].fill(before);
                    let expected = Some(digits[skipped..].parse().unwrap_or(0));
                    assert_eq!(super::trailing_value(&bytes, count), expected);
                    assert_eq!(portable::trailing_value(&bytes, count), expected);
                }
            }
        }
    }
}
