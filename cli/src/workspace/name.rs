//! Names of problems and of their side programs.

use std::fmt;

use anyhow::{Result, bail};

use crate::terminal::safe;

const SIDE_MARK: &str = "--";
/// Leaves room, in a 255-byte file name, for what cargo and rustc append.
const MAX_BYTES: usize = 120;
const CARGO_FOLDERS: [&str; 4] = ["build", "deps", "examples", "incremental"];

/// The name of a solution (`2150`) or a side program (`2150--gen`). It is safe as a file name and
/// as a cargo target on every system.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Name(String);

/// A side program that commands find by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Side {
    Gen,
    GenLarge,
    Brute,
    Checker,
    Interactor,
    Scorer,
}

impl Side {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Gen => "gen",
            Self::GenLarge => "gen-large",
            Self::Brute => "brute",
            Self::Checker => "checker",
            Self::Interactor => "interactor",
            Self::Scorer => "scorer",
        }
    }
}

impl Name {
    pub fn parse(text: &str) -> Result<Self> {
        match objection(text) {
            None => Ok(Self(text.to_owned())),
            Some(reason) => bail!(
                "`{}` cannot be a problem's name: {reason}\n\
                 use letters, digits, `-` and `_`, as in `2150`, `1091h` or `abc300-f`",
                safe(text)
            ),
        }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_problem(&self) -> bool {
        self.role().is_none()
    }

    /// Whether it reads the problem's input and answers it, as a generator or a checker does not.
    pub fn solves(&self) -> bool {
        let kind = self.role().and_then(|role| role.split(['-', '_']).next());
        let kind = kind.map(|kind| kind.trim_end_matches(|c: char| c.is_ascii_digit()));
        !matches!(kind, Some("gen" | "checker" | "interactor" | "scorer"))
    }

    /// What follows a side program's `--`, such as `gen` or `wrong-greedy`.
    pub fn role(&self) -> Option<&str> {
        self.0.split_once(SIDE_MARK).map(|(_, role)| role)
    }

    /// The problem that this program belongs to: itself, for a solution.
    pub fn problem(&self) -> Self {
        let problem = self.0.split(SIDE_MARK).next();
        Self(problem.unwrap_or_default().to_owned())
    }

    pub fn side(&self, side: Side) -> Self {
        Self(format!("{}{SIDE_MARK}{}", self.problem(), side.as_str()))
    }

    /// Orders `9a` before `10a`: a run of digits sorts by its length first.
    pub(super) fn natural_key(&self) -> Vec<(usize, Vec<u8>)> {
        let runs = self.0.as_bytes();
        runs.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
            .map(|run| match run[0] {
                b'0'..=b'9' => (run.len(), run.to_vec()),
                _ => (usize::MAX, run.to_vec()),
            })
            .collect()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl std::ops::Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

fn objection(text: &str) -> Option<String> {
    let lowercase = text.to_lowercase();
    let stray = text
        .chars()
        .find(|&c| !c.is_alphanumeric() && c != '-' && c != '_');
    Some(if text.is_empty() {
        "it is empty".into()
    } else if text.contains(['/', '\\']) || text == "." || text == ".." {
        "it is a path".into()
    } else if lowercase.ends_with(".rs") {
        "it is a file's name; leave out `.rs`".into()
    } else if let Some(stray) = stray {
        format!("cargo takes no {stray:?} in a name")
    } else if text.starts_with('-') || text.ends_with('-') {
        "it starts or ends with `-`".into()
    } else if text.len() > MAX_BYTES {
        format!("it is longer than {MAX_BYTES} bytes")
    } else if CARGO_FOLDERS.contains(&lowercase.as_str()) {
        "cargo keeps that name for a folder of its own".into()
    } else if is_windows_device(&lowercase) {
        "Windows keeps that name for a device".into()
    } else {
        return None;
    })
}

fn is_windows_device(name: &str) -> bool {
    matches!(
        name.as_bytes(),
        b"con"
            | b"prn"
            | b"aux"
            | b"nul"
            | [b'c', b'o', b'm', b'1'..=b'9']
            | [b'l', b'p', b't', b'1'..=b'9']
    )
}

/// The candidate that `typed` is most likely a slip for, if any is close.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let likeness = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        let is_part = candidate.contains(&typed) || typed.contains(&candidate);
        strsim::normalized_damerau_levenshtein(&typed, &candidate) + if is_part { 0.4 } else { 0.0 }
    };
    candidates
        .into_iter()
        .map(|candidate| (likeness(candidate), candidate))
        .filter(|&(likeness, _)| likeness >= 0.4)
        .min_by(|a, b| b.0.total_cmp(&a.0))
        .map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_gives_its_reason() {
        for (name, reason) in [
            ("", "empty"),
            ("../x", "path"),
            ("a\\b", "path"),
            ("a.rs", "leave out `.rs`"),
            ("a b", "no ' '"),
            ("a\x1b", "no '\\u{1b}'"),
            ("-a", "starts or ends"),
            ("a--", "starts or ends"),
            ("Build", "cargo keeps"),
            ("COM1", "Windows"),
            (&"a".repeat(121), "longer than 120"),
        ] {
            let error = Name::parse(name).unwrap_err().to_string();
            assert!(error.contains(reason), "{error}");
        }
    }

    #[test]
    fn a_side_program_knows_its_problem() {
        let wrong = Name::parse("abc300-f--wrong-greedy").unwrap();
        assert_eq!(wrong.role(), Some("wrong-greedy"));
        assert_eq!(wrong.side(Side::Gen).as_str(), "abc300-f--gen");
        assert!(wrong.problem().is_problem());
    }

    #[test]
    fn slips_and_beginnings_find_their_name() {
        let names = ["1091h", "2150", "barrier-game"];
        assert_eq!(nearest("215", names), Some("2150"));
        assert_eq!(nearest("2105", names), Some("2150"));
        assert_eq!(nearest("bar", names), Some("barrier-game"));
        assert_eq!(nearest("zzz", names), None);
    }
}
