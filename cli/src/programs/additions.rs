//! What a problem's package adds to a program before it is built.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

#[derive(Clone, Default)]
pub struct Additions {
    /// Folders to look for includes in.
    pub headers: Vec<PathBuf>,
    /// Such as a grader, which has the `main` of a solution that is only a function.
    pub sources: Vec<PathBuf>,
    /// Folders whose files are copied over the program's, in turn.
    pub overlays: Vec<PathBuf>,
    pub constants: Constants,
    /// The values of `-std` to try for C++, in place of the usual ones.
    pub cpp_standards: Option<&'static [&'static str]>,
}

/// Kattis's constants, which stand as `{{name}}` in a package's own files.
#[derive(Clone, Default)]
pub struct Constants {
    /// The package's folder, with no links in its path.
    pub root: PathBuf,
    pub values: BTreeMap<String, String>,
}

impl Constants {
    /// Whether they are replaced in the file or folder at `path`. In a user's C++, `{{n}}` is code.
    pub(super) fn apply_to(&self, path: &Path) -> bool {
        !self.values.is_empty()
            && path
                .canonicalize()
                .is_ok_and(|real| real.starts_with(&self.root))
    }

    /// A name that is no constant's stays as it is.
    pub fn replaced_in(&self, text: &str) -> String {
        let mut pieces = text.split("}}").peekable();
        let mut replaced = String::new();
        while let Some(piece) = pieces.next() {
            let is_closed = pieces.peek().is_some();
            let constant = (piece.rsplit_once("{{").filter(|_| is_closed))
                .and_then(|(before, name)| Some([before, self.values.get(name)?]));
            replaced.extend(constant.unwrap_or([piece, if is_closed { "}}" } else { "" }]));
        }
        replaced
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_known_names_in_double_braces_are_replaced() {
        let constants = Constants {
            values: [("n".into(), "5".into()), ("m".into(), "{{n}}".into())].into(),
            ..Constants::default()
        };
        for (text, expected) in [
            ("a = {{n}} + {{n}};", "a = 5 + 5;"),
            ("v{{{n}}}", "v{5}"),
            ("{{k}} {{ n }} }} {{n", "{{k}} {{ n }} }} {{n"),
            ("{{m}}", "{{n}}"),
        ] {
            assert_eq!(constants.replaced_in(text), expected);
        }
    }
}
