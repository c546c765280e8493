//! Numbers below 2^32 to decimal digits, eight numbers at a time with AVX2.

#![allow(unsafe_op_in_unsafe_fn, clippy::missing_transmute_annotations)]

use std::arch::x86_64::*;
use std::mem::transmute as cast;

use super::wide::BATCH;

/// Writes each value and a separator at the start of `room`, and says how many bytes they take. Every
/// value must be below 2^32, and the processor must have AVX2.
///
/// Three short loops keep the processor busier than one long one.
#[target_feature(enable = "avx2")]
pub unsafe fn spell(room: &mut [u8], values: &[i64; BATCH], separator: u8) -> usize {
    let mut numbers = [0; BATCH];
    (0..BATCH).for_each(|i| numbers[i] = values[i] as u32);
    let numbers: [__m256i; BATCH / 8] = cast(numbers);
    let (all, halves) = (|x| _mm256_set1_epi32(x), |x| _mm256_set1_epi16(x));
    // `magic` is 2^(32 + shift) over the divisor, rounded up.
    let divide = |x, divisor, magic, shift| {
        let even = _mm256_srli_epi64(_mm256_mul_epu32(x, all(magic)), 32);
        let odd = _mm256_mul_epu32(_mm256_srli_epi64(x, 32), all(magic));
        let high = _mm256_srlv_epi32(_mm256_blend_epi32(even, odd, 0xaa), all(shift));
        let taken = _mm256_mullo_epi32(high, all(divisor));
        (high, _mm256_sub_epi32(x, taken))
    };
    let (mut lengths, mut parts) = ([all(0); BATCH / 8], [[all(0); 2]; BATCH / 8]);
    for (i, &eight) in numbers.iter().enumerate() {
        let capped = _mm256_min_epu32(eight, all(i32::MAX));
        lengths[i] = all(1);
        for power in 1..10 {
            let is_longer = _mm256_cmpgt_epi32(capped, all(10_i32.pow(power) - 1));
            lengths[i] = _mm256_sub_epi32(lengths[i], is_longer);
        }
        // Unpacking stays within each half of a vector, and so undoes this order.
        let eight = _mm256_permutevar8x32_epi32(eight, cast([0, 2, 4, 6, 1, 3, 5, 7]));
        let (top, rest) = divide(eight, 100_000_000, 1_441_151_881, 25);
        let (high, low) = divide(rest, 10_000, 109_951_163, 8);
        let fours = _mm256_or_si256(high, _mm256_slli_epi32(low, 16));
        parts[i] = [_mm256_slli_epi32(top, 16), fours];
    }

    let two_digits = |x| {
        let tens = _mm256_mulhi_epu16(x, halves(6554));
        let moved = _mm256_add_epi16(_mm256_slli_epi16(x, 8), halves(0x3030));
        _mm256_sub_epi16(moved, _mm256_mullo_epi16(tens, halves((10 << 8) - 1)))
    };
    // Each number gets a cell of sixteen bytes, which starts with separators and ends in ten digits.
    let gap = _mm256_set1_epi8(separator as i8);
    let mut cells = [[gap; 4]; BATCH / 8 + 1];
    for (cells, &[top, fours]) in cells.iter_mut().zip(&parts) {
        let high = _mm256_srli_epi16(_mm256_mulhi_epu16(fours, halves(5243)), 3);
        let low = _mm256_sub_epi16(fours, _mm256_mullo_epi16(high, halves(100)));
        let (top, high, low) = (two_digits(top), two_digits(high), two_digits(low));
        let heads = [
            _mm256_unpacklo_epi32(gap, top),
            _mm256_unpackhi_epi32(gap, top),
        ];
        let tails = [
            _mm256_unpacklo_epi16(high, low),
            _mm256_unpackhi_epi16(high, low),
        ];
        for i in 0..2 {
            cells[2 * i] = _mm256_unpacklo_epi64(heads[i], tails[i]);
            cells[2 * i + 1] = _mm256_unpackhi_epi64(heads[i], tails[i]);
        }
    }

    let cells: &[u8; 16 * BATCH + 128] = &*cells.as_ptr().cast();
    let lengths: &[u32; BATCH] = &*lengths.as_ptr().cast();
    let (room, mut at) = (&mut room[..16 * BATCH + 16], 0);
    for (i, &length) in lengths.iter().enumerate() {
        let length = length as usize % 16;
        room[at % (16 * BATCH)..][..16].copy_from_slice(&cells[16 * i + 16 - length..][..16]);
        at += length + 1;
    }
    at
}
