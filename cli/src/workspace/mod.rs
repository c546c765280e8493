//! Where things lie in a workspace, and which problems it has.

mod archive;
mod heuristic;
mod name;
mod saving;
mod settings;

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use anyhow::{Context, Result, bail};

pub use archive::refuse_foreign_archive;
pub use heuristic::{Objective, Seeds};
pub use name::{Name, Side, nearest};
pub use saving::{Saved, save_case};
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

    /// The manifest of the package that `name` is built in.
    pub fn manifest(&self, name: &Name) -> Result<PathBuf> {
        match self.is_archived(name) {
            true => Ok(self.cargo_root(name)?.join("Cargo.toml")),
            false => Ok(self.solutions_manifest()),
        }
    }

    /// The root of the cargo workspace that `name` is built in.
    pub fn cargo_root(&self, name: &Name) -> Result<PathBuf> {
        match self.is_archived(name) {
            true => archive::refresh(&self.root),
            false => Ok(self.root.clone()),
        }
    }

    pub fn archive_dir(&self) -> PathBuf {
        self.root.join(archive::FOLDER).join("src").join("bin")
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
        let folder = match self.is_archived(name) {
            true => self.archive_dir(),
            false => self.sources_dir(),
        };
        folder.join(format!("{name}.rs"))
    }

    /// A side program that is not written yet goes where its problem is.
    pub fn is_archived(&self, name: &Name) -> bool {
        let place = |name: &Name| {
            let is_in = |folder: PathBuf| folder.join(format!("{name}.rs")).exists();
            [self.sources_dir(), self.archive_dir()]
                .into_iter()
                .position(is_in)
        };
        place(name).or_else(|| place(&name.problem())) == Some(1)
    }

    pub fn scores_dir(&self, name: &Name) -> PathBuf {
        self.root.join("scores").join(name.problem().as_str())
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

    /// Every solution and side program outside the archive, in natural order.
    pub fn programs(&self) -> Result<Vec<Name>> {
        programs_in(&self.sources_dir())
    }

    /// The same for those in the archive.
    pub fn archived(&self) -> Result<Vec<Name>> {
        programs_in(&self.archive_dir())
    }

    /// Every solution outside the archive, in natural order.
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

    /// The solution or side program that the user means by `typed`: its name in any letter case,
    /// or the path of its source, its bundle or one of its cases.
    pub fn program(&self, typed: &str) -> Result<Name> {
        if typed.contains(['/', '\\']) || typed.ends_with(".rs") {
            return self.program_by_path(typed);
        }
        let wanted = Name::parse(typed)?;
        let mut stems = rust_file_stems(&self.sources_dir())?;
        stems.extend(rust_file_stems(&self.archive_dir())?);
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

    /// The program whose source is the file at `path`.
    pub fn program_at(&self, path: &Path) -> Option<Name> {
        let name = self.program(path.file_stem()?.to_str()?).ok()?;
        (path.canonicalize().ok()? == self.source(&name).canonicalize().ok()?).then_some(name)
    }

    fn program_by_path(&self, typed: &str) -> Result<Name> {
        let path = Path::new(typed);
        let is_bare = path.parent() == Some(Path::new("")) && !path.exists();
        let below = |folder: PathBuf| {
            let (path, folder) = (path.canonicalize().ok()?, folder.canonicalize().ok()?);
            let first = Path::new(path.strip_prefix(folder).ok()?.iter().next()?);
            self.program(first.file_stem()?.to_str()?).ok()
        };
        if let Some(stem) = typed.strip_suffix(".rs").filter(|_| is_bare) {
            return self.program(&Name::parse(stem)?);
        }
        let found = (self.program_at(path))
            .or_else(|| below(self.testcases_dir()))
            .or_else(|| below(self.root.join("bundles")));
        found.with_context(|| {
            format!(
                "{} is no problem's file\nsolutions lie in {}; `just list` names them",
                safe(typed),
                self.show(&self.sources_dir())
            )
        })
    }

    /// The side program of `name`'s problem, if the user has written it.
    pub fn side_program(&self, name: &Name, side: Side) -> Option<Name> {
        Some(name.side(side)).filter(|name| self.source(name).is_file())
    }
}

fn programs_in(folder: &Path) -> Result<Vec<Name>> {
    let stems = rust_file_stems(folder)?;
    let mut names: Vec<_> = stems.iter().flat_map(|stem| Name::parse(stem)).collect();
    names.sort_by_cached_key(Name::natural_key);
    Ok(names)
}

/// The names of a folder's `.rs` files, hidden ones aside.
pub fn rust_file_stems(folder: &Path) -> Result<Vec<String>> {
    let names = entry_names(folder)?;
    let stems = names.iter().filter_map(|name| name.strip_suffix(".rs"));
    Ok(stems.map(str::to_owned).collect())
}

/// The paths from `folder`, with `/`, of the files in and below it, hidden ones aside.
pub fn files_below(folder: &Path) -> Result<Vec<String>> {
    let mut paths = Vec::new();
    for name in entry_names(folder)? {
        let entry = folder.join(&name);
        if entry.is_dir() && !entry.is_symlink() {
            let below = files_below(&entry)?;
            paths.extend(below.iter().map(|path| format!("{name}/{path}")));
        } else {
            paths.push(name);
        }
    }
    Ok(paths)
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
