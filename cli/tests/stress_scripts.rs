//! `cpw stress` on programs in another language, outside any workspace.
#![cfg(unix)]

mod support;

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use serde_json::json;
use support::{Ran, Sandbox};

const DOUBLE: &str = "read n; echo $((2 * n))";
const WRONG_ON_17S: &str = "read n; echo $((2 * n + (n % 17 == 0)))";

/// A folder where `gen` prints its seed, `brute` doubles it, and `solution` should.
fn doubling(solution: &str) -> Sandbox {
    let folder = Sandbox::empty();
    script(&folder, "gen", "echo $1");
    script(&folder, "brute", DOUBLE);
    script(&folder, "solution", solution);
    folder
}

/// Copied into place by another process: a file that this one has had open for writing may still
/// be held by a child of another test, and then cannot be run.
fn script(folder: &Sandbox, name: &str, body: &str) {
    let draft = folder.write("draft", format!("#!/bin/sh\n{body}\n"));
    fs::set_permissions(draft, fs::Permissions::from_mode(0o755)).unwrap();
    Ran::of(folder.program("cp").args(["draft", name])).exits(0);
}

fn command(folder: &Sandbox, flags: &str) -> Command {
    let mut command = folder.command(&["stress", "--exe=solution", "--gen=gen"]);
    command.args(flags.split_whitespace());
    command
}

fn stress(folder: &Sandbox, flags: &str) -> Ran {
    Ran::of(command(folder, flags).arg("--brute=brute"))
}

#[test]
fn the_lowest_failing_seed_is_reported_whatever_the_jobs() {
    let folder = doubling(WRONG_ON_17S);
    for jobs in [1, 20] {
        let ran = stress(&folder, &format!("--json --jobs {jobs}")).exits(1);
        let expected = json!({"runs": 17, "failure": {
            "seed": 17, "verdict": "WA", "input": "17\n", "expected": "34\n", "actual": "35\n",
            "message": "line 1, token 1: expected 34, got 35", "shrunk": false,
        }});
        assert_eq!(ran.json(), expected);
    }
    let later = stress(&folder, "--seed 18").exits(1);
    later
        .prints("`--seed 34` repeats it")
        .prints("cplib::random");
}

#[test]
fn a_search_ends_with_its_runs_or_with_the_last_seed() {
    let folder = doubling(WRONG_ON_17S);
    let ran = stress(&folder, "--runs 16").exits(0);
    ran.prints("solution  16 rounds passed  slowest ")
        .prints(" MiB  `--seed 17` goes on from here\n");
    stress(&folder, "--runs 0").exits(2).complains("1 or more");

    let folder = doubling("cat");
    script(&folder, "brute", "cat");
    let ran = stress(&folder, &format!("--json --seed {}", u64::MAX - 1));
    let document = ran.exits(0).json();
    assert!(document["runs"] == 2 && document["failure"].is_null());
}

#[test]
fn a_search_reports_the_most_memory_and_time_of_any_round() {
    // Only the second round holds 30 MB.
    let hold = |megabytes| format!("x=$(head -c {megabytes}000000 /dev/zero | tr '\\0' x)");
    let folder = doubling(&format!("read n; [ $n != 2 ] || {}; echo 1", hold(30)));
    script(&folder, "brute", "echo 1");
    let most = |runs: &str| {
        let document = stress(&folder, &format!("--json --time-limit 20 --runs {runs}")).json();
        ["peak_memory_kib", "slowest_ms"].map(|key| document[key].as_f64().unwrap())
    };
    let (light, heavy) = (most("1"), most("3"));
    assert!(
        light[0] < 20_000.0 && heavy[0] > 29_000.0,
        "{light:?} {heavy:?}"
    );
    assert!(heavy[1] > light[1]);
}

#[test]
fn a_broken_side_program_is_blamed_though_the_solution_is_wrong_too() {
    for (name, body, blame) in [
        (
            "gen",
            "echo $1; exit 3",
            "the generator broke on seed 1: exited with code 3",
        ),
        (
            "gen",
            "true",
            "the generator broke on seed 1: printed nothing",
        ),
        (
            "brute",
            "echo oops >&2; kill -SEGV $$",
            "the brute force broke on seed 1",
        ),
        ("checker", "exit 3", "on seed 1, the checker broke"),
    ] {
        let folder = doubling("echo wrong");
        script(&folder, "checker", "exit 1");
        script(&folder, name, body);
        let ran = stress(&folder, "--checker checker --json --cases saved");
        let document = ran.exits(2).complains(blame).json();
        assert_eq!(document["failure"], json!(null));
        assert!(document["error"].as_str().unwrap().contains(blame));
        assert!(!folder.path("saved").exists());
    }
}

#[test]
fn an_empty_answer_stands_unless_the_brute_force_never_gives_another() {
    let folder = doubling("echo 1");
    script(&folder, "brute", "read n; [ $n -lt 20 ] || echo 1");
    stress(&folder, "").exits(1).prints("expected  (nothing)");
    script(&folder, "brute", "echo");
    let mute = stress(&folder, "").exits(2);
    mute.complains("the brute force broke on seed 1: printed nothing");
}

#[test]
fn a_brute_force_that_fails_a_known_case_is_doubted() {
    let doubt = "the brute force gets known/sample.in wrong";
    let folder = doubling(WRONG_ON_17S);
    folder.write("known/sample.in", "34\n");
    folder.write("known/sample.out", "68\n");
    let sound = stress(&folder, "--cases known --no-save").exits(1);
    assert!(!sound.stderr.contains(doubt));

    script(&folder, "solution", DOUBLE);
    script(&folder, "brute", WRONG_ON_17S);
    stress(&folder, "--cases known").exits(1).complains(doubt);
}

#[test]
fn a_failure_that_comes_and_goes_is_called_one() {
    let hint = "also passes at times";
    assert!(!stress(&doubling(WRONG_ON_17S), "").stdout.contains(hint));
    let folder = doubling(&format!("mkdir ran 2> /dev/null || {{ {DOUBLE}; }}"));
    stress(&folder, "--jobs 1").exits(1).prints(hint);
}

#[test]
fn both_programs_get_an_input_with_clean_line_ends() {
    let folder = doubling(DOUBLE);
    for format in [r"%s\r\n", r"\357\273\277%s\n"] {
        script(&folder, "gen", &format!("printf '{format}' $1"));
        stress(&folder, "--runs 3").exits(0);
    }
}

#[test]
fn with_no_brute_force_only_crashes_and_limits_count() {
    let folder = doubling("read n; echo anything; [ $n != 5 ]");
    let ran = Ran::of(&mut command(&folder, "--no-brute --json")).exits(1);
    let failure = &ran.json()["failure"];
    assert_eq!(
        (&failure["seed"], &failure["verdict"]),
        (&json!(5), &json!("RE"))
    );
}

#[test]
fn a_call_that_lacks_a_part_says_which() {
    let folder = doubling(DOUBLE);
    let alone = Ran::of(&mut command(&folder, "")).exits(2);
    alone.complains("`--brute PATH` or `--checker PATH`");
    folder
        .cpw(&["stress"])
        .exits(2)
        .complains("a problem's name");
    let missing = Ran::of(&mut command(&folder, "--brute ./absent")).exits(2);
    missing.complains("absent");
    stress(&folder, "any-name --runs 1").exits(0);
}

#[test]
fn limits_and_comparisons_apply_to_the_solution_alone() {
    for (solution, flags, verdict) in [
        ("exit 1", "", json!("RE")),
        ("while :; do :; done", "--time-limit 0.2", json!("TLE")),
        ("read n; echo $((2 * n)).001", "", json!("WA")),
        (
            "read n; echo $((2 * n)).001",
            "--tolerance 0.01",
            json!(null),
        ),
    ] {
        let ran = stress(&doubling(solution), &format!("--runs 3 --json {flags}"));
        assert_eq!(ran.json()["failure"]["verdict"], verdict, "{solution}");
    }
    let folder = doubling(DOUBLE);
    script(&folder, "brute", &format!("sleep 1.5; {DOUBLE}"));
    stress(&folder, "--runs 1 --time-limit 0.1").exits(0);
}

#[test]
fn a_checker_stands_in_for_the_brute_force() {
    let folder = doubling(WRONG_ON_17S);
    let is_even = r#"read got < "$2"; [ $((got % 2)) = 0 ] || { echo odd >&2; exit 1; }"#;
    script(&folder, "checker", is_even);
    let ran = Ran::of(&mut command(&folder, "--checker checker --cases saved"));
    ran.exits(1).prints("WA  odd");
    assert_eq!(folder.read("saved/stress-17.in"), "17\n");
    assert!(!folder.path("saved/stress-17.out").exists());
}

#[test]
fn named_files_are_given_to_the_solution_and_the_brute_force() {
    let with_files = |body| format!("exec < a.in > a.out; {body}");
    let folder = doubling(&with_files(WRONG_ON_17S));
    let flags = "--input-file a.in --output-file a.out";
    stress(&folder, flags)
        .exits(2)
        .complains("did not write a.out");
    script(&folder, "brute", &with_files(DOUBLE));
    stress(&folder, flags)
        .exits(1)
        .prints("expected 34, got 35");
}

#[test]
fn saving_overwrites_nothing_and_repeats_nothing() {
    let folder = doubling(WRONG_ON_17S);
    folder.write("saved/stress-17.IN", "mine");
    folder.write("saved/stress-17-2.out", "mine too");
    stress(&folder, "--cases saved --no-save").exits(1);
    assert_eq!(fs::read_dir(folder.path("saved")).unwrap().count(), 2);

    stress(&folder, "--cases saved").prints("saved     saved/stress-17-3.in");
    assert_eq!(folder.read("saved/stress-17-3.in"), "17\n");
    assert_eq!(folder.read("saved/stress-17-3.out"), "34\n");
    folder.write("saved/stress-17-3.in", "\u{feff}17\r\n");
    stress(&folder, "--cases saved").prints("before, as saved/stress-17-3.in");
    assert_eq!(fs::read_dir(folder.path("saved")).unwrap().count(), 4);
}

#[test]
fn a_generator_that_ignores_its_seed_is_pointed_out() {
    let folder = doubling(DOUBLE);
    assert!(!stress(&folder, "--runs 40").stderr.contains("warning"));
    script(&folder, "gen", "echo 5");
    let ran = stress(&folder, "--runs 40").exits(0);
    ran.complains("gives every seed the same input");

    script(&folder, "gen", "echo $$");
    script(&folder, "solution", "echo 0");
    stress(&folder, "").exits(1).prints("it will not repeat");
}

#[test]
fn what_programs_print_cannot_steer_the_terminal() {
    let folder = doubling(r"printf '\033[2Jsolution'");
    script(&folder, "gen", r"printf '\033[2Jinput\377'");
    script(&folder, "brute", "echo 1");
    let mut in_colour = command(&folder, "--brute brute");
    let ran = Ran::of(in_colour.env("CLICOLOR_FORCE", "1")).exits(1);
    assert!(!ran.prints(r"\u{1b}[2Jinput").stdout.contains("\x1b[2J"));
}

#[test]
fn ctrl_c_tells_how_far_the_search_came_and_leaves_no_files() {
    let folder = doubling(DOUBLE);
    fs::create_dir(folder.path("tmp")).unwrap();
    let mut endless = command(&folder, "--brute brute");
    endless.env("TMPDIR", folder.path("tmp"));
    let piped = endless.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    let mut progress = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(progress.next().unwrap().unwrap().contains("Ctrl-C stops"));
    Ran::of(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())])).exits(0);

    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert!(String::from_utf8_lossy(&output.stdout).contains("rounds passed"));
    assert_eq!(fs::read_dir(folder.path("tmp")).unwrap().count(), 0);
}
