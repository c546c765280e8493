//! Checkers and interactors in a few lines, for testlib's protocol and for Kattis's, and
//! [scorers](score) for heuristic contests.
//!
//! The jury accepts by returning. A [`Reader`] knows whose text it reads: a missing or malformed
//! token is a wrong answer (exit 1) when the solution wrote it, and the jury's own failure (exit 3)
//! when it is in the input or the expected answer. A panic is the jury's failure too.
//!
//! A call whose third argument is a folder is Kattis's: `INPUT ANSWER FEEDBACK-DIR/`, with the
//! output on stdin. Then 42 accepts and 43 rejects, and [`next_pass`] runs the solution again.
//!
//! ```no_run
//! // Any two positive numbers that add up to n are right.
//! cplib::jury::check(|input, output, _answer| {
//!     let n: u64 = input.read();
//!     let (a, b) = (output.read_in(1..n), output.read_in(1..n));
//!     output.require(a + b == n, format!("{a} + {b} is not {n}"));
//! })
//! ```

use std::any::{type_name, Any};
use std::fmt::{Debug, Display};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::ops::RangeBounds;
use std::panic::{catch_unwind, AssertUnwindSafe};
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

const ACCEPTED: i32 = 0;
const WRONG: i32 = 1;
const BROKEN: i32 = 3;
const KATTIS_ACCEPTED: i32 = 42;
const KATTIS_WRONG: i32 = 43;
/// Files in the feedback folder, which lasts for all passes. Only the first is Kattis's own.
const NEXT_INPUT: &str = "nextpass.in";
const FIRST_INPUT: &str = "first-input";
const PASSES_DONE: &str = "passes-done";
const MAX_TOKEN_BYTES: usize = 64 << 20;
const SHOWN_CHARS: usize = 40;

/// The sub-case that is being judged, from 1, or 0 outside of [`cases`].
static SUB_CASE: AtomicUsize = AtomicUsize::new(0);
static IS_SCORER: AtomicBool = AtomicBool::new(false);

/// Runs a checker, called as `CHECKER INPUT OUTPUT ANSWER`, and exits with its verdict. Output that
/// `judge` leaves unread is a wrong answer. Files are streamed, so they may have any size. Other
/// arguments, or a panic, exit as the jury's failure.
///
/// ```no_run
/// cplib::jury::check(|_input, output, answer| {
///     let (got, best): (i64, i64) = (output.read(), answer.read());
///     answer.require(got <= best, "the solution beats the expected answer");
///     output.require(got == best, format!("{got} is less than {best}"));
/// })
/// ```
pub fn check(judge: impl FnOnce(&mut Reader, &mut Reader, &mut Reader)) -> ! {
    let usage = "a checker is called as: CHECKER INPUT OUTPUT ANSWER";
    let mut input = Reader::of_argument(1, "input", BROKEN, usage);
    let (mut output, answer_place) = match feedback_folder() {
        Some(_) => (Reader::new(Box::new(io::stdin()), "output", WRONG), 2),
        None => (Reader::of_argument(2, "output", WRONG, usage), 3),
    };
    let mut answer = Reader::of_argument(answer_place, "answer", BROKEN, usage);
    conclude(|| {
        judge(&mut input, &mut output, &mut answer);
        output.expect_end();
    })
}

/// Runs a scorer, called as `SCORER INPUT OUTPUT`, and prints what `worth` returns as `Score = N`.
/// An output that is rejected, or not read to its end, gets the reason, `Score = 0` and exit
/// code 1. Other arguments, or a panic, exit as the jury's failure.
///
/// ```no_run
/// // The output picks one of the numbers, which is its score.
/// cplib::jury::score(|input, output| {
///     let n = input.read();
///     let values: Vec<u64> = input.read_vec(n);
///     values[output.read_in(0..n)]
/// })
/// ```
pub fn score<T: Display>(worth: impl FnOnce(&mut Reader, &mut Reader) -> T) -> ! {
    IS_SCORER.store(true, Relaxed);
    let usage = "a scorer is called as: SCORER INPUT OUTPUT";
    let mut input = Reader::of_argument(1, "input", BROKEN, usage);
    let mut output = Reader::of_argument(2, "output", WRONG, usage);
    conclude(|| {
        let score = worth(&mut input, &mut output);
        output.expect_end();
        send(format!("Score = {score}"));
    })
}

/// Counts the sub-cases of an input from 1 to `count`. A rejection inside the loop begins with the
/// number, as in `sub-case 7: 3 + 4 is not 8`.
///
/// ```no_run
/// use cplib::jury;
/// jury::check(|input, output, _| {
///     for _ in jury::cases(input.read()) {
///         let (n, a, b): (i64, i64, i64) = (input.read(), output.read(), output.read());
///         output.require(a + b == n, format!("{a} + {b} is not {n}"));
///     }
/// })
/// ```
pub fn cases(count: usize) -> impl Iterator<Item = usize> {
    let leave = std::iter::from_fn(|| {
        SUB_CASE.store(0, Relaxed);
        None
    });
    let numbers = (1..=count).inspect(|&number| SUB_CASE.store(number, Relaxed));
    numbers.chain(leave)
}

/// Runs an interactor, called as `INTERACTOR INPUT OUTPUT-TO-WRITE [ANSWER]`, and exits with its
/// verdict. `judge` gets the input and what the solution says, and replies with [`send`]. It costs
/// what `judge` does. A missing input, or a panic, exits as the jury's failure.
///
/// ```no_run
/// use cplib::jury;
/// jury::interact(|input, solution| {
///     let secret: u32 = input.read();
///     for _ in 0..7 {
///         let guess = solution.read_in(1..=100);
///         jury::send(secret.cmp(&guess) as i32);
///         if guess == secret {
///             return;
///         }
///     }
///     solution.reject("7 guesses did not find it");
/// })
/// ```
pub fn interact(judge: impl FnOnce(&mut Reader, &mut Reader)) -> ! {
    let usage = "an interactor is called as: INTERACTOR INPUT OUTPUT-TO-WRITE [ANSWER]";
    let mut input = Reader::of_argument(1, "input", BROKEN, usage);
    let mut solution = Reader::new(Box::new(io::stdin()), "output", WRONG);
    conclude(|| judge(&mut input, &mut solution))
}

/// Sends an interactor's line to the solution at once. O(its length). It never panics: a solution
/// that has left is judged by what it said.
///
/// ```
/// cplib::jury::send(format!("{} {}", 3, 4));
/// ```
pub fn send(line: impl Display) {
    let mut stdout = io::stdout().lock();
    let _ = writeln!(stdout, "{line}").and_then(|()| stdout.flush());
}

/// Has the solution run again, on `input`, if this pass is accepted. The jury is then called again
/// too, with that as its input. O(its length, and the first input's). It needs Kattis's protocol,
/// and otherwise exits as the jury's failure.
///
/// ```no_run
/// // The first run turns n into a word, and the second must get n back from the word alone.
/// use cplib::jury;
/// jury::check(|_, output, _| {
///     if jury::pass() == 1 {
///         let word: String = output.read();
///         jury::next_pass(format!("decode {word}"));
///     } else {
///         let mut first = jury::first_input();
///         let (_encode, n): (String, u64) = (first.read(), first.read());
///         output.read_in(n..=n);
///     }
/// })
/// ```
pub fn next_pass(input: impl Display) {
    let (Some(folder), Some(own_input)) = (feedback_folder(), std::env::args_os().nth(1)) else {
        exit(
            BROKEN,
            "a further pass needs `protocol = \"kattis\"` in problem.toml",
        );
    };
    let write = || {
        if pass() == 1 {
            fs::copy(own_input, folder.join(FIRST_INPUT))?;
        }
        fs::write(folder.join(NEXT_INPUT), format!("{input}\n"))
    };
    write().unwrap_or_else(|error| exit(BROKEN, format!("cannot write in {folder:?}: {error}")));
}

/// Which run of the solution on this case is being judged, from 1. O(1). It never panics.
///
/// ```
/// assert_eq!(cplib::jury::pass(), 1);
/// ```
pub fn pass() -> usize {
    let done =
        feedback_folder().and_then(|folder| fs::read_to_string(folder.join(PASSES_DONE)).ok());
    done.and_then(|done| done.parse().ok()).unwrap_or(0) + 1
}

/// The case's own input, from its start, in any [`pass`]. O(1). If that cannot be read, it exits as
/// the jury's failure.
///
/// ```no_run
/// let secret: u64 = cplib::jury::first_input().read();
/// ```
pub fn first_input() -> Reader {
    match feedback_folder().filter(|_| pass() > 1) {
        Some(folder) => Reader::of_file(folder.join(FIRST_INPUT), "input", BROKEN),
        None => Reader::of_argument(1, "input", BROKEN, "a jury's first argument is the input"),
    }
}

/// Only a call by Kattis's protocol has one.
fn feedback_folder() -> Option<PathBuf> {
    let third = std::env::args_os().nth(3).map(PathBuf::from);
    third.filter(|path| path.is_dir())
}

fn conclude(judge: impl FnOnce()) -> ! {
    if catch_unwind(AssertUnwindSafe(judge)).is_err() {
        std::process::exit(BROKEN);
    }
    let Some(folder) = feedback_folder() else {
        std::process::exit(ACCEPTED);
    };
    if folder.join(NEXT_INPUT).exists() {
        if let Err(error) = fs::write(folder.join(PASSES_DONE), pass().to_string()) {
            exit(BROKEN, format!("cannot write in {folder:?}: {error}"));
        }
    }
    std::process::exit(KATTIS_ACCEPTED)
}

fn exit(code: i32, message: impl Display) -> ! {
    let message = match SUB_CASE.load(Relaxed) {
        0 => message.to_string(),
        number => format!("sub-case {number}: {message}"),
    };
    eprintln!("{message}");
    if code == WRONG && IS_SCORER.load(Relaxed) {
        send("Score = 0");
    }
    let Some(folder) = feedback_folder().filter(|_| code == WRONG) else {
        std::process::exit(code);
    };
    // A validator that rejects may not ask for a further pass. The message is on stderr too.
    let _ = fs::remove_file(folder.join(NEXT_INPUT));
    let _ = fs::write(folder.join("judgemessage.txt"), message);
    std::process::exit(KATTIS_WRONG)
}

/// The input, the solution's output or the expected answer, as tokens of up to 64 MiB between
/// white space. No method panics: each exits with a verdict against the text's author. Each costs
/// O(the bytes it reads).
///
/// ```no_run
/// use cplib::jury::{self, Reader};
/// // One function reads both sides, and a bad list is blamed on whoever wrote it.
/// fn total(list: &mut Reader) -> u64 {
///     let len = list.read_in(0..=100);
///     (0..len).map(|_| list.read_in(1..=9_u64)).sum()
/// }
/// jury::check(|_, output, answer| {
///     let same = total(answer) == total(output);
///     output.require(same, "the totals differ");
/// })
/// ```
pub struct Reader {
    source: BufReader<Box<dyn Read>>,
    name: &'static str,
    blame: i32,
    line: usize,
}

impl Reader {
    /// The next token as a `T`, such as a number or a `String`. A float must be finite, since NaN
    /// would slip through a comparison.
    ///
    /// ```no_run
    /// cplib::jury::check(|_, output, answer| {
    ///     let error = output.read::<f64>() - answer.read::<f64>();
    ///     output.require(error.abs() < 1e-6, format!("off by {error}"));
    /// })
    /// ```
    pub fn read<T: FromStr + Any>(&mut self) -> T {
        let expected = || type_name::<T>().rsplit("::").next().unwrap_or_default();
        let Some(token) = self.token() else {
            let (name, expected) = (self.name, expected());
            self.reject(format!("the {name} ended early: expected {expected}"));
        };
        match std::str::from_utf8(&token).map(str::parse) {
            Ok(Ok(value)) if is_finite(&value) => value,
            _ => self.mismatch(expected(), &token),
        }
    }

    /// The next token, which must lie in `range`.
    ///
    /// ```no_run
    /// cplib::jury::check(|input, output, _| {
    ///     let n: usize = input.read();
    ///     let _vertex = output.read_in(1..=n);
    /// })
    /// ```
    pub fn read_in<T>(&mut self, range: impl RangeBounds<T> + Debug) -> T
    where
        T: FromStr + Any + PartialOrd + Display,
    {
        let value: T = self.read();
        if !range.contains(&value) {
            self.mismatch(&format!("{range:?}"), value.to_string().as_bytes());
        }
        value
    }

    /// The next `len` tokens.
    ///
    /// ```no_run
    /// cplib::jury::check(|input, output, _| {
    ///     let list: Vec<i64> = output.read_vec(input.read());
    ///     output.require(list.windows(2).all(|w| w[0] <= w[1]), "not sorted");
    /// })
    /// ```
    pub fn read_vec<T: FromStr + Any>(&mut self, len: usize) -> Vec<T> {
        // Grown as tokens come, since `len` may be a solution's wild claim.
        let mut values = Vec::new();
        while values.len() < len {
            values.push(self.read());
        }
        values
    }

    /// Whether only white space is left. In a dialogue it waits for the solution's next word.
    ///
    /// ```no_run
    /// cplib::jury::check(|_, output, _| {
    ///     while !output.at_end() {
    ///         output.read_in(1..=6);
    ///     }
    /// })
    /// ```
    pub fn at_end(&mut self) -> bool {
        while let Some(byte) = self.peek() {
            if !byte.is_ascii_whitespace() {
                return false;
            }
            self.line += usize::from(byte == b'\n');
            self.source.consume(1);
        }
        true
    }

    /// [Rejects](Self::reject) this text unless `holds`.
    ///
    /// ```no_run
    /// cplib::jury::check(|_, output, _| {
    ///     let n: u32 = output.read();
    ///     output.require(n % 2 == 0, format!("{n} is odd"));
    /// })
    /// ```
    pub fn require(&self, holds: bool, otherwise: impl Display) {
        if !holds {
            self.reject(otherwise);
        }
    }

    /// Exits with this message: a wrong answer if the text is the solution's, and otherwise the
    /// jury's failure.
    ///
    /// ```no_run
    /// cplib::jury::check(|_, output, _| match output.read::<String>().as_str() {
    ///     "first" | "second" => {}
    ///     other => output.reject(format!("{other} is no player")),
    /// })
    /// ```
    pub fn reject(&self, message: impl Display) -> ! {
        exit(self.blame, message)
    }

    fn new(source: Box<dyn Read>, name: &'static str, blame: i32) -> Self {
        Self {
            source: BufReader::new(source),
            name,
            blame,
            line: 1,
        }
    }

    fn of_argument(index: usize, name: &'static str, blame: i32, usage: &str) -> Self {
        let Some(path) = std::env::args_os().nth(index) else {
            exit(BROKEN, usage);
        };
        Self::of_file(path.into(), name, blame)
    }

    fn of_file(path: PathBuf, name: &'static str, blame: i32) -> Self {
        let file = File::open(&path)
            .unwrap_or_else(|error| exit(BROKEN, format!("cannot read {path:?}: {error}")));
        let mut reader = Self::new(Box::new(file), name, blame);
        let mark = "\u{feff}".as_bytes();
        if reader.peek().is_some() && reader.source.buffer().starts_with(mark) {
            reader.source.consume(mark.len());
        }
        reader
    }

    fn peek(&mut self) -> Option<u8> {
        match self.source.fill_buf() {
            Ok(bytes) => bytes.first().copied(),
            Err(error) => exit(BROKEN, format!("cannot read the {}: {error}", self.name)),
        }
    }

    fn token(&mut self) -> Option<Vec<u8>> {
        if self.at_end() {
            return None;
        }
        let mut token = Vec::new();
        while let Some(byte) = self.peek().filter(|byte| !byte.is_ascii_whitespace()) {
            if token.len() == MAX_TOKEN_BYTES {
                self.mismatch("a token of at most 64 MiB", &token);
            }
            token.push(byte);
            self.source.consume(1);
        }
        Some(token)
    }

    fn expect_end(&mut self) {
        if let Some(extra) = self.token() {
            self.mismatch("the end", &extra);
        }
    }

    fn mismatch(&self, expected: &str, token: &[u8]) -> ! {
        let text = String::from_utf8_lossy(token);
        let start: String = text.chars().take(SHOWN_CHARS).collect();
        let cut = if start.len() < text.len() { "..." } else { "" };
        let (name, line) = (self.name, self.line);
        self.reject(format!(
            "{name} line {line}: expected {expected}, got {start}{cut}"
        ))
    }
}

fn is_finite(value: &dyn Any) -> bool {
    let single = value.downcast_ref::<f32>().map(|&float| f64::from(float));
    let float = value.downcast_ref::<f64>().copied().or(single);
    float.map_or(true, f64::is_finite)
}
