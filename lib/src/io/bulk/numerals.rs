//! Numbers to decimal digits.

use super::digits::spell_sixteen;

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
pub fn eight(value: u64) -> u64 {
    let quad = |part: u32| u64::from(QUADS[part as usize]);
    quad(value as u32 / 10_000) | quad(value as u32 % 10_000) << 32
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
        room[at..at + 16].copy_from_slice(&spell_sixteen(high - top * TEN_TO_8, low));
        at + 16
    } else if value >= TEN_TO_8 {
        let at = spell_first(room, eight(high), 8);
        room[at..at + 8].copy_from_slice(&eight(low).to_le_bytes());
        at + 8
    } else {
        spell_first(room, eight(value), 8)
    }
}
