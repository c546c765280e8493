//! Finds the parts of std that a judge's older Rust lacks, when that Rust is not installed.

use std::collections::BTreeSet;
use std::fs;

use super::Compiler;
use crate::error::{Error, Result, failed_to};
use crate::plan::{Product, SOLUTION, code_of, primary_span};

const LINT: &str = "clippy::incompatible_msrv";

/// A line for each use of something newer than `version`; `None` if clippy cannot be run.
pub fn too_new(compiler: Compiler, text: &str, version: &str) -> Result<Option<Vec<String>>> {
    let settings = tempfile::tempdir().map_err(failed_to("make a temporary folder"))?;
    let file = settings.path().join("clippy.toml");
    fs::write(&file, format!("msrv = \"{version}\""))
        .map_err(failed_to(format!("write {}", file.display())))?;
    let clippy = || {
        let mut clippy = compiler.builds.toolchain.tool("clippy-driver");
        clippy.args(["--cap-lints=allow", "--force-warn", LINT]);
        clippy.env("CLIPPY_CONF_DIR", settings.path());
        clippy
    };
    let diagnostics = match compiler.compile_with(&clippy, text, Product::Messages) {
        Ok(compilation) if !compilation.is_failed => compilation.diagnostics.0,
        Err(Error::Cancelled) => return Err(Error::Cancelled),
        _ => return Ok(None),
    };
    let own_lines = text
        .lines()
        .take_while(|line| !line.starts_with(crate::SIGNATURE));
    let (own_lines, root) = (own_lines.count(), compiler.builds.plan.shown_root(SOLUTION));
    let uses = diagnostics.iter().filter(|own| code_of(own) == LINT);
    let uses = uses.filter_map(|diagnostic| {
        let span = primary_span(diagnostic)?;
        let item = text.get(span.byte_start as usize..span.byte_end as usize)?;
        let item = item.split(['(', '\n']).next()?;
        let since = diagnostic.message.rsplit('`').nth(1)?;
        let kind = if diagnostic.message.contains("`const` context") {
            " as a constant"
        } else {
            ""
        };
        let place = match span.line_start {
            line if line <= own_lines => format!("{}:{line}", root.display()),
            line => {
                let modules = text
                    .lines()
                    .take(line)
                    .filter_map(|own| own.strip_prefix("pub mod "));
                let library = modules
                    .last()
                    .and_then(|rest| rest.split([' ', '{']).next());
                format!(
                    "{}, line {line} of the bundle",
                    library.unwrap_or("a library")
                )
            }
        };
        Some((
            span.line_start,
            format!("{place}: `{item}`{kind} needs Rust {since}"),
        ))
    });
    let uses = BTreeSet::from_iter(uses);
    Ok(Some(uses.into_iter().map(|(_, line)| line).collect()))
}
