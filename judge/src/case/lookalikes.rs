//! Files that may be answers, under names that no known layout has.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::{Case, is_compiled, walk};
use crate::Result;

/// Files that often lie beside a case, and are no answer.
const OTHER_KINDS: &str = "bak c cc class cpp desc dot err exe gif go h hint hpp html interaction \
    java jpeg jpg js json kt log md o orig pas pdf png py rb rs sh statement download stderr svg \
    swp tex tmp toml xml yaml yml zip";

/// What the name of an answer or of its folder may start with, or have after a separator.
const ANSWER_WORDS: [&str; 9] = [
    "ans", "correct", "exp", "jury", "ok", "out", "ref", "res", "sol",
];

/// A file that may be the answer to an input that has none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lookalike {
    pub input: PathBuf,
    pub file: PathBuf,
    /// Whether its name leaves little doubt. If not, it only shares the input's stem or number.
    pub is_likely: bool,
}

/// For each of `cases` that has no answer, a file in or below `folder` that no case uses, and whose
/// name is like the input's.
pub fn lookalikes(folder: &Path, cases: &[Case]) -> Result<Vec<Lookalike>> {
    if cases.iter().all(|case| case.answer.is_some()) {
        return Ok(Vec::new());
    }
    let used = cases
        .iter()
        .flat_map(|case| case.answer.iter().chain([&case.input]));
    let used: HashSet<_> = used.collect();
    let mut files = walk::files(folder, &|_| true)?;
    files.sort();
    let mut by_key = HashMap::new();
    for relative in files {
        let file = folder.join(&relative);
        let name = relative.to_string_lossy().to_lowercase();
        let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
        let is_other = OTHER_KINDS.split(' ').any(|kind| kind == extension) || name.ends_with('~');
        if is_other || used.contains(&file) {
            continue;
        }
        let mut words = name.split(|c: char| !c.is_alphabetic());
        let says_answer = words.any(is_answer_word);
        for key in keys(&relative) {
            // A stem is shared on purpose, unless the other file is a plain note.
            let is_likely = matches!(key, Key::Stem(_)) && (says_answer || extension != "txt");
            let is_likely = is_likely || says_answer && matches!(key, Key::Words(_));
            by_key
                .entry(key)
                .or_insert_with(|| (file.clone(), is_likely));
        }
    }
    let find = |case: &Case| {
        let relative = case.input.strip_prefix(folder).ok()?;
        let mut alike = keys(relative).filter_map(|key| by_key.get(&key));
        let (file, is_likely) = alike.find(|(file, _)| !is_compiled(file))?.clone();
        Some(Lookalike {
            input: case.input.clone(),
            file,
            is_likely,
        })
    };
    let unanswered = cases.iter().filter(|case| case.answer.is_none());
    Ok(unanswered.filter_map(find).collect())
}

fn is_answer_word(word: &str) -> bool {
    ANSWER_WORDS.iter().any(|start| word.starts_with(start))
}

/// What an input's path and its answer's may have in common, from the most telling to the least.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    /// The path without its extension.
    Stem(PathBuf),
    /// The words and numbers of the path, without those that say what the file is.
    Words(Vec<String>),
    /// The numbers in the path.
    Numbers(Vec<String>),
}

fn keys(relative: &Path) -> impl Iterator<Item = Key> {
    let name = relative.to_string_lossy().to_lowercase();
    let letters: Vec<char> = name.chars().collect();
    let runs = letters.chunk_by(|a, b| {
        a.is_alphabetic() && b.is_alphabetic() || a.is_ascii_digit() && b.is_ascii_digit()
    });
    let words = runs
        .filter(|run| run[0].is_alphanumeric())
        .map(String::from_iter);
    let is_role = |word: &str| {
        is_answer_word(word) || matches!(word, "in" | "inp" | "input" | "inputs" | "txt")
    };
    let words: Vec<_> = words.filter(|word| !is_role(word)).collect();
    let numbers = words
        .iter()
        .filter(|word| word.starts_with(|c: char| c.is_ascii_digit()));
    let numbers: Vec<_> = numbers.cloned().collect();
    [
        Some(Key::Stem(Path::new(&name).with_extension(""))),
        Some(Key::Words(words)),
        (!numbers.is_empty()).then_some(Key::Numbers(numbers)),
    ]
    .into_iter()
    .flatten()
}
