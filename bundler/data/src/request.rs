//! What to bundle, and how.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};

use crate::JudgeProfile;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Target {
    /// The package's only binary, or its `default-run`.
    #[default]
    Default,
    Bin(String),
    Example(String),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Request {
    pub manifest: PathBuf,
    pub target: Target,
    /// As cargo's `--features`.
    pub features: Vec<String>,
    /// As cargo's `--no-default-features`.
    pub no_default_features: bool,
    pub judge: JudgeProfile,
    /// Minify the libraries even if the bundle is within the judge's limit.
    pub minify: bool,
    /// Abridge the libraries to what rustc generates, even if the bundle is within the limit.
    pub smallest: bool,
    /// By a package's name, what to tell the user when a bundle that carries it is too large.
    pub size_advice: BTreeMap<String, String>,
    /// Says what a slow step is doing, for another thread to show. Empty between such steps.
    #[serde(skip)]
    pub stage: Arc<Mutex<String>>,
    /// Compile the bundle to this absolute path as the judge would, and compare it with the
    /// program's own build. More is kept if either fails.
    pub executable: Option<PathBuf>,
}

impl Request {
    pub fn new(manifest: impl Into<PathBuf>) -> Self {
        Self {
            manifest: manifest.into(),
            ..Self::default()
        }
    }
}
