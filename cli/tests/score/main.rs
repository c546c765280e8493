//! `cpw score` and `cpw tune`, mostly with shell scripts for the solution and the contest's tools.
#![cfg(unix)]

mod best;
mod hosts;
mod page;
mod parameters;
mod runs;
#[path = "../support/mod.rs"]
mod support;
mod testers;
mod tuning;

use std::env;
use std::path::PathBuf;

use serde_json::Value;
use support::{Ran, Sandbox};

/// Seed `n` gives the input `n + 1`, and an output is worth the number that it holds.
fn desk() -> Sandbox {
    let desk = Sandbox::empty();
    desk.script("gen", "echo $(($1 + 1))");
    desk.script("vis", r#"echo "Score = $(cat "$2")""#);
    desk
}

const CALL: [&str; 4] = ["score", "--gen=./gen", "--scorer=./vis", "--exe=./solution"];

fn score(desk: &Sandbox, solution: &str, args: &[&str]) -> Ran {
    desk.script("solution", solution);
    desk.cpw(&[&CALL, args].concat())
}

fn column(run: &Value, key: &str) -> Value {
    let cases = run["cases"].as_array().unwrap().iter();
    cases.map(|case| case[key].clone()).collect()
}

/// Where some tools are. Without one, a test fails in CI, and is skipped elsewhere.
fn tools<const N: usize>(names: [&str; N]) -> Option<[PathBuf; N]> {
    let folders =
        Vec::from_iter(env::split_paths(&env::var_os("PATH").unwrap()).chain(["/usr/sbin".into()]));
    let find = |name| {
        folders
            .iter()
            .map(|folder| folder.join(name))
            .find(|path| path.is_file())
    };
    let found = Vec::from_iter(names.into_iter().filter_map(find))
        .try_into()
        .ok();
    if found.is_none() {
        assert!(env::var_os("CI").is_none(), "CI must install {names:?}");
        eprintln!("skipped: it needs {names:?}");
    }
    found
}
