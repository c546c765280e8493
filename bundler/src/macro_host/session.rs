//! One rustc that is busy expanding the server's macro, and so answers calls.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::wire::{self, Halves};
use crate::process;

/// Enough spans for most calls, and quick to set up. A call that needs more gets a new session.
const LEAST_STOCK: Halves = (1024, 16);

const COMPLAINT_LINES: usize = 10;

pub struct Session {
    rustc: Child,
    replies: Receiver<String>,
    stock: Halves,
    scratch: TempDir,
}

impl Session {
    pub fn start(mut rustc: Command, library: &Path, needed: Halves) -> io::Result<Self> {
        let stock = (
            LEAST_STOCK.0.max(2 * needed.0),
            LEAST_STOCK.1.max(2 * needed.1),
        );
        let scratch = tempfile::tempdir()?;
        let source = scratch.path().join("session.rs");
        fs::write(&source, call_of_server(stock))?;
        let mut rustc = rustc
            .args(["--edition=2021", "--emit=metadata", "--out-dir"])
            .args([scratch.path(), &source])
            .arg(OsString::from_iter([
                "--extern=host=".as_ref(),
                library.as_os_str(),
            ]))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(File::create(scratch.path().join("stderr"))?)
            .spawn()?;
        let mut output = BufReader::new(rustc.stdout.take().expect("it is piped"));
        let (sender, replies) = mpsc::channel();
        thread::spawn(move || {
            while let Some(reply) = wire::receive(&mut output) {
                sender.send(reply).ok();
            }
        });
        Ok(Self {
            rustc,
            replies,
            stock,
            scratch,
        })
    }

    pub fn has_room_for(&self, (places, contexts): Halves) -> bool {
        places <= self.stock.0 && contexts <= self.stock.1
    }

    /// The error says what the macro did instead of answering.
    pub fn ask(&mut self, request: &str, patience: Duration) -> Result<String, String> {
        wire::send(self.rustc.stdin.as_mut().expect("it is piped"), request);
        let started = Instant::now();
        while started.elapsed() < patience && !process::is_cancelled() {
            match self.replies.recv_timeout(cpw_builds::POLL_INTERVAL) {
                Ok(reply) if reply.starts_with(wire::PANIC) => {
                    return Err(format!("panicked: {}", &reply[1..]));
                }
                Ok(reply) => return Ok(reply),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(self.last_words()),
            }
        }
        Err(format!("did not finish in {} s", patience.as_secs()))
    }

    fn last_words(&self) -> String {
        let complaint = fs::read(self.scratch.path().join("stderr")).unwrap_or_default();
        let complaint = String::from_utf8_lossy(&complaint);
        let lines = complaint.trim().lines().take(COMPLAINT_LINES);
        lines.fold("ended the compiler".to_owned(), |all, line| {
            all + "\n" + line
        })
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.rustc.kill().ok();
        self.rustc.wait().ok();
    }
}

/// Each round of `stock!` adds a token with a hygiene context of its own.
fn call_of_server((places, contexts): Halves) -> String {
    let (limit, places, rounds) = (contexts + 8, "p ".repeat(places), "r ".repeat(contexts));
    format!(
        "#![recursion_limit = \"{limit}\"]
        macro_rules! stock {{
            ([] $($all:tt)*) => {{ host::__cpw_serve! {{ $($all)* }} }};
            ([r $($left:tt)*] $($all:tt)*) => {{ stock! {{ [$($left)*] $($all)* c }} }};
        }}
        stock! {{ [{rounds}] ({places}) }}"
    )
}
