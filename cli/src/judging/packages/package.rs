//! What a problem package says, whatever its format.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use cpw_judge::{Case, MIB};

use crate::programs::Additions;
use crate::workspace::{MEMORY_LIMITS, Settings, is_file_name, is_time_limit};

#[derive(Default)]
pub struct Package {
    /// Such as `problem.yaml`.
    pub file: PathBuf,
    pub settings: Settings,
    /// MiB.
    pub output_limit: Option<u64>,
    pub passes: Option<u32>,
    pub cases: Vec<Case>,
    /// Answers that have no input.
    pub orphans: Vec<PathBuf>,
    /// Kattis's, by the case's name. Empty in other formats.
    pub validator_flags: HashMap<String, Vec<String>>,
    /// By the case's name, where its folder does not tell.
    pub subtasks: HashMap<String, String>,
    /// Where its programs' includes are.
    pub headers: Vec<PathBuf>,
    /// The grader of each solution that is only a function.
    pub graders: HashMap<PathBuf, PathBuf>,
}

impl Package {
    /// Holds what was read to the bounds that `problem.toml` has.
    pub(super) fn check(&self) -> Result<()> {
        let settings = &self.settings;
        ensure!(
            settings.time_limit.iter().all(is_time_limit),
            "the time limit must be above 0 and at most 86400 s"
        );
        let mut sizes = settings.memory_limit.iter().chain(&self.output_limit);
        ensure!(
            sizes.all(|mib| MEMORY_LIMITS.contains(mib)),
            "a limit on memory or output must be from 1 to 1048576 MiB"
        );
        ensure!(
            settings
                .file_names()
                .into_iter()
                .flatten()
                .all(is_file_name),
            "the input and output files must be names with no folder"
        );
        Ok(())
    }

    pub fn output_bytes(&self) -> Option<u64> {
        self.output_limit.map(|mib| mib * MIB)
    }

    /// What compiling the program at `path` needs of the package.
    pub fn additions(&self, path: &Path) -> Additions {
        let grader = path
            .canonicalize()
            .ok()
            .and_then(|path| self.graders.get(&path));
        let beside = grader.and_then(|grader| grader.parent()).map(PathBuf::from);
        Additions {
            headers: self.headers.iter().cloned().chain(beside).collect(),
            sources: grader.into_iter().cloned().collect(),
        }
    }

    /// The user's own settings, with the package's for what those leave open.
    pub fn beneath(&self, own: Settings) -> Settings {
        let theirs = self.settings.clone();
        let compares = own.compare.is_some() || own.ignore_case || own.tolerance.is_some();
        let checker = theirs
            .checker
            .filter(|_| own.checker.is_none() && !compares);
        let interactor = theirs.interactor.filter(|_| own.interactor.is_none());
        // The protocol goes with the package's own programs.
        let protocol = theirs
            .protocol
            .filter(|_| checker.is_some() || interactor.is_some());
        Settings {
            time_limit: own.time_limit.or(theirs.time_limit),
            memory_limit: own.memory_limit.or(theirs.memory_limit),
            checker: own.checker.or(checker),
            interactor: own.interactor.or(interactor),
            protocol: own.protocol.or(protocol),
            input_file: own.input_file.or(theirs.input_file),
            output_file: own.output_file.or(theirs.output_file),
            ..own
        }
    }
}
