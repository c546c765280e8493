//! Carries words between a solution and its interactor, and keeps the record.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::system::{self, Stream};
use crate::{Dialogue, Speaker};

/// How long to wait for the last words of programs that have ended.
const LAST_WORDS: Duration = Duration::from_millis(500);

/// What has gone over the line.
pub struct Traffic {
    pub dialogue: Dialogue,
    pub last_heard: Instant,
    pub solution_bytes: u64,
    /// How many of the two have said something that the other has not taken yet.
    pub undelivered: u8,
}

pub struct Line {
    traffic: Arc<Mutex<Traffic>>,
    relays: Vec<JoinHandle<()>>,
}

/// One direction of the line.
pub struct Wire {
    pub speaker_stdout: Stream,
    pub listener_stdin: Stream,
    /// The listener does not see the end of its input while this is kept.
    pub hold: PipeWriter,
}

impl Line {
    pub fn new() -> Self {
        let traffic = Traffic {
            dialogue: Dialogue::default(),
            last_heard: Instant::now(),
            solution_bytes: 0,
            undelivered: 0,
        };
        Self {
            traffic: Arc::new(Mutex::new(traffic)),
            relays: Vec::new(),
        }
    }

    pub fn traffic(&self) -> MutexGuard<'_, Traffic> {
        lock(&self.traffic)
    }

    /// Starts passing on what `speaker` says.
    pub fn connect(&mut self, speaker: Speaker) -> io::Result<Wire> {
        let (source, stdout) = system::pipe()?;
        let (stdin, sink) = system::pipe()?;
        let (traffic, hold) = (self.traffic.clone(), sink.try_clone()?);
        let relay = move || pass_on(&traffic, speaker, source, sink);
        self.relays.push(thread::Builder::new().spawn(relay)?);
        Ok(Wire {
            speaker_stdout: stdout.into(),
            listener_stdin: stdin.into(),
            hold,
        })
    }

    /// The whole record, once both programs have ended.
    pub fn hang_up(self) -> Dialogue {
        // Not joined: a process that slipped out of its tree could hold a pipe open for ever.
        let deadline = Instant::now() + LAST_WORDS;
        while !self.relays.iter().all(JoinHandle::is_finished) && Instant::now() < deadline {
            thread::sleep(Duration::from_micros(50));
        }
        std::mem::take(&mut self.traffic().dialogue)
    }
}

fn lock(traffic: &Mutex<Traffic>) -> MutexGuard<'_, Traffic> {
    traffic.lock().expect("relays do not panic")
}

fn pass_on(
    shared: &Mutex<Traffic>,
    speaker: Speaker,
    mut source: PipeReader,
    mut sink: PipeWriter,
) {
    let mut buffer = vec![0; 1 << 16];
    loop {
        let bytes = match source.read(&mut buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Ok(0) | Err(_) => return,
            Ok(length) => &buffer[..length],
        };
        let mut traffic = lock(shared);
        traffic.dialogue.record(speaker, bytes);
        traffic.last_heard = Instant::now();
        traffic.undelivered += 1;
        if speaker == Speaker::Solution {
            traffic.solution_bytes += bytes.len() as u64;
        }
        drop(traffic);
        // A listener that has left is no fault of the speaker, who is still heard out.
        let _ = sink.write_all(bytes);
        lock(shared).undelivered -= 1;
    }
}
