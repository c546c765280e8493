//! One problem whose cases are found and whose settings are read.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use cpw_judge::{Cancelled, Case, CaseFolder};

use super::builds::Builds;
use super::harness::Harness;
use super::options::Options;
use super::packages::{self, Package};
use super::report::{Report, Results, subtask};
use super::rules::Draft;
use crate::files::short;
use crate::programs::{self, Built};
use crate::workspace::{Name, Settings, Workspace, entry_names, nearest};
use crate::{judges, terminal};

const ORPHANS_NAMED: usize = 10;

pub struct Task {
    pub label: String,
    pub folder: PathBuf,
    pub cases: Vec<Case>,
    /// An error here matters only once there is a case to judge.
    draft: Result<Draft>,
    /// Empty, unless `--cases` names one.
    package: Package,
    /// Bytes, where the problem's judge is known to cap it.
    stack: Option<u64>,
}

impl Task {
    pub fn for_problem(
        workspace: &Workspace,
        name: &Name,
        options: &Options,
        cancelled: Cancelled,
    ) -> Result<Self> {
        let own = workspace.cases_dir(name);
        let folder = options.cases.as_deref().unwrap_or(&own);
        Self::new(
            name.to_string(),
            folder,
            Some((workspace, name)),
            options,
            cancelled,
        )
    }

    pub fn for_folder(
        label: String,
        folder: &Path,
        options: &Options,
        cancelled: Cancelled,
    ) -> Result<Self> {
        Self::new(label, folder, None, options, cancelled)
    }

    fn new(
        label: String,
        folder: &Path,
        problem: Option<(&Workspace, &Name)>,
        options: &Options,
        cancelled: Cancelled,
    ) -> Result<Self> {
        let mut package = match options.cases {
            Some(_) => packages::find(folder, cancelled)?,
            None => None,
        };
        let has_settings = package.is_some() || folder.join(Settings::FILE_NAME).exists();
        let mut settings = match problem.filter(|_| !has_settings) {
            Some((workspace, name)) => workspace.settings(name)?,
            None => Settings::load(folder)?,
        };
        let found = match &mut package {
            Some(package) => {
                settings = package.beneath(options.rules.laid_over(settings));
                CaseFolder {
                    cases: std::mem::take(&mut package.cases),
                    orphans: std::mem::take(&mut package.orphans),
                }
            }
            None if options.cases.is_none() && !folder.exists() => CaseFolder::default(),
            None => CaseFolder::read(short(folder))?,
        };
        // A package's rules are the judge's, so the problem's own checker has no say.
        let sides = problem.filter(|_| package.is_none());
        let package = package.unwrap_or_default();
        warn_of(&found.orphans);
        let is_source = |exe: &PathBuf| programs::is_source(exe) || exe.is_dir();
        if package.includes.is_some() && !options.exe.as_ref().is_some_and(is_source) {
            terminal::warning(
                "the package's `include` is added only to a source that `--exe` names",
            );
        }
        Ok(Self {
            label,
            folder: folder.into(),
            cases: chosen(found.cases, &options.only, &package, folder)?,
            draft: Draft::new(sides, settings, &options.rules)
                .map(|draft| draft.with_headers(&package.headers)),
            package,
            stack: sides.and_then(|(workspace, name)| judges::stack(workspace, name)),
        })
    }

    pub fn side_programs(&self) -> impl Iterator<Item = &Name> {
        self.draft.iter().flat_map(Draft::side_programs)
    }

    /// The program that `--exe` names, compiled as its package would have it.
    pub fn program_at(&self, path: &Path, cancelled: Cancelled) -> Result<Built> {
        self.package.program(path, cancelled)
    }

    /// The files of its checker and interactor, and of the program that `--exe` names.
    pub fn sources(&self, builds: &Builds, options: &Options) -> Vec<PathBuf> {
        let exe = options.exe.iter();
        let exe = exe.flat_map(|exe| programs::sources(exe, &self.package.additions(exe)));
        exe.chain(self.draft.iter().flat_map(|draft| draft.sources(builds)))
            .collect()
    }

    /// The error for a problem that was asked for by name and has nothing to be judged on.
    pub fn lack_of_cases(self, name: Option<&Name>) -> anyhow::Error {
        let entries = entry_names(&self.folder).unwrap_or_default();
        let packed = entries
            .iter()
            .find(|entry| cpw_judge::refuse_packed(&self.folder.join(entry)).is_err());
        let way_out = match (packed, name) {
            (Some(packed), _) => format!("unpack {packed} there"),
            (None, Some(name)) => format!("`just case {}` adds one", name.problem()),
            (None, None) => "a case is NAME.in with its answer NAME.out".to_owned(),
        };
        let lack = anyhow!("no cases in {}\n{way_out}", short(&self.folder).display());
        self.draft.err().unwrap_or(lack)
    }

    /// `message` is the compiler's.
    pub fn not_compiled(self, message: String) -> Report {
        let cases = self.cases;
        Report::new(self.label, Results::NotCompiled { message, cases })
    }

    pub fn skipped(self) -> Report {
        Report::new(self.label, Results::Judged(Vec::new()))
    }

    /// Compiles its checker or interactor, if that is given as source.
    pub fn into_harness(
        self,
        builds: &Builds,
        options: &Options,
        cancelled: Cancelled,
    ) -> Result<Harness> {
        let draft = self.draft?;
        let rules = draft.finish(builds, cancelled)?;
        let harness = Harness::new(
            self.label,
            self.cases,
            rules,
            self.package,
            draft.settings(),
            options,
        )?;
        Ok(harness.with_stack(self.stack))
    }
}

fn warn_of(orphans: &[PathBuf]) {
    for answer in orphans.iter().take(ORPHANS_NAMED) {
        let answer = terminal::safe(answer.display());
        terminal::warning(format!(
            "{answer} is an answer with no input, and is left out"
        ));
    }
    if let Some(more @ 1..) = orphans.len().checked_sub(ORPHANS_NAMED) {
        terminal::warning(format!("so are {more} more"));
    }
}

/// The cases that `only` names, by their own names or else by a subtask's. No names choose all.
fn chosen(
    cases: Vec<Case>,
    only: &[String],
    package: &Package,
    folder: &Path,
) -> Result<Vec<Case>> {
    let mut is_chosen = vec![only.is_empty(); cases.len()];
    for wanted in only {
        let is_case = cases.iter().any(|case| case.name == *wanted);
        let part = format!("/{}/", wanted.replace('\\', "/").trim_matches('/'));
        let mut is_known = false;
        for (case, is_chosen) in cases.iter().zip(&mut is_chosen) {
            let places = [&*case.name, subtask(&package.subtasks, case)];
            let fits = match is_case {
                true => case.name == *wanted,
                false => {
                    part != "//"
                        && places
                            .iter()
                            .any(|place| format!("/{place}/").contains(&part))
                }
            };
            *is_chosen |= fits;
            is_known |= fits;
        }
        if !is_known {
            let names = cases
                .iter()
                .flat_map(|case| [&*case.name, subtask(&package.subtasks, case)]);
            let guess = nearest(wanted, names.filter(|name| !name.is_empty()));
            let guess = guess.map(|name| format!("\ndid you mean `{name}`?"));
            let folder = short(folder).display();
            bail!(
                "no case named `{wanted}` in {folder}{}",
                guess.unwrap_or_default()
            );
        }
    }
    let marked = cases.into_iter().zip(is_chosen);
    Ok(marked
        .filter_map(|(case, is_chosen)| is_chosen.then_some(case))
        .collect())
}
