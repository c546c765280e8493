//! Answers from a problem's brute force.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use cpw_judge::{Case, Rules, Runner, Verdict};

use super::builds::Builds;
use super::options::RuleArgs;
use super::rules::UnbuiltRules;
use crate::files::short;
use crate::interrupt;
use crate::progress::Progress;
use crate::workspace::{Name, Side, Workspace};

pub struct BruteForce<'a> {
    workspace: &'a Workspace,
    name: Name,
    rules: Rules,
}

impl<'a> BruteForce<'a> {
    pub fn find(workspace: &'a Workspace, problem: &Name) -> Result<Self> {
        let name = workspace
            .side_program(problem, Side::Brute)
            .with_context(|| {
                format!("`{problem}` has no brute force\n`just side {problem} brute` starts one")
            })?;
        let settings = workspace.settings(problem)?;
        if settings.interactive {
            bail!("`{problem}` is interactive, so its cases need no answer\nadd the input alone");
        }
        let rules = UnbuiltRules::new(None, settings, &RuleArgs::default())?
            .build(&Builds::default(), &interrupt::requested)?;
        let rules = Rules {
            limits: rules.limits.for_helper(),
            checker: None,
            interactor: None,
            ..rules
        };
        Ok(Self {
            workspace,
            name,
            rules,
        })
    }

    /// Builds it, and hands `keep` each input with its answer.
    pub fn answer(
        &self,
        inputs: &[PathBuf],
        keep: impl Fn(&Path, &[u8]) -> Result<()>,
    ) -> Result<()> {
        let (name, cancelled) = (&self.name, &interrupt::requested);
        let program = Builds::of(self.workspace, [name], cancelled)?.helper(name)?;
        let mut runner = Runner::new()?;
        for input in inputs {
            let case = Case {
                name: String::new(),
                input: input.clone(),
                answer: None,
            };
            let progress = Progress::start(format!("running {name}"));
            let judgement = runner.judge(&program, &case, &self.rules, cancelled)?;
            drop(progress);
            if judgement.verdict != Verdict::Ran {
                bail!(
                    "`{name}` failed on {}: {}",
                    short(input).display(),
                    judgement.reason
                );
            }
            keep(
                input,
                &fs::read(runner.output()).context("cannot read the answer")?,
            )?;
        }
        Ok(())
    }
}
