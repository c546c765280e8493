//! The version of a solution that is scored. Unless another is asked for, that is the bundle, built
//! and started as on the judge: a search gets as far as it will there, and what is kept earned it.

use std::env::consts::EXE_SUFFIX;
use std::fs;

use anyhow::{Context, Result, ensure};
use cpw_bundler::Request;
use cpw_judge::{Cancelled, Program};

use super::history::Store;
use super::parameters::{self, Parameter, VARIABLE_PREFIX, Values};
use super::record::{self, KeptBundle};
use crate::bundling::{self, Checked, CodeCheck, Purpose, Subject};
use crate::judging::Builds;
use crate::locate::{Problem, Source};
use crate::programs::{Built, CompileError};
use crate::workspace::{Name, Workspace};
use crate::{files, interrupt};

/// A bundle with none of these words does not go by the clock.
const CLOCK_WORDS: [&str; 8] = [
    "Instant",
    "SystemTime",
    "UNIX_EPOCH",
    "time::",
    "sleep",
    "rdtsc",
    "clock",
    "timeofday",
];

pub struct Version {
    pub program: Program,
    /// The text of a workspace's solution.
    source: Option<String>,
    bundle: Option<Bundle>,
    /// `None` for a program from outside the workspace, which takes any parameter.
    pub declared: Option<Vec<Parameter>>,
}

struct Bundle {
    text: String,
    edition: u16,
    code: CodeCheck,
    request: Request,
}

impl Version {
    /// The inner error is a fault of the solution.
    pub fn of(
        solution: &Source,
        problem: Problem,
        wants_bundle: bool,
        cancelled: Cancelled,
    ) -> Result<Result<Self, CompileError>> {
        let Some(((workspace, _), name)) = problem.zip(solution.name()) else {
            let built = solution.built(&Builds::default(), cancelled)?;
            return Ok(built.map(|program| Self {
                program,
                source: None,
                bundle: None,
                declared: None,
            }));
        };
        let source = files::read_text(solution.file())?;
        let built = match wants_bundle {
            true => bundled(workspace, name, cancelled)?
                .map(|(bundle, program)| (Some(bundle), program)),
            false => {
                let builds = Builds::of(workspace, [name], cancelled)?;
                builds.get(name).clone().map(|program| (None, program))
            }
        };
        Ok(built.and_then(|(bundle, program)| {
            let declared =
                parameters::declared_in(bundle.as_ref().map_or(&source, |bundle| &bundle.text));
            let in_file =
                |error| CompileError(format!("error: {}: {error}", solution.file().display()));
            Ok(Self {
                declared: Some(declared.map_err(in_file)?),
                program,
                source: Some(source),
                bundle,
            })
        }))
    }

    pub fn may_read_a_clock(&self) -> bool {
        (self.bundle.as_ref())
            .is_none_or(|bundle| CLOCK_WORDS.iter().any(|word| bundle.text.contains(word)))
    }

    /// What tells this version from others.
    pub fn text(&self) -> Option<&str> {
        self.bundle.as_ref().map(|bundle| &*bundle.text)
    }

    /// The values of all its parameters, once `given` ones have replaced the defaults.
    pub fn values(&self, given: &[(String, String)]) -> Result<Values> {
        let Some(declared) = &self.declared else {
            return Ok(given.iter().cloned().collect());
        };
        let entry =
            |parameter: &Parameter, value| (parameter.name.clone(), parameter.range.literal(value));
        let mut values = Values::from_iter(
            declared
                .iter()
                .map(|parameter| entry(parameter, parameter.default)),
        );
        for (name, text) in given {
            let parameter = parameters::find(declared, name)?;
            values.extend([entry(parameter, parameter.value_of(text)?)]);
        }
        Ok(values)
    }

    /// The variables through which [`tunable`](Self::tunable) gets `values`.
    pub fn variables(&self, values: &Values) -> Values {
        let prefixed = values
            .iter()
            .map(|(name, value)| (format!("{VARIABLE_PREFIX}{name}"), value.clone()));
        let plain = values
            .clone()
            .into_iter()
            .filter(|_| self.declared.is_none());
        prefixed.chain(plain).collect()
    }

    /// A build that takes its parameters from variables. For a bundle, that is a second build, which
    /// is kept until the bundle changes.
    pub fn tunable(&self, cancelled: Cancelled) -> Result<Built> {
        let has_parameters = self
            .declared
            .as_ref()
            .is_some_and(|declared| !declared.is_empty());
        let Some(bundle) = self.bundle.as_ref().filter(|_| has_parameters) else {
            return Ok(Ok(self.program.clone()));
        };
        let request = &bundle.request;
        let folder = files::cache_folder("tunable", (&request.manifest, &request.target))?;
        let _lock = files::lock(&folder, cancelled)?;
        let (executable, record) = (
            folder.join(format!("bundle{EXE_SUFFIX}")),
            folder.join("made-from"),
        );
        // The bundle's own build is made again whenever the compiler or the judge changes.
        let built_at = fs::metadata(self.program.path()).and_then(|file| file.modified());
        let origin = files::digest((&bundle.text, built_at.ok())).to_string();
        if !executable.exists() || fs::read_to_string(&record).ok().as_ref() != Some(&origin) {
            let _ = [&record, &executable].map(fs::remove_file);
            let text = parameters::reading_variables(&bundle.text)?;
            if let Err(error) =
                bundling::compile(request, &text, bundle.edition, &executable, cancelled)?
            {
                return Ok(Err(error));
            }
            files::replace(&record, origin)?;
        }
        Ok(Ok(as_on_judge(
            Program::pinned(&executable)?.on(self.program.platform()),
            request,
        )))
    }

    /// Writes the source and the bundle into a run's folder, with `values` as their constants.
    pub fn keep(&self, store: &Store, run: u64, values: &Values) -> Result<Option<KeptBundle>> {
        if let Some(source) = &self.source {
            files::replace(
                &store.source_of(run),
                parameters::with_defaults(source, values)?,
            )?;
        }
        let Some(bundle) = &self.bundle else {
            return Ok(None);
        };
        let text = parameters::with_defaults(&bundle.text, values)?;
        ensure!(
            bundle.request.judge.excess(&text).is_none(),
            "with these values, the bundle is over the judge's size limit\nshorten the solution a little"
        );
        files::replace(&store.bundle_of(run), &text).context("cannot keep the bundle")?;
        Ok(Some(KeptBundle {
            edition: bundle.edition,
            code: Some(bundle.code),
            is_other_code: false,
            digest: Some(record::digest(text)),
        }))
    }
}

fn bundled(
    workspace: &Workspace,
    name: &Name,
    cancelled: Cancelled,
) -> Result<Result<(Bundle, Program), CompileError>> {
    let refused = |why: &dyn std::fmt::Display| {
        CompileError(format!(
            "{why}\nnot scored; `--no-bundle` scores cargo's build, which cannot be submitted"
        ))
    };
    let (checked, program): (Checked, _) = match bundling::build(workspace, name, cancelled)? {
        Ok(built) => built,
        Err(error) => return Ok(Err(refused(&error))),
    };
    interrupt::check(cancelled)?;
    let admitted = match checked.admit(Purpose::Keep, false) {
        Ok(admitted) => admitted,
        Err(refusal) => return Ok(Err(refused(&refusal))),
    };
    let request = Subject::Problem(workspace, name).quiet_request(&bundling::Options::default())?;
    let program = as_on_judge(program, &request);
    let bundle = Bundle {
        text: admitted.text().to_owned(),
        edition: admitted.edition(),
        code: checked.code(),
        request,
    };
    Ok(Ok((bundle, program)))
}

/// The judge has none of the shell's variables.
fn as_on_judge(program: Program, request: &Request) -> Program {
    let variables = request.judge.environment.iter();
    variables.fold(program.without_inherited_env(), |program, (name, value)| {
        program.env(name, value)
    })
}
