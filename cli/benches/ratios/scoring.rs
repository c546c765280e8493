//! `cpw score` against the shell loop that contestants write, on the same programs.

use std::fs;

use anyhow::Result;
use serde_json::json;

use crate::support::Sandbox;
use crate::timing::{Report, Target, race, run, time, usage_of_cpw};

const SHELL_LOOP: &str = r#"
mkdir -p loop/in loop/out
for ((seed = 0; seed < $0; seed++)); do
    ./gen $seed > loop/in/$seed.txt
    ./solution < loop/in/$seed.txt > loop/out/$seed.txt
    ./scorer loop/in/$seed.txt loop/out/$seed.txt >> loop/scores
done"#;

/// The templates' programs do next to nothing, so the time is that of the loop around them.
pub fn seeds(report: &mut Report) -> Result<()> {
    let workspace = Sandbox::workspace();
    run(&mut workspace.command(&["new", "h"]))?;
    run(&mut workspace.command(&["side", "h", "gen", "scorer"]))?;
    run(&mut workspace.command(&["score", "h", "--no-bundle", "--seeds=0..1"]))?;
    for (name, copy) in [
        ("h", "solution"),
        ("h--gen", "gen"),
        ("h--scorer", "scorer"),
    ] {
        fs::copy(workspace.built(name), workspace.path(copy))?;
    }

    for (seeds, turns, target) in [(1000, 5, Target::AtMost(1.5)), (10_000, 1, Target::None)] {
        let mut shell = workspace.program("bash");
        shell.args(["-c", SHELL_LOOP, &seeds.to_string()]);
        let [mut one_job, mut two_jobs] = ["--jobs=1", "--jobs=2"].map(|jobs| {
            let mut score = workspace.command(&["score", jobs, &format!("--seeds=0..{seeds}")]);
            score.args(["--exe=solution", "--gen=gen", "--scorer=scorer"]);
            move || time(&mut score)
        });
        let [shell, one_job, two_jobs] = race(
            turns,
            [&mut || time(&mut shell), &mut one_job, &mut two_jobs],
        )?;
        let label = |jobs| format!("{seeds} seeds, {jobs} / shell loop");
        report.ratio(&label("one job"), one_job, shell, target);
        report.ratio(&label("two jobs"), two_jobs, shell, target);
    }
    Ok(())
}

/// cplib's annealing and beam search, against loops that are written for the one problem.
pub fn searches(report: &mut Report) -> Result<()> {
    let workspace = Sandbox::workspace();
    workspace.solution("searches", include_str!("baselines/searches.rs"));
    run(&mut workspace.command(&["bundle", "searches", "--no-check", "-o", "bundle.rs"]))?;
    let program = workspace.path("searches.exe");
    let flags = ["--edition=2021", "-O", "bundle.rs", "-o"];
    run(workspace.program("rustc").args(flags).arg(&program))?;
    for search in ["annealing", "beam"] {
        let [mut ours, mut by_hand] =
            [search.to_owned(), format!("{search}-by-hand")].map(|name| {
                let (input, mut command) =
                    (workspace.write(&name, &name), workspace.program(&program));
                move || time(command.stdin(fs::File::open(&input)?))
            });
        let [ours, by_hand] = race(5, [&mut ours, &mut by_hand])?;
        report.ratio(
            &format!("{search} / by hand"),
            ours,
            by_hand,
            Target::AtMost(1.1),
        );
    }
    Ok(())
}

/// What `score` needs after a long history, against a short one.
pub fn history(report: &mut Report) -> Result<()> {
    let case = |seed: u32| {
        json!({"name": seed.to_string(), "input": "", "verdict": "AC", "score": seed + 1,
               "time_ms": 1.5, "memory_kib": 1900})
    };
    let record = json!({"label": "old", "started": 0, "objective": "max", "planned": 1000,
        "bundle": null, "cases": Vec::from_iter((0..1000).map(case))});
    let peak = |runs: u32| {
        let (sandbox, record) = (Sandbox::empty(), record.to_string());
        for number in 1..=runs {
            sandbox.write(format!("runs/{number}/run.json"), &record);
        }
        let scorer = sandbox.write("scorer.py", "print('Score = 1')");
        let scorer = format!("--scorer={}", scorer.display());
        let args = [
            "score",
            "--exe=cat",
            "--gen=echo",
            &scorer,
            "--seeds=0..2",
            "--out",
        ];
        anyhow::Ok(usage_of_cpw(&args, &sandbox)?.memory as f64)
    };
    let growth = peak(1000)? / peak(20)?;
    report.figure(
        "memory, 1000 runs / 20 runs",
        growth,
        "×",
        Target::AtMost(1.5),
    );
    Ok(())
}
