//! The product of large matrices, a tile at a time. A tile's sums stay in vector registers.

use std::arch::x86_64::*;

use super::Modular;
use crate::linear::Matrix;

const ROWS: usize = 4;
const COLUMNS: usize = 8;
/// A sum has room for eight products of numbers below 2^30.
const TERMS: usize = 8;

/// `None` without AVX2, for a modulus above 2^30, and for shapes that would be mostly padding.
pub fn by_tiles<T: Modular>(left: &Matrix<T>, right: &Matrix<T>) -> Option<Matrix<T>> {
    let ((height, depth), (_, width)) = (left.shape(), right.shape());
    let suits = T::modulus() <= 1 << 30 && height.min(depth).min(width) >= 16;
    if !(suits && std::is_x86_feature_detected!("avx2")) {
        return None;
    }
    let padded = depth.next_multiple_of(TERMS);
    let mut bands = vec![[0; ROWS]; height.div_ceil(ROWS) * padded];
    for (i, row) in left.rows().enumerate() {
        for (packed, entry) in bands[i / ROWS * padded..].iter_mut().zip(row) {
            packed[i % ROWS] = entry.residue() as i32;
        }
    }
    let (mut product, mut panel) = (Matrix::zeros(height, width), vec![[0; COLUMNS]; padded]);
    let carry = T::from_wide(1 << 32).residue();
    for start in (0..width).step_by(COLUMNS) {
        for (packed, row) in panel.iter_mut().zip(right.rows()) {
            for (packed, entry) in packed.iter_mut().zip(&row[start..]) {
                *packed = entry.residue();
            }
        }
        for (band, top) in bands.chunks(padded).zip((0..height).step_by(ROWS)) {
            // SAFETY: the processor has AVX2.
            let sums = unsafe { tile(band, &panel, carry) };
            for (i, halves) in (top..height).zip(sums.chunks(2)) {
                for (entry, j) in product[i][start..].iter_mut().zip(0..COLUMNS) {
                    *entry = T::from_wide(halves[j % 2][j / 2]);
                }
            }
        }
    }
    Some(product)
}

#[target_feature(enable = "avx2")]
unsafe fn tile(band: &[[i32; ROWS]], panel: &[[u32; COLUMNS]], carry: u32) -> [[u64; 4]; 2 * ROWS] {
    // A product takes the low half of each 64 bits, so each row has its even and its odd columns.
    let (mut sums, zero) = ([_mm256_setzero_si256(); 2 * ROWS], _mm256_setzero_si256());
    for (band, panel) in band.chunks_exact(TERMS).zip(panel.chunks_exact(TERMS)) {
        for sum in &mut sums {
            let high = _mm256_srli_epi64(*sum, 32);
            let carried = _mm256_mul_epu32(high, _mm256_set1_epi32(carry as i32));
            *sum = _mm256_add_epi64(carried, _mm256_blend_epi32(*sum, zero, 0b1010_1010));
        }
        for (factors, values) in band.iter().zip(panel) {
            let even = _mm256_loadu_si256(values.as_ptr().cast());
            let halves = [even, _mm256_srli_epi64(even, 32)];
            for (at, sum) in sums.iter_mut().enumerate() {
                let product = _mm256_mul_epu32(_mm256_set1_epi32(factors[at / 2]), halves[at % 2]);
                *sum = _mm256_add_epi64(*sum, product);
            }
        }
    }
    std::mem::transmute(sums)
}
