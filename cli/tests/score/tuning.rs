//! `cpw tune` on a script that notes each of its runs.

use std::collections::HashSet;

use crate::desk;
use crate::support::{Running, Sandbox, eventually};

const CALL: [&str; 5] = [
    "tune",
    "--exe=./solution",
    "--gen=./gen",
    "--scorer=./vis",
    "--time-limit=600",
];
const PEAK: &str = "echo $((n % 7 * 5000 + 20000 - (X - 30) * (X - 30)))";

fn runs(desk: &Sandbox) -> Vec<[u64; 2]> {
    let numbers = |line: &str| Vec::from_iter(line.split(' ').map(|word| word.parse().unwrap()));
    desk.read("log")
        .lines()
        .map(|line| numbers(line).try_into().unwrap())
        .collect()
}

#[test]
fn a_stopped_search_goes_on_and_confirms_on_fresh_seeds() {
    let desk = desk();
    let stall = "[ $n = 3 ] && [ ! -e stuck ] && touch stuck && sleep 600";
    desk.script(
        "solution",
        &format!("read n; {stall}; echo $n $X >> log; {PEAK}"),
    );
    let args = [
        &CALL[..],
        &["--range=X=0..=100", "--param=X=90", "--runs=70", "--jobs=1"],
    ]
    .concat();
    let mut first = Running::start(desk.command(&args));
    eventually(|| desk.path("stuck").exists().then_some(()));
    assert_eq!(first.end_with("INT"), Some(130));
    first.until("the same command resumes it");
    let before = runs(&desk).len();

    let args = [&args[..], &["--json"]].concat();
    let found = desk.cpw(&args).exits(0).json();
    let (best, made) = (found["best"]["X"].as_u64().unwrap(), runs(&desk));
    assert!(
        (28..=32).contains(&best) && (60..=70).contains(&made.len()),
        "{found}"
    );
    assert_eq!(found["resumed"], before);
    assert_eq!(found["confirmation"]["verdict"], "better");
    let wins = found["confirmation"]["wins"].as_u64().unwrap() as usize;
    let (search, confirmation) = made.split_at(made.len() - 2 * wins);
    let searched = HashSet::<_>::from_iter(search.iter().map(|[input, _]| input));
    for pair in confirmation.chunks(2) {
        assert_eq!(pair, [[pair[0][0], best], [pair[0][0], 90]]);
        assert!(!searched.contains(&pair[0][0]));
    }

    assert_eq!(desk.cpw(&args).exits(0).json()["best"], found["best"]);
    assert_eq!(runs(&desk), made);
}

#[test]
fn a_search_that_cannot_work_says_why() {
    let desk = desk();
    desk.script("solution", "exit 3");
    let tune = |args: &[&str]| desk.cpw(&[&CALL, args, &["--runs=12"]].concat());
    tune(&[]).exits(2).complains("nothing to tune");
    tune(&["--range=X=0..=9:log"]).exits(2).complains("above 0");
    tune(&["--range=X=0..=9"])
        .exits(1)
        .complains("exited with code 3");
    desk.script("solution", "echo 1");
    tune(&["--range=X=0..=9"])
        .exits(0)
        .complains("does the solution use its parameters?");
}
