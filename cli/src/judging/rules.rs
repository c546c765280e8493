//! From `problem.toml`, flags and side programs to the rules that decide a verdict.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use cpw_judge::{Cancelled, Comparison, Jury, Rules, Tolerance};

use super::builds::Builds;
use super::options::RuleArgs;
use super::packages::{self, Package};
use crate::programs::{self, Additions};
use crate::workspace::{Compare, Name, Settings, Side, Workspace};

/// A problem's rules, before its side programs are built.
pub struct UnbuiltRules {
    settings: Settings,
    checker: Option<Name>,
    interactor: Option<Name>,
    further_checkers: Vec<PathBuf>,
    additions: Additions,
}

/// The error of an interactive problem that cannot be judged.
#[derive(Debug)]
pub struct NoInteractor(Name);

impl fmt::Display for NoInteractor {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = &self.0;
        write!(
            f,
            "`{name}` is interactive, and has no interactor\n\
             `just side {name} interactor` starts one; `just run {name}` lets you play its part\n\
             `just bundle {name}` makes the file to submit without judging it"
        )
    }
}

impl std::error::Error for NoInteractor {}

/// Why a problem's own settings say that no output can be called right or wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undecidable {
    /// `compare = "any"` with no checker. Cases still run, and are `RAN` within their limits.
    AnyAnswer,
    /// It is interactive and has no interactor, so no case can run.
    NoInteractor,
}

impl Undecidable {
    /// Reads only `problem.toml` and the names of the side programs.
    pub fn of(workspace: &Workspace, name: &Name) -> Result<Option<Self>> {
        let settings = workspace.settings(name)?;
        let has = |path: &Option<PathBuf>, side| {
            path.is_some() || workspace.side_program(name, side).is_some()
        };
        Ok(if has(&settings.interactor, Side::Interactor) {
            None
        } else if settings.interactive {
            // A package brings its own interactor.
            (!has_package(&workspace.cases_dir(name), &settings)).then_some(Self::NoInteractor)
        } else {
            let is_any = settings.compare == Some(Compare::Any);
            (is_any && !has(&settings.checker, Side::Checker)).then_some(Self::AnyAnswer)
        })
    }
}

/// Whether a folder's cases come from a package, found without reading the package.
pub fn has_package(folder: &Path, settings: &Settings) -> bool {
    settings.cases.is_some() || packages::is_marked(folder)
}

impl UnbuiltRules {
    /// `problem` is where to look for a checker and an interactor that no setting names.
    pub fn new(
        problem: Option<(&Workspace, &Name)>,
        settings: Settings,
        flags: &RuleArgs,
    ) -> Result<Self> {
        let settings = flags.laid_over(settings);
        let side = |side| problem.and_then(|(workspace, name)| workspace.side_program(name, side));
        let needs_checker = settings.checker.is_none() && !flags.chooses_comparison();
        let checker = side(Side::Checker).filter(|_| needs_checker);
        let interactor = side(Side::Interactor).filter(|_| settings.interactor.is_none());
        if settings.interactive && settings.interactor.is_none() && interactor.is_none() {
            let Some((_, name)) = problem else {
                bail!("the problem is interactive\n`--interactor PATH` says what to talk to");
            };
            return Err(NoInteractor(name.problem()).into());
        }
        Ok(Self {
            settings,
            checker,
            interactor,
            further_checkers: Vec::new(),
            additions: Additions::default(),
        })
    }

    /// The same, with `package`'s rules for what the user's leave open.
    pub(super) fn in_package(
        problem: Option<(&Workspace, &Name)>,
        mut settings: Settings,
        flags: &RuleArgs,
        package: &mut Package,
    ) -> Result<Self> {
        let mut flags = flags.clone();
        if package.is_authoritative {
            drop_guesses(&mut settings, &mut flags);
        }
        if package.file.is_some() {
            settings = package.beneath(flags.laid_over(settings));
        }
        // The setters' checker is not replaced by a side program.
        let problem = problem.filter(|_| !package.is_authoritative);
        Ok(Self {
            additions: package.additions.clone(),
            further_checkers: package.further_checkers.clone(),
            ..Self::new(problem, settings, &flags)?
        })
    }

    pub(super) fn is_interactive(&self) -> bool {
        self.settings.interactive || self.settings.interactor.is_some()
    }

    /// With the flags laid over them.
    pub(super) fn settings(&self) -> &Settings {
        &self.settings
    }

    /// What must be among the builds that [`build`](Self::build) gets.
    pub fn side_programs(&self) -> impl Iterator<Item = &Name> {
        self.checker.iter().chain(&self.interactor)
    }

    /// The files of the checker and the interactor.
    pub fn sources(&self, builds: &Builds) -> Vec<PathBuf> {
        let paths = self
            .settings
            .checker
            .iter()
            .chain(&self.settings.interactor)
            .chain(&self.further_checkers);
        let outside = paths.flat_map(|path| programs::sources(path, &self.additions));
        let inside = self.side_programs().flat_map(|name| builds.sources(name));
        outside.chain(inside.cloned()).collect()
    }

    pub fn build(&self, builds: &Builds, cancelled: Cancelled) -> Result<Rules> {
        let settings = &self.settings;
        let jury = |path: &Option<PathBuf>, side: &Option<Name>| {
            let program = match (path, side) {
                (Some(path), _) => programs::helper_with(path, &self.additions, cancelled)?,
                (None, Some(name)) => builds.helper(name)?,
                (None, None) => return anyhow::Ok(None),
            };
            let protocol = settings.protocol.map(Into::into).unwrap_or_default();
            Ok(Some(Jury { program, protocol }))
        };
        let further = self.further_checkers.iter();
        let further = further.flat_map(|path| jury(&Some(path.clone()), &None).transpose());
        Ok(Rules {
            comparison: Comparison {
                exact_lines: settings.compare == Some(Compare::Lines),
                ignore_case: settings.ignore_case,
                tolerance: settings.tolerance.map(Tolerance::either),
                exact_integers: settings.has_exact_integers(),
                ..Comparison::default()
            },
            any_answer: settings.compare == Some(Compare::Any),
            checker: jury(&settings.checker, &self.checker)?,
            further_checkers: further.collect::<Result<_>>()?,
            interactor: jury(&settings.interactor, &self.interactor)?,
            ..settings.plain_rules()
        })
    }
}

/// Drops what `listen` guessed of the comparison, and `any`, since a package knows better.
fn drop_guesses(settings: &mut Settings, flags: &mut RuleArgs) {
    if settings.is_imported() {
        settings.ignore_case = false;
        (settings.tolerance).take_if(|error| *error == Settings::GUESSED_TOLERANCE);
    }
    for compare in [&mut settings.compare, &mut flags.compare] {
        compare.take_if(|compare| *compare == Compare::Any);
    }
}
