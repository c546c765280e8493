//! Opens a program in gdb or lldb, stopped at the start of its `main`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use cpw_judge::Program;

use crate::outcome::Outcome;
use crate::preferences::{Call, Preferences, is_on_path};
use crate::progress::Progress;
use crate::terminal::FAINT;
use crate::workspace::{Name, Settings, Workspace};
use crate::{cargo, files, interrupt};

/// Unoptimised, so that every variable can be read. It is spelled out here, since the user's
/// `dev` profile may leave debug information out.
const PROFILE: [&str; 4] = [
    "--profile=debugger",
    "--config=profile.debugger.inherits='dev'",
    "--config=profile.debugger.debug=true",
    "--config=profile.debugger.opt-level=0",
];
/// In the debugger's folder, so that no user's path is written into a debugger's command.
const INPUT: &str = ".case";
const LONGEST_SESSION: Duration = Duration::from_secs(2 * 24 * 60 * 60);

/// On Unix the debugger takes this process's place, and Ctrl-C is then its own.
pub fn debug(
    workspace: &Workspace,
    name: &Name,
    settings: &Settings,
    case: Option<&Path>,
) -> Result<Outcome> {
    ensure!(
        case.is_some() || settings.input_file.is_none(),
        "`{name}` reads a file, so the debugger needs its text\nadd `--case CASE`"
    );
    let debugger = Preferences::load(workspace)?.debugger.or_else(installed);
    let debugger = debugger
        .context("no debugger was found\ninstall gdb or lldb, or set `debugger` in cpw.toml")?;
    let progress = Progress::start(format!("building {name} for the debugger"));
    let built = cargo::build_as(workspace, name, &PROFILE, &interrupt::requested)?;
    drop(progress);
    let source = workspace.source(name);
    let folder = session_folder()?;
    let exe = match built {
        Ok(built) => {
            let exe = folder.join(built.path().file_name().unwrap_or_default());
            fs::copy(built.path(), &exe)
                .with_context(|| format!("cannot write {}", exe.display()))?;
            exe
        }
        Err(error) => {
            say_err!("{error}");
            return Ok(Outcome::ProgramAtFault);
        }
    };
    if let Some(case) = case {
        let input = files::read(cpw_judge::cleaned(case, &folder.join(INPUT))?)?;
        for file in [INPUT].into_iter().chain(settings.input_file.as_deref()) {
            files::replace(&folder.join(file), &input)?;
        }
    }

    let mut command = Program::new(&debugger.program).command_with_stack(settings.limits().memory);
    command.args(&debugger.arguments).current_dir(folder);
    let line = line_of_main(&files::read_text(&source)?);
    let is_lldb = (Path::new(&debugger.program).file_name())
        .is_some_and(|file| file.to_string_lossy().contains("lldb"));
    let (flag, steps) = match is_lldb {
        true => ("--one-line", lldb_steps(name, line, case.is_some())),
        false => ("--eval-command", gdb_steps(name, line, case.is_some())),
    };
    command.args((!is_lldb).then_some("--quiet"));
    command
        .args(steps.iter().flat_map(|step| [flag, step]))
        .arg(exe);
    say_err!(
        "{FAINT}`b {name}.rs:LINE` sets a breakpoint, `c` goes on to it or to a panic, `q` quits{FAINT:#}"
    );
    hand_over(command).with_context(|| format!("cannot start `{}`", debugger.program))
}

/// A new folder for one session. No process is left to remove it, so later sessions do.
fn session_folder() -> Result<PathBuf> {
    let sessions = files::cache_folder("debug", "sessions")?;
    for entry in fs::read_dir(&sessions).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if age().is_some_and(|age| age > LONGEST_SESSION) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
    let folder = tempfile::tempdir_in(&sessions);
    Ok((folder.with_context(|| format!("cannot write in {}", sessions.display()))?).keep())
}

/// Rust's wrappers add the printers that show a `Vec` or a `HashMap` as its items.
fn installed() -> Option<Call> {
    let kinds = match cfg!(target_os = "macos") {
        true => ["lldb", "gdb"],
        false => ["gdb", "lldb"],
    };
    let plain = kinds.into_iter().find(|kind| is_on_path(kind))?;
    let wrapper = format!("rust-{plain}");
    // The wrappers are shell scripts.
    Call::parse(if cfg!(unix) && is_on_path(&wrapper) {
        &wrapper
    } else {
        plain
    })
}

/// A debugger cannot parse a function's path that starts with a digit, as `2150::main` does.
fn line_of_main(source: &str) -> usize {
    let is_main = |line: &str| {
        line.split("//")
            .next()
            .is_some_and(|code| code.contains("fn main("))
    };
    1 + source.lines().position(is_main).unwrap_or(0)
}

fn gdb_steps(name: &Name, line: usize, has_input: bool) -> Vec<String> {
    let mut steps = Vec::from_iter(has_input.then(|| format!("set args < {INPUT}")));
    steps.extend(["set confirm off", "break rust_panic"].map(String::from));
    steps.extend([
        format!("tbreak -source bin/{name}.rs -line {line}"),
        "run".into(),
    ]);
    steps
}

fn lldb_steps(name: &Name, line: usize, has_input: bool) -> Vec<String> {
    let mut steps =
        Vec::from_iter(has_input.then(|| format!("settings set target.input-path {INPUT}")));
    steps.push("breakpoint set --name rust_panic".into());
    steps.extend([
        format!("breakpoint set --one-shot true --file bin/{name}.rs --line {line}"),
        "run".into(),
    ]);
    steps
}

#[cfg(unix)]
fn hand_over(mut command: Command) -> std::io::Result<Outcome> {
    Err(std::os::unix::process::CommandExt::exec(&mut command))
}

#[cfg(not(unix))]
fn hand_over(mut command: Command) -> std::io::Result<Outcome> {
    command.status().map(|_| Outcome::Success)
}
