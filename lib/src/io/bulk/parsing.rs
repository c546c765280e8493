//! Decimal digits to numbers with AVX2. One pass finds and checks the words, and another converts the 32
//! bytes before each word's end. Neither branches on a word's length.

#![allow(unsafe_op_in_unsafe_fn)]

use std::arch::x86_64::*;

/// The most text that is parsed at once. It is the size of std's buffer.
const PIECE: usize = 8192;
/// Loads may reach this far before and after the text.
const MARGIN: usize = 64;
/// So many words are converted at a time.
const GROUP: usize = 64;

pub struct Parser {
    text: Vec<u8>,
    /// The index of the space before the first word, and of the space after each.
    ends: Vec<u16>,
    /// How much text to try. It shrinks when odd words keep cutting the work short.
    reach: usize,
}

impl Parser {
    /// `None` if the processor lacks the instructions.
    pub fn new() -> Option<Self> {
        use std::is_x86_feature_detected as has;
        (has!("avx2") && has!("bmi1") && has!("popcnt")).then(|| Self {
            text: Vec::with_capacity(PIECE + 2 * MARGIN),
            ends: Vec::with_capacity(PIECE / 2 + MARGIN),
            reach: PIECE,
        })
    }

    /// Adds up to `wanted` integers that end within `text`, and says how many bytes they take. It stops
    /// before a word that is not a `T` of up to 38 digits.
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
        let before = values.len();
        // SAFETY: `new` has detected the instructions.
        unsafe {
            let has_signs = match T::try_from(-1) {
                Ok(_) => self.find_ends::<true>(),
                Err(_) => self.find_ends::<false>(),
            };
            self.ends.truncate(wanted.min(PIECE) + 1);
            self.convert(has_signs, values);
        }
        let used = usize::from(self.ends[values.len() - before]) + 1 - MARGIN;
        self.reach = PIECE.min(4 * used + 256);
        used
    }

    /// Stops at the first word that is not digits, perhaps after a minus sign. Says whether it met a sign.
    #[target_feature(enable = "avx2,bmi1,popcnt")]
    unsafe fn find_ends<const SIGNED: bool>(&mut self) -> bool {
        let mut signs = 0;
        let (ends, mut count, mut after_space, mut after_minus) = (self.ends.as_mut_ptr(), 1, 1, 0);
        *ends = MARGIN as u16 - 1;
        for (index, block) in self.text.chunks_exact(64).enumerate().skip(1) {
            let (spaces, digits) = (within(block, 0, b' '), within(block, b'0', b'9'));
            let follows_space = spaces << 1 | after_space;
            let minus = if SIGNED {
                within(block, b'-', b'-') & follows_space
            } else {
                0
            };
            let odd = !(spaces | digits | minus) | spaces & (minus << 1 | after_minus);
            let mut found = spaces & !follows_space & !odd & odd.wrapping_sub(1);
            let total = count + found.count_ones() as usize;
            // Four at a time makes the loop predictable. The surplus fits in the spare capacity.
            loop {
                for _ in 0..4 {
                    *ends.add(count) = (64 * index as u32 + found.trailing_zeros()) as u16;
                    (count, found) = (count + 1, _blsr_u64(found));
                }
                if found == 0 {
                    break;
                }
            }
            (count, after_space, after_minus) = (total, spaces >> 63, minus >> 63);
            signs |= minus;
            if odd != 0 {
                break;
            }
        }
        self.ends.set_len(count);
        signs != 0
    }

    #[target_feature(enable = "avx2")]
    unsafe fn convert<T: TryFrom<i128>>(&self, has_signs: bool, values: &mut Vec<T>) {
        let text = self.text.as_ptr();
        let (mut ends, mut magnitudes) = ([0; GROUP + 1], [0; GROUP]);
        values.reserve(self.ends.len());
        for first in (0..self.ends.len() - 1).step_by(GROUP) {
            let count = GROUP.min(self.ends.len() - 1 - first);
            // Empty words fill the last group.
            ends.fill(self.ends[first + count]);
            ends[..=count].copy_from_slice(&self.ends[first..=first + count]);
            let is_whole = if !read_magnitudes(text, &ends, &mut magnitudes) {
                push_all(values, count, |i| {
                    long_integer(&self.text[ends[i].into()..ends[i + 1].into()])
                })
            } else if has_signs {
                push_all(values, count, |i| {
                    let signs = _mm256_cmpeq_epi8(
                        word(text, ends[i], ends[i + 1]),
                        _mm256_set1_epi8(b'-' as i8),
                    );
                    let sign = -i128::from(_mm256_movemask_epi8(signs) != 0);
                    Some((i128::from(magnitudes[i]) ^ sign) - sign)
                })
            } else {
                push_all(values, count, |i| Some(magnitudes[i].into()))
            };
            if !is_whole {
                return;
            }
        }
    }
}

/// Adds up to `count` values to the spare capacity, and says whether all of them were `T`s.
#[inline(always)]
unsafe fn push_all<T: TryFrom<i128>>(
    values: &mut Vec<T>,
    count: usize,
    value: impl Fn(usize) -> Option<i128>,
) -> bool {
    let (room, mut filled) = (values.as_mut_ptr().add(values.len()), 0);
    while filled < count.min(GROUP) {
        let Some(Ok(value)) = value(filled).map(T::try_from) else {
            break;
        };
        room.add(filled).write(value);
        filled += 1;
    }
    values.set_len(values.len() + filled);
    filled == count
}

/// The text in `start..end`, which is at most 32 bytes, after as many zero bytes as make 32.
#[inline(always)]
unsafe fn word(text: *const u8, start: u16, end: u16) -> __m256i {
    static MASKS: [[u8; 32]; 2] = [[0; 32], [255; 32]];
    let mask = MASKS
        .as_ptr()
        .cast::<u8>()
        .add(usize::from(end) - usize::from(start));
    _mm256_and_si256(
        _mm256_loadu_si256(text.add(end.into()).sub(32).cast()),
        _mm256_loadu_si256(mask.cast()),
    )
}

/// Says whether every word was short enough, and its magnitude below 1844 · 10^16, which is near 2^64.
#[inline(always)]
unsafe fn read_magnitudes(
    text: *const u8,
    ends: &[u16; GROUP + 1],
    magnitudes: &mut [u64; GROUP],
) -> bool {
    if (0..GROUP).fold(0, |longest, i| {
        longest.max(ends[i + 1].wrapping_sub(ends[i]))
    }) > 32
    {
        return false;
    }
    let (all, mut too_large) = (|x| _mm256_set1_epi64x(x), _mm256_setzero_si256());
    // Spaces and the sign become zeros. Each later step joins neighbours into twice as many digits.
    let fours = |i: usize| {
        let ones = _mm256_subs_epu8(word(text, ends[i], ends[i + 1]), _mm256_set1_epi8(0x30));
        let twos = _mm256_maddubs_epi16(ones, _mm256_set1_epi16(1 << 8 | 10));
        _mm256_madd_epi16(twos, _mm256_set1_epi32(1 << 16 | 100))
    };
    let sixteens = |a, b| {
        let eights = _mm256_madd_epi16(
            _mm256_packs_epi32(a, b),
            _mm256_set1_epi32(1 << 16 | 10_000),
        );
        _mm256_add_epi64(
            _mm256_mul_epu32(eights, all(100_000_000)),
            _mm256_srli_epi64(eights, 32),
        )
    };
    for i in (0..GROUP).step_by(4) {
        const UNIT: i64 = 10_i64.pow(16);
        let (a, b) = (
            sixteens(fours(i), fours(i + 1)),
            sixteens(fours(i + 2), fours(i + 3)),
        );
        let (high, low) = (
            _mm256_permute2x128_si256(a, b, 0x20),
            _mm256_permute2x128_si256(a, b, 0x31),
        );
        too_large = _mm256_or_si256(too_large, _mm256_cmpgt_epi64(high, all(1843)));
        let upper = _mm256_slli_epi64(_mm256_mul_epu32(high, all(UNIT >> 32)), 32);
        let lower = _mm256_add_epi64(_mm256_mul_epu32(high, all(UNIT)), low);
        _mm256_storeu_si256(
            magnitudes.as_mut_ptr().add(i).cast(),
            _mm256_add_epi64(upper, lower),
        );
    }
    _mm256_movemask_epi8(too_large) == 0
}

/// A bit for each of 64 bytes, set if it lies in `low..=high`.
#[inline(always)]
unsafe fn within(block: &[u8], low: u8, high: u8) -> u64 {
    let mut bits = 0;
    for half in [0, 32] {
        let bytes = _mm256_sub_epi8(
            _mm256_loadu_si256(block.as_ptr().add(half).cast()),
            _mm256_set1_epi8(low as i8),
        );
        let capped = _mm256_min_epu8(bytes, _mm256_set1_epi8((high - low) as i8));
        bits |= u64::from(_mm256_movemask_epi8(_mm256_cmpeq_epi8(capped, bytes)) as u32) << half;
    }
    bits
}

/// The number in spaces, perhaps a minus sign, and up to 38 digits.
fn long_integer(word: &[u8]) -> Option<i128> {
    let (before, digits) = word.split_at(word.iter().position(u8::is_ascii_digit)?);
    let part = |digits: &[u8]| {
        digits
            .iter()
            .fold(0, |value, digit| 10 * value + u64::from(digit - b'0'))
    };
    let (high, low) = digits.split_at(digits.len().saturating_sub(19));
    let value = (high.len() < 20)
        .then(|| i128::from(part(high)) * 10_i128.pow(19) + i128::from(part(low)))?;
    Some(if before.ends_with(b"-") {
        -value
    } else {
        value
    })
}
