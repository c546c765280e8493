//! Whether a command printed what a page shows.

use crate::support::Ran;

/// In a page, stands for any lines.
const GAP: &str = "…";
const UNITS: [&str; 10] = [
    "µs", "ms", "s", "B", "bytes", "kB", "KB", "KiB", "MiB", "rounds/s",
];

/// A line's words, without the times and sizes that vary from run to run.
pub fn masked(line: &str) -> String {
    let mut words: Vec<&str> = Vec::new();
    for word in line.split_whitespace() {
        let is_number = |word: &str| {
            let digits = word.trim_start_matches('(').replace([',', '.'], "");
            digits.parse::<u64>().is_ok()
        };
        let is_unit = UNITS.contains(&word.trim_end_matches([',', ';', ')']));
        match words.last_mut() {
            Some(last) if is_unit && is_number(last) => *last = "#",
            _ => words.push(word),
        }
    }
    words.join(" ")
}

/// All of stdout must be shown. What else is shown must be on stderr, which may also hold
/// progress that a page leaves out.
pub fn shows(shown: &[&str], ran: &Ran) -> bool {
    let [stdout, stderr] =
        [&ran.stdout, &ran.stderr].map(|text| Vec::from_iter(text.lines().map(masked)));
    let shown: Vec<_> = shown.iter().map(|line| masked(line)).collect();
    let is_failure_hidden = ran.code != Some(0) && shown.is_empty();
    !is_failure_hidden && fits(&shown, &stdout, &stderr)
}

fn fits(shown: &[String], stdout: &[String], stderr: &[String]) -> bool {
    let Some((line, rest)) = shown.split_first() else {
        return stdout.is_empty();
    };
    if line == GAP {
        return (0..=stdout.len()).any(|skipped| fits(rest, &stdout[skipped..], stderr));
    }
    let on_stderr = stderr.iter().position(|printed| printed == line);
    (stdout.first() == Some(line) && fits(rest, &stdout[1..], stderr))
        || on_stderr.is_some_and(|at| fits(rest, stdout, &stderr[at + 1..]))
}

#[test]
fn only_times_sizes_gaps_and_progress_may_differ() {
    let ran = Ran {
        code: Some(1),
        stdout: "a  1/2 passed  slowest 3 ms\nWA 2\n".into(),
        stderr: "building a\nnote: see\n".into(),
    };
    assert!(shows(&["a 1/2 passed slowest 1.5 s", "WA 2"], &ran));
    assert!(shows(&["note: see", "…", "WA 2"], &ran));
    assert!(!shows(&["a 2/2 passed slowest 3 ms", "WA 2"], &ran));
    assert!(!shows(&["a 1/2 passed slowest 3 ms"], &ran));
    assert!(!shows(&["…", "WA 2", "note: other"], &ran));
}
