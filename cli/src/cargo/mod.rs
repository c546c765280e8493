//! Builds solutions and side programs with cargo.

mod freshness;
mod messages;
mod turn;

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use anyhow::{Result, ensure};
use cpw_judge::{Cancelled, Program};

use messages::Messages;

use crate::programs::{self, Built, CompileError};
use crate::workspace::{Name, Workspace};
use crate::{files, interrupt, process};

/// Keeps a command line within the 32,767 characters that Windows takes.
const PROGRAMS_PER_CALL: usize = 200;

const CONTEST: [&str; 1] = ["--profile=contest"];

/// What came of one program.
pub struct Build {
    pub built: Built,
    /// Those that mean a bug, a line for each.
    pub warnings: Vec<String>,
    /// The user's files that went into it, as far as the build got.
    pub sources: Vec<PathBuf>,
}

/// Where cargo runs, and the flags that choose its profile.
#[derive(Clone, Copy)]
struct Cargo<'a> {
    root: &'a Path,
    profile: &'a [&'a str],
}

impl Cargo<'_> {
    fn command(self, subcommand: &str) -> Command {
        let mut cargo = Command::new("cargo");
        cargo.current_dir(self.root);
        cargo.args([subcommand, "--quiet"]).args(self.profile);
        cargo
    }
}

pub fn build_one(workspace: &Workspace, name: &Name, cancelled: Cancelled) -> Result<Built> {
    build_as(workspace, name, &CONTEST, cancelled)
}

/// `profile` is cargo's `--profile`, with any `--config` for it.
pub fn build_as(
    workspace: &Workspace,
    name: &Name,
    profile: &[&str],
    cancelled: Cancelled,
) -> Result<Built> {
    let root = &workspace.cargo_root(name)?;
    let mut builds = build_together(Cargo { root, profile }, &[name], cancelled)?;
    Ok(builds.remove(0).built)
}

/// One program that does not compile blocks no other.
pub fn build(
    workspace: &Workspace,
    names: &[Name],
    cancelled: Cancelled,
) -> Result<HashMap<Name, Build>> {
    let mut builds = HashMap::new();
    let (archived, current): (Vec<_>, Vec<_>) =
        names.iter().partition(|name| workspace.is_archived(name));
    for names in current
        .chunks(PROGRAMS_PER_CALL)
        .chain(archived.chunks(PROGRAMS_PER_CALL))
    {
        let (root, profile) = (&workspace.cargo_root(names[0])?, &CONTEST);
        let results = build_together(Cargo { root, profile }, names, cancelled)?;
        builds.extend(names.iter().copied().cloned().zip(results));
    }
    Ok(builds)
}

/// Fetches and compiles the crates that solutions use, so that no later build waits for them.
pub fn build_crates(workspace: &Workspace, cancelled: Cancelled) -> Result<()> {
    let (root, profile) = (workspace.root(), &CONTEST);
    match workspace.problems()?.first() {
        Some(any) => build_one(workspace, any, cancelled).map(drop),
        None => build_together(Cargo { root, profile }, &[], cancelled).map(drop),
    }
}

fn build_together(cargo: Cargo, names: &[&Name], cancelled: Cancelled) -> Result<Vec<Build>> {
    let root = cargo.root;
    let _turn = turn::take(root, cancelled)?;
    let mut messages = call(cargo, names, cancelled)?;
    if remove_outdated(cargo, &messages, cancelled)? {
        messages = call(cargo, names, cancelled)?;
    }
    let build = |name: &Name| {
        let in_error = Vec::from_iter(
            messages
                .files_in_error(name)
                .iter()
                .map(|file| root.join(file)),
        );
        let built = match messages.executable(name) {
            Some(exe) => Ok(Program::pinned(exe)?),
            None => Err(explained(
                programs::blame(messages.errors(name)?)?,
                &in_error,
            )),
        };
        let units = messages.units_of(name);
        let mut sources: Vec<_> = units
            .flat_map(|unit| freshness::sources(root, unit))
            .collect();
        sources.extend(in_error);
        sources.retain(|file| !messages.is_generated(file));
        Ok(Build {
            built,
            warnings: messages.warnings(name, root),
            sources,
        })
    };
    names.iter().copied().map(build).collect()
}

/// rustc says of a source in UTF-16 only that it is not valid UTF-8.
fn explained(error: CompileError, in_error: &[PathBuf]) -> CompileError {
    let refusal =
        |file: &PathBuf| files::refuse_utf16(files::short(file), &files::read(file).ok()?).err();
    let refusal = in_error.iter().find_map(refusal);
    refusal.map_or(error, |refusal| CompileError(refusal.to_string()))
}

/// Cargo goes by times, which a move, a copy or a shared target folder defeats. Says whether it
/// had reused anything that it should not have.
fn remove_outdated(cargo: Cargo, messages: &Messages, cancelled: Cancelled) -> Result<bool> {
    let outdated = messages
        .reused()
        .filter(|unit| !freshness::is_current(unit));
    let mut packages: BTreeSet<_> = outdated.map(|unit| &unit.package_id).collect();
    if packages.is_empty() {
        return Ok(false);
    }
    packages.extend(messages.packages_with_scripts());
    let mut clean = cargo.command("clean");
    clean.args(packages.iter().map(|id| format!("--package={id}")));
    let cleaned = process::output(&mut clean, cancelled)?;
    ensure!(
        cleaned.status.success(),
        "cargo cannot remove an outdated build\n{}",
        String::from_utf8_lossy(&cleaned.stderr).trim()
    );
    Ok(true)
}

/// Runs `cargo build`, and records what each unit that it compiled was made of.
fn call(cargo: Cargo, names: &[&Name], cancelled: Cancelled) -> Result<Messages> {
    let run = |names: &[&Name]| {
        let mut build = cargo.command("build");
        build
            .args([
                "--keep-going",
                "--package=solutions",
                "--features=cplib/local",
            ])
            .arg("--message-format=json-diagnostic-rendered-ansi")
            .args(names.iter().map(|name| format!("--bin={name}")))
            // A new workspace's one target is its default template.
            .args(names.is_empty().then_some("--examples"));
        process::output_so_far(&mut build, cancelled).map(Messages::of)
    };
    let started = SystemTime::now();
    let messages = run(names)?;
    // Cargo lists a program's sources only at the end of a build in which nothing failed.
    let mut has_lists = messages.has_succeeded();
    if !has_lists && messages.compiled().any(|unit| unit.executable.is_some()) {
        let is_built = |name: &&Name| messages.executable(name).is_some();
        has_lists = run(&Vec::from_iter(names.iter().copied().filter(is_built)))?.has_succeeded();
    }
    for unit in messages.compiled() {
        if has_lists || unit.executable.is_none() {
            freshness::record(cargo.root, unit, started)?;
        }
    }
    interrupt::check(cancelled).map(|()| messages)
}
