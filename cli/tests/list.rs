//! `cpw list`.

mod support;

use support::Sandbox;

#[test]
fn each_problem_has_a_line_in_natural_order_whatever_its_state() {
    let workspace = Sandbox::workspace();
    workspace
        .cpw(&["list"])
        .exits(0)
        .complains("no problems yet");

    for name in ["10a", "9a", "9a--gen", "9a--wrong-greedy"] {
        workspace.solution(name, "fn main() {}");
    }
    workspace.case("9a", "1", "", "");
    workspace.write("testcases/9a/problem.toml", "title = \"Nine\\u001b\"");
    workspace.write("testcases/10a/problem.toml", "titel = 'Ten'");
    workspace.cpw(&["new", "b", "multi"]).exits(0);

    let listed = workspace.cpw(&["list"]).exits(0).stdout;
    let lines: Vec<_> = listed.lines().collect();
    assert_eq!(lines[0], "9a      1 case  Nine\\u{1b}  (gen, wrong-greedy)");
    assert!(lines[1].starts_with("10a") && lines[1].contains("did you mean `title`?"));
    assert_eq!(lines[2..], ["b      0 cases  (not begun)"]);

    let nine = &workspace.cpw(&["list", "--json"]).json()["problems"][0];
    assert!(nine["name"] == "9a" && nine["cases"] == 1 && nine["begun"] == true);
}

#[test]
fn the_last_verdict_is_shown_until_anything_behind_it_changes() {
    let workspace = Sandbox::small_workspace();
    workspace.solution("p", r#"fn main() { println!("{}", cplib::N) }"#);
    workspace.write("lib/src/lib.rs", "pub const N: u8 = 1;");
    workspace.case("p", "1", "", "1");
    let verdict = || workspace.cpw(&["list", "--json"]).json()["problems"][0]["verdict"].take();
    workspace.cpw(&["test", "p", "--only=1"]).exits(0);
    assert!(verdict().is_null());
    for (file, text, before) in [
        ("testcases/p/problem.toml", "time_limit = 3", "AC"),
        ("testcases/p/2.in", "", "AC"),
        ("lib/src/lib.rs", "pub const N: u8 = 2;", "RAN"),
        ("solutions/src/bin/p.rs", "fn main() {", "WA"),
        ("solutions/src/bin/p.rs", "fn main() {}", "CE"),
    ] {
        workspace.cpw(&["test", "p"]);
        assert_eq!(verdict(), before, "{file}");
        workspace.write(file, text);
        assert!(verdict().is_null(), "{file}");
    }
    workspace.cpw(&["list"]).prints("changed since its test");
}

#[test]
fn a_problem_is_found_by_letter_word_or_address() {
    let workspace = Sandbox::small_workspace();
    let codeforces = "https://codeforces.com/contest";
    for (name, title, contest, url) in [
        (
            "8a",
            "A. Old Maze",
            "Spring Cup",
            format!("{codeforces}/8/problem/A"),
        ),
        (
            "8c",
            "C. A Tree",
            "Spring Cup",
            format!("{codeforces}/8/problem/C"),
        ),
        (
            "9a",
            "A. New Maze",
            "Round 9",
            format!("{codeforces}/9/problem/A"),
        ),
        (
            "9e1",
            "E1. Easy",
            "Round 9",
            format!("{codeforces}/9/problem/E1"),
        ),
        (
            "9e2",
            "E2. Hard",
            "Round 9",
            format!("{codeforces}/9/problem/E2"),
        ),
        (
            "cses-1",
            "Weird",
            "CSES",
            "https://cses.fi/problemset/task/1".into(),
        ),
    ] {
        let settings = format!("title = '{title}'\ncontest = '{contest}'\nurl = '{url}'");
        workspace.write(format!("testcases/{name}/problem.toml"), settings);
        workspace.solution(name, "");
    }
    // Work on an older round does not make it the latest.
    workspace.solution("8a", "fn main() {}");
    for (word, names) in [
        ("A", "9a"),
        ("e", "9e1 9e2"),
        ("e2", "9e2"),
        ("maze", "8a 9a"),
        ("old MAZE", "8a"),
        ("spring", "8a 8c"),
        ("codeforces.com/problemset/problem/8/c?locale=ru", "8c"),
        ("https://codeforces.com/contest/8", "8a 8c"),
    ] {
        let listed = workspace.cpw(&["list", word]).exits(0).stdout;
        let listed = listed.lines().filter_map(|line| line.split(' ').next());
        assert_eq!(Vec::from_iter(listed).join(" "), names, "{word}");
    }
    let ran = workspace.cpw(&["list", "c"]).exits(2);
    ran.complains("the latest round, 9, has none");
    workspace.cpw(&["list", "maz"]).exits(2);
    let ran = workspace.cpw_with_input(&["case", "maze"], "1").exits(2);
    ran.complains("fits 2 problems");
    let ran = workspace.cpw_with_input(&["case", "weird"], "1").exits(0);
    ran.complains("cses-1  Weird");
}
