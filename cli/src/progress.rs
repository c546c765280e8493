//! A line on stderr that shows that a long job is alive. A short one prints nothing.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::terminal::safe;

const QUIET_START: Duration = Duration::from_millis(700);
const REDRAW: Duration = Duration::from_millis(200);
/// Off a terminal each update is a line of its own.
const LOG_START: Duration = Duration::from_secs(2);
const LOG_AGAIN: Duration = Duration::from_secs(10);

/// The line goes when this is dropped.
pub struct Progress {
    counter: ProgressBar,
    painter: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    pub fn start(label: String) -> Self {
        Self::counting(label, None)
    }

    pub fn counting(label: String, total: Option<usize>) -> Self {
        let counter = ProgressBar::hidden();
        let shown = counter.clone();
        let mut progress = Self::showing(move || {
            let count = total.map(|total| format!("  {}/{total}", shown.position()));
            let (count, seconds) = (count.unwrap_or_default(), shown.elapsed().as_secs());
            format!("{:.50}{count}  {seconds} s", safe(&label))
        });
        progress.counter = counter;
        progress
    }

    /// `line` is asked again for each update.
    pub fn showing(line: impl Fn() -> String + Send + 'static) -> Self {
        let (stop, stopped) = mpsc::channel();
        let goes_on = move |pause| stopped.recv_timeout(pause) == Err(RecvTimeoutError::Timeout);
        Self {
            counter: ProgressBar::hidden(),
            painter: Some((stop, thread::spawn(move || paint(line, goes_on)))),
        }
    }

    pub fn advance(&self) {
        self.counter.inc(1);
    }
}

fn paint(line: impl Fn() -> String, goes_on: impl Fn(Duration) -> bool) {
    if !goes_on(QUIET_START) {
        return;
    }
    let style = ProgressStyle::with_template("{wide_msg}").expect("the template is valid");
    let bar = ProgressBar::no_length().with_style(style);
    if bar.is_hidden() {
        let mut pause = LOG_START - QUIET_START;
        while goes_on(pause) {
            say_err!("{}", line());
            pause = LOG_AGAIN;
        }
        return;
    }
    bar.set_message(line());
    while goes_on(REDRAW) {
        bar.set_message(line());
    }
    bar.finish_and_clear();
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((stop, painter)) = self.painter.take() {
            drop(stop);
            let _ = painter.join();
        }
    }
}
