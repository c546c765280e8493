//! Numbers of up to 64 bits to decimal digits with AVX2, with no branch on their length.

#![allow(unsafe_op_in_unsafe_fn)]

use std::arch::x86_64::*;
use std::mem::MaybeUninit;

/// So many values are written at a time.
pub const BATCH: usize = 256;
/// The most text that a batch takes, with the bytes that vector stores spill.
pub const ROOM: usize = 21 * BATCH + 32;

/// Writes each of the first `count` values and a separator, and says how many bytes they take. The
/// processor must have AVX2 and BMI1.
#[target_feature(enable = "avx2,bmi1")]
pub unsafe fn spell(
    room: &mut [u8; ROOM],
    values: &[i64; BATCH],
    count: usize,
    separator: u8,
) -> usize {
    // Each number gets a cell of 24 digits and then separators.
    let (gap, mut signs) = (_mm256_set1_epi8(separator as i8), _mm256_setzero_si256());
    let mut cells = [MaybeUninit::<[__m256i; 4]>::uninit(); BATCH / 4 + 1];
    cells[count.div_ceil(4)].write([gap; 4]);
    for (cells, four) in cells
        .iter_mut()
        .zip(values.chunks_exact(4))
        .take(count.div_ceil(4))
    {
        let four = _mm256_loadu_si256(four.as_ptr().cast());
        let sign = _mm256_cmpgt_epi64(_mm256_setzero_si256(), four);
        signs = _mm256_or_si256(signs, sign);
        let [top, high, low] = groups(_mm256_sub_epi64(_mm256_xor_si256(four, sign), sign));
        let (top, high, low) = (
            digits(_mm256_slli_epi64(top, 32)),
            digits(fours(high)),
            digits(fours(low)),
        );
        let even = (
            _mm256_unpacklo_epi64(top, high),
            _mm256_unpacklo_epi64(low, gap),
        );
        let odd = (
            _mm256_unpackhi_epi64(top, high),
            _mm256_unpackhi_epi64(low, gap),
        );
        let lower = |(a, b)| _mm256_permute2x128_si256(a, b, 0x20);
        let upper = |(a, b)| _mm256_permute2x128_si256(a, b, 0x31);
        cells.write([lower(even), lower(odd), upper(even), upper(odd)]);
    }
    let (has_signs, mut at) = (_mm256_movemask_epi8(signs) != 0, room.as_mut_ptr());
    for (i, &value) in values[..count].iter().enumerate() {
        let cell = cells.as_ptr().cast::<u8>().add(32 * i);
        let nonzero = _mm256_cmpgt_epi8(_mm256_loadu_si256(cell.cast()), _mm256_set1_epi8(0x30));
        let skipped = (_mm256_movemask_epi8(nonzero) | 1 << 23).trailing_zeros() as usize;
        if has_signs {
            *at = b'-';
            at = at.add(usize::from(value < 0));
        }
        _mm256_storeu_si256(at.cast(), _mm256_loadu_si256(cell.add(skipped).cast()));
        at = at.add(25 - skipped);
    }
    at as usize - room.as_ptr() as usize
}

/// Cuts numbers up to 2^63 into three groups below 10^8. A quotient comes from the dividend's top 32
/// bits, and may be one too small until the carries are made.
#[inline(always)]
unsafe fn groups(numbers: __m256i) -> [__m256i; 3] {
    const EIGHT: i64 = 100_000_000;
    const SIXTEEN: i64 = EIGHT * EIGHT;
    let times = |x, factor| _mm256_mul_epu32(x, _mm256_set1_epi64x(factor));
    // The factors are 2^85 / 10^16 and 2^58 / 10^8, rounded down.
    let top = _mm256_srli_epi64(times(_mm256_srli_epi64(numbers, 32), 3_868_562_622), 53);
    let taken = _mm256_add_epi64(
        times(top, SIXTEEN),
        _mm256_slli_epi64(times(top, SIXTEEN >> 32), 32),
    );
    let rest = _mm256_sub_epi64(numbers, taken);
    let high = _mm256_srli_epi64(times(_mm256_srli_epi64(rest, 22), 2_882_303_761), 36);
    let carry = |upper, lower| {
        let is_over = _mm256_cmpgt_epi64(lower, _mm256_set1_epi64x(EIGHT - 1));
        (
            _mm256_sub_epi64(upper, is_over),
            _mm256_sub_epi64(lower, _mm256_and_si256(is_over, _mm256_set1_epi64x(EIGHT))),
        )
    };
    let (high, low) = carry(high, _mm256_sub_epi64(rest, times(high, EIGHT)));
    let (top, high) = carry(top, high);
    [top, high, low]
}

/// Halves the lanes: it divides by multiplying, and puts the remainder after the quotient.
#[inline(always)]
unsafe fn fours(eights: __m256i) -> __m256i {
    let first = _mm256_srli_epi64(
        _mm256_mul_epu32(eights, _mm256_set1_epi64x(109_951_163)),
        40,
    );
    let rest = _mm256_sub_epi32(eights, _mm256_madd_epi16(first, _mm256_set1_epi32(10_000)));
    _mm256_or_si256(first, _mm256_slli_epi64(rest, 32))
}

/// Two more such steps, from groups of four digits to letters.
#[inline(always)]
unsafe fn digits(fours: __m256i) -> __m256i {
    let first = _mm256_srli_epi16(_mm256_mulhi_epu16(fours, _mm256_set1_epi16(5243)), 3);
    let rest = _mm256_sub_epi16(fours, _mm256_mullo_epi16(first, _mm256_set1_epi16(100)));
    let twos = _mm256_or_si256(first, _mm256_slli_epi32(rest, 16));
    let first = _mm256_mulhi_epu16(twos, _mm256_set1_epi16(6554));
    let moved = _mm256_add_epi16(_mm256_slli_epi16(twos, 8), _mm256_set1_epi8(0x30));
    _mm256_sub_epi16(
        moved,
        _mm256_mullo_epi16(first, _mm256_set1_epi16((10 << 8) - 1)),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_four_digits_are_spelled_at_every_place() {
        if !(is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1")) {
            return;
        }
        // Dividing by multiplying goes wrong first at the ends of a quotient's range.
        let around = |part: i64| {
            [
                part,
                -part * 10_000,
                part * 10_000 + 9999,
                (99_990_000 + part) * 100_000_001,
            ]
        };
        let carries = (1..=922).flat_map(|top| {
            [-1, 0, 1, 99_999_999, 100_000_000].map(|rest| top * 10_i64.pow(16) + rest)
        });
        let values = [i64::MIN; BATCH + 1]
            .into_iter()
            .chain(carries)
            .chain((0..10_000).flat_map(around));
        for batch in values.collect::<Vec<_>>().chunks(BATCH) {
            let (mut room, mut padded) = ([0; ROOM], [0; BATCH]);
            padded[..batch.len()].copy_from_slice(batch);
            // SAFETY: the instructions have been detected.
            let length = unsafe { spell(&mut room, &padded, batch.len(), b' ') };
            assert_eq!(
                room[..length],
                batch
                    .iter()
                    .flat_map(|value| format!("{value} ").into_bytes())
                    .collect::<Vec<_>>()
            );
        }
    }
}
