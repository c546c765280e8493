//! Turns the messages of rustc's migration lints into edits, and into differences that remain.

use std::fs;
use std::path::{Path, PathBuf};

use cargo_metadata::diagnostic::{Applicability, Diagnostic, DiagnosticLevel, DiagnosticSpan};
use cpw_bundler_data::Edition;
use cpw_bundler_transform::edit::{Edit, line_breaks};
use cpw_bundler_transform::edition::{
    Change, Difference, FileMigration, Migration, as_format_string,
};

use crate::build::{code_of, primary_span};

/// Lints about style or soundness, not meaning.
const ONLY_ALLOWED: [&str; 2] = ["static_mut_refs", "unsafe_op_in_unsafe_fn"];

/// Lints for which code that compiles in both editions can still differ.
const SILENT_CHANGES: [(&str, Edition); 10] = [
    ("array_into_iter", Edition::E2021),
    ("boxed_slice_into_iter", Edition::E2024),
    ("dependency_on_unit_never_type_fallback", Edition::E2024),
    ("edition_2024_expr_fragment_specifier", Edition::E2024),
    ("if_let_rescope", Edition::E2024),
    ("never_type_fallback_flowing_into_unsafe", Edition::E2024),
    ("non_fmt_panics", Edition::E2021),
    ("rust_2021_incompatible_closure_captures", Edition::E2021),
    ("rust_2021_incompatible_or_patterns", Edition::E2021),
    ("tail_expr_drop_order", Edition::E2024),
];

/// How far the end of a panic message is looked for.
const MAX_QUOTES: usize = 64;

/// The flags that switch on the lints between two editions.
pub fn flags(one: Edition, other: Edition) -> Vec<String> {
    let all = [Edition::E2018, Edition::E2021, Edition::E2024].into_iter();
    let crossed = all.filter(|&edition| (one < edition) != (other < edition));
    Vec::from_iter(crossed.map(|edition| format!("--force-warn=rust-{edition}-compatibility")))
}

/// Reads the messages about one crate.
pub struct Reader<'r> {
    pub migration: Migration,
    /// The canonical path of a file that a message names.
    pub locate: &'r dyn Fn(&str) -> PathBuf,
}

impl Reader<'_> {
    pub fn upgrade(&mut self, diagnostic: &Diagnostic) {
        let lint = code_of(diagnostic);
        if ONLY_ALLOWED.contains(&lint) {
            self.migration.lints_to_allow.insert(lint.to_owned());
            return;
        }
        if ["", "E0133"].contains(&lint) {
            return;
        }
        let Some(fix) = (diagnostic.children.iter()).find(|child| is_fix(child, lint)) else {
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
            let mut edit = Edit::replace(span.byte_start as usize..span.byte_end as usize, text);
            // rustc's `"{}", ` would turn a payload of `&str` into a `String`.
            if lint == "non_fmt_panics" && edit.text == "\"{}\", " {
                match escape_message(&(self.locate)(&span.file_name), edit.range.start) {
                    Some(escaping) => edit = escaping,
                    None => self.add_difference(diagnostic),
                }
            }
            // rustc replaces all of `::Outer<::Inner>`, which would swallow the edit of `::Inner`.
            if lint == "absolute_paths_not_starting_with_crate" && edit.text.starts_with("crate::")
            {
                let text = fs::read((self.locate)(&span.file_name)).unwrap_or_default();
                if text.get(edit.range.clone()) == Some(&edit.text.as_bytes()["crate".len()..]) {
                    edit = Edit::insert(edit.range.start, "crate");
                }
            }
            let edits = &mut self.file(span).edits;
            if !edits.contains(&edit) {
                edits.push(edit);
            }
        }
    }

    pub fn downgrade(&mut self, diagnostic: &Diagnostic) {
        let lint = code_of(diagnostic);
        // Every `$x:expr` is flagged, yet differs only for the arguments `_` and `const { }`.
        let is_change = changed_by(lint).is_some() && !lint.contains("fragment");
        if is_change || diagnostic.level == DiagnosticLevel::Error {
            self.add_difference(diagnostic);
        }
    }

    /// Inside a macro, it is noted at the outermost call: that is what is kept or dropped.
    fn add_difference(&mut self, diagnostic: &Diagnostic) {
        let outermost = std::iter::successors(primary_span(diagnostic), |span| {
            Some(&span.expansion.as_ref()?.span)
        });
        let Some(span) = outermost.last() else {
            return;
        };
        let difference = Difference {
            offset: span.byte_start as usize,
            change: Change {
                edition: changed_by(code_of(diagnostic)).unwrap_or(Edition::E2024),
                what: diagnostic.message.clone(),
            },
        };
        let differences = &mut self.file(span).differences;
        if !differences.contains(&difference) {
            differences.push(difference);
        }
    }

    fn file(&mut self, span: &DiagnosticSpan) -> &mut FileMigration {
        let path = (self.locate)(&span.file_name);
        self.migration.files.entry(path).or_default()
    }
}

fn changed_by(lint: &str) -> Option<Edition> {
    let found = SILENT_CHANGES.iter().find(|(name, _)| *name == lint);
    found.map(|&(_, edition)| edition)
}

/// A fix that rustc doubts is taken only where a wrong one could not compile.
fn is_fix(suggestion: &Diagnostic, lint: &str) -> bool {
    let is_sure = |span: &DiagnosticSpan| match span.suggestion_applicability {
        Some(Applicability::MachineApplicable) => true,
        Some(Applicability::MaybeIncorrect) => changed_by(lint).is_none(),
        _ => false,
    };
    !suggestion.spans.is_empty() && suggestion.spans.iter().all(is_sure)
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
            let message = syn::parse_str::<syn::LitStr>(&rest[..=last]).ok()?.value();
            Some(as_format_string(start..start + last + 1, &message))
        })
}
