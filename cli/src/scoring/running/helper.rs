//! The roles in which `score` starts further copies of `cpw`.

use std::env;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;

use super::{remote, tester};
use crate::interrupt;

/// The exit code of this process, if a variable has given it a role.
pub fn run_as_helper() -> Option<Result<u8>> {
    let path = |variable| env::var_os(variable).map(PathBuf::from);
    if let Some(folder) = path(tester::PROXY) {
        return Some(Ok(tester::stand_in(&folder)));
    }
    if let Some(folder) = path(tester::SUPERVISOR) {
        return Some(Ok(tester::supervise(&folder)));
    }
    let setup = path(remote::WORKER)?;
    interrupt::catch();
    let host = env::args_os().nth(1).unwrap_or_default();
    let send = |lines: String| Ok(io::stdout().write_all(lines.as_bytes())?);
    Some(remote::work(&setup, &host.to_string_lossy(), send, &interrupt::requested).map(|()| 0))
}
