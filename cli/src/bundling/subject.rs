//! The program to bundle: a problem of the workspace, or a target of any package.

use std::path::{Path, PathBuf};

use anyhow::Result;
use cpw_bundler::{Judge, Request, Target};

use crate::judges::Judges;
use crate::workspace::{Name, Workspace};

pub enum Subject<'s> {
    Problem(&'s Workspace, &'s Name),
    Package { manifest: PathBuf, target: Target },
}

impl Subject<'_> {
    pub(super) fn manifest(&self) -> PathBuf {
        match self {
            Self::Problem(workspace, _) => workspace.solutions_manifest(),
            Self::Package { manifest, .. } => manifest.clone(),
        }
    }

    /// `judge` overrides the problem's own.
    pub(super) fn request(&self, judge: Option<&str>) -> Result<Request> {
        let mut request = Request::new(self.manifest());
        let judges = Judges::load(&request.manifest)?;
        match self {
            Self::Package { target, .. } => request.target = target.clone(),
            Self::Problem(workspace, name) => {
                request.manifest = workspace.manifest(name)?;
                request.target = Target::Bin(name.to_string());
            }
        }
        request.judge = match (judge, self) {
            (Some(judge), _) => judges.named(judge)?,
            (None, Self::Problem(workspace, name)) => judges.for_problem(workspace, name)?,
            (None, Self::Package { .. }) => Judge::default(),
        };
        Ok(request)
    }

    /// `None` when only cargo knows the program's name.
    pub(super) fn default_path(&self) -> Option<PathBuf> {
        match self {
            Self::Problem(workspace, name) => Some(workspace.bundle_path(name)),
            Self::Package {
                target: Target::Bin(name) | Target::Example(name),
                ..
            } => Some(loose_path(name)),
            Self::Package { .. } => None,
        }
    }
}

pub fn loose_path(program: &str) -> PathBuf {
    Path::new("bundles").join(
        Path::new(&format!("{program}.rs"))
            .file_name()
            .unwrap_or_default(),
    )
}
