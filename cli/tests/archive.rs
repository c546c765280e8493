//! `cpw archive`, and the paths, patterns and contests that stand for names.

mod support;

use std::fs::File;
use std::time::{Duration, SystemTime};

use support::{Ran, Sandbox};

fn listed(workspace: &Sandbox, words: &[&str]) -> Vec<String> {
    let list = workspace.cpw(&[&["list", "--json"], words].concat());
    let list = list.exits(0).json();
    let problems = list["problems"].as_array().unwrap().iter();
    problems
        .map(|one| one["name"].as_str().unwrap().into())
        .collect()
}

#[test]
fn an_archived_problem_is_no_target_and_still_runs_by_name() {
    let workspace = Sandbox::workspace();
    workspace.solution("now", "fn main() {}");
    workspace.solution("past", "fn main() { cplib::outln!(1); }");
    workspace.solution("past--brute", "fn main() {}");
    workspace.case("past", "1", "", "1");
    workspace.cpw(&["archive", "past"]).exits(0);

    let metadata = ["metadata", "--no-deps", "--format-version=1"];
    let metadata = Ran::of(workspace.program("cargo").args(metadata)).exits(0);
    assert!(metadata.stdout.contains("now.rs") && !metadata.stdout.contains("past"));
    assert_eq!(listed(&workspace, &[]), ["now"]);
    workspace
        .cpw(&["test", "past"])
        .exits(0)
        .prints("1/1 passed");
    workspace.cpw(&["bundle", "past"]).exits(0).prints("ready");
    workspace.cpw(&["new", "past"]).exits(2);

    workspace.cpw(&["archive", "--restore", "past"]).exits(0);
    assert_eq!(
        workspace.read("solutions/src/bin/past--brute.rs"),
        "fn main() {}"
    );
}

#[test]
fn a_contests_problem_that_has_no_cases_is_skipped() {
    let workspace = Sandbox::small_workspace();
    workspace.solution("7a", "fn main() {}");
    workspace.solution("7b", "fn main() {}");
    workspace.case("7a", "1", "", "");
    workspace
        .cpw(&["test", "7"])
        .exits(0)
        .prints("7b  no cases yet");
    workspace.cpw(&["test", "7a", "7b"]).exits(2);
}

#[test]
fn an_archive_package_of_the_users_is_not_overwritten() {
    let workspace = Sandbox::small_workspace();
    workspace.package("archive", "mine", "");
    let manifest = workspace.read("archive/Cargo.toml");
    workspace.write("archive/src/bin/past.rs", "fn main() {}");
    workspace.solution("now", "fn main() {}");
    for call in [["run", "past"], ["archive", "now"]] {
        workspace.cpw(&call).exits(2).complains("is your own");
    }
    assert_eq!(workspace.read("archive/Cargo.toml"), manifest);
    assert!(workspace.path("solutions/src/bin/now.rs").exists());
}

#[test]
fn a_problem_stays_if_it_would_overwrite_a_file_or_lose_one() {
    let workspace = Sandbox::small_workspace();
    workspace.solution("a", "new");
    workspace.solution("a--gen", "new");
    workspace.write("archive/src/bin/a.rs", "old");
    workspace.solution("b", r#"include!("table.txt");"#);
    workspace.write("solutions/src/bin/table.txt", "");
    workspace.solution("c", "");
    let ran = workspace
        .cpw(&["archive", "*"])
        .exits(2)
        .prints("archived 1 problem");
    ran.complains("a.rs exists already")
        .complains("names table.txt");
    assert_eq!(workspace.read("archive/src/bin/a.rs"), "old");
    assert_eq!(workspace.read("solutions/src/bin/a--gen.rs"), "new");
    assert_eq!(listed(&workspace, &[]), ["a", "b"]);
}

#[test]
fn a_pattern_a_contest_or_a_path_stands_for_names() {
    let workspace = Sandbox::small_workspace();
    for name in [
        "10a",
        "10b2",
        "10b2--gen",
        "101a",
        "abc1-a",
        "abc12-a",
        "sum",
    ] {
        workspace.solution(name, "");
    }
    workspace.write(
        "testcases/sum/problem.toml",
        "contest = 'Kattis - Spring Cup'",
    );
    for (word, names) in [
        ("10", &["10a", "10b2"][..]),
        ("ABC1", &["abc1-a"]),
        ("abc*", &["abc1-a", "abc12-a"]),
        ("10?", &["10a"]),
        ("spring cup", &["sum"]),
        ("solutions/src/bin/101a.rs", &["101a"]),
        ("testcases/sum/problem.toml", &["sum"]),
    ] {
        assert_eq!(listed(&workspace, &[word]), names, "{word}");
    }
    workspace
        .cpw(&["test", "z*"])
        .exits(2)
        .complains("no problem matches `z*`");
    workspace.write("elsewhere/sum.rs", "");
    workspace
        .cpw(&["test", "elsewhere/sum.rs"])
        .exits(2)
        .complains("is no problem's file");
}

#[test]
fn no_name_is_the_solution_that_was_saved_last_and_is_begun() {
    let workspace = Sandbox::small_workspace();
    for (name, age) in [("a", 30), ("b", 10), ("c", 20), ("a--gen", 5)] {
        workspace.solution(name, "fn main() {}");
        let path = workspace.path(format!("solutions/src/bin/{name}.rs"));
        let file = File::options().write(true).open(path).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(age))
            .unwrap();
    }
    workspace.cpw(&["new", "just-arrived"]).exits(0);
    let bundled = workspace
        .cpw(&["bundle", "--no-check", "--json"])
        .exits(0)
        .json();
    assert!(bundled["path"].as_str().unwrap().ends_with("b.rs"));
}

#[test]
fn a_problem_stays_while_another_reads_one_of_its_files() {
    for (reader, text) in [
        ("solutions/src/bin/b.rs", r#"include!("a.rs");"#),
        ("solutions/src/bin/b.rs", "pub mod a;"),
        ("solutions/src/lib.rs", r#"#[path = "bin/a.rs"] mod easy;"#),
        (
            "archive/src/bin/b.rs",
            r#"include!("../../../solutions/src/bin/a.rs");"#,
        ),
        (
            "testcases/b/problem.toml",
            "checker = '../../solutions/src/bin/a--checker.rs'",
        ),
    ] {
        let workspace = Sandbox::small_workspace();
        workspace.solution("a", "");
        workspace.solution("a--checker", "");
        workspace.write(reader, text);
        workspace
            .cpw(&["archive", "a"])
            .exits(2)
            .complains("would no longer find");
        assert!(workspace.path("solutions/src/bin/a--checker.rs").exists());
        if reader == "solutions/src/bin/b.rs" {
            workspace
                .cpw(&["archive", "a", "b"])
                .exits(0)
                .prints("2 problems");
        }
    }
}
