//! `cpw test` in a workspace: names, builds, `problem.toml` and side programs.

mod support;

use serde_json::json;
use support::{Ran, Sandbox};

const DOUBLE: &str = r#"fn main() { proconio::input! { n: u8 } println!("{}", n * 2); }"#;

#[test]
fn a_problem_passes_from_any_folder_and_a_wrong_idea_does_not() {
    let workspace = Sandbox::workspace().with_problem("2150");
    let mut command = workspace.command(&["test", "2150"]);
    let ran = Ran::of(command.current_dir(workspace.path("solutions/src")));
    ran.exits(0).prints("2150  10/10 passed  slowest ");
    let wrong = workspace.cpw(&["test", "2150--wrong-mover-goes-back"]);
    wrong.exits(1).prints("WA  resident-leaves  line 1");
}

#[test]
fn with_no_name_every_solution_is_judged_whatever_ails_the_others() {
    let workspace = Sandbox::workspace();
    workspace.cpw(&["test"]).exits(2).complains("just new");
    workspace.solution("bare", DOUBLE);
    workspace.cpw(&["test"]).exits(2).complains("just case");
    workspace.solution("good", DOUBLE);
    workspace.solution("good--gen", "not Rust, and not needed");
    workspace.case("good", "1", "21", "42");
    let ran = workspace.cpw(&["test"]).exits(0);
    ran.prints("bare  no cases yet").prints("good  1/1 passed");

    workspace.solution("broken", "fn main() { let n: u8 = \"one\"; }");
    workspace.case("broken", "1", "", "");
    let ran = workspace.cpw(&["test"]).exits(1).prints("good  1/1 passed");
    let ran = ran.prints("broken  CE").prints("error[E0308]");
    ran.prints("broken.rs:1:25");

    workspace.write("testcases/bare/problem.toml", "\ntime_limt = 1");
    let ran = workspace.cpw(&["test", "--json"]).exits(2);
    let problems = &ran.complains("line 2: unknown key `time_limt`").json()["problems"];
    let summary = |n: usize| json!([problems[n]["name"], problems[n]["cases"][0]["verdict"]]);
    assert_eq!(
        json!([0, 1, 2].map(summary)),
        json!([["bare", null], ["broken", "CE"], ["good", "AC"]])
    );
}

#[test]
fn a_bad_name_or_a_lack_of_cases_is_no_pass() {
    let workspace = Sandbox::workspace();
    workspace.solution("double", DOUBLE);
    for (name, complaint) in [
        ("double", "no cases in testcases"),
        ("duble", "did you mean `double`?"),
        ("../double", "is no problem's file"),
    ] {
        workspace.cpw(&["test", name]).exits(2).complains(complaint);
        let ran = workspace.cpw(&["test", name, "--json"]).exits(2);
        assert!(ran.json().to_string().contains(complaint), "{ran:?}");
    }
}

#[test]
fn an_overflow_shows_its_message_and_line() {
    let workspace = Sandbox::workspace();
    workspace.solution("double", DOUBLE);
    workspace.case("double", "large", "200", "400");
    let ran = workspace.cpw(&["test", "double"]).exits(1);
    let ran = ran.prints("RE  large  panicked at ").prints("double.rs:1:");
    ran.prints("attempt to multiply with overflow");
}

#[test]
fn a_checker_beside_the_solution_decides_unless_a_flag_compares() {
    let workspace = Sandbox::workspace();
    workspace.solution("even", DOUBLE);
    workspace.case("even", "1", "21", "2");
    let checker = r#"fn main() { cplib::jury::check(|_, output, _| {
        let n: u8 = output.read();
        output.require(n % 2 == 0, format!("{n} is odd"));
    }) }"#;
    workspace.solution("even--checker", checker);
    workspace.cpw(&["test", "even"]).exits(0);
    let compared = workspace.cpw(&["test", "even", "--compare=tokens"]);
    compared.exits(1).prints("expected 2, got 42");
    workspace.solution("even--wrong-odd", r#"fn main() { println!("7") }"#);
    let odd = workspace.cpw(&["test", "even--wrong-odd"]);
    odd.exits(1).prints("WA  1  7 is odd");

    workspace.solution("even--checker", "fn main() { todo!() }");
    let broken = workspace.cpw(&["test", "even"]);
    broken.exits(2).prints("FAIL  1  the checker broke");
    workspace.solution("even--checker", "fn main() {");
    let broken = workspace.cpw(&["test", "even"]);
    broken
        .exits(2)
        .complains("`even--checker` does not compile");
}

#[test]
fn the_interactive_templates_talk_to_each_other() {
    let workspace = Sandbox::workspace();
    workspace.cpw(&["new", "guess", "interactive"]).exits(0);
    workspace.write("testcases/guess/1.in", "100 37");
    let settings = "interactive = true\ntime_limit = 0.5";
    workspace.write("testcases/guess/problem.toml", settings);
    let lonely = workspace.cpw(&["test", "guess"]).exits(2);
    lonely.complains("just side guess interactor");
    workspace.cpw(&["side", "guess", "interactor"]).exits(0);
    workspace
        .cpw(&["test", "guess"])
        .exits(0)
        .prints("1/1 passed");

    workspace.solution("guess", r#"fn main() { println!("? 50\n! 5") }"#);
    let ran = workspace.cpw(&["test", "guess"]).exits(1);
    let ran = ran.prints("WA  1  it was 37").prints("interactor > <");
    ran.prints("solution   > ! 5");
    let unflushed = r#"fn main() { print!("? 50"); std::io::stdin().lines().count(); }"#;
    workspace.solution("guess", unflushed);
    let ran = workspace.cpw(&["test", "guess"]).exits(1);
    ran.prints("TLE  1  both sides are waiting: is a flush missing");
}

#[test]
fn named_files_are_read_and_written_outside_the_workspace() {
    let workspace = Sandbox::workspace();
    let copy = r#"fn main() { std::fs::copy("cow.in", "cow.out").unwrap(); }"#;
    workspace.solution("cow", copy);
    workspace.case("cow", "1", "moo", "moo");
    let settings = "input_file = 'cow.in'\noutput_file = 'cow.out'";
    workspace.write("testcases/cow/problem.toml", settings);
    workspace.cpw(&["test", "cow"]).exits(0);
    assert!(!workspace.path("cow.out").exists());
    let other = workspace.cpw(&["test", "cow", "--output-file=pig.out"]);
    other.exits(1).prints("did not write pig.out");
}

#[test]
fn the_bundle_is_judged_as_the_judge_builds_it() {
    let workspace = Sandbox::workspace();
    workspace.solution("double", DOUBLE);
    // Only a build without overflow checks wraps 400 around to 144.
    workspace.case("double", "wraps", "200", "144");
    workspace.cpw(&["test", "double"]).exits(1).prints("RE");
    let bundled = || workspace.cpw(&["test", "double", "--bundled"]);
    bundled().exits(0).prints("1/1 passed");
    workspace.solution("double", &DOUBLE.replace("* 2", "* 3"));
    bundled().exits(1).prints("expected 144, got 88");
    workspace.solution("double", "fn main() { let n: u8 = \"one\"; }");
    bundled().exits(1).prints("CE").prints("error[E0308]");
    workspace.solution("double", "fn main() {");
    let unclosed = bundled().exits(1).prints("CE");
    unclosed.prints("double.rs:1: syntax error");
}
