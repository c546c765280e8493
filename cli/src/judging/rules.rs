//! From `problem.toml`, flags and side programs to the rules that the judge goes by.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::{Result, bail};
use cpw_judge::{Cancelled, Comparison, Jury, Limits, MIB, Program, Rules};

use super::options::RuleArgs;
use crate::cargo;
use crate::programs::{self, Built};
use crate::progress::Progress;
use crate::workspace::{Compare, Name, Protocol, Settings, Side, Workspace};

/// A problem's rules, before its side programs are built.
pub struct Draft {
    settings: Settings,
    checker: Option<Name>,
    interactor: Option<Name>,
}

/// What one call of cargo made.
#[derive(Default)]
pub struct Builds(HashMap<Name, Built>);

impl Draft {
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
            let name = name.problem();
            bail!(
                "`{name}` is interactive, and has no interactor\n\
                 `just side {name} interactor` starts one; `just run {name}` lets you play its part\n\
                 `just bundle {name}` makes the file to submit without judging it"
            );
        }
        Ok(Self {
            settings,
            checker,
            interactor,
        })
    }

    /// What must be among the builds that [`finish`](Self::finish) gets.
    pub fn side_programs(&self) -> impl Iterator<Item = &Name> {
        self.checker.iter().chain(&self.interactor)
    }

    pub fn finish(&self, builds: &Builds, cancelled: Cancelled) -> Result<Rules> {
        let settings = &self.settings;
        let jury = |path: &Option<std::path::PathBuf>, side: &Option<Name>| {
            let program = match (path, side) {
                (Some(path), _) => programs::helper_at(path, cancelled)?,
                (None, Some(name)) => builds.helper(name)?,
                (None, None) => return anyhow::Ok(None),
            };
            let protocol = match settings.protocol {
                Some(Protocol::Kattis) => cpw_judge::Protocol::Kattis,
                Some(Protocol::Testlib) | None => cpw_judge::Protocol::Testlib,
            };
            Ok(Some(Jury { program, protocol }))
        };
        let usual = Limits::default();
        Ok(Rules {
            limits: Limits {
                time: settings
                    .time_limit
                    .map_or(usual.time, Duration::from_secs_f64),
                memory: settings.memory_limit.map_or(usual.memory, |mib| mib * MIB),
                ..usual
            },
            comparison: Comparison {
                exact_lines: settings.compare == Some(Compare::Lines),
                ignore_case: settings.ignore_case,
                tolerance: settings.tolerance,
            },
            checker: jury(&settings.checker, &self.checker)?,
            interactor: jury(&settings.interactor, &self.interactor)?,
            input_file: settings.input_file.clone(),
            output_file: settings.output_file.clone(),
        })
    }
}

impl Builds {
    /// Builds `names` together, and says so if that takes a while.
    pub fn of<'a>(
        workspace: &Workspace,
        names: impl IntoIterator<Item = &'a Name>,
        cancelled: Cancelled,
    ) -> Result<Self> {
        let mut names: Vec<Name> = names.into_iter().cloned().collect();
        names.sort_by(|a, b| a.as_str().cmp(b));
        names.dedup();
        let _progress = Progress::start(match &names[..] {
            [name] => format!("building {name}"),
            names => format!("building {} programs", names.len()),
        });
        let built = cargo::build(workspace, &names, cancelled)?;
        Ok(Self(names.into_iter().zip(built).collect()))
    }

    /// Panics if `name` was not asked for.
    pub fn get(&self, name: &Name) -> &Built {
        &self.0[name]
    }

    /// A side program. If it does not compile, the set-up is at fault.
    pub fn helper(&self, name: &Name) -> Result<Program> {
        self.get(name)
            .clone()
            .map_err(|error| error.of_helper(name))
    }
}
