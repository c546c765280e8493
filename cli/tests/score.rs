//! `cpw score`, with shell scripts for the solution, the generator and AtCoder's tools.
#![cfg(unix)]

mod support;

use serde_json::{Value, json};
use support::{Ran, Running, Sandbox, eventually};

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

#[test]
fn two_versions_are_compared_seed_by_seed() {
    let desk = desk();
    let first = score(
        &desk,
        "echo 3",
        &["--seeds=0..10", "--label=first", "--against=best", "--json"],
    );
    assert_eq!(first.exits(0).json()["mean"], 3.0);
    let against = ["--seeds=0..10", "--against=first", "--json"];
    let second = score(&desk, "cat", &against).exits(0).json();
    assert_eq!(
        column(&second, "score"),
        json!([1, 2, 3, 4, 5, 6, 7, 8, 9, 10])
    );
    assert_eq!(
        column(&second, "best"),
        json!([3, 3, 3, 4, 5, 6, 7, 8, 9, 10])
    );
    let duel = &second["against"];
    assert_eq!([&duel["wins"], &duel["losses"], &duel["ties"]], [7, 2, 1]);
    // SciPy's `ttest_rel(a / best, b / best).confidence_interval()`.
    for (bound, expected) in [(0, -0.061121296762), (1, 0.603740344381)] {
        assert!(
            (duel["interval"][bound].as_f64().unwrap() - expected).abs() < 1e-9,
            "{duel}"
        );
    }
    assert_eq!(duel["verdict"], "noise");
    assert_eq!(desk.read("scores/in/4.txt"), "5\n");
    assert_eq!(desk.read("scores/runs/1/out/4.txt"), "3\n");

    let lowest = ["--seeds=0..10", "--objective=min", "--against=best"];
    score(&desk, "echo 20", &lowest)
        .exits(0)
        .prints("worse than first")
        .prints("0 won, 10 lost");
    score(&desk, "cat", &["--against=frist"])
        .exits(2)
        .complains("the latest are `3`, `2`, `first`");
}

#[test]
fn a_case_that_fails_has_no_score_and_loses() {
    let desk = desk();
    score(&desk, "echo 1", &["--seeds=0..4"]).exits(0);
    let mixed =
        "read n; case $n in 1) echo 5;; 2) exit 3;; 3) echo 0;; 4) while :; do :; done;; esac";
    let args = [
        "--seeds=0..4",
        "--time-limit=0.2",
        "--against=last",
        "--json",
    ];
    let run = score(&desk, mixed, &args).exits(1).json();
    assert_eq!(column(&run, "verdict"), json!(["AC", "RE", "WA", "TLE"]));
    assert_eq!(column(&run, "score"), json!([5, null, null, null]));
    assert_eq!([&run["against"]["wins"], &run["against"]["losses"]], [1, 3]);
    score(&desk, "echo 0", &["--seeds=0..2", "--allow-zero"]).exits(0);
    score(&desk, "echo many", &["--seeds=0..2"])
        .exits(2)
        .prints("printed no `Score = N`");
}

#[test]
fn scores_of_another_generators_inputs_are_not_compared() {
    let desk = desk();
    score(&desk, "cat", &["--seeds=0..3"]).exits(0);
    desk.script("gen", "echo $(($1 + 100))");
    score(&desk, "cat", &["--seeds=0..3", "--against=1"])
        .exits(0)
        .prints("no input in common");
}

#[test]
fn a_tester_plays_a_folder_of_inputs_by_the_settings_there() {
    let desk = desk();
    desk.write("tools/in/0000.txt", "\u{feff}4\r\n");
    desk.write("tools/in/0001.txt", "6");
    desk.write(
        "tools/in/problem.toml",
        "objective = 'min'\r\ntester = '../../tester'",
    );
    desk.script(
        "tester",
        r#"said=$("$@"); echo "$said"; echo "Score = $said" >&2"#,
    );
    desk.script("solution", "read n && echo $((n * 2))");
    let run = desk.cpw(&["score", "--exe=./solution", "--cases=tools/in", "--json"]);
    let run = run.exits(0).json();
    assert_eq!(column(&run, "name"), json!(["0000", "0001"]));
    assert_eq!(
        (column(&run, "score"), &run["objective"]),
        (json!([8, 12]), &json!("min"))
    );
    assert_eq!(desk.read("scores/runs/1/out/0001.txt"), "12\n");
}

#[test]
fn ctrl_c_keeps_the_cases_that_have_finished() {
    let desk = desk();
    desk.script(
        "solution",
        "read n; if [ $n = 4 ]; then touch stuck; sleep 600; fi; echo $n",
    );
    let mut scoring =
        Running::start(desk.command(&[&CALL[..], &["--jobs=1", "--time-limit=600"]].concat()));
    eventually(|| desk.path("stuck").exists().then_some(()));
    assert_eq!(scoring.end_with("INT"), Some(130));
    scoring.until("3/3 scored");
    let next = score(&desk, "echo 2", &["--seeds=0..5", "--against=1"]);
    next.exits(0).prints("1 won, 1 lost, 1 tied");
}

#[test]
fn the_page_stands_alone_and_a_label_stays_text() {
    let desk = desk();
    let label = "</script><img src=x>\x1b[2J";
    let ran = score(&desk, "cat", &["--seeds=0..2", "--label", label]).exits(0);
    assert!(!ran.stdout.contains('\x1b'));
    let page = desk.read("scores/report.html");
    let (_, data) = page.split_once(r#"id="data">"#).unwrap();
    let data: Value = serde_json::from_str(data.split('<').next().unwrap()).unwrap();
    assert_eq!(data["runs"][0]["label"], label);
    assert!(!page.contains("://") && !page.contains("innerHTML"));

    desk.write("scores/runs/1/run.json", "{");
    score(&desk, "cat", &["--seeds=0..2"])
        .exits(0)
        .complains("run 1 is left out");
}

#[test]
fn a_problems_bundle_is_what_is_scored() {
    let workspace = Sandbox::workspace();
    workspace.solution(
        "h",
        r#"fn main() { print!("{}", if cfg!(debug_assertions) { 1 } else { 2 }) }"#,
    );
    workspace
        .cpw(&["score"])
        .exits(2)
        .complains("`just side h gen`");
    workspace.cpw(&["side", "h", "gen", "scorer"]).exits(0);
    workspace.write("testcases/h/problem.toml", "seeds = '5..8'");
    let run = workspace.cpw(&["score", "--json"]).exits(0).json();
    assert_eq!(column(&run, "name"), json!(["5", "6", "7"]));
    assert_eq!(run["mean"], 2.0);
    assert!(
        workspace
            .read("scores/h/runs/1/bundle.rs")
            .contains("fn main")
    );
    let local = workspace.cpw(&["score", "--no-bundle", "--json"]);
    assert_eq!(local.exits(0).json()["mean"], 1.0);
    workspace.solution("h", "fn main() { broken }");
    workspace.cpw(&["score"]).exits(1).complains("h.rs:1:13");
}
