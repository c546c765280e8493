//! A problem's cases and what comes with them, whatever the format.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use cpw_judge::{Cancelled, Case, Comparison, Jury, Limits, MIB, Rules};

use super::points::Group;
use crate::files::short;
use crate::programs::{self, Additions, Built, CompileError, Language, is_python};
use crate::workspace::{
    Compare, MEMORY_LIMITS, Settings, files_below, is_file_name, is_time_limit,
};

/// A plain folder fills only `folder`, `cases` and `orphans`.
#[derive(Default)]
pub struct Package {
    /// The folder that was read. That of a zip file lies in the cache.
    pub folder: PathBuf,
    /// What describes the package, such as `problem.yaml`.
    pub file: Option<PathBuf>,
    /// Whether these are the rules of the problem's setters, so that no guess stands against them.
    pub is_authoritative: bool,
    pub cases: Vec<Case>,
    /// Answers that have no input.
    pub orphans: Vec<PathBuf>,
    pub gaps: Vec<Gap>,
    /// The cases whose files are still to be made.
    pub generation: Option<Generation>,

    pub settings: Settings,
    /// By the case's name.
    pub case_rules: HashMap<String, CaseRules>,
    /// For a case that is not in `case_rules`, such as one that the user added.
    pub usual_rules: CaseRules,
    /// These must accept too, after the checker in `settings`.
    pub further_checkers: Vec<PathBuf>,
    pub jury_limits: Option<Limits>,
    /// MiB.
    pub output_limit: Option<u64>,
    pub passes: Option<u32>,
    /// In place of a time limit that is not stated.
    pub derivation: Option<Derivation>,

    /// By the case's name, where its folder does not tell.
    pub subtasks: HashMap<String, String>,
    pub scoring: Option<Group>,

    /// What any of its programs is built with.
    pub additions: Additions,
    pub submissions: Submissions,
}

/// A case that cannot be judged, or a step of judging that cannot be taken.
pub struct Gap {
    /// The case's name, or that of the folder of cases that the gap is in.
    pub name: String,
    pub reason: String,
}

/// The rules that may differ from case to case.
#[derive(Clone, Default)]
pub struct CaseRules {
    pub time_limit: Option<Duration>,
    /// Bytes.
    pub memory_limit: Option<u64>,
    pub comparison: Option<Comparison>,
    pub checker: Option<Jury>,
    pub validator_flags: Vec<String>,
    pub arguments: Vec<String>,
    pub working_files: Option<Vec<PathBuf>>,
    pub full_points: Option<f64>,
}

/// What a package asks of a solution, and adds to it.
#[derive(Default)]
pub struct Submissions {
    /// Kattis's names for the languages that are allowed, if not all are.
    pub languages: Option<Vec<String>>,
    pub source_kib: Option<u64>,
    /// Kattis's `include`. Its `default` and the folder of a solution's language are laid over it.
    pub include: Option<PathBuf>,
    /// C++ sources that every solution is compiled with.
    pub graders: Vec<PathBuf>,
    /// The grader of each of the package's solutions that is only a function, by its real path.
    pub grader_of: HashMap<PathBuf, PathBuf>,
}

/// How Kattis derives a time limit: the slowest submission's time is multiplied, and rounded up to
/// a whole number of steps.
pub struct Derivation {
    /// Those that must be in time, and can be run here. Never empty.
    pub submissions: Vec<PathBuf>,
    /// All the package's cases, whichever of them are judged.
    pub cases: Vec<Case>,
    pub multiplier: f64,
    pub step: Duration,
}

pub struct Generation {
    /// The package's folder, with no links in its path.
    pub root: PathBuf,
    pub inputs: Vec<Input>,
    /// It writes the answers.
    pub solution: PathBuf,
}

/// Where a case's input comes from.
#[derive(Hash)]
pub struct Input {
    pub case: String,
    /// A generator, or the input itself if there are no `arguments`.
    pub source: PathBuf,
    pub arguments: Option<Vec<String>>,
    /// The file that the generator writes it to, in place of stdout.
    pub file: Option<String>,
    /// What its setters got, in hexadecimal.
    pub sha256: Option<String>,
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

    pub fn is_empty(&self) -> bool {
        self.cases.is_empty() && self.gaps.is_empty()
    }

    /// Keeps the cases in `part`, a path from the root. Library Checker's `in` is in no case's name.
    pub(super) fn narrow_to(&mut self, part: &str) {
        if !matches!(part, "" | "in") {
            self.cases
                .retain(|case| Path::new(&case.name).starts_with(part));
            self.gaps
                .retain(|gap| Path::new(&gap.name).starts_with(part));
        }
    }

    /// The user's settings, with the package's for what those leave open. Its rules for single
    /// cases give way too.
    pub fn beneath(&mut self, users: Settings) -> Settings {
        let compares = users.chooses_comparison();
        for rules in self.case_rules.values_mut().chain([&mut self.usual_rules]) {
            rules.time_limit.take_if(|_| users.time_limit.is_some());
            rules.memory_limit.take_if(|_| users.memory_limit.is_some());
            rules.checker.take_if(|_| compares);
            if let Some(comparison) = &mut rules.comparison {
                comparison.exact_lines &= users.compare != Some(Compare::Tokens);
                comparison.exact_end &= users.compare.is_none();
            }
        }
        self.derivation.take_if(|_| users.time_limit.is_some());
        let settings = overlaid(users, self.settings.clone());
        if settings.checker != self.settings.checker {
            self.further_checkers.clear();
        }
        settings
    }

    /// The problem's `rules`, with what the package says of all cases and of this one.
    pub fn rules_for(&self, case: &CaseRules, rules: &Rules) -> Rules {
        let (case, mut rules) = (case.clone(), rules.clone());
        let limits = &mut rules.limits;
        limits.time = case.time_limit.unwrap_or(limits.time);
        limits.memory = case.memory_limit.unwrap_or(limits.memory);
        limits.output = self.output_limit.map_or(limits.output, |mib| mib * MIB);
        let (users, theirs) = (rules.comparison, case.comparison.unwrap_or_default());
        Rules {
            comparison: Comparison {
                exact_lines: users.exact_lines || theirs.exact_lines,
                ignore_case: users.ignore_case,
                tolerance: users.tolerance.or(theirs.tolerance),
                exact_integers: users.exact_integers && users.tolerance.is_some(),
                ..theirs
            },
            checker: rules.checker.or(case.checker),
            jury_limits: self.jury_limits,
            passes: self.passes,
            validator_flags: case.validator_flags,
            arguments: case.arguments,
            working_files: case.working_files,
            full_points: case.full_points,
            ..rules
        }
    }

    /// The solution at `path`, built as the package would have it.
    pub fn program(&self, path: &Path, cancelled: Cancelled) -> Result<Built> {
        if let Some(kib) = self
            .submissions
            .source_kib
            .filter(|_| language_of(path).is_some())
        {
            let below = files_below(path).unwrap_or_default();
            let files = below
                .iter()
                .map(|name| path.join(name))
                .chain([path.into()]);
            let sizes = files
                .flat_map(|file| file.metadata())
                .filter(|file| file.is_file());
            if sizes.map(|file| file.len()).sum::<u64>() > kib.saturating_mul(1024) {
                let reason = format!("the source is larger than the package's limit of {kib} KiB");
                return Ok(Err(CompileError(reason)));
            }
        }
        programs::with(path, &self.solution_additions(path), cancelled)
    }

    /// What building the solution at `path` needs of the package.
    pub fn solution_additions(&self, path: &Path) -> Additions {
        let (submissions, mut additions) = (&self.submissions, self.additions.clone());
        let Some(language) = language_of(path) else {
            return additions;
        };
        let grader = (path.canonicalize().ok()).and_then(|real| submissions.grader_of.get(&real));
        for grader in submissions.graders.iter().chain(grader) {
            additions.headers.extend(grader.parent().map(PathBuf::from));
            additions.sources.push(grader.clone());
        }
        additions.overlays = submissions.included(Some(language));
        additions
    }
}

impl Submissions {
    /// The folders whose files are added to a solution in `language`.
    pub fn included(&self, language: Option<&str>) -> Vec<PathBuf> {
        let names = ["default"].into_iter().chain(language);
        let folders = names.filter_map(|name| Some(self.include.as_ref()?.join(name)));
        folders.filter(|folder| folder.is_dir()).collect()
    }

    /// Fails if a solution in `language` could not be judged here as the package has it.
    /// `is_built_by_cargo` says that nothing can be added to its source.
    pub fn admit(&self, language: &str, is_built_by_cargo: bool) -> Result<()> {
        if let Some(allowed) = &self.languages {
            ensure!(
                allowed
                    .iter()
                    .any(|name| name.starts_with(language) && (language != "c" || name == "c")),
                "`languages` allows only {}, and the solution is in {language}",
                allowed.join(", ")
            );
        }
        if let Some(grader) = self.graders.first().filter(|_| language != "cpp") {
            bail!(
                "solutions are compiled with {}, so they must be in C++",
                short(grader).display()
            );
        }
        for folder in self
            .included(Some(language))
            .iter()
            .filter(|_| is_built_by_cargo)
        {
            if let Some(source) = files_below(folder)?
                .iter()
                .find(|name| name.ends_with(".rs"))
            {
                bail!(
                    "{} is added to each solution, and cargo builds this one without it\n\
                     name its bundle with `--exe`",
                    short(&folder.join(source)).display()
                );
            }
        }
        Ok(())
    }
}

/// Kattis's name for the language of the program at `path`, if that is given as source.
pub fn language_of(path: &Path) -> Option<&'static str> {
    let files = programs::files_of(path).ok()?;
    match files.iter().filter_map(|file| Language::of(file)).max() {
        Some(Language::C) => Some("c"),
        Some(Language::Cpp) => Some("cpp"),
        Some(Language::Rust) => Some("rust"),
        None => is_python(&files[0]).then_some("python3"),
    }
}

/// `upper`, with `lower`'s rules for what it leaves open. A comparison replaces a checker below it.
pub fn overlaid(upper: Settings, lower: Settings) -> Settings {
    let lower_has_exact_integers = lower.has_exact_integers();
    let keeps_checker = upper.checker.is_none() && !upper.chooses_comparison();
    let checker = lower.checker.filter(|_| keeps_checker);
    let interactor = lower.interactor.filter(|_| upper.interactor.is_none());
    // A protocol goes with the programs that it was written for.
    let protocol = (lower.protocol).filter(|_| checker.is_some() || interactor.is_some());
    Settings {
        time_limit: upper.time_limit.or(lower.time_limit),
        memory_limit: upper.memory_limit.or(lower.memory_limit),
        compare: upper.compare.or(lower.compare),
        ignore_case: upper.ignore_case || lower.ignore_case,
        tolerance: upper.tolerance.or(lower.tolerance),
        exact_integers: Some(match upper.tolerance {
            Some(_) => upper.has_exact_integers(),
            None => upper.exact_integers.unwrap_or(lower_has_exact_integers),
        }),
        checker: upper.checker.or(checker),
        interactor: upper.interactor.or(interactor),
        protocol: upper.protocol.or(protocol),
        interactive: upper.interactive || lower.interactive,
        input_file: upper.input_file.or(lower.input_file),
        output_file: upper.output_file.or(lower.output_file),
        ..upper
    }
}
