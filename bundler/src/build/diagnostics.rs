//! Reads what rustc says, and tells a fault of the code from one of the machine.

use std::process::Output;

use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};

use cpw_bundler_data::{Error, Result};

#[derive(Clone, Debug, Default)]
pub struct Diagnostics(pub Vec<Diagnostic>);

impl Diagnostics {
    pub fn parse(json: &[u8]) -> Self {
        Self(json_lines(json).collect())
    }

    /// Of a run with `--error-format=json`. It is an error if rustc failed and blames no code.
    pub fn of(output: &Output) -> Result<Self> {
        let diagnostics = Self::parse(&output.stderr);
        if output.status.success() || diagnostics.blame_code() {
            return Ok(diagnostics);
        }
        let stderr = String::from_utf8_lossy(&output.stderr);
        let plain = stderr.lines().filter(|line| !line.starts_with('{'));
        let said = diagnostics.rendered() + "\n" + &Vec::from_iter(plain).join("\n");
        Err(Error::Setup(format!(
            "rustc failed ({}), and blames no line of the program\n{}\n\
             check the toolchain, the judge's flags, and the free memory and disk",
            output.status,
            said.trim()
        )))
    }

    /// A full disk, a missing linker and a crash of rustc's own are errors too.
    pub fn blame_code(&self) -> bool {
        self.errors().any(|error| {
            let said = error.rendered.as_deref().unwrap_or_default();
            !error.spans.is_empty() || error.code.is_some() || said.contains("undefined")
        })
    }

    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.0
            .iter()
            .filter(|message| message.level == DiagnosticLevel::Error)
    }

    /// The errors, as rustc prints them.
    pub fn rendered(&self) -> String {
        let texts = self.errors().filter_map(|error| error.rendered.as_deref());
        texts.collect::<String>().trim_end().to_owned()
    }

    /// Whether a missing crate or macro could be the cause.
    pub fn lack_a_name(&self) -> bool {
        let mut placed = self.errors().filter(|error| !error.spans.is_empty());
        placed.any(|error| ["", "E0432", "E0433"].contains(&code_of(error)))
    }

    /// Whether the code is right, and only a lint that is set to `deny` objects.
    pub fn are_lints(&self) -> bool {
        let mut causes = self
            .errors()
            .filter(|error| !error.message.starts_with("aborting"));
        causes.all(|error| code_of(error).starts_with(char::is_lowercase))
    }
}

/// An error's number or a lint's name; empty if it has neither.
pub fn code_of(diagnostic: &Diagnostic) -> &str {
    diagnostic.code.as_ref().map_or("", |code| &code.code)
}

pub fn primary_span(diagnostic: &Diagnostic) -> Option<&DiagnosticSpan> {
    diagnostic.spans.iter().find(|span| span.is_primary)
}

pub fn json_lines<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> impl Iterator<Item = T> {
    let lines = bytes.split(|&byte| byte == b'\n');
    lines.filter_map(|line| serde_json::from_slice(line).ok())
}
