//! The program to bundle: a problem of the workspace, or a target of any package.

use std::path::{Path, PathBuf};

use anyhow::Result;
use cpw_bundler::{Request, Target};

use super::options::Options;
use crate::judges::{Choice, Judges};
use crate::terminal;
use crate::workspace::{Name, Workspace};

/// What to say of a popular crate that makes a bundle too large. `just bench crates` measures it.
const SIZE_ADVICE: [(&str, &str); 1] = [(
    "rand",
    "`rand::rng()` and `StdRng` are large; with `use rand::prelude::*;`, \
     `SmallRng::seed_from_u64(1).random()` fits, and so does `cplib::random::FastRng`",
)];

pub enum Subject<'s> {
    Problem(&'s Workspace, &'s Name),
    Package { manifest: PathBuf, target: Target },
}

impl Subject<'_> {
    /// Says so if the judge had to be guessed.
    pub fn request(&self, options: &Options) -> Result<Request> {
        if let (Self::Problem(workspace, name), None) = (self, &options.judge)
            && let Choice::Guessed(judge) =
                Judges::load(workspace.root())?.choose(workspace, name)?
        {
            terminal::note(format!(
                "going by its name, {name} is for {judge}; `judge` in problem.toml can name another"
            ));
        }
        self.quiet_request(options)
    }

    pub fn quiet_request(&self, options: &Options) -> Result<Request> {
        let (manifest, target) = match self {
            Self::Package { manifest, target } => (manifest.clone(), target.clone()),
            Self::Problem(workspace, name) => {
                (workspace.manifest(name)?, Target::Bin(name.to_string()))
            }
        };
        let judge = match (&options.judge, self) {
            (Some(judge), Self::Package { .. }) => Judges::load(&manifest)?.named(judge)?,
            (Some(judge), Self::Problem(workspace, _)) => {
                Judges::load(workspace.root())?.named(judge)?
            }
            (None, Self::Problem(workspace, name)) => {
                Judges::load(workspace.root())?.for_problem(workspace, name)?
            }
            (None, Self::Package { .. }) => Default::default(),
        };
        let features = options
            .features
            .iter()
            .flat_map(|list| list.split([',', ' ']));
        Ok(Request {
            target,
            judge,
            features: features
                .filter(|name| !name.is_empty())
                .map(str::to_owned)
                .collect(),
            no_default_features: options.no_default_features,
            size_advice: SIZE_ADVICE
                .map(|(name, advice)| (name.into(), advice.into()))
                .into(),
            minify: options.minify,
            smallest: options.smallest,
            ..Request::new(manifest)
        })
    }

    /// `None` when only cargo knows the program's name.
    pub(super) fn usual_path(&self) -> Option<PathBuf> {
        match self {
            Self::Problem(workspace, name) => Some(workspace.bundle_path(name)),
            Self::Package {
                target: Target::Bin(name) | Target::Example(name),
                ..
            } => Some(path_in_bundles(name)),
            Self::Package { .. } => None,
        }
    }
}

/// For a program outside a workspace, `bundles` lies in the current folder.
pub fn path_in_bundles(program: &str) -> PathBuf {
    let file = PathBuf::from(format!("{program}.rs"));
    Path::new("bundles").join(file.file_name().unwrap_or_default())
}
