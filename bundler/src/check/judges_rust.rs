//! Finds what a judge's older Rust lacks, when that Rust is not installed.

use std::collections::BTreeSet;
use std::fs;

use cpw_bundler_data::{Error, Place, Result, SIGNATURE, failed_to};
use cpw_bundler_transform::SOLUTION;
use cpw_bundler_transform::edition::newer_syntax::{self, Novelty};

use super::rustc::Compiler;
use crate::build::{Compiled, Product, code_of, primary_span};
use crate::edition::Reference;

const LINT: &str = "clippy::incompatible_msrv";

/// A line for each use of something newer than `version`; `None` if that cannot be told.
pub fn too_new(compiler: Compiler, text: &str, version: &str) -> Result<Option<Vec<String>>> {
    let mut found = newer_syntax::find(text, compiler.edition, version);
    match newer_std(compiler, text, version)? {
        None if found.is_empty() => return Ok(None),
        of_std => found.extend(of_std.into_iter().flatten()),
    }
    let lines = BTreeSet::from_iter(found).into_iter().map(|novelty| {
        let place = place(compiler, text, &novelty);
        format!("{place}: {} needs Rust {}", novelty.what, novelty.since)
    });
    Ok(Some(lines.collect()))
}

/// `None` if clippy cannot be run.
fn newer_std(compiler: Compiler, text: &str, version: &str) -> Result<Option<Vec<Novelty>>> {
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
    let uses = diagnostics
        .iter()
        .filter(|message| code_of(message) == LINT);
    let uses = uses.filter_map(|diagnostic| {
        let span = primary_span(diagnostic)?;
        let written = text.get(span.byte_start as usize..span.byte_end as usize);
        let item = written.and_then(|all| all.split(['(', '\n']).next());
        let item = item.unwrap_or("an item of std");
        let is_constant = diagnostic.message.contains("`const` context");
        let kind = if is_constant { " in a constant" } else { "" };
        Some(Novelty {
            line: span.line_start,
            code: item.to_owned(),
            what: format!("`{item}`{kind}"),
            since: diagnostic.message.rsplit('`').nth(1).unwrap_or("?").into(),
        })
    });
    Ok(Some(uses.collect()))
}

/// Libraries are reprinted, so their code is looked for in their files, white space aside.
fn place(compiler: Compiler, text: &str, novelty: &Novelty) -> String {
    let mut above = text.lines().take(novelty.line);
    if !above.any(|line| line.starts_with(SIGNATURE)) {
        return Place::new(&compiler.builds.plan[SOLUTION].root, novelty.line).to_string();
    }
    let squeezed = |text: &str| String::from_iter(text.split_whitespace());
    let code = squeezed(&novelty.code);
    let printed = squeezed(text.lines().nth(novelty.line - 1).unwrap_or_default());
    let mut alike = Vec::new();
    let program = compiler
        .builds
        .build(SOLUTION, &Reference::AsWritten(compiler.edition));
    let crates = Compiled::with_ir(&program).into_values();
    for file in BTreeSet::from_iter(crates.flat_map(|built| &built.files)) {
        let source = fs::read_to_string(file).unwrap_or_default();
        for (line, number) in source.lines().map(squeezed).zip(1..) {
            if line.contains(&code) && !line.starts_with("//") {
                let is_exact = printed.contains(&line) || line.contains(&printed);
                alike.push((!is_exact, Place::new(file, number)));
            }
        }
    }
    alike.sort();
    match &alike[..] {
        [(false, place), ..] | [(_, place)] => place.to_string(),
        _ => format!("line {} of the bundle", novelty.line),
    }
}
