//! Numbers to decimal digits.

/// So many values are written at a time.
pub const BATCH: usize = 256;

const TEN_TO_8: u64 = 100_000_000;
const TEN_TO_16: u64 = TEN_TO_8 * TEN_TO_8;

/// The four digits of each number below 10,000, the first in the lowest byte.
static QUADS: [u32; 10_000] = {
    let mut quads = [0; 10_000];
    let mut i = 0;
    while i < 10_000 {
        let digits = (i / 1000) | (i / 100 % 10) << 8 | (i / 10 % 10) << 16 | (i % 10) << 24;
        quads[i] = digits as u32 | 0x3030_3030;
        i += 1;
    }
    quads
};

/// The eight digits of `value < 10^8`.
#[inline(always)]
fn eight(value: u64) -> u64 {
    let quad = |part: u32| u64::from(QUADS[part as usize]);
    quad(value as u32 / 10_000) | quad(value as u32 % 10_000) << 32
}

/// The eight digits of each of two numbers below 10^8.
#[cfg(any(test, not(target_arch = "x86_64")))]
#[inline]
fn portable_sixteen(high: u64, low: u64) -> [u8; 16] {
    (u128::from(eight(low)) << 64 | u128::from(eight(high))).to_le_bytes()
}

#[cfg(not(target_arch = "x86_64"))]
use portable_sixteen as sixteen;

/// The same with SSE2, which is part of every x86-64.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn sixteen(high: u64, low: u64) -> [u8; 16] {
    use std::arch::x86_64::*;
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

/// Writes `width` digits less their leading zeros, with no branch, and says how many those are.
#[inline(always)]
fn spell_first(room: &mut [u8], digits: u64, width: usize) -> usize {
    let significant = digits & 0x0f0f_0f0f_0f0f_0f0f | 1 << (8 * width - 8);
    let zeros = significant.trailing_zeros() as usize / 8;
    room[..8].copy_from_slice(&(digits >> (8 * zeros)).to_le_bytes());
    width - zeros
}

/// Writes `value` at the start of 24 bytes of `room`, and says how many bytes it takes.
#[inline(always)]
pub fn spell(room: &mut [u8], value: u64) -> usize {
    let (top, high, low) = (value / TEN_TO_16, value / TEN_TO_8, value % TEN_TO_8);
    if value >= TEN_TO_16 {
        let at = spell_first(room, QUADS[top as usize].into(), 4);
        room[at..at + 16].copy_from_slice(&sixteen(high - top * TEN_TO_8, low));
        at + 16
    } else if value >= TEN_TO_8 {
        let at = spell_first(room, eight(high), 8);
        room[at..at + 8].copy_from_slice(&eight(low).to_le_bytes());
        at + 8
    } else {
        spell_first(room, eight(value), 8)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_four_digits_are_spelled_at_every_place() {
        for part in 0..10_000 {
            // Dividing by multiplying goes wrong first at the ends of a quotient's range.
            for (high, low) in [
                (part, part * 10_000),
                (part * 10_000 + 9999, 99_990_000 + part),
            ] {
                let expected = format!("{high:08}{low:08}");
                assert_eq!(super::sixteen(high, low), expected.as_bytes());
                assert_eq!(super::portable_sixteen(high, low), expected.as_bytes());
            }
        }
    }
}
