//! What becomes of one file, given what was shipped before, what the user has, and what ships now.

use super::{keys, lines, recipes};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Added,
    Updated,
    Removed,
    /// The user's edits and ours are both in it.
    Merged,
    /// Ours has changed, but the user's own file, or the user's removal, stands.
    Kept,
    /// It ships no longer, and stays for the user's edits in it.
    Orphaned,
}

pub struct Change {
    pub kind: Kind,
    /// What to write.
    pub text: Option<String>,
}

/// `None` if there is nothing to do or to say.
pub fn of(
    path: &str,
    base: Option<&str>,
    yours: Option<&str>,
    ours: Option<&str>,
) -> Option<Change> {
    if base == ours || yours == ours {
        return None;
    }
    let (kind, text) = match (base, yours, ours) {
        (None, None, _) => (Kind::Added, ours.map(String::from)),
        (_, _, None) if yours == base => (Kind::Removed, None),
        (_, _, None) => (Kind::Orphaned, None),
        _ if yours == base => (Kind::Updated, ours.map(String::from)),
        (Some(base), Some(yours), Some(ours)) => match merge(path, base, yours, ours) {
            Some(merged) if merged == yours => return None,
            Some(merged) => (Kind::Merged, Some(merged)),
            None => (Kind::Kept, None),
        },
        _ => (Kind::Kept, None),
    };
    Some(Change { kind, text })
}

/// `None` if the edits clash, and the user's version will do as it is.
fn merge(path: &str, base: &str, yours: &str, ours: &str) -> Option<String> {
    if path == "justfile" {
        return Some(recipes::merge(base, yours, ours));
    }
    let is_manifest = path.ends_with("Cargo.toml");
    let by_key = is_manifest.then(|| keys::merge(base, yours, ours));
    let merged = (by_key.flatten()).unwrap_or_else(|| lines::merge(base, yours, ours));
    // The library and the manifests build only as a whole. An older template works as it did.
    let must_follow = is_manifest || path.starts_with("lib/");
    (must_follow || !merged.contains(lines::CONFLICT)).then_some(merged)
}

/// Solutions that were written for one edition may not compile in the next, so theirs stays.
pub fn with_edition_of(base: &str, ours: &str) -> String {
    let edition = |text| str::lines(text).find(|line| line.starts_with("edition ="));
    match (edition(ours), edition(base)) {
        (Some(new), Some(old)) => ours.replacen(new, old, 1),
        _ => ours.to_owned(),
    }
}
