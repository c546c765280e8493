//! The version of a solution that a run plays. Where it can be, that is the bundle, built as the
//! judge builds it: a search then gets as far as it will there, and what is kept is what was scored.

use anyhow::Result;
use cpw_judge::{Cancelled, Program};

use super::history::{History, KeptBundle};
use crate::bundling::{self, Checked, CodeCheck, Purpose};
use crate::judging::Builds;
use crate::locate::{Problem, Source};
use crate::programs::CompileError;
use crate::{files, interrupt, terminal};

pub struct Version {
    pub program: Program,
    /// The text of a workspace's solution.
    source: Option<Vec<u8>>,
    bundle: Option<Checked>,
}

impl Version {
    pub fn of(
        solution: &Source,
        problem: Problem,
        wants_bundle: bool,
        cancelled: Cancelled,
    ) -> Result<Result<Self, CompileError>> {
        let own = problem.map(|(workspace, _)| workspace).zip(solution.name());
        let source = own.map(|_| files::read(solution.file())).transpose()?;
        let mut obstacle = None;
        if let Some((workspace, name)) = own.filter(|_| wants_bundle) {
            match bundling::build(workspace, name, cancelled) {
                Ok(Ok((bundle, program))) => {
                    return Ok(Ok(Self {
                        program,
                        source,
                        bundle: Some(bundle),
                    }));
                }
                Ok(Err(error)) => obstacle = Some(error.plain()),
                Err(error) => obstacle = Some(format!("{error:#}")),
            }
            interrupt::check(cancelled)?;
        }
        let builds = match own {
            Some((workspace, name)) => Builds::of(workspace, [name], cancelled)?,
            None => Builds::default(),
        };
        let built = solution.built(&builds, cancelled)?;
        if let (Ok(_), Some(obstacle)) = (&built, obstacle) {
            terminal::warning(format!(
                "this run scores cargo's build, and keeps no bundle\n{obstacle}"
            ));
        }
        Ok(built.map(|program| Self {
            program,
            source,
            bundle: None,
        }))
    }

    /// Writes the source and the bundle into a run's folder.
    pub fn keep(&self, history: &History, run: u64) -> Result<Option<KeptBundle>> {
        if let Some(source) = &self.source {
            files::replace(&history.folder_of(run).join("solution.rs"), source)?;
        }
        let Some(bundle) = &self.bundle else {
            return Ok(None);
        };
        let Ok(admitted) = bundle.admit(Purpose::Keep, false) else {
            return Ok(None);
        };
        files::replace(&history.bundle_of(run), admitted.text())?;
        Ok(Some(KeptBundle {
            edition: admitted.edition(),
            is_other_code: bundle.code() == CodeCheck::OtherCode,
        }))
    }
}
