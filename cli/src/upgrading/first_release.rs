//! What the first release gave a workspace, which has no record of it.
//!
//! Of most files only the digest is known. That is enough to get their text back: wherever the
//! user's file and today's differ, one of the two still has the released lines.

use anyhow::Result;
use diffy::{DiffOptions, Line};
use serde::Deserialize;
use xxhash_rust::xxh3::xxh3_64;

use crate::skeleton::record::Files;

/// Bounds the search for one file's text to a fraction of a second.
const MAX_GUESSES: usize = 20_000;
/// Stands for released lines that neither side has, so that a merge shows both sides there.
const UNKNOWN: &str = "\0\n";

#[derive(Deserialize)]
struct Release {
    digests: Files,
    texts: Files,
}

/// `yours` gives the text of one of the workspace's files.
pub fn files(yours: impl Fn(&str) -> Option<String>, ours: &Files) -> Result<Files> {
    let release = include_str!("../../templates/workspace/first-release.toml");
    let Release { digests, mut texts } = toml::from_str(release)?;
    for (path, digest) in digests {
        let ours = ours.get(&path).map_or("", String::as_str);
        let yours = yours(&path).unwrap_or_default();
        let text = recover(u64::from_str_radix(&digest, 16)?, &yours, ours);
        texts.insert(path, text);
    }
    Ok(texts)
}

fn recover(digest: u64, yours: &str, ours: &str) -> String {
    let fits = |text: &&str| xxh3_64(text.as_bytes()) == digest;
    // The user has changed nothing, or has only appended; or we have changed nothing.
    let beginnings = yours.rmatch_indices('\n').map(|(end, _)| &yours[..=end]);
    if let Some(text) = beginnings.chain([ours]).find(fits) {
        return text.to_owned();
    }
    let stretches = stretches(yours, ours);
    // Each guess says which stretches the user has edited, and the fewest are tried first.
    let mut guesses = vec![Vec::new()];
    for index in 0..MAX_GUESSES {
        let Some(edited) = guesses.get(index).cloned() else {
            break;
        };
        let parts =
            stretches
                .iter()
                .enumerate()
                .map(|(place, stretch)| match edited.contains(&place) {
                    true => [&*stretch.shared, &stretch.ours],
                    false => [&*stretch.shared, &stretch.yours],
                });
        let text: String = parts.flatten().collect();
        if fits(&text.as_str()) {
            return text;
        }
        let later = edited.last().map_or(0, |last| last + 1)..stretches.len();
        if guesses.len() < MAX_GUESSES {
            guesses.extend(later.map(|place| [&edited[..], &[place]].concat()));
        }
    }
    let parts = stretches.iter().map(|stretch| match stretch.differs() {
        true => [&*stretch.shared, UNKNOWN],
        false => [&*stretch.shared, ""],
    });
    parts.flatten().collect()
}

/// Lines that two texts share, and then those in which they differ.
#[derive(Default)]
struct Stretch {
    shared: String,
    yours: String,
    ours: String,
}

impl Stretch {
    fn differs(&self) -> bool {
        self.yours != self.ours
    }
}

fn stretches(yours: &str, ours: &str) -> Vec<Stretch> {
    let whole = yours.len() + ours.len();
    let patch = (DiffOptions::new().set_context_len(whole)).create_patch(yours, ours);
    let (mut stretches, mut last) = (Vec::new(), Stretch::default());
    for line in patch.hunks().iter().flat_map(|hunk| hunk.lines()) {
        match line {
            Line::Delete(line) => last.yours += line,
            Line::Insert(line) => last.ours += line,
            Line::Context(line) => {
                if last.differs() {
                    stretches.push(std::mem::take(&mut last));
                }
                last.shared += line;
            }
        }
    }
    stretches.push(last);
    stretches
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_released_text_is_found_unless_both_sides_changed_one_place() {
        let text = |letters: &str| String::from_iter(letters.chars().flat_map(|c| [c, '\n']));
        let found = |yours, ours| {
            let digest = xxh3_64(text("abcdefgh").as_bytes());
            recover(digest, &text(yours), &text(ours)).replace('\n', "")
        };
        for (yours, ours) in [
            ("abcdefgh", "x"),
            ("", "abcdefgh"),
            ("abcdefghYY", "aOcdefghO"),
            ("YabcdYfg", "abOOdefgh"),
        ] {
            assert_eq!(found(yours, ours), "abcdefgh", "{yours}");
        }
        assert_eq!(found("aYcdefgh", "aOcdefgO"), "a\0cdefg\0");
    }
}
