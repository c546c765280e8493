//! What a file's path says about its part in a case.

use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Input,
    Answer,
}

pub struct Claim {
    pub role: Role,
    /// The same for an input and its answer.
    pub key: String,
    /// The name of the case, if this is its input.
    pub name: String,
    /// If not, the file counts only when it has a partner.
    pub is_sure: bool,
    pub has_extension: bool,
    /// What a folder above it, such as `out`, says it is.
    pub folder_role: Option<Role>,
}

/// Longer words stand before their beginnings.
const WORDS: [(&str, Role); 10] = [
    ("inputs", Role::Input),
    ("input", Role::Input),
    ("inp", Role::Input),
    ("in", Role::Input),
    ("outputs", Role::Answer),
    ("output", Role::Answer),
    ("out", Role::Answer),
    ("answers", Role::Answer),
    ("answer", Role::Answer),
    ("ans", Role::Answer),
];

/// These mark an answer only as an extension. A folder with such a name holds programs or results.
const ANSWER_EXTENSIONS: [&str; 4] = ["sol", "ok", "expected", "exp"];

fn role_of(word: &str) -> Option<Role> {
    let known = WORDS
        .iter()
        .find(|(known, _)| known.eq_ignore_ascii_case(word));
    known.map(|&(_, role)| role)
}

/// `None` for a stray file. `relative` starts at the folder of cases.
pub fn claim(relative: &Path) -> Option<Claim> {
    let mut folders: Vec<_> = relative.iter().map(|part| part.to_string_lossy()).collect();
    let file = folders.pop()?;
    let role_folder = folders.iter().rposition(|folder| role_of(folder).is_some());
    let folder_role = role_folder.and_then(|at| role_of(&folders.remove(at)));
    let folder: String = folders.iter().map(|folder| format!("{folder}/")).collect();

    let (stem, extension) = split(&file);
    // Notepad saves `1.in` as `1.in.txt`.
    let (stem, extension) = match split(stem) {
        inner if extension == "txt" && role_of(&inner.1).is_some() => inner,
        _ => (stem, extension),
    };
    if let Some(numbered) = Numbered::of(&file) {
        let name = format!("{folder}{}", numbered.with_role(None));
        return Some(Claim {
            // AtCoder gives both files one name.
            role: folder_role
                .filter(|_| numbered.role == Role::Input)
                .unwrap_or(numbered.role),
            key: format!("{name}\0"),
            name,
            is_sure: true,
            has_extension: true,
            folder_role,
        });
    }
    let is_number = !stem.is_empty() && stem.bytes().all(|byte| byte.is_ascii_digit());
    let claim = |role, key: &str, is_sure| Claim {
        role,
        key: format!("{folder}{key}"),
        name: format!("{folder}{stem}"),
        is_sure,
        has_extension: !extension.is_empty(),
        folder_role,
    };
    if let ("txt" | "", Some((role, label))) = (extension.as_str(), after_role_word(stem)) {
        let is_sure = label.is_empty() || label.ends_with(|c: char| c.is_ascii_digit());
        // No file's name holds a NUL, so `input1.txt` never meets `1.out`.
        let key = format!("\0{label}");
        // AtCoder may call an answer `out/in1.txt`.
        let role = folder_role.filter(|_| role == Role::Input).unwrap_or(role);
        return Some(claim(role, &key, is_sure));
    }
    Some(match (extension.as_str(), folder_role) {
        ("a", _) => claim(Role::Answer, stem, is_number),
        ("txt" | "", Some(role)) => claim(role, stem, !stem.eq_ignore_ascii_case("readme")),
        (extension, _) if ANSWER_EXTENSIONS.contains(&extension) => claim(
            Role::Answer,
            stem,
            stem.ends_with(|c: char| c.is_ascii_digit()),
        ),
        ("", None) => claim(Role::Input, stem, is_number),
        (extension, _) => claim(role_of(extension)?, stem, true),
    })
}

/// A name whose number follows its role: `task.in.1`, `task.out1` or USACO's `I.1`.
struct Numbered<'a> {
    task: Option<&'a str>,
    role: Role,
    /// Starts with a digit, as in COCI's `2b`.
    number: &'a str,
}

impl<'a> Numbered<'a> {
    fn of(file: &'a str) -> Option<Self> {
        let (rest, last) = file.rsplit_once('.')?;
        let (letters, number) = last.split_at(last.find(|c: char| c.is_ascii_digit())?);
        let (task, word) = match (letters, rest.rsplit_once('.')) {
            ("", Some((task, word))) => (Some(task), word),
            ("", None) => (None, rest),
            _ => (Some(rest), letters),
        };
        let role = match word.to_ascii_lowercase().as_str() {
            "i" if task.is_none() => Role::Input,
            "o" if task.is_none() => Role::Answer,
            word if ANSWER_EXTENSIONS.contains(&word) => Role::Answer,
            word => role_of(word)?,
        };
        let is_plain = number
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || byte == b'-' || byte == b'_');
        is_plain.then_some(Self { task, role, number })
    }

    fn with_role(&self, word: Option<&str>) -> String {
        Vec::from_iter([self.task, word, Some(self.number)].into_iter().flatten()).join(".")
    }
}

/// Where an answer for `input` goes, so that it is found as that input's.
pub fn answer_path(input: &Path) -> PathBuf {
    let file = input.file_name().unwrap_or_default().to_string_lossy();
    if let Some(numbered) = Numbered::of(&file) {
        return input.with_file_name(numbered.with_role(Some("out")));
    }
    let (stem, extension) = split(&file);
    input.with_file_name(
        match (extension.as_str(), split(stem), after_role_word(stem)) {
            ("txt", (stem, inner), _) if role_of(&inner).is_some() => format!("{stem}.out"),
            ("txt" | "", _, Some((_, label))) => format!("output{label}.txt"),
            _ => format!("{stem}.out"),
        },
    )
}

/// A name's stem, and its extension in lower case.
fn split(name: &str) -> (&str, String) {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    (stem, extension.to_ascii_lowercase())
}

/// The role and the `1` of `input1`, `out_1` or `Answer 1`, but nothing of `index`.
fn after_role_word(stem: &str) -> Option<(Role, &str)> {
    WORDS.iter().find_map(|&(word, role)| {
        let (start, rest) = stem.split_at_checked(word.len())?;
        let is_word = start.eq_ignore_ascii_case(word) && !rest.starts_with(char::is_lowercase);
        is_word.then_some((role, rest))
    })
}
