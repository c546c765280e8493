//! Rounds of `cpw stress` against the shell loop that contestants write, on the same programs.

use std::fs;

use anyhow::Result;

use crate::support::Sandbox;
use crate::timing::{Report, Target, race, run, time};

const TURNS: usize = 5;
const ROUNDS: &str = "500";

const SHELL_LOOP: &str = r#"
for ((seed = 1; seed <= $0; seed++)); do
    ./gen $seed > input
    ./solution < input > actual
    ./brute < input > expected
    cmp -s actual expected || exit 1
done"#;

/// The programs of `2150` do next to nothing, so the time is that of the loop around them.
pub fn rounds(report: &mut Report) -> Result<()> {
    let workspace = Sandbox::workspace().with_problem("2150");
    run(&mut workspace.command(&["stress", "2150", "--runs=1"]))?;
    for (name, copy) in [
        ("2150", "solution"),
        ("2150--gen", "gen"),
        ("2150--brute", "brute"),
    ] {
        fs::copy(workspace.built(name), workspace.path(copy))?;
    }

    let mut shell = workspace.program("bash");
    shell.args(["-c", SHELL_LOOP, ROUNDS]);
    let [mut one_job, mut two_jobs] = ["--jobs=1", "--jobs=2"].map(|jobs| {
        let mut stress = workspace.command(&["stress", jobs, "--runs", ROUNDS]);
        stress.args(["--exe=solution", "--gen=gen", "--brute=brute"]);
        stress
    });
    let [shell, one_job, two_jobs] = race(
        TURNS,
        [
            &mut || time(&mut shell),
            &mut || time(&mut one_job),
            &mut || time(&mut two_jobs),
        ],
    )?;
    let label = "shell loop / stress on two cores";
    report.ratio(label, shell, two_jobs, Target::AtLeast(2.0));
    let label = "shell loop / stress on one core";
    report.ratio(label, shell, one_job, Target::None);
    Ok(())
}
