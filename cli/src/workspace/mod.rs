//! Where things lie in a workspace, and which problems it has.

mod name;
mod settings;

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use anyhow::{Context, Result, bail};

pub use name::{Name, Side, nearest};
pub use settings::{
    Compare, MEMORY_LIMITS, Protocol, Settings, is_file_name, is_time_limit, located,
};

use crate::terminal::safe;

#[derive(Clone, Debug)]
pub struct Workspace {
    root: PathBuf,
}

impl Workspace {
    /// The workspace that holds the current folder.
    pub fn find() -> Result<Self> {
        let here = env::current_dir().context("cannot tell the current folder")?;
        let is_root = |folder: &&Path| {
            folder.join("solutions/Cargo.toml").is_file() && folder.join("Cargo.toml").is_file()
        };
        match here.ancestors().find(is_root) {
            Some(root) => Ok(Self { root: root.into() }),
            None => bail!(
                "{} is not inside a workspace: no folder above it has solutions/Cargo.toml\n\
                 `cpw init DIR` makes one",
                here.display()
            ),
        }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn solutions_manifest(&self) -> PathBuf {
        self.root.join("solutions").join("Cargo.toml")
    }

    pub fn sources_dir(&self) -> PathBuf {
        self.root.join("solutions").join("src").join("bin")
    }

    pub fn templates_dir(&self) -> PathBuf {
        self.root.join("solutions").join("templates")
    }

    pub fn testcases_dir(&self) -> PathBuf {
        self.root.join("testcases")
    }

    pub fn source(&self, name: &Name) -> PathBuf {
        self.sources_dir().join(format!("{name}.rs"))
    }

    /// A side program shares its problem's cases.
    pub fn cases_dir(&self, name: &Name) -> PathBuf {
        self.testcases_dir().join(name.problem().as_str())
    }

    pub fn bundle_path(&self, name: &Name) -> PathBuf {
        self.root.join("bundles").join(format!("{name}.rs"))
    }

    /// The `problem.toml` of a program's problem.
    pub fn settings(&self, name: &Name) -> Result<Settings> {
        Settings::load(&self.cases_dir(name))
    }

    /// A path for a message: short when it lies below the current folder, and always one to open.
    pub fn show(&self, path: &Path) -> String {
        let here = env::current_dir().unwrap_or_else(|_| self.root.clone());
        match path.strip_prefix(here) {
            Ok(below) if below.as_os_str().is_empty() => ".".to_owned(),
            Ok(below) => safe(below.display()).to_string(),
            Err(_) => safe(path.display()).to_string(),
        }
    }

    /// Every solution and side program, in natural order.
    pub fn programs(&self) -> Result<Vec<Name>> {
        let mut names: Vec<_> = rust_file_stems(&self.sources_dir())?
            .iter()
            .filter_map(|stem| Name::parse(stem).ok())
            .collect();
        names.sort_by_cached_key(Name::natural_key);
        Ok(names)
    }

    /// Every solution, in natural order.
    pub fn problems(&self) -> Result<Vec<Name>> {
        let mut names = self.programs()?;
        names.retain(Name::is_problem);
        Ok(names)
    }

    /// The problems that have something in `testcases`, with or without a solution.
    pub fn case_folders(&self) -> Result<Vec<Name>> {
        let entries = entry_names(&self.testcases_dir())?;
        let names = entries.iter().filter_map(|entry| Name::parse(entry).ok());
        let is_empty = |name: &Name| entry_names(&self.cases_dir(name)).is_ok_and(|e| e.is_empty());
        Ok(names
            .filter(|name| name.is_problem() && !is_empty(name))
            .collect())
    }

    /// The solution or side program that the user means by `typed`, in any letter case.
    pub fn program(&self, typed: &str) -> Result<Name> {
        let wanted = Name::parse(typed)?;
        let stems = rust_file_stems(&self.sources_dir())?;
        if stems.iter().any(|stem| stem == typed) {
            return Ok(wanted);
        }
        let lowercase = typed.to_lowercase();
        let mut alike = stems.iter().filter(|stem| stem.to_lowercase() == lowercase);
        if let (Some(only), None) = (alike.next(), alike.next()) {
            return Name::parse(only);
        }
        let programs = self.programs()?;
        let same_kind = programs
            .iter()
            .filter(|name| name.is_problem() == wanted.is_problem());
        let guess = nearest(typed, same_kind.map(Name::as_str))
            .map(|name| format!("did you mean `{name}`? "))
            .unwrap_or_default();
        if wanted.is_problem() {
            bail!("no problem named `{typed}`\n{guess}`just new {typed}` starts a new one");
        }
        bail!("no side program named `{typed}`\n{guess}`just list` shows what there is");
    }

    /// The side program of `name`'s problem, if the user has written it.
    pub fn side_program(&self, name: &Name, side: Side) -> Option<Name> {
        Some(name.side(side)).filter(|name| self.source(name).is_file())
    }
}

/// The names of a folder's `.rs` files, hidden ones aside.
pub fn rust_file_stems(folder: &Path) -> Result<Vec<String>> {
    let names = entry_names(folder)?;
    let stems = names.iter().filter_map(|name| name.strip_suffix(".rs"));
    Ok(stems.map(str::to_owned).collect())
}

/// The names in a folder, hidden ones aside. A missing folder has none.
pub fn entry_names(folder: &Path) -> Result<Vec<String>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.and_then(Iterator::collect::<io::Result<Vec<_>>>),
    };
    let entries = entries.with_context(|| format!("cannot read {}", folder.display()))?;
    Ok(entries
        .iter()
        .filter_map(|entry| entry.file_name().into_string().ok())
        .filter(|name| !name.starts_with('.'))
        .collect())
}
