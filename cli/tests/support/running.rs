//! A command that goes on running, such as `listen` or `watch`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

/// Only a guard against a hang: a first build on a busy machine fits in it.
const PATIENCE: Duration = Duration::from_secs(300);

/// The first answer that `ask` has.
#[track_caller]
pub fn eventually<T>(mut ask: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(answer) = ask() {
            return answer;
        }
        assert!(Instant::now() < deadline, "waited in vain");
        thread::sleep(Duration::from_millis(10));
    }
}

pub struct Running {
    child: Child,
    /// From stdout and stderr alike.
    lines: Receiver<String>,
}

impl Running {
    pub fn start(mut command: Command) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        command.stdin(Stdio::null());
        command.stdout(writer.try_clone().unwrap()).stderr(writer);
        let child = command.spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            let mut lines = BufReader::new(reader).lines().map_while(Result::ok);
            lines.try_for_each(|line| sender.send(line))
        });
        Self { child, lines }
    }

    /// Sends it a signal, such as `INT`, and gives its exit code.
    pub fn end_with(&mut self, signal: &str) -> Option<i32> {
        let id = self.child.id().to_string();
        let mut kill = Command::new("sh");
        kill.args(["-c", "kill -s $0 $1", signal, &id])
            .status()
            .unwrap();
        self.child.wait().unwrap().code()
    }

    /// What is printed from now up to the end of the first line that holds `text`.
    #[track_caller]
    pub fn until(&self, text: &str) -> String {
        self.until_line(text, |line| line.contains(text))
    }

    /// The same for the first line that `fits`, which `text` describes.
    #[track_caller]
    pub fn until_line(&self, text: &str, fits: impl Fn(&str) -> bool) -> String {
        let deadline = Instant::now() + PATIENCE;
        let mut printed = String::new();
        loop {
            let left = deadline.saturating_duration_since(Instant::now());
            let Ok(line) = self.lines.recv_timeout(left) else {
                panic!("expected {text:?}; got\n{printed}");
            };
            printed.extend([&line, "\n"]);
            if fits(&line) {
                return printed;
            }
        }
    }
}

impl Drop for Running {
    /// Asks first, so that the command takes its builds with it.
    fn drop(&mut self) {
        if let Ok(Some(_)) = self.child.try_wait() {
            return;
        }
        let id = self.child.id().to_string();
        let asked = Command::new("sh").args(["-c", "kill $0", &id]).status();
        if !asked.is_ok_and(|status| status.success()) {
            let _ = self.child.kill();
        }
        let _ = self.child.wait();
    }
}
