//! The judges' profiles: ours, with the user's `judges.toml` laid over them.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use cpw_bundler::Judge;
use toml::{Table, Value};

use crate::files;
use crate::workspace::{Name, Workspace, located, nearest};

const FILE_NAME: &str = "judges.toml";

pub struct Judges(BTreeMap<String, Judge>);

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
            toml::from_str::<BTreeMap<String, Judge>>(&text)
                .map_err(|error| anyhow!("{}, {}", path.display(), located(&text, &error)))?;
            let own = text.parse::<Table>()?.into_iter();
            lay_over(
                &mut profiles,
                own.map(|(name, profile)| (name.to_lowercase(), profile))
                    .collect(),
            );
        }
        Ok(Self(profiles.try_into()?))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.keys().map(String::as_str)
    }

    pub fn named(&self, name: &str) -> Result<Judge> {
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

    /// The one that a problem's settings name, or that serves its URL.
    pub fn for_problem(&self, workspace: &Workspace, name: &Name) -> Result<Judge> {
        let settings = workspace.settings(name)?;
        let by_url = || self.for_url(settings.url.as_deref()?);
        let file = || workspace.show(&workspace.cases_dir(name).join("problem.toml"));
        let own = settings.judge.as_deref().or_else(by_url);
        own.map_or(Ok(Judge::default()), |own| {
            self.named(own).with_context(file)
        })
    }

    /// The name of the judge whose host, or a subdomain of it, a problem's URL has.
    pub fn for_url(&self, url: &str) -> Option<&str> {
        let rest = url.split_once("://").map_or(url, |(_, rest)| rest);
        let host = format!(
            ".{}",
            rest.split(['/', ':', '?', '#']).next()?.to_lowercase()
        );
        let serves = |judge: &Judge| {
            judge
                .hosts
                .iter()
                .any(|own| host.ends_with(&format!(".{own}")))
        };
        self.0
            .iter()
            .find(|(_, judge)| serves(judge))
            .map(|(name, _)| name.as_str())
    }
}

/// The bytes of stack that a problem's judge gives, where that is known. A mistake in the settings
/// is left for bundling to report.
pub fn stack(workspace: &Workspace, name: &Name) -> Option<u64> {
    let judge = Judges::load(workspace.root())
        .ok()?
        .for_problem(workspace, name)
        .ok()?;
    Some(judge.stack_mib?.saturating_mul(cpw_judge::MIB))
}

fn lay_over(base: &mut Table, changes: Table) {
    for (key, change) in changes {
        match (base.get_mut(&key), change) {
            (Some(Value::Table(inner)), Value::Table(change)) => lay_over(inner, change),
            (_, change) => _ = base.insert(key, change),
        }
    }
}
