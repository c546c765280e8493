//! The wait for a checked bundle: after an edit, and the first in a workspace.

use std::fs;

use anyhow::Result;

use crate::support::Sandbox;
use crate::timing::{Report, Target, race, time};
use crate::workflow::editor;

const PROBLEM: &str = "barrier-game";

pub fn after_an_edit(report: &mut Report) -> Result<()> {
    let workspace = Sandbox::workspace().with_problem(PROBLEM);
    let mut save = editor(&workspace, PROBLEM, PROBLEM);
    // One file is the rival throughout, since AtCoder's bundle needs the crates offered there.
    time(&mut workspace.command(&["bundle", PROBLEM, "-o", "judged.rs"]))?;
    let mut rustc = workspace.program("rustc");
    rustc.args(["-O", "--edition=2024", "-o", "judged.exe", "judged.rs"]);
    // These judges have an older Rust, which clippy is asked about, and AtCoder another edition.
    for judge in [None, Some("codeforces"), Some("atcoder")] {
        let mut bundle = workspace.command(&["bundle", PROBLEM]);
        bundle.args(judge.map(|name| format!("--judge={name}")));
        let mut checked = || {
            save();
            time(&mut bundle)
        };
        let [checked, bare] = race(8, [&mut checked, &mut || time(&mut rustc)])?;
        let label = format!("{}: bundle / rustc -O", judge.unwrap_or("no judge"));
        report.ratio(&label, checked, bare, Target::AtMost(1.7));
    }
    Ok(())
}

/// Each starts with no target folder.
pub fn first_in_a_workspace(report: &mut Report) -> Result<()> {
    let workspace = Sandbox::workspace().with_problem(PROBLEM);
    let first = |args: &[&str]| {
        let took = time(workspace.command(args).env_remove("CARGO_TARGET_DIR"))?;
        fs::remove_dir_all(workspace.path("target"))?;
        Ok(took)
    };
    let [test, plain, atcoder] = race(
        3,
        [
            &mut || first(&["test", PROBLEM]),
            &mut || first(&["bundle", PROBLEM]),
            &mut || first(&["bundle", PROBLEM, "--judge=atcoder"]),
        ],
    )?;
    let target = Target::AtMost(1.5);
    report.ratio("first bundle / first test", plain, test, target);
    report.ratio("the same, for atcoder", atcoder, test, target);
    Ok(())
}
