//! `param!` in a real bundle, with cplib's annealing and its scorer.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

use serde_json::json;

use crate::column;
use crate::support::{Ran, Sandbox};

const SOLUTION: &str = "\u{feff}use cplib::param;\r
fn main() {\r
    let hot: i64 = cplib::param!(HOT = 3, -100..=100); // é\r
    let rate = param!(RATE = 0.5f32, 1e-3..=10.0, log);\r
    println!(\"2 {} 7\", 10_000 - (hot - 20).pow(2) - (rate.ln().abs() * 100.0) as i64);\r
}";

const SCORER: &str = "use cplib::jury;
fn main() {
    jury::score(|_, output| jury::cases(output.read()).map(|_| output.read_in(1..=10_000)).max().unwrap())
}";

/// When the newest executable that reads its parameters from variables was made.
fn latest_build() -> SystemTime {
    let cache = match cfg!(target_os = "macos") {
        true => std::env::home_dir().unwrap().join("Library/Caches"),
        false => Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"),
    };
    let folders = fs::read_dir(cache.join("cpw/tunable")).unwrap();
    let builds = folders.flat_map(|folder| folder.unwrap().path().join("bundle").metadata());
    builds.map(|file| file.modified().unwrap()).max().unwrap()
}

#[test]
fn values_need_no_rebuild_and_are_constants_in_what_is_kept() {
    let workspace = Sandbox::workspace();
    workspace.solution("p", SOLUTION);
    workspace.solution("p--scorer", SCORER);
    workspace.script("gen", "echo $1");
    let cpw = |command, args: &[&str]| {
        workspace.cpw(&[&[command, "p", "--gen=./gen", "--seeds=0..2"], args].concat())
    };
    assert_eq!(
        cpw("score", &["--json"]).exits(0).json()["mean"],
        10_000.0 - 289.0 - 69.0
    );
    let before = latest_build();
    let run = cpw("score", &["--param=HOT=-2", "--param=RATE=1", "--json"])
        .exits(0)
        .json();
    assert_eq!(
        (&run["mean"], &run["params"]),
        (&json!(9516.0), &json!({"HOT": -2, "RATE": 1.0}))
    );
    assert_eq!(latest_build(), before);
    let rustc = ["--edition=2021", "scores/p/runs/2/bundle.rs", "-o", "sent"];
    Ran::of(workspace.program("rustc").args(rustc)).exits(0);
    let sent = Ran::of(
        workspace
            .program(workspace.path("sent"))
            .env("CPW_PARAM_HOT", "20"),
    );
    assert_eq!(sent.stdout, "2 9516 7\n");

    cpw("score", &["--param=HOTT=1"])
        .exits(2)
        .complains("did you mean `HOT`");
    for value in ["--param=HOT=101", "--param=HOT=2.5", "--param=RATE=x"] {
        cpw("score", &[value]).exits(2).complains("cannot be");
    }
    let local = cpw(
        "score",
        &["--no-bundle", "--param=HOT=-100", "--allow-zero", "--json"],
    )
    .exits(1)
    .json();
    assert_eq!(column(&local, "verdict"), json!(["WA", "WA"]));
    assert!(
        local["cases"][0]["message"]
            .as_str()
            .unwrap()
            .contains("sub-case 1: output line 1"),
        "{local}"
    );

    let tuned = cpw(
        "tune",
        &["--param=RATE=1", "--runs=80", "--write", "--json"],
    )
    .exits(0)
    .json();
    let hot = tuned["best"]["HOT"].as_i64().unwrap();
    assert!((18..=22).contains(&hot), "{tuned}");
    let expected = SOLUTION.replace("HOT = 3", &format!("HOT = {hot}"));
    assert_eq!(workspace.read("solutions/src/bin/p.rs"), expected);
}

#[test]
fn the_heuristic_template_scores_as_it_is() {
    let workspace = Sandbox::workspace();
    workspace.cpw(&["new", "h", "heuristic"]).exits(0);
    workspace.cpw(&["side", "h", "scorer"]).exits(0);
    workspace.write("testcases/h/1.in", "4\n5 -2 7 -1\n");
    let run = workspace
        .cpw(&["score", "h", "--time-limit=60", "--json"])
        .exits(0)
        .json();
    assert_eq!(
        (&run["mean"], &run["cases"][0]["figures"]["N"]),
        (&json!(12.0), &json!(4))
    );
}
