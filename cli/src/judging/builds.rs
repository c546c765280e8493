//! A workspace's programs, built for one command.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::Result;
use cpw_judge::{Cancelled, Program};

use crate::cargo::{self, Build};
use crate::judges;
use crate::programs::Built;
use crate::progress::Progress;
use crate::terminal::{self, counted};
use crate::workspace::{Name, Workspace};

const WARNINGS_SHOWN: usize = 5;

/// What one call of cargo made.
#[derive(Default)]
pub struct Builds(HashMap<Name, Build>);

impl Builds {
    /// Builds `names` together, says so if that takes a while, and shows the warnings that matter.
    pub fn of<'a>(
        workspace: &Workspace,
        names: impl IntoIterator<Item = &'a Name>,
        cancelled: Cancelled,
    ) -> Result<Self> {
        let mut names: Vec<Name> = names.into_iter().cloned().collect();
        names.sort_by(|a, b| a.as_str().cmp(b));
        names.dedup();
        let progress = Progress::start(match &names[..] {
            [name] => format!("building {name}"),
            names => format!("building {} programs", names.len()),
        });
        let mut builds = cargo::build(workspace, &names, cancelled)?;
        drop(progress);
        for (name, build) in builds.iter_mut().filter(|(name, _)| name.is_problem()) {
            if let Ok(program) = &mut build.built {
                *program = program.clone().on(judges::platform(workspace, name));
            }
        }
        let compiled = names
            .iter()
            .map(|name| &builds[name])
            .filter(|build| build.built.is_ok());
        let mut warnings = compiled.flat_map(|build| &build.warnings);
        warnings
            .by_ref()
            .take(WARNINGS_SHOWN)
            .for_each(terminal::warning);
        if let more @ 1.. = warnings.count() {
            terminal::note(format!(
                "`cargo check -p solutions` shows {}",
                counted(more, "more warning")
            ));
        }
        Ok(Self(builds))
    }

    /// Panics if `name` was not asked for.
    pub fn get(&self, name: &Name) -> &Built {
        &self.0[name].built
    }

    /// A side program. If it does not compile, the set-up is at fault.
    pub fn helper(&self, name: &Name) -> Result<Program> {
        (self.get(name).clone()).map_err(|error| error.of_helper(name))
    }

    /// None if `name` was not asked for.
    pub fn sources(&self, name: &Name) -> &[PathBuf] {
        self.0.get(name).map_or(&[], |build| &build.sources)
    }
}
