//! The programs of a stress test: those that flags name, else the problem's own.

use std::path::PathBuf;

use anyhow::{Result, bail};
use cpw_judge::{Cancelled, Program, Rules};

use super::Options;
use crate::judging::{Builds, RulesForNewInputs};
use crate::locate::{self, Source};
use crate::programs::Built;
use crate::workspace::{Name, Side, Workspace};

const WITHOUT: &str = "`--no-brute` looks only for crashes and broken limits";

pub struct Setup {
    pub problem: Option<(Workspace, Name)>,
    pub solution: Source,
    pub generator: Source,
    pub brute: Option<Source>,
    /// Where a counter-example is saved.
    pub cases: Option<PathBuf>,
    needs_brute: bool,
    rules: RulesForNewInputs,
}

/// The same programs, built.
pub struct Programs {
    pub solution: Built,
    pub generator: Program,
    pub brute: Option<Program>,
    pub rules: Rules,
}

impl Setup {
    pub fn find(name: Option<&str>, options: &Options, cancelled: Cancelled) -> Result<Self> {
        let stands_alone = options.exe.is_some() && options.generator.is_some();
        let found = locate::find(name, stands_alone)?;
        let problem = found.as_ref().map(|(workspace, name)| (workspace, name));
        let solution = Source::solution(options.exe.as_deref(), problem);
        let generator = Source::side(options.generator.as_deref(), problem, Side::Gen);
        let (solution, generator) = match (solution, generator, problem) {
            (Some(solution), Some(generator), _) => (solution, generator),
            (_, _, None) => {
                bail!("nothing to stress\ngive a problem's name, or `--exe`, `--gen` and `--brute`")
            }
            (_, _, Some((_, name))) => bail!(
                "`{0}` has no generator\n`just side {0}` starts one; `--gen PATH` takes any program",
                name.problem()
            ),
        };

        let own_cases = problem.map(|(workspace, name)| workspace.cases_dir(name));
        let folders = options.cases.iter().chain(&own_cases);
        let rules = RulesForNewInputs::find(problem, folders, &options.rules, cancelled)?;
        let brute = Source::side(options.brute.as_deref(), problem, Side::Brute);
        Ok(Self {
            solution,
            generator,
            brute: brute.filter(|_| !options.no_brute),
            needs_brute: !options.no_brute,
            cases: options.cases.clone().or(own_cases),
            rules,
            problem: found,
        })
    }

    pub fn build(&self, cancelled: Cancelled) -> Result<Programs> {
        let sources = [
            Some(&self.solution),
            Some(&self.generator),
            self.brute.as_ref(),
        ];
        let names = sources.into_iter().flatten().filter_map(Source::name);
        let builds = match &self.problem {
            Some((workspace, _)) => Builds::of(
                workspace,
                names.chain(self.rules.side_programs()),
                cancelled,
            )?,
            None => Builds::default(),
        };
        let helper = |source: &Source| source.helper(&builds, cancelled);
        let rules = self.rules.build(&builds, cancelled)?;
        let has_jury = rules.checker.is_some() || rules.interactor.is_some();
        if self.needs_brute && self.brute.is_none() && !has_jury {
            let Some((_, name)) = &self.problem else {
                bail!(
                    "nothing says what is right\nadd `--brute PATH` or `--checker PATH`\n{WITHOUT}"
                );
            };
            bail!(
                "`{0}` has no brute force and no checker\n\
                 `just side {0} brute` starts one; `--brute PATH` takes any program\n{WITHOUT}",
                name.problem()
            );
        }
        Ok(Programs {
            solution: self.solution.built(&builds, cancelled)?,
            generator: helper(&self.generator)?,
            // An interactive problem has no answer to work out beforehand.
            brute: (self.brute.as_ref().filter(|_| rules.interactor.is_none()))
                .map(helper)
                .transpose()?,
            rules,
        })
    }
}
