//! Finds the programs that `stress` and `score` run: by a flag's path, or in the workspace.

use std::path::{Path, PathBuf};

use anyhow::Result;
use cpw_judge::{Cancelled, Program};

use crate::files::short;
use crate::judging::Builds;
use crate::programs::{self, Built};
use crate::selection;
use crate::terminal::safe;
use crate::workspace::{Name, Side, Workspace};

#[derive(PartialEq)]
pub enum Source {
    Path(PathBuf),
    Workspace { name: Name, file: PathBuf },
}

/// The program that a command was called for, if it runs in a workspace.
pub type Problem<'p> = Option<(&'p Workspace, &'p Name)>;

/// The program that is named, or saved last. A call that gives paths for its programs
/// `stands_alone`: it has a problem only if it names one, inside a workspace.
pub fn find(typed: Option<&str>, stands_alone: bool) -> Result<Option<(Workspace, Name)>> {
    match Workspace::find() {
        _ if stands_alone && typed.is_none() => Ok(None),
        Ok(workspace) => Ok(Some((
            workspace.clone(),
            selection::one(&workspace, typed)?,
        ))),
        Err(_) if stands_alone || typed.is_none() => Ok(None),
        Err(error) => Err(error),
    }
}

impl Source {
    /// What `flag` names, else the problem's own program.
    pub fn solution(flag: Option<&Path>, problem: Problem) -> Option<Self> {
        let in_workspace = || problem.map(|(workspace, name)| Self::named(workspace, name.clone()));
        flag.map(|path| Self::at(path, problem))
            .or_else(in_workspace)
    }

    /// What `flag` names, else the problem's own side program.
    pub fn side(flag: Option<&Path>, problem: Problem, side: Side) -> Option<Self> {
        flag.map(|path| Self::at(path, problem)).or_else(|| {
            let (workspace, name) = problem?;
            Some(Self::named(workspace, workspace.side_program(name, side)?))
        })
    }

    fn named(workspace: &Workspace, name: Name) -> Self {
        let file = workspace.source(&name);
        Self::Workspace { name, file }
    }

    /// A flag may also name one of the workspace's programs: by its source, by its name, or by
    /// what follows the problem's name, such as `gen-large`.
    fn at(path: &Path, problem: Problem) -> Self {
        let in_workspace = problem.and_then(|(workspace, name)| {
            let typed = path.to_str()?;
            let found = match path.is_file() {
                true => workspace.program_at(path),
                false => (workspace.program(typed))
                    .or_else(|_| workspace.program(&format!("{}--{typed}", name.problem())))
                    .ok(),
            };
            Some(Self::named(workspace, found?))
        });
        in_workspace.unwrap_or_else(|| Self::Path(path.into()))
    }

    /// What must be among the builds that [`built`](Self::built) gets.
    pub fn name(&self) -> Option<&Name> {
        match self {
            Self::Path(_) => None,
            Self::Workspace { name, .. } => Some(name),
        }
    }

    pub fn built(&self, builds: &Builds, cancelled: Cancelled) -> Result<Built> {
        match self {
            Self::Path(path) => programs::at(path, cancelled),
            Self::Workspace { name, .. } => Ok(builds.get(name).clone()),
        }
    }

    /// The same for a generator or the like, which has to compile.
    pub fn helper(&self, builds: &Builds, cancelled: Cancelled) -> Result<Program> {
        let built = self.built(builds, cancelled)?;
        built.map_err(|error| error.of_helper(self.label()))
    }

    /// What results are headed with.
    pub fn label(&self) -> String {
        match self {
            Self::Path(path) => safe(path.file_name().unwrap_or_default().display()).to_string(),
            Self::Workspace { name, .. } => name.to_string(),
        }
    }

    pub fn file(&self) -> &Path {
        let (Self::Path(file) | Self::Workspace { file, .. }) = self;
        short(file)
    }
}
