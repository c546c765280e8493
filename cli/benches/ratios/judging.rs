//! What `cpw test` adds to the time of tiny cases, and its own memory on huge ones.

use std::fs::{self, File};
use std::io::{BufWriter, Write};

use anyhow::Result;

use crate::support::Sandbox;
use crate::timing::{Report, Target, race, run, time, usage_of_cpw};

const MB: usize = 1_000_000;
const SHELL_LOOP: &str = r#"for input in "$0"/*.in; do ./solution < "$input" > /dev/null; done"#;

/// The solution of `2150` does next to nothing, so the time is that of the loop around it.
pub fn tiny_cases(report: &mut Report) -> Result<()> {
    let workspace = Sandbox::workspace().with_problem("2150");
    run(&mut workspace.command(&["test", "2150"]))?;
    fs::copy(workspace.built("2150"), workspace.path("solution"))?;
    let [input, answer] =
        ["in", "out"].map(|kind| workspace.read(format!("testcases/2150/sample-1.{kind}")));
    for (count, turns, target) in [(1000, 9, Target::AtMost(1.5)), (10_000, 2, Target::None)] {
        let folder = format!("testcases/{count}");
        for case in 0..count {
            workspace.case(&count.to_string(), &case.to_string(), &input, &answer);
        }
        let mut ours =
            workspace.command(&["test", "--jobs=1", "--exe=solution", "--cases", &folder]);
        let [mut sh, mut bash] = ["sh", "bash"].map(|shell| {
            let mut shell = workspace.program(shell);
            shell.args(["-c", SHELL_LOOP, &folder]);
            shell
        });
        let [ours, sh, bash] = race(
            turns,
            [&mut || time(&mut ours), &mut || time(&mut sh), &mut || {
                time(&mut bash)
            }],
        )?;
        report.ratio(&format!("{count} cases / sh loop"), ours, sh, target);
        report.ratio(&format!("{count} cases / bash loop"), ours, bash, target);
    }
    Ok(())
}

/// `cat` prints its input, which matches the answer without being the same bytes.
pub fn huge_output(report: &mut Report) -> Result<()> {
    let within = Target::AtMost(30.0);
    for (shape, megabytes, printed, expected, flag, target) in [
        (
            "lines",
            100,
            "123456789\n",
            "123456789\r\n",
            "--compare=lines",
            within,
        ),
        (
            "one line",
            100,
            "123456789 ",
            "123456789\n",
            "--compare=tokens",
            within,
        ),
        (
            "one word",
            100,
            "abcdefghij",
            "ABCDEFGHIJ",
            "--ignore-case",
            within,
        ),
        (
            "decimals",
            100,
            "0.1234567\n",
            "0.1234568\n",
            "--tolerance=1e-6",
            within,
        ),
        (
            "lines",
            1000,
            "123456789\n",
            "123456789\r\n",
            "--compare=lines",
            Target::None,
        ),
    ] {
        let folder = Sandbox::empty();
        for (name, piece) in [("1.in", printed), ("1.out", expected)] {
            let mut file = BufWriter::new(File::create(folder.path(name))?);
            for _ in 0..megabytes * MB / printed.len() {
                file.write_all(piece.as_bytes())?;
            }
            file.flush()?;
        }
        let args = ["test", "--exe=cat", "--time-limit=60", flag, "--cases"];
        let usage = usage_of_cpw(&args, &folder)?;
        let label = format!("{megabytes} MB as {shape}: peak of cpw and cat");
        let unit = format!(" MB  ({:.1?})", usage.time);
        report.figure(&label, usage.memory as f64 / MB as f64, &unit, target);
    }
    Ok(())
}
