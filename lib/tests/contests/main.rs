//! Whole solutions to contest problems, as they should read: with the prelude alone, and without casts or
//! annotations that a reader would not expect. Each runs on a small case that was worked out by reasoning.

#[macro_use]
extern crate cplib;

mod atcoder;
mod codeforces;
mod globs;

use std::io::Write;
use std::process::{Command, Stdio};

/// The running test starts itself again, so that `solve` gets a standard input. `;` ends a line.
#[track_caller]
fn check(input: &str, expected: &str, solve: fn()) {
    if let Ok(answer) = std::env::var("ANSWER_FILE") {
        cplib::io::use_files("", &answer);
        return solve();
    }
    let name = std::thread::current().name().unwrap().to_owned();
    let answer = format!(
        "{}/{}",
        env!("CARGO_TARGET_TMPDIR"),
        name.replace("::", "-")
    );
    let mut test = Command::new(std::env::current_exe().unwrap());
    test.args(["--exact", &name, "--nocapture"])
        .env("ANSWER_FILE", &answer);
    let mut child = test
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.replace(';', "\n").as_bytes())
        .unwrap();
    assert!(child.wait().unwrap().success());
    assert_eq!(
        std::fs::read_to_string(&answer)
            .unwrap()
            .trim_end()
            .replace('\n', "; "),
        expected
    );
    std::fs::remove_file(answer).unwrap();
}
