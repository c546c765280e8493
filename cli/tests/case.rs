//! `cpw case`.

mod support;

use support::Sandbox;

const DOUBLE: &str = r#"fn main() { proconio::input! { n: u8 } println!("{}", n * 2); }"#;

fn workspace() -> Sandbox {
    let workspace = Sandbox::workspace();
    workspace.solution("double", DOUBLE);
    workspace
}

fn file(workspace: &Sandbox, name: &str) -> Option<String> {
    std::fs::read_to_string(workspace.path("testcases/double").join(name)).ok()
}

#[test]
fn a_case_comes_from_stdin_or_files_and_overwrites_nothing() {
    let workspace = workspace();
    let add =
        |args: &[&str], text| workspace.cpw_with_input(&[&["case", "double"], args].concat(), text);
    add(&[], "1\r\n=== answer ===\r\n2\r\n").exits(0);
    assert_eq!(file(&workspace, "case-1.in").unwrap(), "1\r\n");
    assert_eq!(file(&workspace, "case-1.out").unwrap(), "2\r\n");
    add(&[], "5\n").exits(0).complains("it has no answer");
    assert_eq!(file(&workspace, "case-2.in").unwrap(), "5\n");
    assert_eq!(file(&workspace, "case-2.out"), None);
    workspace.write("question", "3");
    workspace.write("reply", "6");
    add(&["three", "--input=question", "--answer=reply"], "").exits(0);
    assert_eq!(file(&workspace, "three.out").unwrap(), "6");

    add(&["Three"], "4").exits(2).complains("already a case");
    add(&["../up"], "4").exits(2).complains("no folder");
    add(&[], "\n").exits(2).complains("empty");
    add(&["--brute"], "4")
        .exits(2)
        .complains("just side double");
    assert_eq!(file(&workspace, "three.in").unwrap(), "3");
    assert_eq!(file(&workspace, "case-3.in"), None);
    let judged = workspace.cpw(&["test", "double"]).exits(0);
    judged.prints("2/2 passed  1 ran unchecked");
}

#[test]
fn the_brute_force_answers_and_one_that_breaks_loses_no_input() {
    let workspace = workspace();
    workspace.solution("double--brute", DOUBLE);
    let add = |text| workspace.cpw_with_input(&["case", "double", "--brute"], text);
    add("21").exits(0);
    assert_eq!(file(&workspace, "case-1.out").unwrap(), "42\n");
    add("200")
        .exits(2)
        .complains("overflow")
        .complains("--fill");
    assert_eq!(file(&workspace, "case-2.out"), None);

    workspace.solution("double--brute", &DOUBLE.replace("u8", "u32"));
    workspace.write("testcases/double/case-1.out", "mine");
    workspace.cpw(&["case", "double", "--fill"]).exits(0);
    assert_eq!(file(&workspace, "case-1.out").unwrap(), "mine");
    assert_eq!(file(&workspace, "case-2.out").unwrap(), "400\n");
}

#[cfg(unix)]
#[test]
fn a_case_comes_from_the_editor() {
    let workspace = workspace();
    let edit = |editor, flags: &[&str]| {
        let mut command = workspace.command(&["case", "double", "--edit"]);
        support::Ran::of(command.args(flags).env("VISUAL", editor))
    };
    edit("true", &[]).exits(2).complains("empty");
    edit("false", &[]).exits(2).complains("no case was added");
    workspace.script(
        "type",
        r#"text=$(cat "$3"); printf '%s%s\n%s\n' $1 "$text" $2 > "$3""#,
    );
    edit("./type 4 8", &[]).exits(0);
    assert_eq!(file(&workspace, "case-1.in").unwrap(), "4\n");
    assert_eq!(file(&workspace, "case-1.out").unwrap(), "8\n");
}
