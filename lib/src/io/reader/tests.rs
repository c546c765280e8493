use std::fmt::Debug;
use std::io::{BufReader, Cursor, Read};
use std::panic::catch_unwind;
use std::str::FromStr;
use std::sync::{Mutex, MutexGuard};

use super::*;
use crate::io::{bulk, Readable};
use crate::random::Rng;

/// Stands where a terminal would wait for ever.
struct Stall;

impl Read for Stall {
    fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
        panic!("it waits for more than it needs")
    }
}

/// There is one input, so tests take turns.
fn turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}

/// Hands out `source` at most `piece` bytes at a time, as a pipe may.
fn feed_from(source: impl Read + 'static, piece: usize) {
    with_input(|input, _| {
        input.file = Some(Box::new(BufReader::with_capacity(piece, source)));
        (input.last, input.ready, input.ended) = (0, false, false);
    });
}

fn feed(text: &str, piece: usize) {
    feed_from(Cursor::new(text.to_owned()), piece);
}

/// Reads singly and in bulk those of `words` that std takes for a `T`, and expects a panic on some others.
fn check_integers<T>(words: &[String], rng: &Rng)
where
    T: TryFrom<i128> + FromStr + Readable<Output = T> + PartialEq + Debug,
{
    let (good, bad): (Vec<_>, Vec<_>) = words.iter().partition(|word| word.parse::<T>().is_ok());
    let expected: Vec<T> = good.iter().flat_map(|word| word.parse()).collect();
    let spaced = |word: &&String| rng.pick(&[" ", " ", "\n", "\r\n", " \t\n\n"]).to_owned() + word;
    let text: String = good.iter().map(spaced).collect();
    for piece in [1, 61, 200, 8192] {
        feed(&text, piece);
        for part in expected.chunks(rng.range(1..=300)) {
            assert_eq!(bulk::read::<T>(part.len()), part);
        }
        assert!(!has_word());
        feed(&text, piece);
        assert!(expected.iter().all(|value| T::read() == *value));
    }
    for word in bad.iter().take(60).copied().chain([&"-".to_owned()]) {
        feed(&format!("{:>40} {word} 1", 7), 8192);
        assert!(catch_unwind(|| bulk::read::<T>(2)).is_err(), "{word}");
        feed(&format!("{word} 1"), 8192);
        assert!(catch_unwind(|| (T::read(), ())).is_err(), "{word}");
    }
}

#[test]
fn reading_integers_agrees_with_std() {
    let (_turn, rng) = (turn(), Rng::seeded(1));
    let edges = (0..127).flat_map(|bit| [(1_i128 << bit) - 1, 1 << bit, (1 << bit) + 1]);
    let mut words: Vec<String> = edges.flat_map(|n| [n, -n]).map(|n| n.to_string()).collect();
    for alphabet in ["0123456789", "9", "0000001", "01234567890123456789-+./:~é"] {
        words.extend(rng.vec(1000, || {
            rng.pick(&["", "-"]).to_owned() + &rng.string(rng.range(1..=42), alphabet)
        }));
    }
    rng.shuffle(&mut words);
    check_integers::<u8>(&words, &rng);
    check_integers::<i32>(&words, &rng);
    check_integers::<u64>(&words, &rng);
    check_integers::<i64>(&words, &rng);
    check_integers::<i128>(&words, &rng);
}

#[test]
fn nothing_past_a_value_is_waited_for() {
    let _turn = turn();
    for piece in 1..=4 {
        let live = |text: &'static str| feed_from(text.as_bytes().chain(Stall), piece);
        live("\n 12\n");
        assert_eq!(word(), b"12");
        live("12\r");
        assert_eq!(word(), b"12");
        live("1 23\n");
        assert_eq!(bulk::read::<u8>(2), [1, 23]);
        live("\n-4\n");
        assert_eq!(i8::read(), -4);
        live("a b\n");
        assert_eq!(line().unwrap(), b"a b");
        live(" x");
        assert_eq!(byte(), Some(b'x'));
    }
}

/// The largest count gets large pages.
#[test]
fn a_long_read_takes_nothing_that_follows_it() {
    let (_turn, rng) = (turn(), Rng::seeded(2));
    for (count, piece) in [(32_770, 1), (33_000, 100), (50_000, 8192), (270_000, 8192)] {
        for signs in [&[""][..], &["", "", "+", "\r\n00"]] {
            let values = rng.vec(count, || rng.range(0..10_u64));
            let word = |value| format!("{}{value} ", rng.pick(signs));
            let text = String::from_iter(values.iter().map(word));
            feed_from(Cursor::new(text + "next").chain(Stall), piece);
            assert!(bulk::read::<u64>(count) == values, "{count}");
            let mut rest = [0; 4];
            with_input(|input, _| input.file.as_mut().unwrap().read_exact(&mut rest)).unwrap();
            assert_eq!(&rest, b"next");
        }
    }
}

#[test]
fn lines_follow_words_however_the_file_was_saved() {
    let _turn = turn();
    let clean = "2 \n\n a b\n7 rest\nlast\n";
    let windows = clean.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    for text in [clean, clean.trim_end(), &windows, &marked] {
        for piece in [3, 4, 5, 7, 8192] {
            feed(text, piece);
            assert_eq!(word(), b"2");
            assert_eq!(line().unwrap(), b"");
            assert_eq!(line().unwrap(), b" a b");
            assert_eq!(word(), b"7");
            assert_eq!(line().unwrap(), b"rest");
            assert_eq!(line().unwrap(), b"last");
            assert_eq!(line(), None);
        }
    }
}

#[test]
fn a_word_or_a_line_may_be_longer_than_the_buffer() {
    let _turn = turn();
    let long = Rng::seeded(2).string(30_000, "abc");
    let text = format!("{long}\n{long} {long}");
    feed(&text, 8192);
    assert!(word() == long.as_bytes());
    assert!(line().unwrap() == text.as_bytes()[long.len() + 1..]);
}
