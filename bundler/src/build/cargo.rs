//! What only cargo can build: build scripts and procedural macros. Every path comes from its
//! messages.

use std::collections::{BTreeMap, BTreeSet};
use std::env::consts::DLL_EXTENSION;
use std::path::PathBuf;
use std::process::Command;

use cargo_metadata::{Artifact, BuildScript, Message};
use cpw_bundler_data::{Error, Result};
use cpw_bundler_transform::{CrateId, SOLUTION};
use serde::{Deserialize, Serialize};

use super::{Builds, Diagnostics};
use crate::cache;
use crate::plan::is_library;
use crate::process::output_of;
use crate::toolchain::{cargo, refusal};

/// The profile that a judge would use, whatever the user's `release` says. What runs at compile
/// time is not optimised.
const PROFILE: [&str; 5] = [
    "inherits='release'",
    "opt-level=3",
    "debug=false",
    "build-override.opt-level=0",
    "package.'*'.debug=false",
];

#[derive(Clone, Debug, Default, Hash, Serialize, Deserialize)]
pub struct ScriptOutput {
    /// Each as rustc takes it: `name` or `name="value"`.
    pub cfgs: Vec<String>,
    /// With `OUT_DIR`.
    pub variables: BTreeMap<String, String>,
    pub linked_libraries: Vec<String>,
}

/// A procedural macro's crate, as cargo built it.
#[derive(Clone, Debug, Hash, Serialize, Deserialize)]
pub struct Procedural {
    pub library: PathBuf,
    /// Where the crates that it uses lie.
    pub(super) folders: BTreeSet<PathBuf>,
    externs: Vec<String>,
    features: Vec<String>,
    script: ScriptOutput,
}

/// What one run of cargo said.
#[derive(Default)]
struct Report {
    artifacts: Vec<Artifact>,
    scripts: Vec<BuildScript>,
    diagnostics: Diagnostics,
}

impl Builds<'_> {
    pub fn script_output(&self, krate: CrateId) -> Result<ScriptOutput> {
        let unit = &self.plan[krate];
        if unit.build_script().is_none() {
            return Ok(ScriptOutput::default());
        }
        self.plan.inputs().is_incomplete |= unit.is_local();
        let mut scripts = self.scripts.lock().expect("no holder panics");
        // Only cargo knows which files a local script watches.
        let remembered = || {
            let output: ScriptOutput = cache::read(&self.record("script", krate))?;
            let is_there = PathBuf::from(output.variables.get("OUT_DIR")?).exists();
            (is_there && !unit.is_local()).then_some(output)
        };
        if let Some(output) = scripts.get(&krate).cloned().or_else(remembered) {
            return Ok(output);
        }
        let report = self.run_cargo("check", krate)?;
        for id in self.plan.visible_from(krate) {
            if let Some(output) = self.script_in(&report, id) {
                cache::write(&self.record("script", id), &output);
                scripts.insert(id, output);
            }
        }
        let output = scripts.get(&krate).cloned();
        output.ok_or_else(|| report.failure(&unit.package.name))
    }

    /// Has cargo build a procedural macro's crate.
    pub fn procedural(&self, krate: CrateId) -> Result<Procedural> {
        let unit = &self.plan[krate];
        self.plan.inputs().is_incomplete |= unit.is_local();
        let mut macros = self.macros.lock().expect("no holder panics");
        let file = self.record("macro", krate);
        let remembered = || {
            let known = cache::read::<Procedural>(&file);
            known.filter(|known| !unit.is_local() && known.library.exists())
        };
        let built = match macros.get(&krate).cloned().or_else(remembered) {
            Some(built) => built,
            None => {
                let report = self.run_cargo("build", krate)?;
                let built = self.procedural_in(&report, krate);
                let built = built.ok_or_else(|| report.failure(&unit.package.name))?;
                cache::write(&file, &built);
                built
            }
        };
        macros.insert(krate, built.clone());
        Ok(built)
    }

    /// rustc with cargo's arguments for a procedural macro's crate, but no source and no output.
    pub fn procedural_rustc(&self, krate: CrateId) -> Result<Command> {
        let (unit, built) = (&self.plan[krate], self.procedural(krate)?);
        let mut rustc = self.rustc_for(krate, unit.edition, &built.features, &built.script);
        rustc.args(["--crate-type=proc-macro", "--extern=proc_macro"]);
        rustc.args(built.externs.iter().map(|pair| format!("--extern={pair}")));
        rustc.args(built.folders.iter().map(super::compiled::search_argument));
        Ok(rustc)
    }

    pub(super) fn was_ever_built(&self, procedural: CrateId) -> bool {
        self.record("macro", procedural).exists()
    }

    fn record(&self, kind: &str, krate: CrateId) -> PathBuf {
        let plan = self.plan;
        let (id, flag) = (&plan[krate].package.id, plan.flag());
        let key = (id, flag, &plan.stamps, &plan.feature_flags);
        plan.cache
            .join(cache::file_name(kind, &(key, &self.toolchain)))
    }

    /// Builds only `krate` and what it needs. Where cargo then gives it other features than the
    /// program's build does, as with an example's own dependencies, it builds the program.
    fn run_cargo(&self, subcommand: &str, krate: CrateId) -> Result<Report> {
        let (plan, unit) = (self.plan, &self.plan[krate]);
        if krate != SOLUTION
            && let Ok(report) =
                self.select(subcommand, &["--lib", "--package", &unit.package.id.repr])
            && let Some(artifact) = report.library(&unit.package.id.repr, unit.is_procedural)
            && (unit.is_procedural || artifact.features == unit.features)
        {
            return Ok(report);
        }
        self.select(subcommand, &[plan.flag(), &plan.program])
    }

    fn select(&self, subcommand: &str, targets: &[&str]) -> Result<Report> {
        let (plan, package) = (self.plan, &self.plan[SOLUTION].package);
        let mut command = cargo(subcommand, package.manifest_path.as_ref());
        // `--target` sets what the program uses apart from what build scripts and macros use.
        command
            .args(["--offline", "--keep-going", "--ignore-rust-version"])
            .args(["--message-format=json", "--target", &plan.toolchain.host])
            .args(["--profile=cpw", "--package", &package.id.repr])
            .args(PROFILE.map(|setting| format!("--config=profile.cpw.{setting}")))
            .args(targets)
            .args(&plan.feature_flags)
            .arg("--target-dir")
            .arg(&plan.cache)
            .env("RUSTC", &self.toolchain.rustc);
        let output = output_of(&mut command)?;
        let mut report = Report::default();
        for message in Message::parse_stream(&*output.stdout).flatten() {
            match message {
                Message::CompilerArtifact(artifact) => report.artifacts.push(artifact),
                Message::BuildScriptExecuted(script) => report.scripts.push(script),
                Message::CompilerMessage(said) => report.diagnostics.0.push(said.message),
                _ => {}
            }
        }
        match output.status.success() || report.diagnostics.blame_code() {
            true => Ok(report),
            false => Err(refusal(&command, &output)),
        }
    }

    /// A script may run twice. The run for the program has the target's name in its folder.
    fn script_in(&self, report: &Report, krate: CrateId) -> Option<ScriptOutput> {
        let (unit, host) = (&self.plan[krate], &self.plan.toolchain.host);
        let runs = report.scripts.iter();
        let runs = runs.filter(|run| run.package_id == unit.package.id);
        let run = runs.max_by_key(|run| {
            let named = run.out_dir.iter().filter(|part| part == host).count() as isize;
            if unit.is_procedural { -named } else { named }
        })?;
        let mut variables = BTreeMap::from_iter(run.env.clone());
        variables.insert("OUT_DIR".to_owned(), run.out_dir.to_string());
        Some(ScriptOutput {
            cfgs: run.cfgs.clone(),
            variables,
            linked_libraries: run.linked_libs.iter().map(ToString::to_string).collect(),
        })
    }

    fn procedural_in(&self, report: &Report, krate: CrateId) -> Option<Procedural> {
        let unit = &self.plan[krate];
        let artifact = report.library(&unit.package.id.repr, true)?;
        let externs = unit.macro_dependencies.iter().flat_map(|(name, id)| {
            let files = report.library(id, true).into_iter().flat_map(loadable);
            files.map(move |file| format!("{name}={}", file.display()))
        });
        let files = report.artifacts.iter().flat_map(loadable);
        Some(Procedural {
            library: loadable(artifact).next()?,
            folders: files
                .filter_map(|file| Some(file.parent()?.into()))
                .collect(),
            externs: externs.collect(),
            features: artifact.features.clone(),
            script: self.script_in(report, krate).unwrap_or_default(),
        })
    }
}

impl Report {
    fn library(&self, package: &str, runs_in_compiler: bool) -> Option<&Artifact> {
        let is_wanted = |artifact: &&Artifact| {
            artifact.package_id.repr == package && is_library(&artifact.target)
        };
        let found = self.artifacts.iter().filter(is_wanted);
        found.max_by_key(|artifact| (artifact.profile.opt_level == "0") == runs_in_compiler)
    }

    fn failure(&self, package: &str) -> Error {
        match self.diagnostics.blame_code() {
            true => Error::DoesNotCompile(self.diagnostics.rendered()),
            false => Error::Setup(format!(
                "cargo does not build {package} for this program\nswitch on the feature that needs it"
            )),
        }
    }
}

/// The files that rustc can load the crate from.
fn loadable(artifact: &Artifact) -> impl Iterator<Item = PathBuf> {
    let files = artifact.filenames.iter();
    let kinds = ["rlib", "rmeta", DLL_EXTENSION].map(Some);
    (files.filter(move |file| kinds.contains(&file.extension()))).map(PathBuf::from)
}
