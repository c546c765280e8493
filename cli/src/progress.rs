//! A line on stderr that shows that a long job is alive. A short one prints nothing.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::terminal::safe;

const QUIET_START: Duration = Duration::from_millis(700);
const REDRAW: Duration = Duration::from_millis(200);
/// Off a terminal each update is a line of its own.
const LOG_START: Duration = Duration::from_secs(2);
const LOG_AGAIN: Duration = Duration::from_secs(10);

/// The line goes when this is dropped.
pub struct Progress {
    done: Arc<AtomicUsize>,
    painter: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    pub fn start(label: String) -> Self {
        Self::counting(label, None)
    }

    pub fn counting(label: String, total: Option<usize>) -> Self {
        let done = Arc::new(AtomicUsize::new(0));
        let (counter, started) = (done.clone(), Instant::now());
        let line = move || {
            let count = total.map(|total| format!("  {}/{total}", counter.load(Relaxed)));
            let seconds = started.elapsed().as_secs();
            format!(
                "{:.50}{}  {seconds} s",
                safe(&label),
                count.unwrap_or_default()
            )
        };
        Self::painting(done, line)
    }

    /// `line` is asked again for each update.
    pub fn showing(line: impl Fn() -> String + Send + 'static) -> Self {
        Self::painting(Arc::default(), line)
    }

    fn painting(done: Arc<AtomicUsize>, line: impl Fn() -> String + Send + 'static) -> Self {
        let (stop, stopped) = mpsc::channel();
        let goes_on = move |pause| stopped.recv_timeout(pause) == Err(RecvTimeoutError::Timeout);
        let painter = thread::spawn(move || paint(line, goes_on));
        Self {
            done,
            painter: Some((stop, painter)),
        }
    }

    pub fn advance(&self) {
        self.done.fetch_add(1, Relaxed);
    }
}

fn paint(line: impl Fn() -> String, goes_on: impl Fn(Duration) -> bool) {
    let is_terminal = io::stderr().is_terminal();
    let (mut pause, again) = if is_terminal {
        (QUIET_START, REDRAW)
    } else {
        (LOG_START, LOG_AGAIN)
    };
    let mut width = 0;
    while goes_on(pause) {
        pause = again;
        let line = line();
        if is_terminal {
            // Bytes are never fewer than columns, so this many spaces wipe the line.
            width = line.len().min(79).max(width);
            let _ = write!(io::stderr(), "\r{line:width$}");
        } else {
            say_err!("{line}");
        }
    }
    if width > 0 {
        let _ = write!(io::stderr(), "\r{:width$}\r", "");
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((stop, painter)) = self.painter.take() {
            drop(stop);
            let _ = painter.join();
        }
    }
}
