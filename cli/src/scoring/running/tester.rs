//! Keeps a solution's stderr and exit code apart from those of the tester that starts it.
//!
//! Two more copies of `cpw` take part. The tester is given a proxy as its solution, which starts the
//! real one and notes how it ended. A supervisor starts the tester, and then waits for the proxy,
//! because a tester may leave first. They talk through files in one folder.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::{env, process};

use anyhow::{Context, Result, bail};
use cpw_judge::{Cancelled, Excerpt, Fault, Limits, Program, Run, Runner, Verdict};
use serde::{Deserialize, Serialize};

use super::call::Call;
use crate::files;

/// Each gives a process its role, and holds the folder. A tester gets one word for its solution, so
/// there is no room for arguments.
pub const SUPERVISOR: &str = "CPW_TESTER_SUPERVISOR";
pub const PROXY: &str = "CPW_SOLUTION_PROXY";

const ORDER: &str = "order";
const STDERR: &str = "stderr";
const FAULT: &str = "fault";
/// The proxy holds a lock on it.
const RUNNING: &str = "running";
const OUTLIVED: &str = "outlived";
const TROUBLE: &str = "trouble";

#[derive(Deserialize, Serialize)]
struct Order {
    tester: Call,
    solution: Call,
    stack: u64,
}

pub struct Tested {
    /// Of both programs together, with the tester's stderr and exit code.
    pub run: Run,
    pub solution_stderr: String,
    pub solution_fault: Option<(Verdict, String)>,
    /// Whether the solution was still running when the tester ended.
    pub has_outlived: bool,
}

pub fn run(
    runner: &mut Runner,
    [tester, solution]: [&Program; 2],
    [input, output]: [&Path; 2],
    limits: &Limits,
    cancelled: Cancelled,
) -> Result<Tested> {
    let scratch = tempfile::tempdir_in(runner.file("")).context("cannot make a scratch folder")?;
    let folder = scratch.path();
    let order = Order {
        tester: Call::of(tester),
        solution: Call::of(solution),
        stack: limits.memory,
    };
    fs::write(folder.join(ORDER), serde_json::to_vec(&order)?)?;
    let supervisor = Program::new(this_program()?).env(SUPERVISOR, folder);
    let run = runner.run(&supervisor, Some(input), output, limits, cancelled)?;
    if let Ok(trouble) = fs::read_to_string(folder.join(TROUBLE)) {
        bail!(trouble);
    }
    let fault = fs::read(folder.join(FAULT)).ok();
    Ok(Tested {
        run,
        solution_stderr: Excerpt::of_file(&folder.join(STDERR))
            .unwrap_or_default()
            .text(),
        solution_fault: fault.and_then(|fault| serde_json::from_slice(&fault).ok()),
        has_outlived: folder.join(OUTLIVED).exists(),
    })
}

fn this_program() -> Result<PathBuf> {
    env::current_exe().context("cannot tell where cpw itself is")
}

/// Gives the tester's exit code.
pub fn supervise(folder: &Path) -> u8 {
    helping(folder, |order| {
        let mut tester = order
            .tester
            .program()
            .arg(this_program()?)
            .command_with_stack(order.stack);
        let status = wait_for(tester.env_remove(SUPERVISOR).env(PROXY, folder))?;
        let running = File::create(folder.join(RUNNING))?;
        if let Err(fs::TryLockError::WouldBlock) = running.try_lock() {
            fs::write(folder.join(OUTLIVED), "")?;
            running.lock()?;
        }
        Ok(status)
    })
}

/// Gives the solution's exit code.
pub fn stand_in(folder: &Path) -> u8 {
    helping(folder, |order| {
        let running = File::create(folder.join(RUNNING))?;
        // Without locks, only a solution that outlives its tester goes unnoticed.
        let _ = running.lock_shared();
        let stderr = File::options()
            .create(true)
            .append(true)
            .open(folder.join(STDERR))?;
        let mut solution = order.solution.program().command_with_stack(order.stack);
        let status = wait_for(solution.env_remove(PROXY).stderr(stderr))?;
        if let Some(fault) = Fault::of_exit(status, &Excerpt::of_file(&folder.join(STDERR))?.text())
        {
            fs::write(
                folder.join(FAULT),
                serde_json::to_vec(&(fault.verdict(), fault.to_string()))?,
            )?;
        }
        Ok(status)
    })
}

fn wait_for(command: &mut process::Command) -> Result<process::ExitStatus> {
    let program = PathBuf::from(command.get_program());
    command
        .status()
        .map_err(|cause| cpw_judge::Error::Start { program, cause }.into())
}

fn helping(folder: &Path, work: impl FnOnce(Order) -> Result<process::ExitStatus>) -> u8 {
    let order = || Ok(serde_json::from_slice(&files::read(&folder.join(ORDER))?)?);
    match order().and_then(work) {
        Ok(status) => status
            .code()
            .and_then(|code| code.try_into().ok())
            .unwrap_or(u8::MAX),
        Err(error) => {
            let _ = fs::write(folder.join(TROUBLE), format!("{error:#}"));
            u8::MAX
        }
    }
}
