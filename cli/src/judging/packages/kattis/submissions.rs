//! The example submissions that a derived time limit must leave room for.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::Value;
use wildmatch::WildMatch;

use crate::files;
use crate::judging::packages::package::language_of;
use crate::judging::packages::yaml;
use crate::workspace::entry_names;

/// What `submissions.yaml` says of the submissions that one pattern matches.
#[derive(Deserialize)]
struct Expectation {
    permitted: Option<Vec<String>>,
    use_for_time_limit: Option<Value>,
}

/// Those that may not run out of time, and are in a language that can be run.
pub fn in_time(root: &Path, is_legacy: bool) -> Result<Vec<PathBuf>> {
    let (folder, mut chosen) = (root.join("submissions"), Vec::new());
    let file = folder.join("submissions.yaml");
    let patterns: BTreeMap<String, Option<Expectation>> = match file.is_file() && !is_legacy {
        true => {
            yaml::parse(&files::read_text(&file)?).with_context(|| file.display().to_string())?
        }
        false => BTreeMap::new(),
    };
    for verdict in entry_names(&folder)?
        .iter()
        .filter(|name| folder.join(name).is_dir())
    {
        let is_usual = verdict == "accepted"
            || !is_legacy && matches!(verdict.as_str(), "wrong_answer" | "run_time_error");
        for name in entry_names(&folder.join(verdict))? {
            let path = format!("{verdict}/{name}");
            let mut counts = is_usual;
            for (pattern, expected) in &patterns {
                if let Some(expected) = expected
                    && (is_match(pattern, verdict) || is_match(pattern, &path))
                {
                    counts = expected.must_be_in_time().unwrap_or(counts);
                }
            }
            chosen.extend(
                Some(folder.join(path)).filter(|path| counts && language_of(path).is_some()),
            );
        }
    }
    chosen.sort();
    Ok(chosen)
}

impl Expectation {
    fn must_be_in_time(&self) -> Option<bool> {
        match &self.use_for_time_limit {
            Some(Value::String(bound)) => Some(bound == "lower"),
            Some(Value::Bool(false)) => Some(false),
            _ => {
                (self.permitted.as_ref()).map(|verdicts| verdicts.iter().all(|code| code != "TLE"))
            }
        }
    }
}

/// `*` stays within a name, and `{a,b}` is either.
fn is_match(pattern: &str, path: &str) -> bool {
    if let Some((before, rest)) = pattern.split_once('{')
        && let Some((choices, after)) = rest.split_once('}')
    {
        return (choices.split(','))
            .any(|choice| is_match(&format!("{before}{choice}{after}"), path));
    }
    pattern.contains('/') == path.contains('/') && WildMatch::new(pattern).matches(path)
}
