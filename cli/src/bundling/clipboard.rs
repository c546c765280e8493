//! Puts text on the clipboard through the system's own program for that.

use std::io::{self, Write};
use std::process::{Command, Stdio};

use anyhow::{Result, bail};

const PROGRAMS: &[&[&str]] = if cfg!(target_os = "macos") {
    &[&["pbcopy"]]
} else if cfg!(windows) {
    &[&["clip.exe"]]
} else {
    &[
        &["wl-copy"],
        &["xclip", "-selection", "clipboard"],
        &["xsel", "--clipboard", "--input"],
        &["clip.exe"],
    ]
};

pub fn copy(text: &str) -> Result<()> {
    let mut failed = Vec::new();
    for program in PROGRAMS {
        match feed(program, text) {
            Ok(true) => return Ok(()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            _ => failed.push(program[0]),
        }
    }
    if failed.is_empty() {
        let names: Vec<_> = PROGRAMS.iter().map(|program| program[0]).collect();
        bail!(
            "not copied: no clipboard program is installed\ninstall one of {}",
            names.join(", ")
        );
    }
    bail!(
        "not copied: {} could not reach a clipboard\nis this a desktop session?",
        failed.join(" and ")
    )
}

fn feed(program: &[&str], text: &str) -> io::Result<bool> {
    // Some stay behind to serve the clipboard, and must not hold our output open.
    let mut child = Command::new(program[0])
        .args(&program[1..])
        .env("LC_CTYPE", "UTF-8")
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    let bytes = match program[0] {
        // It reads anything else in the console's code page.
        "clip.exe" => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => text.as_bytes().to_vec(),
    };
    let written = child
        .stdin
        .take()
        .map_or(Ok(()), |mut stdin| stdin.write_all(&bytes));
    Ok(child.wait()?.success() && written.is_ok())
}
