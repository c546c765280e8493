//! Big integers as decimal text.

use std::fmt;

use super::BigInt;
use crate::io::{text, Bytes, Readable, Writable};

impl BigInt {
    fn parse(word: &[u8]) -> Option<Self> {
        let digits = word
            .strip_prefix(b"-")
            .or(word.strip_prefix(b"+"))
            .unwrap_or(word);
        let valid = digits.iter().fold(!digits.is_empty(), |all, digit| {
            all & digit.is_ascii_digit()
        });
        let limb = |nine: &[u8]| {
            nine.iter()
                .fold(0, |limb, digit| limb * 10 + u32::from(digit - b'0'))
        };
        valid.then(|| Self::new(digits.rchunks(9).map(limb).collect(), word[0] == b'-'))
    }

    /// The magnitude's digits, after a minus sign if it is wanted.
    fn spelled(&self, minus: bool) -> Vec<u8> {
        let mut digits = vec![b'0'; 9 * self.limbs.len() + 1];
        for (nine, &limb) in digits.rchunks_exact_mut(9).zip(&self.limbs) {
            for (three, part) in
                nine.chunks_exact_mut(3)
                    .zip([limb / 1_000_000, limb / 1000 % 1000, limb % 1000])
            {
                three.copy_from_slice(
                    &[part / 100, part / 10 % 10, part % 10].map(|digit| b'0' + digit as u8),
                );
            }
        }
        let zeros = digits.iter().position(|&digit| digit != b'0').unwrap_or(0);
        digits.drain(..zeros - usize::from(minus));
        if minus {
            digits[0] = b'-';
        }
        digits
    }
}

impl std::str::FromStr for BigInt {
    type Err = &'static str;
    fn from_str(word: &str) -> Result<Self, Self::Err> {
        Self::parse(word.as_bytes()).ok_or("not an integer")
    }
}

impl fmt::Display for BigInt {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad_integral(
            !self.negative,
            "",
            &String::from_utf8_lossy(&self.spelled(false)),
        )
    }
}

impl fmt::Debug for BigInt {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl Readable for BigInt {
    type Output = Self;
    fn read() -> Self {
        let word = Bytes::read();
        let Some(number) = Self::parse(&word) else {
            let start = String::from_utf8_lossy(&word[..word.len().min(60)]);
            panic!("expected an integer, found {start:?}");
        };
        number
    }
}

impl Writable for BigInt {
    fn write(&self) {
        text(self.spelled(self.negative)).write();
    }
}
