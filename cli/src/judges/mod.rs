//! The judges' profiles: ours, with the user's `judges.toml` laid over them.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use cpw_bundler_data::JudgeProfile;
use cpw_judge::{MIB, Platform};
use toml::{Table, Value};

use crate::address::Address;
use crate::files;
use crate::workspace::{Name, Workspace, located, nearest};

const FILE_NAME: &str = "judges.toml";

pub struct Judges(BTreeMap<String, JudgeProfile>);

/// Which judge a problem is for.
pub enum Choice {
    /// Its settings name it, or it serves the problem's URL.
    Set(String),
    /// Only the problem's name points to it.
    Guessed(&'static str),
    Unknown,
}

impl Judges {
    /// With the nearest `judges.toml` at or above `start` that lies beside a `Cargo.toml`.
    pub fn load(start: &Path) -> Result<Self> {
        let mut profiles: Table = include_str!("judges.toml").parse()?;
        let start = std::path::absolute(start)?;
        if let Some(path) = start
            .ancestors()
            .filter(|folder| folder.join("Cargo.toml").is_file())
            .map(|folder| folder.join(FILE_NAME))
            .find(|path| path.is_file())
        {
            let text = files::read_text(&path)?;
            toml::from_str::<BTreeMap<String, JudgeProfile>>(&text)
                .map_err(|error| anyhow!("{}, {}", path.display(), located(&text, &error)))?;
            for (name, changes) in text.parse::<Table>()? {
                let profile = profiles
                    .entry(name.to_lowercase())
                    .or_insert(Table::new().into());
                // A value that the user has given is no guess.
                if let Some(Value::Array(guessed)) = profile.get_mut("guessed") {
                    guessed
                        .retain(|key| key.as_str().is_some_and(|key| changes.get(key).is_none()));
                }
                lay_over(profile, changes);
            }
        }
        Ok(Self(profiles.try_into()?))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.keys().map(String::as_str)
    }

    pub fn named(&self, name: &str) -> Result<JudgeProfile> {
        if let Some(judge) = self.0.get(&name.to_lowercase()) {
            return Ok(judge.clone());
        }
        let guess = nearest(name, self.names()).map(|name| format!("did you mean `{name}`? "));
        bail!(
            "no judge named `{name}`\n{}there are {}\na {FILE_NAME} in the workspace can add more",
            guess.unwrap_or_default(),
            Vec::from_iter(self.names()).join(", ")
        )
    }

    pub fn choose(&self, workspace: &Workspace, name: &Name) -> Result<Choice> {
        let settings = workspace.settings(name)?;
        Ok(match (settings.judge, settings.url) {
            (Some(judge), _) => Choice::Set(judge),
            (None, Some(url)) => self
                .for_url(&url)
                .map_or(Choice::Unknown, |judge| Choice::Set(judge.into())),
            (None, None) if is_codeforces_name(&name.problem()) => Choice::Guessed("codeforces"),
            (None, None) => Choice::Unknown,
        })
    }

    pub fn for_problem(&self, workspace: &Workspace, name: &Name) -> Result<JudgeProfile> {
        let file = || workspace.show(&workspace.cases_dir(name).join("problem.toml"));
        match self.choose(workspace, name)? {
            Choice::Set(judge) => self.named(&judge).with_context(file),
            Choice::Guessed(judge) => self.named(judge),
            Choice::Unknown => Ok(JudgeProfile::default()),
        }
    }

    /// The name of the judge whose host, or a subdomain of it, a problem's URL has.
    pub fn for_url(&self, url: &str) -> Option<&str> {
        let address = Address::parse(url);
        let serves = |judge: &JudgeProfile| judge.hosts.iter().any(|host| address.is_on(host));
        let found = self.0.iter().find(|(_, judge)| serves(judge));
        found.map(|(name, _)| name.as_str())
    }
}

/// Whether a name is a round's number and a problem's index, as `1700a` and `cf-1700-E2` are.
fn is_codeforces_name(name: &str) -> bool {
    let name = name.to_lowercase().replace(['-', '_'], "");
    let name = name.strip_prefix("cf").unwrap_or(&name);
    let index = name.trim_start_matches(|c: char| c.is_ascii_digit());
    index.len() < name.len()
        && matches!(index.as_bytes(), [b'a'..=b'z'] | [b'a'..=b'z', b'1'..=b'9'])
}

/// How a problem's judge runs programs, as far as that is known. A mistake in the settings is left
/// for bundling to report.
pub fn platform(workspace: &Workspace, name: &Name) -> Platform {
    let judge = Judges::load(workspace.root()).and_then(|all| all.for_problem(workspace, name));
    platform_of(&judge.unwrap_or_default())
}

pub fn platform_of(judge: &JudgeProfile) -> Platform {
    Platform {
        stack: judge.stack_mib.map(|mib| mib.saturating_mul(MIB)),
        forbids_threads: judge.threads == Some(false),
        counts_reserved_memory: judge.counts_reserved_memory,
    }
}

fn lay_over(base: &mut Value, changes: Value) {
    match (base, changes) {
        (Value::Table(base), Value::Table(changes)) => {
            for (key, change) in changes {
                lay_over(base.entry(key).or_insert(Table::new().into()), change);
            }
        }
        (base, change) => *base = change,
    }
}

#[cfg(test)]
mod tests {
    use super::is_codeforces_name;

    #[test]
    fn a_round_and_an_index_point_to_codeforces() {
        for name in ["1700a", "4A", "1700-e2", "cf_1700_b"] {
            assert!(is_codeforces_name(name), "{name}");
        }
        for name in ["2150", "a", "abc300-f", "2sat", "p1001", "cfa"] {
            assert!(!is_codeforces_name(name), "{name}");
        }
    }
}
