//! Drafted programs compile and do their job. `shape/tests` has the formats themselves.

mod support;

use std::collections::BTreeSet;

use serde_json::{Value, json};
use support::{Listener, Sandbox};

const TREES: &str = "2\n3 5\n4 1 7\n1 2\n3 2\n5 9\n2 2 8 1 6\n1 5\n5 2\n3 1\n4 3\n";

fn post(letter: &str, input: &str, output: &str) -> Value {
    json!({
        "name": format!("{letter}. Trees"), "url": format!("https://codeforces.com/contest/9/problem/{letter}"),
        "timeLimit": 3000, "tests": [{"input": input, "output": output}]
    })
}

fn source(workspace: &Sandbox, name: &str) -> String {
    workspace.read(format!("solutions/src/bin/{name}.rs"))
}

fn numbers(text: &str) -> impl Iterator<Item = usize> {
    text.split_whitespace().map(|word| word.parse().unwrap())
}

fn connects(n: usize, edges: &[[usize; 2]]) -> bool {
    let mut reached = BTreeSet::from([1]);
    for _ in 0..n {
        for edge in edges {
            if edge.iter().any(|end| reached.contains(end)) {
                reached.extend(edge);
            }
        }
    }
    reached.into_iter().eq(1..=n)
}

#[test]
fn an_imported_solution_reads_its_input_and_spells_booleans_as_the_samples_do() {
    let workspace = Sandbox::workspace();
    Listener::start(&workspace).import(&post("B", TREES, "NO\nYES\n"));
    workspace.cpw(&["list"]).exits(0).prints("not begun");

    let idea = "let answer = edges.contains(&(0, 4)) && k == 9 && a.len() == n;";
    workspace.solution(
        "9b",
        &source(&workspace, "9b").replace("let answer = false;", idea),
    );
    assert_eq!(
        workspace
            .cpw_with_input(&["run", "9b"], TREES)
            .exits(0)
            .stdout,
        "NO\nYES\n"
    );
    assert!(
        !workspace
            .cpw(&["list"])
            .exits(0)
            .stdout
            .contains("not begun")
    );
}

#[test]
fn a_doubt_is_shown_and_where_nothing_fits_nothing_is_drafted() {
    let workspace = Sandbox::small_workspace();
    let listener = Listener::start(&workspace);
    listener.import(&post("A", "3 3\n5 6 7\n", "1\n"));
    listener.process.until("the samples also fit `a: [i64; k]`");
    assert!(source(&workspace, "9a").contains("a: [i64; n], // Unsure"));
    assert_eq!(
        workspace.cpw(&["shape", "9a", "--json"]).exits(0).json()["unsure"],
        true
    );

    listener.import(&post("B", "3\n7 8 9\n2\n40 50\n1\n60\n0\n", "1\n"));
    listener.process.until("no format fits");
    assert!(source(&workspace, "9b").ends_with(include_str!("../templates/default.rs")));
    let shape = workspace.cpw(&["shape", "9b", "--json"]).exits(0).json();
    assert!(shape["input"].is_null());
}

#[test]
fn shape_needs_no_workspace_and_names_a_folder_without_samples() {
    let folder = Sandbox::empty();
    folder.write("cases/1.in", TREES);
    let shape = folder
        .cpw(&["shape", "--cases", "cases", "--json"])
        .exits(0)
        .json();
    let input = "n: usize, k: i64, a: [i64; n], edges: [(Usize1, Usize1); n - 1]";
    assert_eq!(
        [&shape["cases"], &shape["input"], &shape["unsure"]],
        [&json!(true), &json!(input), &json!(false)]
    );
    folder
        .cpw(&["shape", "--cases", "typo"])
        .exits(2)
        .complains("typo has no case");
}

#[test]
fn a_users_template_takes_the_draft_unless_drafting_is_off() {
    let workspace = Sandbox::small_workspace();
    workspace.write(
        "solutions/templates/mine.rs",
        "use proconio::input;\r\nfn main() {\r\n\tinput! {}\r\n\t// idea\r\n}",
    );
    for name in ["a", "b"] {
        workspace.case(name, "1", "2\n2\nab\n3\nxyz\n", "1\n2\n");
    }
    workspace.cpw(&["new", "a", "mine"]).exits(0);
    let expected = "use proconio::input;\n\
        fn solve() {\n\tinput! { n: usize, s: proconio::marker::Bytes }\n\t// idea\n}\n\n\
        fn main() {\n\tinput! { cases: usize }\n\tfor _ in 0..cases {\n\t\tsolve();\n\t}\n}\n";
    assert_eq!(source(&workspace, "a"), expected);

    workspace.write("solutions/templates/side/gen.rs", "// my generator\n");
    workspace.cpw(&["side", "a", "gen"]).exits(0);
    assert_eq!(source(&workspace, "a--gen"), "// my generator\n");

    workspace.write("cpw.toml", "draft = false");
    workspace.cpw(&["new", "b"]).exits(0);
    workspace.cpw(&["side", "b", "brute"]).exits(0);
    assert_eq!(
        source(&workspace, "b"),
        include_str!("../templates/multi.rs")
    );
    assert_eq!(
        source(&workspace, "b--brute"),
        include_str!("../templates/side/brute.rs")
    );
}

#[test]
fn drafted_generators_keep_what_the_samples_show() {
    let workspace = Sandbox::workspace();
    let reading = "input! { n: usize, m: usize, q: usize, p: [usize; n], edges: [(Usize1, Usize1); m] }
        for _ in 0..q { match read!(u8) { 1 => { input! { l: Usize1, r: Usize1 } } _ => { input! { i: Usize1 } } } }";
    workspace.solution(
        "a",
        &format!("use cplib::prelude::*;\nfn main() {{ {reading} }}"),
    );
    workspace.case(
        "a",
        "1",
        "4 4 3\n2 4 1 3\n1 2\n3 2\n4 1\n2 4\n1 2 4\n2 3\n1 3 3\n",
        "",
    );
    workspace
        .cpw(&["side", "a", "gen", "gen-large", "brute"])
        .exits(0);
    assert!(source(&workspace, "a--brute").contains("edges: [(Usize1, Usize1); m]"));
    workspace
        .cpw(&["test", "a--brute"])
        .exits(1)
        .prints("write the brute force");

    let inputs = (1..=12).map(|seed| {
        workspace
            .cpw(&["run", "a--gen", &seed.to_string()])
            .exits(0)
            .stdout
    });
    let inputs = BTreeSet::from_iter(inputs);
    assert!(inputs.len() > 8);
    for input in inputs {
        let mut numbers = numbers(&input);
        let mut next = || numbers.next().unwrap();
        let [n, m, q] = [(); 3].map(|()| next());
        assert!(
            BTreeSet::from_iter((0..n).map(|_| next()))
                .into_iter()
                .eq(1..=n),
            "{input}"
        );
        let edges = Vec::from_iter((0..m).map(|_| [next(), next()]));
        let pairs = BTreeSet::from_iter(
            edges
                .iter()
                .filter(|[u, v]| u != v)
                .map(|[u, v]| (u.min(v), u.max(v))),
        );
        assert!(connects(n, &edges) && pairs.len() == m, "{input}");
        for _ in 0..q {
            let (kind, l) = (next(), next());
            let r = if kind == 1 { next() } else { l };
            assert!(
                (1..=2).contains(&kind) && 1 <= l && l <= r && r <= n,
                "{input}"
            );
        }
        assert_eq!((numbers.next(), input.lines().count()), (None, 2 + m + q));
    }

    let large =
        source(&workspace, "a--gen-large").replace("MAX_N: usize = 200_000", "MAX_N: usize = 30");
    workspace.solution("a--gen-large", &large);
    let large = workspace.cpw(&["run", "a--gen-large"]).exits(0).stdout;
    assert_eq!(large.lines().next(), Some("30 435 200000"));
}

#[test]
fn an_interactive_problem_keeps_its_dialogue_and_its_programs_play_sub_cases() {
    let workspace = Sandbox::workspace();
    let mut post = post("D", "2\n2\n\n<\n\n1\n", "\n\n? 2\n\n! 1\n\n! 1\n");
    post["interactive"] = true.into();
    Listener::start(&workspace).import(&post);
    assert!(
        workspace
            .read("testcases/9d/dialogue.md")
            .contains("solution > ? 2\n    judge    > <\n")
    );
    workspace.cpw(&["list"]).exits(0).prints("not begun");
    workspace.cpw(&["side", "9d"]).exits(0);
    workspace.case("9d", "1", "2\n9 4\n50 17\n", "");
    workspace.cpw(&["test", "9d"]).exits(0).prints("1/1 passed");
    workspace.cpw(&["stress", "9d", "--runs=10"]).exits(0);
}

#[test]
fn new_takes_an_address_and_a_later_click_adds_the_rest() {
    let workspace = Sandbox::small_workspace();
    workspace
        .cpw(&["new", "codeforces.com/problemset/problem/9/C"])
        .exits(0)
        .prints("9c.rs");
    assert!(
        workspace
            .read("testcases/9c/problem.toml")
            .contains("judge = \"codeforces\"")
    );
    let again = workspace.cpw(&["new", "https://codeforces.net/contest/9/problem/C"]);
    again.exits(2).complains("9c.rs exists already");
    workspace
        .cpw(&["new", "https://one.test/tasks/Tall_Tower"])
        .exits(0)
        .prints("tall-tower.rs");

    Listener::start(&workspace).import(&post("C", "1\n", "1\n"));
    assert!(
        workspace
            .read("testcases/9c/problem.toml")
            .contains("time_limit = 3")
    );
}

#[test]
fn a_solution_starts_from_another_in_place_of_a_draft_but_never_of_an_edit() {
    let workspace = Sandbox::small_workspace();
    let listener = Listener::start(&workspace);
    for letter in ["E1", "E2", "E3"] {
        listener.import(&post(letter, TREES, "3\n4\n"));
    }
    let edit =
        |name, from, to| workspace.solution(name, &source(&workspace, name).replace(from, to));
    edit("9e1", "answer = 0", "answer = n + 1");
    edit("9e3", "k: i64", "k: usize");

    workspace.cpw(&["new", "9e2", "9e1"]).exits(0);
    assert_eq!(
        source(&workspace, "9e2"),
        source(&workspace, "9e1").replace("E1", "E2")
    );
    workspace
        .cpw(&["new", "9e3", "--from", "9e1"])
        .exits(2)
        .complains("exists already");
    assert!(source(&workspace, "9e3").contains("k: usize"));
}
