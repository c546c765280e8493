//! Runs the migration lints on one crate, and remembers the result by the crate's content.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::exported::as_format_string;
use super::rustc::Linter;
use super::{Difference, Edition, Migration};
use crate::edit::{Edit, line_breaks};
use crate::error::{Error, Result, failed_to};
use crate::plan::cache::{self, Stamps};
use crate::plan::{self, Builds, CrateId, Plan, SOLUTION, ScriptOutput};

/// Lints about style or soundness, not meaning.
const ONLY_ALLOWED: [&str; 2] = ["static_mut_refs", "unsafe_op_in_unsafe_fn"];

/// Lints for which code that compiles in both editions can still differ.
const SILENT_CHANGES: [&str; 10] = [
    "array_into_iter",
    "boxed_slice_into_iter",
    "dependency_on_unit_never_type_fallback",
    "edition_2024_expr_fragment_specifier",
    "if_let_rescope",
    "never_type_fallback_flowing_into_unsafe",
    "non_fmt_panics",
    "rust_2021_incompatible_closure_captures",
    "rust_2021_incompatible_or_patterns",
    "tail_expr_drop_order",
];

/// How far the end of a panic message is looked for.
const MAX_QUOTES: usize = 64;

#[derive(Serialize, Deserialize)]
struct Remembered {
    migration: Migration,
    inputs: Stamps,
}

#[derive(Deserialize)]
struct Diagnostic {
    message: String,
    level: String,
    code: Option<Code>,
    spans: Vec<Span>,
    children: Vec<Diagnostic>,
    rendered: Option<String>,
}

#[derive(Deserialize)]
struct Code {
    code: String,
}

#[derive(Deserialize)]
struct Span {
    file_name: PathBuf,
    byte_start: usize,
    byte_end: usize,
    line_start: usize,
    line_end: usize,
    is_primary: bool,
    suggested_replacement: Option<String>,
    suggestion_applicability: Option<String>,
    expansion: Option<Box<Expansion>>,
}

#[derive(Deserialize)]
struct Expansion {
    span: Span,
}

pub fn migration(
    plan: &Plan,
    builds: &Builds,
    krate: CrateId,
    script: &ScriptOutput,
    bundle: Edition,
) -> Result<Migration> {
    let own = &plan[krate];
    if own.edition == bundle {
        return Ok(Migration::default());
    }
    let visible = plan.visible_from(krate);
    let identities: Vec<_> = visible
        .iter()
        .map(|&id| (&plan[id].package.id, &plan[id].features, plan[id].edition))
        .collect();
    let key = (&own.root, identities, script, &plan.toolchain, bundle);
    let file = plan.cache.join(cache::file_name("edition", &key));
    let remembered = cache::read::<Remembered>(&file);
    if let Some(known) = remembered.filter(|known| known.inputs.are_current()) {
        return Ok(known.migration);
    }
    let scratch = tempfile::tempdir().map_err(failed_to("make a temporary folder"))?;
    let linter = Linter {
        plan,
        builds,
        bundle,
        scratch: scratch.path(),
    };
    let output = linter.lint(krate, script, &[])?;
    let mut diagnostics: Vec<Diagnostic> = plan::json_lines(&output.stderr).collect();
    let is_upgrade = own.edition < bundle;
    if is_upgrade && !output.status.success() {
        let errors = diagnostics.into_iter().filter(|d| d.level == "error");
        return Err(Error::DoesNotCompile(
            errors.filter_map(|d| d.rendered).collect(),
        ));
    }
    let files = files_read(&scratch.path().join(format!("{}.d", own.name)));
    let is_built_otherwise =
        |text: String| text.contains("debug_assertions") || text.contains("ONLINE_JUDGE");
    if files
        .iter()
        .any(|file| fs::read_to_string(file).is_ok_and(is_built_otherwise))
    {
        let on_judge = linter.lint(
            krate,
            script,
            &["-Cdebug-assertions=off", "--cfg=ONLINE_JUDGE"],
        )?;
        diagnostics.extend(plan::json_lines(&on_judge.stderr));
    }
    let mut migration = Migration {
        is_unchecked: !output.status.success(),
        ..Migration::default()
    };
    for diagnostic in &diagnostics {
        match is_upgrade {
            true => migration.upgrade(diagnostic),
            false => migration.downgrade(diagnostic),
        }
    }
    // Whether a temporary has a destructor can rest on a dependency's code.
    let locals = visible.iter().filter(|&&id| plan[id].package.is_local());
    let mut inputs: Vec<_> = locals.flat_map(|&id| library_files(plan, id)).collect();
    if own.package.is_local() {
        inputs.push(own.root.clone());
        inputs.extend(files);
    }
    let inputs = Stamps::of(inputs);
    let remembered = Remembered { migration, inputs };
    cache::write(&file, &remembered);
    Ok(remembered.migration)
}

/// The Rust files in and below the folder of a library's root.
fn library_files(plan: &Plan, krate: CrateId) -> Vec<PathBuf> {
    let mut files = Vec::new();
    let root = plan[krate].root.parent().filter(|_| krate != SOLUTION);
    let mut folders: Vec<_> = root.map(Path::to_owned).into_iter().collect();
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let path = entry.path();
            let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
            if is_folder && !path.ends_with("target") && !path.ends_with("bin") {
                folders.push(path);
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                files.push(path);
            }
        }
    }
    files
}

/// rustc's dependency file ends with a line `PATH:` for each file read.
fn files_read(dep_info: &Path) -> Vec<PathBuf> {
    let text = fs::read_to_string(dep_info).unwrap_or_default();
    let paths = text.lines().filter_map(|line| line.strip_suffix(':'));
    paths.map(|path| path.replace("\\ ", " ").into()).collect()
}

/// Doubles the braces of the string literal that starts at `start`, if one does.
fn escape_message(file: &Path, start: usize) -> Option<Edit> {
    let text = fs::read_to_string(file).ok()?;
    let rest = text
        .get(start..)
        .filter(|rest| rest.starts_with(['"', 'r']))?;
    rest.match_indices(['"', '#'])
        .take(MAX_QUOTES)
        .find_map(|(last, _)| {
            let literal = syn::parse_str::<syn::LitStr>(&rest[..=last]).ok()?;
            Some(as_format_string(start..start + last + 1, &literal.value()))
        })
}

impl Migration {
    fn upgrade(&mut self, diagnostic: &Diagnostic) {
        let Some(Code { code: lint }) = &diagnostic.code else {
            return;
        };
        if ONLY_ALLOWED.contains(&&**lint) || lint == "E0133" {
            self.lints_to_allow
                .extend((lint != "E0133").then(|| lint.clone()));
            return;
        }
        let Some(fix) = diagnostic.children.iter().find(|child| child.is_fix(lint)) else {
            return self.add_difference(diagnostic);
        };
        for span in &fix.spans {
            let mut text = span.suggested_replacement.clone().unwrap_or_default();
            // The solution's lines must keep their numbers.
            if line_breaks(&text) > span.line_end - span.line_start {
                let code = text
                    .lines()
                    .filter(|line| !line.trim_start().starts_with("//"));
                text = code.collect::<Vec<_>>().join(" ");
            }
            let mut edit = Edit::replace(span.byte_start..span.byte_end, text);
            // rustc's `"{}", ` would turn a payload of `&str` into a `String`.
            if lint == "non_fmt_panics" && edit.text == "\"{}\", " {
                match escape_message(&span.file_name, span.byte_start) {
                    Some(escaping) => edit = escaping,
                    None => self.add_difference(diagnostic),
                }
            }
            let edits = &mut self.file(span).edits;
            if !edits.contains(&edit) {
                edits.push(edit);
            }
        }
    }

    fn downgrade(&mut self, diagnostic: &Diagnostic) {
        let lint = diagnostic.code.as_ref().map_or("", |code| &code.code);
        // Every `$x:expr` is flagged, yet differs only for the arguments `_` and `const { }`.
        let is_change = SILENT_CHANGES.contains(&lint) && !lint.contains("fragment");
        if is_change || diagnostic.level == "error" {
            self.add_difference(diagnostic);
        }
    }

    /// Inside a macro, it is noted at the outermost call: that is what is kept or cut.
    fn add_difference(&mut self, diagnostic: &Diagnostic) {
        let primary = diagnostic.spans.iter().find(|span| span.is_primary);
        let outermost = std::iter::successors(primary, |span| Some(&span.expansion.as_ref()?.span));
        let Some(span) = outermost.last() else {
            return;
        };
        let difference = Difference {
            offset: span.byte_start,
            what: diagnostic.message.clone(),
        };
        let differences = &mut self.file(span).differences;
        if !differences.contains(&difference) {
            differences.push(difference);
        }
    }

    fn file(&mut self, span: &Span) -> &mut super::FileMigration {
        let path = fs::canonicalize(&span.file_name).unwrap_or_default();
        self.files.entry(path).or_default()
    }
}

impl Diagnostic {
    /// A fix that rustc doubts is taken only where a wrong one could not compile.
    fn is_fix(&self, lint: &str) -> bool {
        let is_sure = |span: &Span| match span.suggestion_applicability.as_deref() {
            Some("MachineApplicable") => true,
            Some("MaybeIncorrect") => !SILENT_CHANGES.contains(&lint),
            _ => false,
        };
        !self.spans.is_empty() && self.spans.iter().all(is_sure)
    }
}
