//! Test cases, and finding them in a folder.

mod layout;
mod lookalikes;
mod walk;

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::{Error, Result};
pub use layout::answer_path;
use layout::{Claim, Role};
pub use lookalikes::{Lookalike, lookalikes};
pub(crate) use walk::{MAX_DEPTH, MAX_FILES};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

impl Case {
    /// Puts `cases` in natural order: `2` comes before `10`.
    pub fn sort(cases: &mut [Self]) {
        cases.sort_by_cached_key(|case| natural_key(&case.name));
    }
}

/// What a folder holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CaseFolder {
    /// In natural order.
    pub cases: Vec<Case>,
    /// Answers that have no input.
    pub orphans: Vec<PathBuf>,
}

impl CaseFolder {
    /// Finds the cases in and below `folder`, in any of the usual layouts. Other files are ignored.
    pub fn read(folder: &Path) -> Result<Self> {
        Self::read_within(folder, &|_| true)
    }

    /// Like [`read`](Self::read), but looks only into the subfolders that `enters` allows.
    pub fn read_within(folder: &Path, enters: &dyn Fn(&Path) -> bool) -> Result<Self> {
        refuse_packed(folder)?;
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for relative in walk::files(folder, enters)? {
            if let Some(claim) = layout::claim(&relative) {
                let group = groups.entry(claim.key.clone()).or_default();
                group.push((claim, folder.join(relative)));
            }
        }
        let mut found = Self::default();
        for group in groups.into_values() {
            found.add(group)?;
        }
        Case::sort(&mut found.cases);
        Ok(found)
    }

    fn add(&mut self, mut group: Vec<(Claim, PathBuf)>) -> Result<()> {
        group.sort_by(|a, b| a.1.cmp(&b.1));
        // AtCoder gives both files one name, which may be `1.in`.
        if let [(first, _), (second, _)] = &mut group[..]
            && first.role == second.role
            && let (Some(a), Some(b)) = (first.folder_role, second.folder_role)
            && a != b
        {
            (first.role, second.role) = (a, b);
        }
        let is_input = |(claim, _): &(Claim, _)| claim.role == Role::Input;
        let (mut inputs, mut answers): (Vec<_>, Vec<_>) = group.into_iter().partition(is_input);
        // `1` beside `1.in` is a compiled program, not a second input.
        for files in [&mut inputs, &mut answers] {
            if files.iter().any(|(claim, _)| claim.has_extension) {
                files.retain(|(claim, _)| claim.has_extension);
            }
        }
        // Beside a Kattis case's answer, `NAME.out` is an output to show in the statement.
        let is_kattis_answer = |(_, path): &(Claim, PathBuf)| {
            let mut folders = path.ancestors();
            path.extension().is_some_and(|extension| extension == "ans")
                && folders
                    .any(|above| above.ends_with("data/sample") || above.ends_with("data/secret"))
        };
        if answers.iter().any(is_kattis_answer) {
            answers.retain(is_kattis_answer);
        }
        for (files, kind) in [(&inputs, "inputs"), (&answers, "answers")] {
            if let [(_, first), (_, second), ..] = &files[..] {
                let files = [first.clone(), second.clone()];
                return Err(Error::Ambiguous { kind, files });
            }
        }
        let is_case_file = |(claim, path): &(Claim, PathBuf)| claim.is_sure && !is_compiled(path);
        match (inputs.pop(), answers.pop()) {
            (Some(input), answer) if answer.is_some() || is_case_file(&input) => {
                self.cases.push(Case {
                    name: input.0.name,
                    input: input.1,
                    answer: answer.map(|(_, path)| path),
                });
            }
            (None, Some(answer)) if is_case_file(&answer) => self.orphans.push(answer.1),
            _ => {}
        }
        Ok(())
    }
}

/// Fails if `path` is a zip file or the like, as online judges hand out their tests.
pub fn refuse_packed(path: &Path) -> Result<()> {
    let kind = match first_bytes(path).as_ref() {
        Some(b"PK\x03\x04" | b"PK\x05\x06") => "zip",
        Some([0x1f, 0x8b, ..]) => "gzip",
        Some(b"7z\xbc\xaf") => "7z",
        _ => return Ok(()),
    };
    Err(Error::Packed {
        path: path.into(),
        kind,
    })
}

/// A C++ user's `a.out` is no answer.
fn is_compiled(path: &Path) -> bool {
    matches!(
        first_bytes(path).as_ref(),
        Some(b"\x7fELF" | b"\xcf\xfa\xed\xfe")
    )
}

/// Of a plain file only, since a pipe's would be gone once they are read.
fn first_bytes(path: &Path) -> Option<[u8; 4]> {
    let mut bytes = [0; 4];
    let mut file = path.is_file().then(|| fs::File::open(path))?.ok()?;
    file.read_exact(&mut bytes).ok().map(|()| bytes)
}

/// Runs of digits sort by their value, and the rest without regard to letter case.
fn natural_key(name: &str) -> (Vec<(usize, Vec<u8>)>, String) {
    let runs = name
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    let key = runs.map(|run| match run[0] {
        b'0'..=b'9' => {
            let digits: Vec<_> = run.iter().copied().skip_while(|&d| d == b'0').collect();
            (usize::from(b'0') + digits.len(), digits)
        }
        byte @ ..b'0' => (byte.into(), Vec::new()),
        byte => (
            usize::MAX - 255 + usize::from(byte.to_ascii_lowercase()),
            Vec::new(),
        ),
    });
    (key.collect(), name.to_owned())
}
