//! Numbers to decimal digits.

use super::digits::spell_sixteen;
use super::writer::{append, put};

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

#[inline(always)]
fn spell(room: &mut [u8], value: u64) -> usize {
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

#[inline(always)]
pub fn put_integer(negative: bool, magnitude: u128) {
    match u64::try_from(magnitude) {
        Ok(value) => append(|room| {
            room[0] = b'-';
            usize::from(negative) + spell(&mut room[negative.into()..], value)
        }),
        Err(_) => put_wide_integer(negative, magnitude),
    }
}

#[inline(never)]
fn put_wide_integer(negative: bool, magnitude: u128) {
    let high = magnitude / u128::from(TEN_TO_16);
    let low = (magnitude - high * u128::from(TEN_TO_16)) as u64;
    put_integer(negative, high);
    append(|room| {
        room[..16].copy_from_slice(&spell_sixteen(low / TEN_TO_8, low % TEN_TO_8));
        16
    });
}

pub fn put_fixed(value: f64, decimals: usize) {
    // `value` is `mantissa / 2^shift`. A subnormal's is not, but it rounds to zero either way.
    let mantissa = value.to_bits() & ((1 << 52) - 1) | 1 << 52;
    let shift = 1075 - (value.to_bits() >> 52 & 0x7ff) as i32;
    if shift <= 0 || decimals > 18 {
        let spelled = format!("{value:.decimals$}");
        let is_zero = spelled.bytes().all(|byte| b"-0.".contains(&byte));
        return put(&spelled.as_bytes()[usize::from(is_zero && value.is_sign_negative())..]);
    }
    // All in 128 bits, so exactly: to the nearest, and a tie to the even.
    let (unit, shift) = (10_u64.pow(decimals as u32), shift.min(120));
    let scaled = u128::from(mantissa) * u128::from(unit);
    let rounded = (scaled + (1 << (shift - 1)) - 1 + (scaled >> shift & 1)) >> shift;
    let whole = rounded / u128::from(unit);
    put_integer(value < 0.0 && rounded > 0, whole);
    if decimals > 0 {
        // A leading 1 keeps the fraction's zeros, and then gives way to the point.
        append(|room| {
            let length = spell(room, unit + (rounded - whole * u128::from(unit)) as u64);
            room[0] = b'.';
            length
        });
    }
}
