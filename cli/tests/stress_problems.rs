//! The three problems against their brute forces: solutions survive, and wrong ideas do not.

mod support;

use serde_json::Value;
use support::{Ran, Sandbox};

/// Far apart, so that each meets another first failure.
const FIRST_SEEDS: [&str; 6] = ["1", "100", "2024", "77777", "123456789", "9876543210987"];

/// `small_cases` have known answers, by which the brute force is checked in turn.
fn assert_survives(workspace: &Sandbox, problem: &str, small_cases: &[&str]) {
    let brute = format!("{problem}--brute");
    let mut test = workspace.command(&["test", &brute]);
    for case in small_cases {
        test.args(["--only", case]);
    }
    let count = small_cases.len();
    let passed = format!("{count}/{count} passed");
    Ran::of(&mut test).exits(0).prints(&passed);

    let ran = workspace.cpw(&["stress", problem, "--runs", "500", "--json"]);
    let found = ran.exits(0).json();
    assert_eq!(found["runs"], 500);
    assert_eq!(found.get("failure"), Some(&Value::Null));
}

/// The number at `position` of the shrunk input is at most `bound`, from every first seed.
fn assert_refuted(workspace: &Sandbox, wrong: &str, position: usize, bound: u64) {
    for seed in FIRST_SEEDS {
        let mut stress = workspace.command(&["stress", wrong, "--seed", seed, "--runs", "500"]);
        stress.args(["--no-save", "--json", "--shrink-time", "600"]);
        let failure = &Ran::of(&mut stress).exits(1).json()["failure"];
        assert_eq!(failure["verdict"], "WA");
        let mut numbers = failure["input"].as_str().unwrap().split_whitespace();
        let size: u64 = numbers.nth(position).unwrap().parse().unwrap();
        assert!(size <= bound, "from seed {seed}: {failure}");
    }
}

#[test]
fn the_wrong_ideas_of_2150_fail_within_four_rolls() {
    let workspace = Sandbox::workspace().with_problem("2150");
    let cases = [
        "sample-1",
        "crowded",
        "collide-after-jump",
        "square-one-is-shared",
    ];
    assert_survives(&workspace, "2150", &cases);
    assert_refuted(&workspace, "2150--wrong-collide-before-jump", 2, 4);
    assert_refuted(&workspace, "2150--wrong-mover-goes-back", 2, 4);
}

#[test]
fn the_wrong_idea_of_1091h_passes_the_samples_and_fails_on_one_row() {
    let workspace = Sandbox::workspace().with_problem("1091h");
    let cases = [
        "sample-1",
        "sample-2",
        "only-step-forbidden",
        "twin-rows",
        "two-rows",
    ];
    assert_survives(&workspace, "1091h", &cases);
    let mut test = workspace.command(&["test", "1091h--wrong-count-rows"]);
    test.args(["--only=sample-1", "--only=sample-2", "--only=sample-3"]);
    Ran::of(&mut test).exits(0).prints("3/3 passed");
    assert_refuted(&workspace, "1091h--wrong-count-rows", 0, 1);
}

#[test]
fn the_wrong_idea_of_barrier_game_fails_within_two_stones() {
    let workspace = Sandbox::workspace().with_problem("barrier-game");
    let cases = ["staircase", "no-stones", "full", "one-of-three", "unsorted"];
    assert_survives(&workspace, "barrier-game", &cases);
    assert_refuted(&workspace, "barrier-game--wrong-xor-all", 1, 2);
}
