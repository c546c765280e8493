//! What a problem package says, whatever its format.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use cpw_judge::{Cancelled, Case, MIB, Rules};

use super::includes;
use crate::files::short;
use crate::programs::{self, Additions, Built, is_python};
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
    /// The folder of files that Kattis adds to each submission.
    pub includes: Option<PathBuf>,
    /// In place of a time limit that is not stated.
    pub pace: Option<Pace>,
}

/// How Kattis derives a time limit: the slowest accepted submission's time is multiplied, and
/// rounded up to a whole number of steps.
pub struct Pace {
    pub root: PathBuf,
    /// Those that can be run here. Never empty.
    pub accepted: Vec<PathBuf>,
    pub multiplier: f64,
    pub step: Duration,
}

impl Pace {
    /// Kattis runs Python with PyPy. Its far longer times here must not let a compiled `exe` pass.
    pub fn choose_for(&mut self, exe: Option<&Path>) {
        if !exe.is_some_and(is_python) && !self.accepted.iter().all(|path| is_python(path)) {
            self.accepted.retain(|path| !is_python(path));
        }
    }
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

    /// The submission at `path`, compiled as the package would have it.
    pub fn program(&self, path: &Path, cancelled: Cancelled) -> Result<Built> {
        let whole = match &self.includes {
            Some(folder) => includes::add(folder, path)?,
            None => path.into(),
        };
        programs::with(&whole, &self.additions(path), cancelled)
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

    /// What is taken from the package, and what holds in its place. `rules` are made of `settings`.
    pub fn summary(&self, rules: &Rules, settings: &Settings) -> String {
        let theirs = &self.settings;
        let marked = |text: String, is_theirs: bool| match is_theirs {
            true => text,
            false => text + " (yours)",
        };
        let time = format!("{} s", rules.limits.time.as_secs_f64());
        let memory = format!("{} MiB", rules.limits.memory / MIB);
        let mut facts = vec![
            match (settings.time_limit, &self.pace) {
                (None, Some(_)) => format!("at least {time}, by its accepted submissions"),
                (None, None) => format!("no time limit, so {time}"),
                (limit, _) => marked(time, limit == theirs.time_limit),
            },
            marked(memory, settings.memory_limit == theirs.memory_limit),
        ];
        for (role, used, given) in [
            ("interactor", &settings.interactor, &theirs.interactor),
            ("checker", &settings.checker, &theirs.checker),
        ] {
            let named = |path: &PathBuf| format!("{role} {}", short(path).display());
            facts.extend(used.as_ref().map(|path| marked(named(path), used == given)));
        }
        let is_kattis = !self.validator_flags.is_empty() && theirs.checker.is_none();
        if is_kattis && rules.checker.is_none() && rules.interactor.is_none() {
            facts.push("Kattis's default validator".to_owned());
        }
        let flags = self.validator_flags.values().filter(|all| !all.is_empty());
        facts.extend(BTreeSet::from_iter(
            flags.map(|flags| format!("flags `{}`", flags.join(" "))),
        ));
        let [input, output] = settings.file_names();
        let others = [
            (settings.tolerance).map(|error| format!("tolerance {error:e} (yours)")),
            self.passes.map(|most| format!("up to {most} passes")),
            input.map(|file| format!("reads {file}")),
            output.map(|file| format!("writes {file}")),
        ];
        facts.extend(others.into_iter().flatten());
        format!("from {}: {}", self.file.display(), facts.join(", "))
    }
}
