//! One problem whose cases are found and whose settings are read.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use cpw_judge::{Cancelled, Case, Platform};

use super::builds::Builds;
use super::choice;
use super::gather::{Gathered, gather};
use super::harness::Harness;
use super::options::{Options, cores};
use super::packages::{self, Package, language_of};
use super::report::{Report, Results};
use super::rules::UnbuiltRules;
use crate::files::short;
use crate::programs::{self, Built, is_python};
use crate::workspace::{Name, Workspace, entry_names};
use crate::{judges, terminal};

pub struct Task {
    pub label: String,
    /// Where the cases lie: the problem's folder, or what `cases` or `--cases` names.
    pub folder: PathBuf,
    pub cases: Vec<Case>,
    /// An error here matters only once there is a case to judge.
    rules: Result<UnbuiltRules>,
    package: Package,
    platform: Platform,
}

impl Task {
    pub fn for_problem(
        workspace: &Workspace,
        name: &Name,
        options: &Options,
        cancelled: Cancelled,
    ) -> Result<Self> {
        let usual = workspace.cases_dir(name);
        let folder = options.cases.as_deref().unwrap_or(&usual);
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
        let Gathered {
            place,
            mut package,
            settings,
        } = gather(folder, options.cases.is_none(), cancelled)?;
        // A package has its setters' rules, so the workspace's settings have no say.
        let sides = problem.filter(|_| !package.is_authoritative);
        let settings = match (settings, sides) {
            (None, Some((workspace, name))) => workspace.settings(name)?,
            (settings, _) => settings.unwrap_or_default(),
        };
        let rules = UnbuiltRules::in_package(problem, settings, &options.rules, &mut package);

        let mut cases = choice::chosen(&package, &options.only, &place)?;
        if rules.as_ref().is_ok_and(|rules| !rules.is_interactive()) {
            for folder in HashSet::from([folder, &package.folder]) {
                choice::refuse_unknown_answers(folder, &package.cases, &cases)?;
            }
        }
        adapt_to_solution(
            &mut package,
            problem.map(|(workspace, _)| workspace),
            options,
        )?;
        packages::generate(&package, &mut cases, cancelled)?;

        let platform = problem.filter(|_| sides.is_some() || options.cases.is_none());
        Ok(Self {
            label,
            folder: place,
            cases,
            rules,
            package,
            platform: platform.map_or_else(Platform::default, |(workspace, name)| {
                judges::platform(workspace, name)
            }),
        })
    }

    pub fn side_programs(&self) -> impl Iterator<Item = &Name> {
        self.rules.iter().flat_map(UnbuiltRules::side_programs)
    }

    /// The program that `--exe` names, compiled as its package would have it.
    pub fn program_at(&self, path: &Path, cancelled: Cancelled) -> Result<Built> {
        self.package.program(path, cancelled)
    }

    /// The files of its checker and interactor, of the program that `--exe` names, and the one that
    /// describes its package.
    pub fn sources(&self, builds: &Builds, options: &Options) -> Vec<PathBuf> {
        let exe = options.exe.iter();
        let exe = exe.flat_map(|exe| programs::sources(exe, &self.package.solution_additions(exe)));
        exe.chain(self.rules.iter().flat_map(|rules| rules.sources(builds)))
            .chain(self.package.file.iter().flat_map(std::path::absolute))
            .collect()
    }

    /// The error for a problem that was asked for by name and has nothing to be judged on.
    pub fn lack_of_cases(self, name: Option<&Name>) -> anyhow::Error {
        let entries = entry_names(&self.folder).unwrap_or_default();
        let packed = entries
            .iter()
            .find(|entry| cpw_judge::refuse_packed(&self.folder.join(entry)).is_err());
        let way_out = match (packed, name) {
            (Some(packed), _) => {
                format!("unpack {packed} there, or name a zip file with `--cases`")
            }
            (None, Some(name)) => format!("`just case {}` adds one", name.problem()),
            (None, None) => "a case is NAME.in with its answer NAME.out".to_owned(),
        };
        let lack = anyhow!("no cases in {}\n{way_out}", short(&self.folder).display());
        self.rules.err().unwrap_or(lack)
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
        let (unbuilt, package) = (self.rules?, self.package);
        let mut rules = unbuilt.build(builds, cancelled)?;
        rules.keeps_evidence = !options.only.is_empty();
        if let Some(derivation) = &package.derivation {
            rules.limits.time = derivation.step;
        }
        if let Some(summary) = packages::summary(&package, &rules, unbuilt.settings()) {
            terminal::note(summary);
        }
        let jobs = options.jobs.unwrap_or_else(cores);
        Ok(Harness::new(
            self.label,
            self.cases,
            package,
            rules,
            self.platform,
            jobs,
        ))
    }
}

/// Applies what the package says of the solution's language.
fn adapt_to_solution(
    package: &mut Package,
    workspace: Option<&Workspace>,
    options: &Options,
) -> Result<()> {
    let Some(file) = package.file.clone() else {
        return Ok(());
    };
    let exe = options.exe.as_deref();
    let is_built_by_cargo =
        exe.is_none_or(|exe| workspace.is_some_and(|found| found.program_at(exe).is_some()));
    let language = exe.map_or(Some("rust"), language_of);
    let submissions = &package.submissions;
    if let Some(language) = language {
        let admitted = submissions.admit(language, is_built_by_cargo);
        admitted.with_context(|| format!("cannot use {}", file.display()))?;
    } else if submissions.include.is_some() || !submissions.graders.is_empty() {
        terminal::warning("the package's `include` is added only to a source that `--exe` names");
    }
    // A solution may also read the included files as it runs.
    let included = submissions.included(language);
    if !included.is_empty() {
        for rules in package
            .case_rules
            .values_mut()
            .chain([&mut package.usual_rules])
        {
            rules
                .working_files
                .get_or_insert_default()
                .splice(..0, included.clone());
        }
    }
    // Kattis runs Python with PyPy. Its far longer times here must not let a compiled program pass.
    if let Some(derivation) = &mut package.derivation {
        let is_compiled =
            |path: &PathBuf| !programs::files_of(path).is_ok_and(|files| is_python(&files[0]));
        if language != Some("python3") && derivation.submissions.iter().any(is_compiled) {
            derivation.submissions.retain(is_compiled);
        }
    }
    Ok(())
}
