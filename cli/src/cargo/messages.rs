//! What cargo said during one build.

use std::path::{Path, PathBuf};
use std::process::Output;

use anyhow::{Result, ensure};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Artifact, CompilerMessage, Message, PackageId, Target};

use crate::files::short;

/// rustc's lints that point at code which does not do what it seems to.
const SIGNS_OF_BUGS: [&str; 16] = [
    "const_item_mutation",
    "double_negations",
    "dropping_references",
    "for_loops_over_fallibles",
    "invalid_nan_comparisons",
    "invalid_value",
    "irrefutable_let_patterns",
    "map_unit_fn",
    "overlapping_range_endpoints",
    "path_statements",
    "unconditional_recursion",
    "unreachable_code",
    "unreachable_patterns",
    "unused_assignments",
    "unused_comparisons",
    "unused_must_use",
];

#[derive(Default)]
pub struct Messages {
    /// Those of packages that the user can edit: not a registry's, and not git's.
    units: Vec<Artifact>,
    diagnostics: Vec<CompilerMessage>,
    /// Where build scripts write.
    out_dirs: Vec<PathBuf>,
    has_succeeded: bool,
    /// Cargo's own stderr.
    complaints: String,
}

impl Messages {
    pub fn of(output: Output) -> Self {
        let mut messages = Self {
            complaints: String::from_utf8_lossy(&output.stderr).into_owned(),
            ..Self::default()
        };
        for message in Message::parse_stream(&output.stdout[..]).flatten() {
            match message {
                Message::CompilerArtifact(unit) if unit.package_id.repr.contains("path+file:") => {
                    messages.units.push(unit);
                }
                Message::CompilerMessage(diagnostic) => messages.diagnostics.push(diagnostic),
                Message::BuildScriptExecuted(run) => messages.out_dirs.push(run.out_dir.into()),
                Message::BuildFinished(end) => messages.has_succeeded = end.success,
                _ => {}
            }
        }
        messages
    }

    pub fn has_succeeded(&self) -> bool {
        self.has_succeeded
    }

    pub fn reused(&self) -> impl Iterator<Item = &Artifact> {
        self.units.iter().filter(|unit| unit.fresh)
    }

    pub fn compiled(&self) -> impl Iterator<Item = &Artifact> {
        self.units.iter().filter(|unit| !unit.fresh)
    }

    /// A program lists what their scripts read among its own sources.
    pub fn packages_with_scripts(&self) -> impl Iterator<Item = &PackageId> {
        let scripts = self
            .units
            .iter()
            .filter(|unit| unit.target.is_custom_build());
        scripts.map(|unit| &unit.package_id)
    }

    /// The program and the libraries.
    pub fn units_of(&self, program: &str) -> impl Iterator<Item = &Artifact> {
        (self.units.iter()).filter(move |unit| bears_on(&unit.target, program))
    }

    pub fn executable(&self, program: &str) -> Option<&Path> {
        let exe = self
            .units_of(program)
            .find_map(|unit| unit.executable.as_ref());
        Some(exe?.as_std_path())
    }

    pub fn is_generated(&self, file: &Path) -> bool {
        self.out_dirs.iter().any(|folder| file.starts_with(folder))
    }

    /// rustc's, in colour. Fails if the trouble is cargo's own.
    pub fn errors(&self, program: &str) -> Result<String> {
        let errors = self.errors_of(program);
        let text: String = errors
            .filter_map(|error| error.message.rendered.as_deref())
            .collect();
        ensure!(
            !text.is_empty(),
            "cargo cannot build the solutions\n{}",
            self.complaints.trim()
        );
        Ok(text)
    }

    /// Where a failed build may be mended. Relative paths start where cargo ran.
    pub fn files_in_error(&self, program: &str) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for error in self.errors_of(program) {
            files.push(error.target.src_path.clone().into());
            files.extend(
                error
                    .message
                    .spans
                    .iter()
                    .map(|span| PathBuf::from(&span.file_name)),
            );
        }
        files
    }

    pub fn warnings(&self, program: &str, root: &Path) -> Vec<String> {
        let brief = |CompilerMessage {
                         target, message, ..
                     }: &CompilerMessage| {
            let is_own = target.is_bin() && target.name == program;
            // Contest code drops the results of `writeln!` and `read_line` on purpose.
            let is_sign = SIGNS_OF_BUGS.contains(&&*message.code.as_ref()?.code)
                && !message.message.starts_with("unused `Result`");
            let mut span = message.spans.iter().find(|span| span.is_primary)?;
            while let Some(expansion) = &span.expansion {
                span = &expansion.span;
            }
            let file = root.join(&span.file_name);
            let (line, column) = (span.line_start, span.column_start);
            (is_own && is_sign && message.level == DiagnosticLevel::Warning).then(|| {
                format!(
                    "{}:{line}:{column}: {}",
                    short(&file).display(),
                    message.message
                )
            })
        };
        self.diagnostics.iter().filter_map(brief).collect()
    }

    fn errors_of(&self, program: &str) -> impl Iterator<Item = &CompilerMessage> {
        self.diagnostics.iter().filter(move |said| {
            matches!(
                said.message.level,
                DiagnosticLevel::Error | DiagnosticLevel::Ice
            ) && bears_on(&said.target, program)
        })
    }
}

fn bears_on(target: &Target, program: &str) -> bool {
    !target.is_bin() || target.name == program
}
