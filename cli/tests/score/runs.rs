//! One run: its verdicts, what it keeps, and how it compares with another.

use std::thread;

use serde_json::{Value, json};

use crate::support::{Running, Sandbox, eventually};
use crate::{CALL, column, desk, score};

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
    workspace.cpw(&["run", "h", "--case=99"]).exits(0);
    assert!(workspace.path("scores/h/in/99.txt").exists());
    let local = workspace.cpw(&["score", "--no-bundle", "--json"]);
    assert_eq!(local.exits(0).json()["mean"], 1.0);
    workspace.solution("h", "fn main() { broken }");
    workspace.cpw(&["score"]).exits(1).complains("h.rs:1:13");
}

#[test]
fn zero_or_less_is_invalid_unless_the_problem_allows_it() {
    let (desk, args) = (desk(), ["--seeds=0..3", "--objective=min", "--json"]);
    let solution = "read n; echo \"$((n - 2)), RunTime = 31 ms\"";
    let run = score(&desk, solution, &args).exits(1).json();
    assert_eq!(column(&run, "verdict"), json!(["WA", "WA", "AC"]));
    let allowed = [&args[..], &["--allow-zero"]].concat();
    assert_eq!(
        column(&score(&desk, solution, &allowed).exits(0).json(), "score"),
        json!([-1, 0, 1])
    );
    desk.script("vis", "echo Score = 0; exit 1");
    assert_eq!(
        column(&score(&desk, solution, &allowed).exits(1).json(), "verdict"),
        json!(["WA", "WA", "WA"])
    );
}

#[test]
fn a_solution_is_held_to_the_limit_by_the_clock() {
    let args = ["--seeds=0..1", "--time-limit=0.3"];
    score(&desk(), "sleep 1; echo 1", &args)
        .exits(1)
        .prints("TLE");
}

/// So many copies share each core that none gets half of one.
fn crowded(desk: &Sandbox, solution: &str) -> Value {
    let jobs = 3 * thread::available_parallelism().unwrap().get();
    let [seeds, jobs] = [format!("--seeds=0..{jobs}"), format!("--jobs={jobs}")];
    score(
        desk,
        solution,
        &[&seeds, &jobs, "--time-limit=60", "--against=1", "--json"],
    )
    .exits(0)
    .json()
}

#[test]
fn a_run_that_was_starved_of_cpu_is_marked_and_not_compared() {
    let desk = desk();
    score(&desk, "echo 1", &["--seeds=0..3"]).exits(0);
    let until_the_time_is_up = "(sleep 1; touch up.$$) & until [ -e up.$$ ]; do :; done; echo 5";
    let run = crowded(&desk, until_the_time_is_up);
    assert_eq!(
        [&run["starved"], &run["relative"], &run["against"]["gain"]],
        [&json!(true), &Value::Null, &Value::Null]
    );
    let next = score(&desk, "echo 2", &["--seeds=0..3", "--json"])
        .exits(0)
        .json();
    assert_eq!(column(&next, "best"), json!([2, 2, 2]));
}

#[test]
fn cases_are_grouped_by_a_figure() {
    let desk = desk();
    let solution = r#"read n; [ $n = 21 ] || echo "odd = $((n % 2)), N = $n" >&2; echo $n"#;
    for (figure, expected) in [
        ("odd", json!([[0, 0, 11.0], [1, 1, 10.0]])),
        (
            "N",
            json!([
                [1, 4, 2.5],
                [5, 8, 6.5],
                [9, 12, 10.5],
                [13, 16, 14.5],
                [17, 20, 18.5]
            ]),
        ),
    ] {
        let run = score(
            &desk,
            solution,
            &["--seeds=0..21", "--by", figure, "--json"],
        )
        .exits(0)
        .json();
        let groups = run["groups"].as_array().unwrap().iter();
        let groups = groups.map(|group| json!([group["from"], group["to"], group["mean"]]));
        assert_eq!(Value::from_iter(groups), expected);
    }
    score(&desk, solution, &["--seeds=0..1", "--by=M"]).prints("printed no `M = 5`");
}

#[test]
fn runs_at_the_same_time_all_reach_the_report() {
    let desk = desk();
    desk.script(
        "solution",
        "touch begun.$$; until [ $(ls begun.* | wc -l) = 3 ]; do sleep 0.05; done; echo 1",
    );
    let labels = ["--label=first", "--label=second", "--label=third"];
    thread::scope(|scope| {
        for label in labels {
            let args = [&CALL[..], &[label, "--seeds=0..1", "--time-limit=200"]].concat();
            let desk = &desk;
            scope.spawn(move || desk.cpw(&args).exits(0));
        }
    });
    let page = desk.read("scores/report.html");
    for label in labels {
        assert!(
            page.contains(&label.replace("--label=", r#""label":""#)),
            "{label}"
        );
    }
}

#[test]
fn a_scorer_that_draws_nothing_stays_in_the_current_folder() {
    let desk = desk();
    desk.write("bonus", "7");
    desk.script(
        "vis",
        r#"echo "Score = $(($(cat "$2") + $(cat bonus || echo 0)))""#,
    );
    let run = score(&desk, "cat", &["--seeds=0..3", "--json"])
        .exits(0)
        .json();
    assert_eq!(column(&run, "score"), json!([8, 9, 10]));
}

#[test]
fn only_the_bundle_is_scored_and_only_with_the_judges_variables() {
    let workspace = Sandbox::small_workspace();
    workspace.script("vis", r#"echo "Score = $(cat "$2")""#);
    workspace.write(
        "testcases/p/problem.toml",
        "judge = 'codeforces'\nscorer = '../../vis'",
    );
    workspace.write("testcases/p/1.in", "1");
    let source = r#"fn main() { print!("{}", std::env::var("HOT").unwrap_or("1".into())) }"#;
    workspace.solution("p", source);
    let run = crate::Ran::of(
        workspace
            .command(&["score", "p", "--json"])
            .env("HOT", "20"),
    );
    assert_eq!(run.exits(0).json()["mean"], 1.0);
    let watch = Running::start(workspace.command(&["watch", "p"]));
    watch.until("1/1 scored");
    watch.until("bundles/p.rs");
    drop(watch);
    workspace.solution("p", &format!("{source} /*{}*/", "x".repeat(70_000)));
    workspace
        .cpw(&["score", "p"])
        .exits(1)
        .complains("not scored");
    assert!(!workspace.path("scores/p/runs/2").exists());
}
