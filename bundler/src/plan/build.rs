//! What only a build tells: the results of build scripts, and where compiled crates lie.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::toolchain::{cargo, refusal};
use super::{CrateId, Plan, SOLUTION, cache};
use crate::error::{Error, Result};
use crate::process::output_of;

#[derive(Clone, Debug, Default, Hash, Serialize, Deserialize)]
pub struct ScriptOutput {
    /// Each as rustc takes it: `name` or `name="value"`.
    pub cfgs: Vec<String>,
    /// With `OUT_DIR`.
    pub variables: BTreeMap<String, String>,
    pub linked_libraries: Vec<String>,
}

#[derive(Clone, Copy)]
pub enum Mode {
    /// Enough to type-check against.
    Check,
    /// Enough to link against.
    Link,
}

/// Runs cargo at most once for each mode, and only if asked for something not remembered.
pub struct Builds<'a> {
    plan: &'a Plan,
    builds: [OnceCell<Build>; 2],
}

#[derive(Default, Serialize, Deserialize)]
struct Build {
    /// By package id.
    libraries: BTreeMap<String, PathBuf>,
    scripts: BTreeMap<String, ScriptOutput>,
    /// Where rustc finds the dependencies of dependencies.
    folders: Vec<PathBuf>,
    failure: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Message {
    reason: String,
    package_id: String,
    filenames: Vec<PathBuf>,
    target: MessageTarget,
    cfgs: Vec<String>,
    env: Vec<(String, String)>,
    linked_libs: Vec<String>,
    out_dir: PathBuf,
    message: Diagnostic,
}

#[derive(Default, Deserialize)]
struct MessageTarget {
    kind: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Diagnostic {
    level: String,
    rendered: String,
}

impl<'a> Builds<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let builds = Default::default();
        Self { plan, builds }
    }

    pub fn script_output(&self, krate: CrateId) -> Result<ScriptOutput> {
        let package = &self.plan[krate].package;
        if package.build_script.is_none() {
            return Ok(ScriptOutput::default());
        }
        let key = (&package.id, &self.plan.inputs, self.plan.is_example);
        let file = self.plan.cache.join(cache::file_name("script", &key));
        // Only cargo knows which files a local script watches.
        if !package.is_local()
            && let Some(output) = cache::read(&file)
        {
            return Ok(output);
        }
        let build = self.build(Mode::Check)?;
        let output = build
            .scripts
            .get(&package.id)
            .ok_or_else(|| build.error())?;
        cache::write(&file, output);
        Ok(output.clone())
    }

    /// The arguments by which rustc finds `crates`, each under the name given.
    pub fn extern_arguments(
        &self,
        mode: Mode,
        crates: &[(&str, CrateId)],
    ) -> Result<Vec<OsString>> {
        if crates.is_empty() {
            return Ok(Vec::new());
        }
        let build = self.build(mode)?;
        let joined =
            |start: String, path: &Path| [start.as_ref(), path.as_os_str()].into_iter().collect();
        let folders = build.folders.iter();
        let mut arguments: Vec<OsString> = folders
            .map(|folder| joined("-Ldependency=".to_owned(), folder))
            .collect();
        for &(name, krate) in crates {
            match build.libraries.get(&self.plan[krate].package.id) {
                Some(file) => arguments.push(joined(format!("--extern={name}="), file)),
                // Optional, and switched on only by another member of the workspace.
                None if self.plan[krate].is_procedural => {}
                None => return Err(build.error()),
            }
        }
        Ok(arguments)
    }

    fn build(&self, mode: Mode) -> Result<&Build> {
        let cell = &self.builds[mode as usize];
        if let Some(build) = cell.get() {
            return Ok(build);
        }
        let build = run_cargo(self.plan, mode)?;
        Ok(cell.get_or_init(|| build))
    }
}

impl Build {
    fn error(&self) -> Error {
        Error::DoesNotCompile(self.failure.trim_end().to_owned())
    }
}

fn run_cargo(plan: &Plan, mode: Mode) -> Result<Build> {
    let subcommand = match mode {
        Mode::Check => "check",
        Mode::Link => "build",
    };
    // `--target` sets what the program uses apart from what build scripts and macros use.
    let mut command = cargo(subcommand, &plan[SOLUTION].package.manifest_path);
    command
        .args(["--offline", "--keep-going", "--message-format=json"])
        .args([plan.flag(), &plan.program, "--target", &plan.toolchain.host])
        .args(["--package", &plan[SOLUTION].package.id])
        .arg(format!("--features={}", plan.required_features.join(",")))
        .arg("--config=profile.dev.debug=false")
        .arg("--target-dir")
        .arg(&plan.cache);
    let output = output_of(&mut command)?;
    let for_program = plan.cache.join(&plan.toolchain.host);
    let mut build = Build::default();
    for message in json_lines::<Message>(&output.stdout) {
        build.add(message, &for_program);
    }
    if !output.status.success() && build.failure.is_empty() {
        return Err(refusal(&command, &output));
    }
    build.folders = vec![
        for_program.join("debug/deps"),
        plan.cache.join("debug/deps"),
    ];
    Ok(build)
}

impl Build {
    fn add(&mut self, message: Message, for_program: &Path) {
        let is = |kind: &str| message.target.kind.iter().any(|own| own == kind);
        let is_program = is("bin") || is("example") || is("custom-build");
        match &*message.reason {
            "compiler-artifact" if !is_program => {
                let is_ours = |file: &&PathBuf| is("proc-macro") || file.starts_with(for_program);
                let files = message.filenames.iter().filter(is_ours);
                let is_rlib = |file: &&PathBuf| file.extension().is_some_and(|e| e == "rlib");
                if let Some(file) = files.min_by_key(|file| !is_rlib(file)) {
                    self.libraries.insert(message.package_id, file.clone());
                }
            }
            "build-script-executed" if message.out_dir.starts_with(for_program) => {
                let mut variables: BTreeMap<_, _> = message.env.into_iter().collect();
                variables.insert("OUT_DIR".to_owned(), message.out_dir.display().to_string());
                let output = ScriptOutput {
                    cfgs: message.cfgs,
                    variables,
                    linked_libraries: message.linked_libs,
                };
                self.scripts.insert(message.package_id, output);
            }
            "compiler-message" if message.message.level.starts_with("error") => {
                self.failure += &message.message.rendered;
            }
            _ => {}
        }
    }
}

pub fn json_lines<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> impl Iterator<Item = T> {
    let lines = bytes.split(|&byte| byte == b'\n');
    lines.filter_map(|line| serde_json::from_slice(line).ok())
}
