//! What `cargo cpw` and `just` start in a clone: `cpw test`, and nothing else.
//!
//! The bundler is most of `cpw`'s build, and a first verdict should not wait for it. So this binary
//! has only the modules that `test` needs. For any other command it builds the whole `cpw`, and
//! gives way to it.

#![allow(
    dead_code,
    unused_imports,
    reason = "the modules serve the other commands too"
)]

#[macro_use]
mod terminal;

mod address;
mod cargo;
mod diagnosis;
mod drafting;
mod files;
mod interrupt;
mod judges;
mod judging;
mod outcome;
mod preferences;
mod process;
mod programs;
mod progress;
mod selection;
mod sources;
mod templates;
mod testing;
mod workspace;

use std::env::{self, consts::EXE_SUFFIX};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use cpw_builds::DepInfo;

use crate::sources::changed_at;

/// Stands in for the module of this name, which `test` needs to settle a `TLE`.
mod bundling {
    use anyhow::Result;
    use cpw_judge::{Cancelled, Program};

    use crate::programs::CompileError;
    use crate::workspace::{Name, Workspace};

    pub fn build(
        _: &Workspace,
        _: &Name,
        _: Cancelled,
    ) -> Result<Result<((), Program), CompileError>> {
        match super::give_way()? {}
    }
}

/// Stands in for the module of this name, which `test` needs for some packages.
mod codecs {
    use std::path::Path;

    use anyhow::Result;

    pub fn require() -> Result<()> {
        match super::give_way()? {}
    }

    pub fn from_yaml<T>(_: &str) -> Result<T> {
        match super::give_way()? {}
    }

    pub fn unzip(_: &Path, _: &Path) -> Result<()> {
        match super::give_way()? {}
    }

    pub fn paths_in_zip(_: &Path) -> Result<Vec<String>> {
        match super::give_way()? {}
    }

    pub fn sha256(_: &Path) -> Result<String> {
        match super::give_way()? {}
    }
}

#[derive(Parser)]
#[command(name = "cpw", bin_name = "cpw")]
enum Cli {
    /// Judge solutions on their cases
    #[command(after_help = "With --watch it judges again on each save, as `cpw watch` does.")]
    Test(testing::Args),
}

fn main() -> ExitCode {
    let mut args = env::args_os().skip(1);
    let is_test = args.next().is_some_and(|command| command == "test")
        && args.all(|arg| arg != "--watch" && arg != "--bundled");
    outcome::exit_code(match is_test.then(Cli::parse) {
        Some(Cli::Test(args)) => {
            preferences::warn_of_mistake();
            testing::run(args)
        }
        None => give_way().map(|never| match never {}),
    })
}

/// Runs the whole `cpw` with the same arguments, in place of this process.
fn give_way() -> Result<std::convert::Infallible> {
    let mut cpw = Command::new(built()?);
    cpw.args(env::args_os().skip(1));
    #[cfg(unix)]
    let error = std::os::unix::process::CommandExt::exec(&mut cpw);
    #[cfg(not(unix))]
    let error = {
        // Ctrl-C reaches both processes, and is the child's to handle.
        interrupt::catch();
        match cpw.status() {
            Ok(status) => std::process::exit(status.code().unwrap_or(2)),
            Err(error) => error,
        }
    };
    Err(error).context("cannot start cpw")
}

/// Asks cargo only if a source is newer than the executable, since cargo is slow to start.
fn built() -> Result<PathBuf> {
    let clone = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("");
    let cpw = env::current_exe()?.with_file_name(format!("cpw{EXE_SUFFIX}"));
    let mut sources =
        DepInfo::parse(&fs::read_to_string(cpw.with_extension("d")).unwrap_or_default()).files;
    let is_listed = !sources.is_empty();
    sources.extend(["Cargo.toml", "Cargo.lock", "cli/Cargo.toml"].map(|file| clone.join(file)));
    let built_at = changed_at(&cpw);
    let is_older = |source: &PathBuf| changed_at(source).is_some_and(|time| Some(time) < built_at);
    if is_listed && sources.iter().all(is_older) {
        return Ok(cpw);
    }
    let (started, target) = (
        SystemTime::now(),
        cpw.ancestors().nth(2).context("it lies in `target`")?,
    );
    let mut cargo = Command::new("cargo");
    cargo.args([
        "build",
        "--profile=clone",
        "--package=cpw",
        "--bin=cpw",
        "--no-default-features",
    ]);
    cargo
        .args(["--features=all-commands", "--target-dir"])
        .arg(target);
    let status = cargo
        .current_dir(clone)
        .status()
        .context("cannot run cargo")?;
    ensure!(status.success(), "cargo cannot build cpw");
    // Cargo leaves the file alone if the change did not concern it. Without this it is only asked again.
    _ = File::open(&cpw).and_then(|file| file.set_modified(started));
    Ok(cpw)
}
