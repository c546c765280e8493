//! Which run `submit --run best` takes, from histories that are written by hand.

use std::ops::Range;

use serde_json::{Value, json};

use crate::support::{Ran, Sandbox};

/// A record as the first release wrote it, and then with `changes`.
fn run(seeds: Range<u32>, score: u32, changes: Value) -> Value {
    let text = changes["text"].as_str().unwrap_or("a");
    let case = |seed: u32| {
        json!({"name": seed.to_string(), "input": text, "verdict": "AC", "score": score,
               "time_ms": changes["time"].as_u64().unwrap_or(1), "memory_kib": 1, "starved": changes["starved"] == true})
    };
    let mut run = json!({"label": "x", "started": 0, "objective": "max", "planned": seeds.len(),
        "bundle": {"edition": 2021, "is_other_code": false}, "cases": Value::from_iter(seeds.map(case))});
    run.as_object_mut()
        .unwrap()
        .extend(changes.as_object().cloned().unwrap_or_default());
    run
}

fn submit(settings: &str, runs: &[Value], typed: &str) -> (Ran, Option<usize>) {
    let desk = Sandbox::small_workspace();
    desk.solution("p", "fn main() {}");
    desk.write("testcases/p/problem.toml", settings);
    desk.write("bin/.keep", "");
    for clipboard in ["bin/wl-copy", "bin/pbcopy"] {
        desk.script(clipboard, "cat > copied");
    }
    for (number, run) in (1..).zip(runs) {
        desk.write(format!("scores/p/runs/{number}/run.json"), run.to_string());
        desk.write(
            format!("scores/p/runs/{number}/bundle.rs"),
            number.to_string(),
        );
    }
    let path = format!(
        "{}:{}",
        desk.path("bin").display(),
        std::env::var("PATH").unwrap()
    );
    let ran = Ran::of(
        desk.command(&["submit", "p", "--wait=0", "--run", typed])
            .env("PATH", path),
    );
    let sent = std::fs::read_to_string(desk.path("copied")).ok();
    assert_eq!(ran.code == Some(0), sent.is_some(), "{ran:?}");
    (ran, sent.map(|text| text.parse().unwrap()))
}

#[test]
fn the_best_is_decided_among_runs_that_can_be_compared() {
    let plain = |seeds, score| run(seeds, score, Value::Null);
    let with = |score, changes| run(0..5, score, changes);
    let by = |referee: &str, score| with(score, json!({"referee": referee}));
    let towards = |objective: &str, score| {
        with(
            score,
            json!({"objective": objective, "overrides_objective": true}),
        )
    };
    for (what, settings, runs, expected) in [
        (
            "equals",
            "",
            vec![plain(0..5, 1), plain(0..5, 7), plain(0..5, 7)],
            Some(2),
        ),
        (
            "quick, on other seeds",
            "",
            vec![plain(0..50, 1000), plain(100..102, 1)],
            Some(1),
        ),
        (
            "quick and lucky",
            "",
            vec![plain(0..50, 1), plain(0..2, 1000)],
            Some(1),
        ),
        (
            "one long run",
            "",
            vec![plain(0..300, 1), plain(0..100, 3), plain(0..100, 2)],
            Some(2),
        ),
        (
            "stopped",
            "",
            vec![plain(0..5, 1), with(9, json!({"planned": 6}))],
            Some(1),
        ),
        (
            "only stopped",
            "",
            vec![with(9, json!({"planned": 6}))],
            None,
        ),
        (
            "starved",
            "",
            vec![plain(0..5, 1), with(9, json!({"starved": true}))],
            Some(1),
        ),
        (
            "slow",
            "time_limit = 2",
            vec![plain(0..5, 1), with(9, json!({"time": 2500}))],
            Some(1),
        ),
        (
            "a new objective",
            "objective = 'min'",
            vec![plain(0..5, 10), plain(0..5, 900)],
            Some(1),
        ),
        (
            "two objectives",
            "",
            vec![towards("max", 5), towards("min", 6)],
            None,
        ),
        (
            "other seeds",
            "",
            vec![plain(0..5, 1000), plain(5..10, 1)],
            None,
        ),
        (
            "a new generator",
            "",
            vec![plain(0..5, 1000), with(1, json!({"text": "b"}))],
            None,
        ),
        (
            "a new generator, tried quickly",
            "",
            vec![plain(0..50, 9), run(0..2, 1, json!({"text": "b"}))],
            None,
        ),
        (
            "a new scorer",
            "",
            vec![by("old", 1000), by("new", 1)],
            None,
        ),
        (
            "two on a new scorer",
            "",
            vec![by("old", 1000), by("new", 2), by("new", 1)],
            Some(2),
        ),
    ] {
        let (ran, sent) = submit(settings, &runs, "best");
        assert_eq!(sent, expected, "{what}: {ran:?}");
        if sent.is_none() {
            ran.complains("cannot be compared");
        }
    }
}

#[test]
fn a_bundle_that_did_not_earn_the_score_is_refused() {
    for (changes, complaint) in [
        (
            json!({"bundle": {"edition": 2021, "code": "passed", "digest": "0"}}),
            "has changed",
        ),
        (
            json!({"bundle": {"edition": 2021, "is_other_code": true}}),
            "other code",
        ),
        (
            json!({"bundle": {"edition": 2021, "code": "not-compared"}}),
            "not compared",
        ),
        (json!({"bundle": null}), "kept no bundle"),
        (json!({"time": 2500}), "fails a case"),
    ] {
        let (ran, sent) = submit("time_limit = 2", &[run(0..2, 1, changes)], "1");
        assert_eq!(sent, None);
        ran.complains(complaint);
    }
}
