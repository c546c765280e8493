//! Cases as people have them: in a zip file, in a suite, behind a link or behind the key `cases`.
#![cfg(unix)]

mod support;

use std::io::Write;

use support::{Ran, Sandbox};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// `cat` is the solution.
fn test(folder: &Sandbox, cases: &str) -> Ran {
    folder.cpw(&["test", "--exe=cat", "--json", "--cases", cases])
}

fn write_zip(folder: &Sandbox, path: &str, files: &[(&str, &str)]) {
    // Written as a stream, as Polygon does, so that sizes follow the data.
    let mut zip = ZipWriter::new_stream(Vec::new());
    for (name, text) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    folder.write(path, zip.finish().unwrap().into_inner());
}

/// A Kattis package in `p`. Its validator accepts `4`, which its second case does not print.
const PACKAGE: [(&str, &str); 6] = [
    ("p/problem.yaml", "validation: custom"),
    ("p/output_validators/v/run", "grep -q 4 && exit 42; exit 43"),
    ("p/data/secret/1.in", "4"),
    ("p/data/secret/1.ans", "other"),
    ("p/data/secret/2.in", "5"),
    ("p/data/secret/2.ans", "5"),
];

#[test]
fn a_zip_file_is_read_as_it_is_now() {
    let folder = Sandbox::empty();
    write_zip(&folder, "x/tests.zip", &[("1.in", "1"), ("1.out", "1")]);
    assert_eq!(test(&folder, "x/tests.zip").verdicts(), "AC");
    write_zip(&folder, "x/tests.zip", &PACKAGE);
    assert_eq!(test(&folder, "x").verdicts(), "AC WA");
    folder.write("x/mine.in", "");
    test(&folder, "x").complains("x/tests.zip is not read");
    folder.write("x/problem.toml", "cases = 'tests.zip'");
    let ran = test(&folder, "x");
    assert_eq!(ran.verdicts(), "WA AC WA");
    assert!(!ran.stderr.contains("is not read"), "{ran:?}");
}

#[test]
fn a_bad_zip_file_is_refused() {
    let folder = Sandbox::empty();
    folder.write("cut.zip", b"PK\x03\x04\x14\0");
    write_zip(&folder, "escaping.zip", &[("../../1.in", "")]);
    for name in ["cut.zip", "escaping.zip"] {
        test(&folder, name)
            .exits(2)
            .complains(&format!("cannot use {name}"));
    }
    folder.write("tests.tgz", b"\x1f\x8b\x08\0");
    test(&folder, "tests.tgz")
        .exits(2)
        .complains("unpack it first");
}

#[test]
fn a_suite_of_cargo_compete_has_its_matching_and_its_extensions() {
    let suite = r#"---
type: Batch
timelimit: 2s 500ms
match:
  Float: { relative_error: ~, absolute_error: 1e-2 }
cases:
  - { name: near, in: 1.001, out: 1.00 }
  - { name: far, in: 1001, out: 1000 }
  - { name: lines, in: "1  2\n", out: "1 2\n", match: Lines }
  - { name: open, in: "1" }
  - in: "7"
    match: { Checker: { cmd: 'grep -q 8 "$ACTUAL_OUTPUT"', shell: Bash } }
extend:
  - { type: Text, path: ./a, in: /in/*.txt, out: /out/*.txt }
  - { type: Text, path: ./absent, in: /in/*.txt, out: /out/*.txt }
"#;
    let folder = Sandbox::empty();
    folder.write("a.yml", suite);
    folder.write("a/in/big.txt", "2");
    folder.write("a/out/big.txt", "2.001");
    let ran = test(&folder, "a.yml").complains("2.5 s");
    assert_eq!(ran.verdicts(), "AC WA WA RAN WA AC");
    for (text, complaint) in [
        (
            format!("{suite}  - type: SystemTestCases"),
            "has to download",
        ),
        (
            suite.replace("timelimit", "timelimt"),
            "did you mean `timelimit`?",
        ),
        (suite.replace("1e-2", "1e2"), "below 1"),
        ("type: Interactive".to_owned(), "has no cases"),
    ] {
        folder.write("a.yml", text);
        test(&folder, "a.yml").exits(2).complains(complaint);
    }
}

#[test]
fn an_answer_under_an_unknown_name_stops_the_run() {
    let folder = Sandbox::empty();
    folder.write("x/1.in", "1");
    folder.write("x/1.res", "2");
    test(&folder, "x")
        .exits(2)
        .complains("x/1.res looks like one")
        .complains("x/1.out");
}

#[test]
fn a_problem_remembers_its_package_or_is_linked_to_it() {
    let workspace = Sandbox::small_workspace();
    for (path, text) in PACKAGE {
        workspace.write(path, text);
    }
    let echo =
        "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";
    workspace.solution("a", echo);
    workspace.case("a", "mine", "44", "");
    // What `listen` guessed does not displace the package's validator.
    let settings = "title = 'A'\ntolerance = 1e-6\ncompare = 'any'\ncases = '../../p'";
    workspace.write("testcases/a/problem.toml", settings);
    let verdicts = || workspace.cpw(&["test", "--json"]).verdicts();
    assert_eq!(verdicts(), "AC AC WA");

    workspace.write("testcases/a/problem.toml", "cases = '../../moved'");
    workspace
        .cpw(&["test"])
        .exits(2)
        .complains("`cases` in testcases/a/problem.toml");
    workspace.write("moved/notes.txt", "");
    workspace
        .cpw(&["test"])
        .exits(2)
        .complains("no cases in moved");

    std::fs::remove_dir_all(workspace.path("testcases/a")).unwrap();
    std::os::unix::fs::symlink("../p", workspace.path("testcases/a")).unwrap();
    workspace.case("a", "added", "3", "3");
    assert_eq!(verdicts(), "WA AC WA");
    std::fs::remove_dir_all(workspace.path("p")).unwrap();
    workspace.cpw(&["test"]).exits(2).complains("testcases/a");
}

#[test]
fn a_remembered_folder_brings_its_settings() {
    let folder = Sandbox::empty();
    folder.case("x", "1", "no", "no");
    folder.case("shared", "1", "yes", "YES");
    folder.write("testcases/x/problem.toml", "cases = '../shared'");
    assert_eq!(
        test(&folder, "testcases/x").prints("local/1").verdicts(),
        "AC WA"
    );
    folder.write("testcases/shared/problem.toml", "ignore_case = true");
    assert_eq!(test(&folder, "testcases/x").verdicts(), "AC AC");
}
