//! Decimal digits to numbers with AVX2. One pass finds where the words end, and another converts the
//! 32 bytes before each end. Neither branches on a word's length.

#![allow(unsafe_op_in_unsafe_fn)]

use std::arch::x86_64::*;

/// The most text that is parsed at once. It is the size of std's buffer.
const PIECE: usize = 8192;
/// Loads may reach this far before and after the text.
const MARGIN: usize = 64;

pub struct Parser {
    text: Vec<u8>,
    /// The index of the space after each word.
    ends: Vec<u16>,
    /// How much text to try. It shrinks when odd words keep cutting the work short.
    reach: usize,
}

impl Parser {
    /// `None` if the processor lacks the instructions.
    pub fn new() -> Option<Self> {
        use std::is_x86_feature_detected as has;
        (has!("avx2") && has!("bmi1") && has!("lzcnt") && has!("popcnt")).then(|| Self {
            text: Vec::with_capacity(PIECE + 2 * MARGIN),
            ends: Vec::with_capacity(PIECE / 2 + MARGIN),
            reach: PIECE,
        })
    }

    /// Adds up to `wanted` integers that end within `text`, and says how many bytes they take. It
    /// stops before a word that is not a `T` of up to 38 digits.
    pub fn parse<T: TryFrom<i128>>(
        &mut self,
        text: &[u8],
        wanted: usize,
        values: &mut Vec<T>,
    ) -> usize {
        self.text.resize(MARGIN, b' ');
        self.text
            .extend(&text[..text.len().min(self.reach).min(wanted.saturating_mul(64))]);
        self.text.extend([b'~'; MARGIN]);
        // SAFETY: `new` has detected the instructions.
        let used = unsafe {
            self.find_ends();
            self.ends.truncate(wanted);
            self.convert(values)
        };
        self.reach = PIECE.min(4 * used + 256);
        used
    }

    #[target_feature(enable = "avx2,bmi1,popcnt")]
    unsafe fn find_ends(&mut self) {
        let (ends, mut count, mut after_space) = (self.ends.as_mut_ptr(), 0, 1);
        for (index, block) in self.text.chunks_exact(64).enumerate() {
            let mut spaces = 0;
            for half in [0, 32] {
                let bytes = _mm256_loadu_si256(block[half..].as_ptr().cast());
                let capped = _mm256_min_epu8(bytes, _mm256_set1_epi8(32));
                spaces |= u64::from(_mm256_movemask_epi8(_mm256_cmpeq_epi8(capped, bytes)) as u32)
                    << half;
            }
            let mut found = spaces & !(spaces << 1 | after_space);
            let total = count + found.count_ones() as usize;
            // Four at a time makes the loop predictable. The surplus fits in the spare capacity.
            while count < total {
                for _ in 0..4 {
                    *ends.add(count) = (64 * index as u32 + found.trailing_zeros()) as u16;
                    (count, found) = (count + 1, _blsr_u64(found));
                }
            }
            (count, after_space) = (total, spaces >> 63);
        }
        self.ends.set_len(count);
    }

    #[target_feature(enable = "avx2,lzcnt")]
    unsafe fn convert<T: TryFrom<i128>>(&self, values: &mut Vec<T>) -> usize {
        values.reserve(self.ends.len());
        let (text, mut count) = (self.text.as_ptr(), 0);
        for (slot, &end) in values.spare_capacity_mut().iter_mut().zip(&self.ends) {
            let Some(value) = integer_before(text.add(end.into())) else {
                break;
            };
            slot.write(value);
            count += 1;
        }
        values.set_len(values.len() + count);
        self.ends[..count]
            .last()
            .map_or(0, |&end| usize::from(end) + 1 - MARGIN)
    }
}

/// The word that ends before `end`. The 40 bytes before `end` must be readable.
#[inline(always)]
unsafe fn integer_before<T: TryFrom<i128>>(end: *const u8) -> Option<T> {
    static MASKS: [[u8; 32]; 2] = [[0; 32], [255; 32]];
    let bytes = _mm256_xor_si256(
        _mm256_loadu_si256(end.sub(32).cast()),
        _mm256_set1_epi8(0x30),
    );
    // The sum sets a byte's top bit from 10 up.
    let others = _mm256_movemask_epi8(_mm256_adds_epu8(bytes, _mm256_set1_epi8(0x76)));
    let mut length = others.leading_zeros() as usize;
    let mask = _mm256_loadu_si256(MASKS.as_ptr().cast::<u8>().add(length).cast());
    // Each step joins neighbours into twice as many digits.
    let twos = _mm256_maddubs_epi16(
        _mm256_and_si256(bytes, mask),
        _mm256_set1_epi16(1 << 8 | 10),
    );
    let fours = _mm256_madd_epi16(twos, _mm256_set1_epi32(1 << 16 | 100));
    let eights = _mm256_madd_epi16(
        _mm256_packs_epi32(fours, fours),
        _mm256_set1_epi32(1 << 16 | 10_000),
    );
    let first = _mm256_mul_epu32(eights, _mm256_set1_epi64x(100_000_000));
    let sixteens = _mm256_add_epi64(first, _mm256_srli_epi64(eights, 32));
    let [high, _, low, _] = std::mem::transmute::<__m256i, [u64; 4]>(sixteens);
    let mut value = i128::from(high) * 10_i128.pow(16) + i128::from(low);
    if std::mem::size_of::<T>() == 16 {
        let (mut top, mut scale) = (0_u32, 1);
        while length < 38 && (*end.sub(length + 1)).is_ascii_digit() {
            top += u32::from(*end.sub(length + 1) - b'0') * scale;
            (length, scale) = (length + 1, scale * 10);
        }
        value += i128::from(top) * 10_i128.pow(32);
    }
    let minus = T::try_from(-1).is_ok() && *end.sub(length + 1) == b'-';
    // A word ends in something other than a space, so only a lone minus sign has no digits.
    if *end.sub(length + 1 + usize::from(minus)) > b' ' || minus && length == 0 {
        return None;
    }
    let sign = -i128::from(minus);
    T::try_from((value ^ sign) - sign).ok()
}
