use std::fmt::Debug;
use std::str::{from_utf8, FromStr};

use super::*;
use crate::random::Rng;

/// Hands out a text at most `piece` bytes at a time, as a pipe may.
struct Pieces<'a> {
    text: &'a [u8],
    piece: usize,
    /// Whether another read would wait for ever, as on a terminal.
    stalls: bool,
}

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        if self.text.is_empty() {
            assert!(!self.stalls, "it waits for more than it needs");
            self.stalls = true;
        }
        let length = self.piece.min(buffer.len());
        self.text.read(&mut buffer[..length])
    }
}

fn reading(text: &str, piece: usize) -> Reader<Pieces<'_>> {
    Reader::new(Pieces {
        text: text.as_bytes(),
        piece,
        stalls: false,
    })
}

/// Reads each token by the quick path if that takes it, and says how many it took.
fn check_integers<T, const DIGITS: usize>(text: &str, piece: usize) -> usize
where
    T: TryFrom<i128> + FromStr + PartialEq + Debug,
{
    let mut reader = reading(text, piece);
    let mut taken = 0;
    for token in text.split_ascii_whitespace() {
        let quick = reader.integer::<T, DIGITS>().or_else(|| {
            reader.peek();
            reader.integer::<T, DIGITS>()
        });
        if quick.is_some() {
            assert_eq!(quick, token.parse().ok(), "{token}");
            taken += 1;
        } else {
            reader
                .token(|left| assert_eq!(from_utf8(left), Ok(token)))
                .unwrap();
        }
    }
    assert_eq!(reader.integer::<T, DIGITS>(), None);
    assert_eq!((reader.peek(), reader.peek()), (None, None));
    taken
}

#[test]
fn the_quick_path_agrees_with_std_or_leaves_the_token() {
    let rng = Rng::seeded(1);
    let edges = (0..127).flat_map(|bit| [(1_i128 << bit) - 1, 1 << bit, (1 << bit) + 1]);
    let mut tokens: Vec<String> = edges.flat_map(|n| [n, -n]).map(|n| n.to_string()).collect();
    for alphabet in ["0123456789", "9", "0000001", "01234567890123456789-+./:~é"] {
        tokens.extend(rng.vec(1000, || {
            rng.pick(&["", "-"]).to_owned() + &rng.string(rng.range(1..=70), alphabet)
        }));
    }
    rng.shuffle(&mut tokens);
    let spaced = |token: &String| rng.pick(&[" ", " ", "\n", "\r\n", " \t\n\n"]).to_owned() + token;
    let text: String = tokens.iter().map(spaced).collect();
    assert!(text.len() > 2 * BLOCK);
    for piece in [61, 4096, usize::MAX] {
        assert!(check_integers::<u8, 16>(&text, piece) > 20);
        assert!(check_integers::<i32, 16>(&text, piece) > 300);
        assert!(check_integers::<u64, 19>(&text, piece) > 400);
        assert!(check_integers::<i64, 19>(&text, piece) > 800);
        assert!(check_integers::<u64, 38>(&text, piece) > 400);
        assert!(check_integers::<i128, 38>(&text, piece) > 1000);
    }
}

#[test]
fn a_number_may_stand_anywhere_about_the_end_of_a_block_or_a_page() {
    for number in ["7", "-1234567890123456789", &"98".repeat(19)] {
        for (boundary, piece) in [(4096, 4096), (BLOCK, usize::MAX)] {
            for before in boundary - number.len() - 2..=boundary + 1 {
                // Digits stay behind in the buffer, for a careless load to find.
                let padding = "5".repeat(before - 1);
                for after in ["", "\n", " 3"] {
                    check_integers::<i128, 38>(&format!("{padding} {number}{after}"), piece);
                }
            }
        }
    }
}

#[test]
fn nothing_past_a_value_is_waited_for() {
    for piece in 1..=4 {
        let live = |text| {
            let mut reader = reading(text, piece);
            reader.source.stalls = true;
            reader
        };
        assert_eq!(live("\n 12\n").token(<[u8]>::to_vec).unwrap(), b"12");
        assert_eq!(live("12\r").token(<[u8]>::to_vec).unwrap(), b"12");
        assert_eq!(live("a b\n").line().unwrap(), b"a b");
        assert_eq!(live(" x").byte(), Some(b'x'));
    }
}

#[test]
fn lines_follow_tokens_however_the_file_was_saved() {
    let clean = "2 \n\n a b\n7 rest\nlast\n";
    let windows = clean.replace('\n', "\r\n");
    for text in [
        clean,
        clean.trim_end(),
        &windows,
        &format!("\u{feff}{windows}"),
    ] {
        for piece in [3, 4, 5, 7, usize::MAX] {
            let mut reader = reading(text, piece);
            assert_eq!(reader.token(<[u8]>::to_vec).unwrap(), b"2");
            assert_eq!(reader.line().unwrap(), b"");
            assert_eq!(reader.line().unwrap(), b" a b");
            assert_eq!(reader.token(<[u8]>::to_vec).unwrap(), b"7");
            assert_eq!(reader.line().unwrap(), b"rest");
            assert_eq!(reader.line().unwrap(), b"last");
            assert_eq!(reader.line(), None);
            assert!(!reader.was_empty());
        }
    }
}

#[test]
fn a_word_or_a_line_may_be_longer_than_the_buffer() {
    let word = Rng::seeded(2).string(3 * BLOCK, "abc");
    let text = format!("{word}\n{word} {word}");
    let mut reader = reading(&text, usize::MAX);
    assert!(reader.token(|token| token == word.as_bytes()).unwrap());
    assert!(reader.line().unwrap() == text.as_bytes()[word.len() + 1..]);
}
