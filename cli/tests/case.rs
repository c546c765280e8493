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

#[test]
fn utf16_and_zip_files_are_refused_before_anything_is_stored() {
    let workspace = Sandbox::small_workspace();
    workspace.solution("double", "fn main() {}");
    workspace.write("plain", "4");
    let wide = workspace.write("wide.txt", b"\xff\xfe4\0\r\0\n\0");
    workspace.write("tests.zip", b"PK\x03\x04\x14\0");
    for (flags, complaint) in [
        ("--input=wide.txt", "wide.txt is saved as UTF-16"),
        (
            "--input=plain --answer=wide.txt",
            "wide.txt is saved as UTF-16",
        ),
        ("", "stdin is saved as UTF-16"),
        ("--input=tests.zip", "tests.zip is a zip file\n  unpack it"),
    ] {
        let mut command = workspace.command(&["case", "double"]);
        command
            .args(flags.split_whitespace())
            .stdin(std::fs::File::open(&wide).unwrap());
        support::Ran::of(&mut command).exits(2).complains(complaint);
    }
    assert!(!workspace.path("testcases").exists());
}

#[test]
fn simultaneous_calls_each_get_a_number() {
    use std::io::Write;
    use std::process::Stdio;

    let workspace = Sandbox::small_workspace();
    workspace.solution("double", "fn main() {}");
    // More than a pipe holds, so a call has chosen its number by the time that this is written.
    let padding = " ".repeat(1 << 20);
    let calls = [1, 2, 3, 4].map(|n| {
        let mut command = workspace.command(&["case", "double"]);
        let mut call = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let text = format!("{n}{padding}\n=== answer ===\n{}", 2 * n);
        call.stdin
            .as_mut()
            .unwrap()
            .write_all(text.as_bytes())
            .unwrap();
        call
    });
    for (n, call) in (1..).zip(calls) {
        let output = call.wait_with_output().unwrap();
        assert!(output.status.success());
        assert!(String::from_utf8_lossy(&output.stdout).contains(&format!("case-{n}.in")));
        let held = |end| {
            file(&workspace, &format!("case-{n}.{end}"))
                .unwrap()
                .trim()
                .parse()
        };
        assert_eq!([held("in"), held("out")], [Ok(n), Ok(2 * n)]);
    }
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
