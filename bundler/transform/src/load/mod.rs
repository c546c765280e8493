//! Reads source files into text and tokens.

mod limits;
mod module_files;

use std::path::Path;

use proc_macro2::TokenStream;

pub use limits::check as check_limits;
pub use module_files::ModuleFolder;

use crate::edit::{Edit, Patch};
use crate::edition::{self, Difference, differences_in_exported_macro, exported_macros};
use crate::environment::{Environment, Opened};
use crate::ids::SOLUTION;
use crate::tree::{Source, SourceId, Sources};
use cpw_bundler_data::{Error, Place, Result};
use limits::{Excess, MAX_CHAIN, MAX_FILE_BYTES, MAX_NESTING, MAX_TOTAL_BYTES};

/// A file's text in the bundle's edition, and the places in it that cannot be translated.
pub fn translated(raw: &str, canonical_path: &Path, opened: &Opened) -> (String, Vec<Difference>) {
    let file = opened.migration.files.get(canonical_path);
    let mut file = file.cloned().unwrap_or_default();
    // A file saved since it was linted may no longer fit its edits.
    (file.edits).retain(|edit| raw.get(edit.range.clone()).is_some());
    file.edits.extend(ignored_by_rustc(raw));
    let mut text = edited(raw, file.edits, &mut file.differences);
    let (written, bundle) = opened.editions;
    if written != bundle {
        let mut edits = Vec::new();
        for body in exported_macros(&text) {
            let (more_edits, more) = differences_in_exported_macro(body, written, bundle);
            edits.extend(more_edits);
            file.differences.extend(more);
        }
        text = edited(&text, edits, &mut file.differences);
    }
    (text, file.differences)
}

fn edited(text: &str, edits: Vec<Edit>, differences: &mut [Difference]) -> String {
    let patch = Patch::new(edits);
    for difference in differences {
        difference.offset = patch.moved(text, text.floor_char_boundary(difference.offset));
    }
    patch.apply(text, 0..text.len())
}

/// Adds a source, and lexes it.
pub fn lex(sources: &mut Sources, source: Source) -> Result<(SourceId, TokenStream)> {
    let id = SourceId(sources.all.len());
    sources.total_bytes += source.text.len();
    sources.all.push(source);
    if sources.total_bytes > MAX_TOTAL_BYTES {
        let limit = MAX_TOTAL_BYTES >> 20;
        let cause = format!("the sources are over the limit of {limit} MiB");
        return Err(sources.place(id, 1).error(cause, "depend on less code"));
    }
    let source = &mut sources[id];
    let tokens = edition::lex(&mut source.text, &mut source.differences).map_err(|error| {
        let cause = "a bracket, quote or comment is not closed, or a character is stray";
        syntax_error(sources, id, error.span().start().line, cause)
    })?;
    sources.lexed(id, &tokens);
    Ok((id, tokens))
}

/// Holds tokens of a file against the limits, which keep the parser's stack from overflowing.
pub fn check_file(sources: &Sources, id: SourceId, tokens: &TokenStream) -> Result<()> {
    let (span, cause, way_out) = match limits::check(tokens.clone(), &mut { usize::MAX }) {
        Ok(()) | Err(Excess::Tokens) => return Ok(()),
        Err(Excess::Nesting(span)) => (
            span,
            format!("brackets nest deeper than the limit of {MAX_NESTING}"),
            "move the inner part into a function or a variable",
        ),
        Err(Excess::Chain(span)) => (
            span,
            format!("an expression or type nests or runs on past the limit of {MAX_CHAIN} tokens"),
            "split it into several statements",
        ),
    };
    Err(sources.place(id, span.start().line).error(cause, way_out))
}

/// A fault in the solution's syntax is a compile error like any other.
pub fn syntax_error(
    sources: &Sources,
    id: SourceId,
    line: usize,
    cause: impl std::fmt::Display,
) -> Error {
    let cause = format!("syntax error: {cause}");
    let error = (sources.place(id, line)).error(cause, "correct it, and bundle again");
    match sources[id].krate {
        SOLUTION => Error::DoesNotCompile(error.to_string()),
        _ => error,
    }
}

pub fn refuse_cycle(
    sources: &Sources,
    canonical_path: &Path,
    parent: Option<SourceId>,
    wanted_at: Place,
) -> Result<()> {
    let ancestors = std::iter::successors(parent, |&source| sources[source].parent);
    for (depth, ancestor) in ancestors.enumerate() {
        let path = &sources[ancestor].path;
        if depth == MAX_NESTING {
            let cause = format!("files nest deeper than the limit of {MAX_NESTING}");
            return Err(wanted_at.error(cause, "declare the modules side by side"));
        }
        if sources[ancestor].canonical_path == canonical_path {
            let cause = format!("circular modules: {} contains itself", path.display());
            return Err(wanted_at.error(cause, "remove this line, or point it at another file"));
        }
    }
    Ok(())
}

pub fn read_bytes(
    environment: &mut dyn Environment,
    path: &Path,
    wanted_at: &Place,
) -> Result<Vec<u8>> {
    let (shown, mebibytes) = (path.display(), MAX_FILE_BYTES >> 20);
    let (cause, way_out) = match environment.read(path, MAX_FILE_BYTES + 1) {
        Ok(bytes) if bytes.len() as u64 <= MAX_FILE_BYTES => return Ok(bytes),
        Ok(_) => (
            format!("{shown} is over the limit of {mebibytes} MiB for one file"),
            "no judge takes so much: make it smaller",
        ),
        Err(error) => (
            format!("cannot read {shown}: {error}"),
            "create the file, or correct the path",
        ),
    };
    Err(wanted_at.clone().error(cause, way_out))
}

pub fn read_text(
    environment: &mut dyn Environment,
    path: &Path,
    wanted_at: &Place,
) -> Result<String> {
    String::from_utf8(read_bytes(environment, path, wanted_at)?).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = 1 + valid.iter().filter(|&&byte| byte == b'\n').count();
        Place::new(path, line).error(
            "the file is not UTF-8",
            "save it as UTF-8, which Rust requires",
        )
    })
}

/// A byte order mark, a shebang line, and the CR of each CRLF, in string literals too.
fn ignored_by_rustc(raw: &str) -> Vec<Edit> {
    let body = raw.trim_start_matches('\u{feff}');
    let shebang = match body.strip_prefix("#!") {
        Some(rest) if !rest.trim_start().starts_with('[') => body.lines().next().unwrap_or(body),
        _ => "",
    };
    let preamble = Edit::delete(0..raw.len() - body.len() + shebang.len());
    let carriage_return = |(at, _)| Edit::delete(at..at + 1);
    let returns = raw.match_indices("\r\n").map(carriage_return);
    returns.chain([preamble]).collect()
}
