//! Printing: results to stdout, progress and errors to stderr, colour only on a terminal.

use std::fmt::{self, Display, Write as _};
use std::io::{self, Write as _};
use std::sync::OnceLock;

use anstyle::{AnsiColor, Style};

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const CAUTION: Style = AnsiColor::Yellow.on_default().bold();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();

pub const END_OF_INPUT_KEY: &str = if cfg!(windows) {
    "Ctrl-Z and Enter"
} else {
    "Ctrl-D"
};

/// `println!` that drops colour off a terminal and never panics.
macro_rules! say {
    () => { say!("") };
    ($($format:tt)*) => { $crate::terminal::line_to_stdout(format_args!($($format)*)) };
}

/// `eprintln!` that drops colour off a terminal and never panics.
macro_rules! say_err {
    () => { say_err!("") };
    ($($format:tt)*) => { $crate::terminal::line_to_stderr(format_args!($($format)*)) };
}

static STDOUT_FAILURE: OnceLock<io::Error> = OnceLock::new();

pub fn line_to_stdout(line: fmt::Arguments) {
    remember_failure(anstream::stdout().write_all(format!("{line}\n").as_bytes()));
}

pub fn line_to_stderr(line: fmt::Arguments) {
    // There is nowhere left to report a broken stderr.
    let _ = anstream::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Writes data, such as JSON or a bundle, to stdout byte for byte.
pub fn data(bytes: impl AsRef<[u8]>) {
    remember_failure(io::stdout().write_all(bytes.as_ref()));
}

/// Writes a document as one line of stdout.
pub fn json(document: &serde_json::Value) {
    let mut text = String::new();
    for c in document.to_string().chars() {
        // JSON may hold DEL and the C1 codes as they are, and terminals obey some of those.
        match c.is_control() {
            true => text += &format!("\\u{:04x}", u32::from(c)),
            false => text.push(c),
        }
    }
    data(text + "\n");
}

fn remember_failure(written: io::Result<()>) {
    // A reader that has seen enough, such as `head`, is no failure.
    if let Err(error) = written
        && error.kind() != io::ErrorKind::BrokenPipe
    {
        STDOUT_FAILURE.get_or_init(|| error);
    }
}

/// Fails if any result could not be written.
pub fn finish() -> anyhow::Result<()> {
    remember_failure(io::stdout().flush());
    match STDOUT_FAILURE.get() {
        Some(error) => anyhow::bail!("cannot write to stdout: {error}"),
        None => Ok(()),
    }
}

/// Prints an error and its causes. Lines after the first, which give the way out, are indented.
pub fn error(error: &anyhow::Error) {
    labelled(BAD, "error", &format!("{error:#}"));
}

pub fn warning(message: impl Display) {
    labelled(CAUTION, "warning", &message.to_string());
}

pub fn note(message: impl Display) {
    labelled(STRONG, "note", &message.to_string());
}

fn labelled(style: Style, label: &str, message: &str) {
    let lines: Vec<_> = message.lines().map(|line| safe(line).to_string()).collect();
    say_err!("{style}{label}:{style:#} {}", lines.join("\n  "));
}

/// Text from a user or a program as one line that cannot steer the terminal: control characters
/// other than tabs, and marks that reorder text, are shown as escapes.
pub fn safe(text: impl Display) -> impl Display {
    fmt::from_fn(move |f| {
        let mut shown = String::new();
        for c in text.to_string().chars() {
            let reorders = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
            if reorders || (c.is_control() && c != '\t') {
                write!(shown, "{}", c.escape_default())?;
            } else {
                shown.push(c);
            }
        }
        f.pad(&shown)
    })
}

/// "1 case", "2 cases".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::safe;

    #[test]
    fn control_codes_become_escapes_and_other_text_stays() {
        assert_eq!(
            safe("a\x1b[2J\r\n\u{9b}\u{202e}\tЖ字").to_string(),
            "a\\u{1b}[2J\\r\\n\\u{9b}\\u{202e}\tЖ字"
        );
    }
}
