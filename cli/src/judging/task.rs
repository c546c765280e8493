//! One problem that is ready to be judged: its cases are found and its settings read.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::thread;

use anyhow::{Result, anyhow, bail};
use cpw_judge::{Batch, Cancelled, Case, CaseFolder, Program};

use super::options::Options;
use super::report::{Report, Results};
use super::rules::{Builds, Draft};
use crate::files::short;
use crate::progress::Progress;
use crate::terminal;
use crate::workspace::{Name, Settings, Workspace, nearest};

const ORPHANS_NAMED: usize = 10;

pub struct Task {
    pub label: String,
    pub folder: PathBuf,
    pub cases: Vec<Case>,
    /// An error here matters only once there is a case to judge.
    pub draft: Result<Draft>,
}

impl Task {
    pub fn for_problem(workspace: &Workspace, name: &Name, options: &Options) -> Result<Self> {
        let own = workspace.cases_dir(name);
        let folder = options.cases.as_deref().unwrap_or(&own);
        let has_settings = folder.join(Settings::FILE_NAME).exists();
        let settings = Settings::load(if has_settings { folder } else { &own })?;
        let is_unmade = options.cases.is_none() && !own.exists();
        Ok(Self {
            label: name.to_string(),
            folder: folder.into(),
            cases: if is_unmade {
                Vec::new()
            } else {
                find_cases(folder, &options.only)?
            },
            draft: Draft::new(Some((workspace, name)), settings, &options.rules),
        })
    }

    pub fn for_folder(label: String, folder: &Path, options: &Options) -> Result<Self> {
        Ok(Self {
            label,
            folder: folder.into(),
            cases: find_cases(folder, &options.only)?,
            draft: Draft::new(None, Settings::load(folder)?, &options.rules),
        })
    }

    pub fn side_programs(&self) -> impl Iterator<Item = &Name> {
        self.draft.iter().flat_map(Draft::side_programs)
    }

    /// The error for a problem that was asked for by name and has nothing to be judged on.
    pub fn lack_of_cases(self, name: Option<&Name>) -> anyhow::Error {
        let way_out = match name {
            Some(name) => format!("`just case {}` adds one", name.problem()),
            None => "a case is NAME.in with its answer NAME.out".to_owned(),
        };
        let lack = anyhow!("no cases in {}\n{way_out}", short(&self.folder).display());
        self.draft.err().unwrap_or(lack)
    }

    /// `message` is the compiler's.
    pub fn not_compiled(self, message: String) -> Report {
        let cases = self.cases;
        Report {
            name: self.label,
            results: Results::NotCompiled { message, cases },
        }
    }

    pub fn judge(
        self,
        program: &Program,
        builds: &Builds,
        options: &Options,
        cancelled: Cancelled,
    ) -> Result<Report> {
        let cores = || thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        let mut judged = Vec::new();
        if !self.cases.is_empty() {
            let batch = Batch {
                program,
                cases: &self.cases,
                rules: &self.draft?.finish(builds, cancelled)?,
                jobs: options.jobs.unwrap_or_else(cores),
            };
            let progress =
                Progress::counting(format!("judging {}", self.label), Some(self.cases.len()));
            let judgements = batch.judge(&|| progress.advance(), cancelled)?;
            judged.extend(self.cases.into_iter().zip(judgements));
        }
        Ok(Report {
            name: self.label,
            results: Results::Judged(judged),
        })
    }
}

fn find_cases(folder: &Path, only: &[String]) -> Result<Vec<Case>> {
    let CaseFolder { mut cases, orphans } = CaseFolder::read(short(folder))?;
    for answer in orphans.iter().take(ORPHANS_NAMED) {
        let answer = terminal::safe(answer.display());
        terminal::warning(format!(
            "{answer} is an answer with no input, and is left out"
        ));
    }
    if let Some(more @ 1..) = orphans.len().checked_sub(ORPHANS_NAMED) {
        terminal::warning(format!("so are {more} more"));
    }
    let names = || cases.iter().map(|case| case.name.as_str());
    if let Some(unknown) = only
        .iter()
        .find(|&wanted| names().all(|name| name != wanted))
    {
        let guess = nearest(unknown, names()).map(|name| format!("\ndid you mean `{name}`?"));
        let folder = short(folder).display();
        bail!(
            "no case named `{unknown}` in {folder}{}",
            guess.unwrap_or_default()
        );
    }
    cases.retain(|case| only.is_empty() || only.contains(&case.name));
    Ok(cases)
}
