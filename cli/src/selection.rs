//! Which programs the user means: by a name, a path, a pattern or a contest, or by saying nothing.

use anyhow::{Result, bail};
use wildmatch::WildMatch;

use crate::templates::Blanks;
use crate::terminal::{FAINT, safe};
use crate::workspace::{Name, Settings, Workspace};

/// The program that is named, else the solution that was saved last, in the archive or outside it.
pub fn one(workspace: &Workspace, typed: Option<&str>) -> Result<Name> {
    if let Some(typed) = typed {
        return workspace.program(typed);
    }
    let mut problems = [workspace.archived()?, workspace.programs()?].concat();
    problems.retain(Name::is_problem);
    problems.sort_by_cached_key(|name| {
        workspace
            .source(name)
            .metadata()
            .and_then(|m| m.modified())
            .ok()
    });
    // A problem that has just arrived is newer than the one being worked on.
    let blanks = Blanks::of(workspace);
    let begun = (problems.iter()).rfind(|name| !blanks.include(workspace, name));
    let Some(name) = begun.or(problems.last()) else {
        bail!("there are no solutions yet\n`just new NAME` starts one");
    };
    say_err!("{FAINT}{name}, which was saved last{FAINT:#}");
    Ok(name.clone())
}

/// All that `words` stand for, each once. Archived problems count too.
pub fn many(workspace: &Workspace, words: &[String]) -> Result<Vec<Name>> {
    let mut names = Vec::new();
    for word in words {
        let found = match workspace.program(word) {
            Ok(name) => vec![name],
            Err(error) => match group(workspace, word)? {
                found if !found.is_empty() => found,
                _ if is_pattern(word) => {
                    bail!(
                        "no problem matches `{}`\n`just list` shows what there is",
                        safe(word)
                    )
                }
                _ if word.contains(' ') && !word.contains(['/', '\\']) => {
                    bail!("no problem is of a contest named `{}`", safe(word))
                }
                _ => return Err(error),
            },
        };
        for name in found {
            if !names.contains(&name) {
                names.push(name);
            }
        }
    }
    Ok(names)
}

fn is_pattern(word: &str) -> bool {
    word.contains(['*', '?'])
}

fn group(workspace: &Workspace, word: &str) -> Result<Vec<Name>> {
    let word = word.to_lowercase();
    let pattern = WildMatch::new(&word);
    let mut names = [workspace.programs()?, workspace.archived()?].concat();
    names.retain(|name| {
        let lowercase = name.to_lowercase();
        if is_pattern(&word) {
            // `*` would take in every generator, so side programs have to be asked for.
            return (name.is_problem() || word.contains("--")) && pattern.matches(&lowercase);
        }
        let is_listed = |settings| names_contest(&word, &settings);
        name.is_problem()
            && (has_index_in(&word, &lowercase) || workspace.settings(name).is_ok_and(is_listed))
    });
    Ok(names)
}

/// Whether `name` is the contest's with a problem's index, as `1091h`, `1091f2` and `abc300-f` are.
fn has_index_in(contest: &str, name: &str) -> bool {
    let ends_in_digit = contest.ends_with(|c: char| c.is_ascii_digit());
    let index = name
        .strip_prefix(contest)
        .and_then(|rest| (rest.strip_prefix(['-', '_'])).or(Some(rest).filter(|_| ends_in_digit)));
    matches!(
        index.map(str::as_bytes),
        Some([b'a'..=b'z'] | [b'a'..=b'z', b'0'..=b'9'] | b"ex")
    )
}

/// Whether `word` is the contest's title, with or without its judge, or its id in the address.
fn names_contest(word: &str, settings: &Settings) -> bool {
    let [title, url] = [&settings.contest, &settings.url]
        .map(|text| text.as_deref().unwrap_or_default().to_lowercase());
    let parts: Vec<_> = url.split('/').collect();
    let is_its_id =
        |pair: &[&str]| matches!(pair[0], "contest" | "contests" | "gym") && pair[1] == word;
    !word.is_empty()
        && (title == word
            || title.split_once(" - ").is_some_and(|(_, own)| own == word)
            || parts.windows(2).any(is_its_id))
}
