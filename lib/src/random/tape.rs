//! Recording and replaying draws, for `cpw stress`.
//!
//! Each draw is written to the file that `CPW_RECORD` names, as `SITE VALUE MAX`; lower values are
//! simpler. The file that `CPW_REPLAY` names holds the most draws allowed, then lines of
//! `SITE VALUE`. A replayed value is capped at `MAX`, and a site with none left draws 0.

use std::collections::{HashMap, VecDeque};
use std::fmt::Write as _;
use std::fs::{self, File};
use std::io::Write as _;
use std::panic::Location;

/// The place in the generator that asks for a draw. Each place replays a queue of its own, so
/// shortening one list leaves the values of every other where they were.
pub(super) type Site = &'static Location<'static>;

#[derive(Default)]
pub(super) struct Tape {
    script: Option<Script>,
    /// Lines of `SITE VALUE MAX` that are not yet in `file`; `None` when nobody listens.
    record: Option<String>,
    file: Option<File>,
}

struct Script {
    queues: HashMap<u64, VecDeque<u64>>,
    draws_left: u64,
}

impl Tape {
    pub(super) fn from_environment() -> Self {
        let script = std::env::var_os("CPW_REPLAY")
            .map(|path| fs::read_to_string(path).expect("CPW_REPLAY names a readable file"));
        let file = std::env::var_os("CPW_RECORD")
            .map(|path| File::create(path).expect("CPW_RECORD names a writable file"));
        Self {
            script: script.as_deref().map(Script::parse),
            record: file.is_some().then(String::new),
            file,
        }
    }

    pub(super) fn in_memory(script: Option<&str>) -> Self {
        Self {
            script: script.map(Script::parse),
            record: Some(String::new()),
            file: None,
        }
    }

    pub(super) fn into_record(self) -> String {
        self.record.unwrap_or_default()
    }

    /// The scripted value, at most `max`; `None` when there is no script.
    pub(super) fn replay(&mut self, site: Site, max: u64) -> Option<u64> {
        let script = self.script.as_mut()?;
        if script.draws_left == 0 {
            // A loop that draws until it likes the value would never end on a spent queue's zeros.
            std::panic::resume_unwind(Box::new("the script allows no more draws"));
        }
        script.draws_left -= 1;
        let queue = script.queues.get_mut(&number_of(site));
        Some(queue.and_then(VecDeque::pop_front).unwrap_or(0).min(max))
    }

    pub(super) fn note(&mut self, site: Site, value: u64, max: u64) {
        if let Some(record) = &mut self.record {
            writeln!(record, "{} {value} {max}", number_of(site)).expect("a string grows");
        }
    }

    /// Called after every public draw, since `process::exit` would skip a destructor.
    pub(super) fn flush(&mut self) {
        if let (Some(file), Some(record)) = (&mut self.file, &mut self.record) {
            let written = file.write_all(record.as_bytes());
            written.expect("CPW_RECORD names a writable file");
            record.clear();
        }
    }
}

impl Script {
    fn parse(text: &str) -> Self {
        let mut numbers = text
            .split_ascii_whitespace()
            .map(|word| word.parse::<u64>().expect("a script holds only numbers"));
        let draws_left = numbers.next().unwrap_or(0);
        let mut queues = HashMap::<u64, VecDeque<u64>>::new();
        while let (Some(site), Some(value)) = (numbers.next(), numbers.next()) {
            queues.entry(site).or_default().push_back(value);
        }
        Self { queues, draws_left }
    }
}

/// Two sites that share a number share a queue, which is still a valid replay.
fn number_of(site: Site) -> u64 {
    u64::from(site.line()) * 1000 + u64::from(site.column())
}
