//! Who plays which part in a stress test: programs named by flag, else the problem's own.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use cpw_judge::{Cancelled, Program, Rules};

use super::Options;
use crate::judging::{Builds, Draft};
use crate::programs::{self, Built};
use crate::terminal::safe;
use crate::workspace::{Name, Settings, Side, Workspace};

const WITHOUT: &str = "`--no-brute` looks only for crashes and broken limits";

/// Where a program comes from.
#[derive(PartialEq)]
pub enum Source {
    Path(PathBuf),
    Workspace(Name),
}

pub struct Cast {
    pub problem: Option<(Workspace, Name)>,
    pub solution: Source,
    pub generator: Source,
    pub brute: Option<Source>,
    /// Where a counter-example is saved.
    pub cases: Option<PathBuf>,
    needs_brute: bool,
    draft: Draft,
}

/// The cast, built.
pub struct Programs {
    pub solution: Built,
    pub generator: Program,
    pub brute: Option<Program>,
    pub rules: Rules,
}

impl Cast {
    pub fn find(name: Option<&str>, options: &Options) -> Result<Self> {
        let stands_alone = options.exe.is_some() && options.generator.is_some();
        let found = match name.map(|name| (Workspace::find(), name)) {
            Some((Ok(workspace), name)) => Some((workspace.program(name)?, workspace)),
            Some((Err(error), _)) if !stands_alone => return Err(error),
            _ => None,
        };
        let problem = found.as_ref().map(|(name, workspace)| (workspace, name));
        let source = |path: &Option<PathBuf>, name: Option<Name>| {
            let given = path.as_deref().map(|path| Source::at(path, problem));
            given.or(name.map(Source::Workspace))
        };
        let side = |side| problem.and_then(|(workspace, name)| workspace.side_program(name, side));
        let solution = source(&options.exe, problem.map(|(_, name)| name.clone()));
        let generator = source(&options.generator, side(Side::Gen));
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
        let mut folders = options.cases.iter().chain(&own_cases);
        let with_settings = folders.find(|folder| folder.join(Settings::FILE_NAME).exists());
        let settings = with_settings.map(|folder| Settings::load(folder));
        let settings = settings.transpose()?.unwrap_or_default();
        Ok(Self {
            solution,
            generator,
            brute: source(&options.brute, side(Side::Brute)).filter(|_| !options.no_brute),
            needs_brute: !options.no_brute,
            cases: options.cases.clone().or(own_cases),
            draft: Draft::new(problem, settings, &options.rules)?,
            problem: found.map(|(name, workspace)| (workspace, name)),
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
                names.chain(self.draft.side_programs()),
                cancelled,
            )?,
            None => Builds::default(),
        };
        let helper = |source: &Source| match source {
            Source::Path(path) => programs::helper_at(path, cancelled),
            Source::Workspace(name) => builds.helper(name),
        };
        let rules = self.draft.finish(&builds, cancelled)?;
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
            solution: match &self.solution {
                Source::Path(path) => programs::at(path, cancelled)?,
                Source::Workspace(name) => builds.get(name).clone(),
            },
            generator: helper(&self.generator)?,
            // An interactive problem has no answer to work out beforehand.
            brute: (self.brute.as_ref().filter(|_| rules.interactor.is_none()))
                .map(helper)
                .transpose()?,
            rules,
        })
    }

    /// What the results are headed with.
    pub fn label(&self) -> String {
        match &self.solution {
            Source::Path(path) => {
                safe(Path::new(path.file_name().unwrap_or_default()).display()).to_string()
            }
            Source::Workspace(name) => name.to_string(),
        }
    }

    /// The file that the user would open to mend a program.
    pub fn file_of(&self, source: &Source) -> String {
        match (source, &self.problem) {
            (Source::Workspace(name), Some((workspace, _))) => {
                workspace.show(&workspace.source(name))
            }
            (Source::Workspace(name), None) => name.to_string(),
            (Source::Path(path), _) => safe(path.display()).to_string(),
        }
    }
}

impl Source {
    /// A flag may also name one of the workspace's programs, such as a second generator, or give
    /// the path of its source.
    fn at(path: &Path, problem: Option<(&Workspace, &Name)>) -> Self {
        let own = problem.and_then(|(workspace, _)| {
            let name = workspace.program(path.file_stem()?.to_str()?).ok()?;
            let is_meant = match path.canonicalize() {
                Ok(file) => file == workspace.source(&name).canonicalize().ok()?,
                Err(_) => path.file_stem() == Some(path.as_os_str()),
            };
            is_meant.then_some(name)
        });
        own.map_or_else(|| Self::Path(path.into()), Self::Workspace)
    }

    fn name(&self) -> Option<&Name> {
        match self {
            Self::Path(_) => None,
            Self::Workspace(name) => Some(name),
        }
    }
}
