//! The places where a new header would change what a C or C++ compiler sees.
//!
//! The compiler lists the files that it read. It does not list those that it looked for in vain,
//! before it found a header further along its search path, or for `__has_include`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use cpw_judge::Cancelled;

use crate::process;
use crate::sources::Inputs;

/// The variables that add to the search path of GCC or Clang.
pub const VARIABLES: [&str; 4] = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "SDKROOT"];

/// The inputs of a build that has `read` these files. `compiler` has the build's flags, and
/// `language` is the value of its `-x`.
pub fn inputs(
    mut compiler: Command,
    language: &str,
    read: Vec<PathBuf>,
    cancelled: Cancelled,
) -> Result<Inputs> {
    compiler
        .args(["-E", "-v", "-x", language, "-"])
        .env("LC_ALL", "C");
    let report = process::output(&mut compiler, cancelled)?.stderr;
    let (mut search_path, mut missing) = (Vec::new(), BTreeSet::new());
    for line in String::from_utf8_lossy(&report).lines() {
        if let Some(folder) = line.strip_prefix("ignoring nonexistent directory ") {
            missing.extend(std::path::absolute(folder.trim_matches('"')));
        } else if let Some(folder) = line
            .strip_prefix(' ')
            .filter(|rest| Path::new(rest).is_dir())
        {
            search_path.extend(std::path::absolute(folder));
        }
    }

    let mut wanted = BTreeSet::new();
    for file in &read {
        let text = fs::read(file).unwrap_or_default();
        for (name, is_quoted) in included_names(&String::from_utf8_lossy(&text)) {
            wanted.insert((name.to_owned(), file.parent().filter(|_| is_quoted)));
        }
    }
    let mut found = Vec::new();
    for (name, beside) in wanted {
        for folder in beside
            .into_iter()
            .chain(search_path.iter().map(PathBuf::as_path))
        {
            let place = folder.join(&name);
            if place.is_file() {
                found.push(place);
                break;
            }
            // One missing folder stands for all the headers that it might hold.
            let absent = place.ancestors().take_while(|above| !above.exists()).last();
            missing.extend(absent.map(PathBuf::from));
        }
    }
    Ok(Inputs {
        read: [read, found].concat(),
        unread: missing.into_iter().collect(),
        variables: VARIABLES.map(String::from).into(),
    })
}

/// The names after `#include` and `__has_include`, and whether each is in quotes. One that stands
/// in a comment does no harm.
fn included_names(text: &str) -> impl Iterator<Item = (&str, bool)> {
    text.match_indices("include").filter_map(|(at, word)| {
        let rest = text[at + word.len()..].trim_start_matches([' ', '\t', '(']);
        let end = match rest.chars().next()? {
            '"' => '"',
            '<' => '>',
            _ => return None,
        };
        let (name, _) = rest[1..].lines().next()?.split_once(end)?;
        Some((name, end == '"'))
    })
}
