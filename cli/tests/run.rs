//! `cpw run`, and through it how names are looked up and programs built.

mod support;

use support::{Ran, Sandbox};

const DOUBLE: &str = r#"fn main() { proconio::input! { n: u8 } println!("{}", n * 2); }"#;

#[test]
fn a_solution_runs_on_stdin_beside_one_that_does_not_compile() {
    let workspace = Sandbox::workspace();
    workspace.solution("1091h", DOUBLE);
    workspace.solution("broken", "fn main() { let n: u8 = \"one\"; }");

    let ran = workspace.cpw_with_input(&["run", "1091H"], "21").exits(0);
    assert_eq!(ran.stdout, "42\n");
    let overflow = workspace.cpw_with_input(&["run", "1091h"], "200");
    overflow.exits(1).complains("overflow");
    let broken = workspace.cpw(&["run", "broken"]).exits(1);
    broken.complains("error[E0308]").complains("broken.rs:1:25");
}

#[test]
fn an_unknown_problem_gets_the_nearest_name_from_any_folder() {
    let workspace = Sandbox::workspace().with_problem("2150");
    let mut command = workspace.command(&["run", "215"]);
    let ran = Ran::of(command.current_dir(workspace.path("testcases/2150"))).exits(2);
    assert_eq!(
        ran.stderr,
        "error: no problem named `215`\n  did you mean `2150`? `just new 215` starts a new one\n"
    );
}

#[test]
fn outside_a_workspace_the_error_says_how_to_make_one() {
    let ran = Sandbox::empty().cpw(&["run", "a"]);
    ran.exits(2).complains("cpw init DIR");
}

#[test]
fn an_older_file_moved_over_a_solution_is_built() {
    let workspace = Sandbox::workspace();
    let backup = workspace.write("backup.rs", r#"fn main() { print!("older") }"#);
    workspace.solution("a", r#"fn main() { print!("newer") }"#);
    workspace.cpw(&["run", "a"]).prints("newer");
    std::fs::rename(backup, workspace.path("solutions/src/bin/a.rs")).unwrap();
    workspace.cpw(&["run", "a"]).prints("older");
}

#[test]
fn named_files_are_fed_from_stdin_and_shown_and_overwrite_nothing() {
    let workspace = Sandbox::workspace();
    let copy = r#"fn main() { std::fs::copy("cow.in", "cow.out").unwrap(); }"#;
    workspace.solution("cow", copy);
    let settings = "input_file = 'cow.in'\noutput_file = 'cow.out'";
    workspace.write("testcases/cow/problem.toml", settings);
    workspace.write("cow.out", "mine");
    let ran = workspace.cpw_with_input(&["run", "cow"], "moo\n").exits(0);
    assert_eq!(ran.stdout, "moo\n");
    assert_eq!(workspace.read("cow.out"), "mine");
}

#[cfg(target_os = "linux")]
#[test]
fn the_stack_is_as_large_as_the_memory_limit() {
    let workspace = Sandbox::workspace();
    let deep = "fn main() { std::hint::black_box(&mut [0u8; 40 << 20]); }";
    workspace.solution("deep", deep);
    workspace.cpw(&["run", "deep"]).exits(0);
    workspace.write("testcases/deep/problem.toml", "memory_limit = 32");
    workspace.cpw(&["run", "deep"]).exits(1).complains("stack");
}

#[test]
fn a_case_is_given_as_the_judge_would_give_it() {
    let workspace = Sandbox::workspace();
    let echo =
        r#"fn main() { print!("{:?}", std::io::read_to_string(std::io::stdin()).unwrap()) }"#;
    workspace.solution("a", echo);
    workspace.case("a", "sample-1", "\u{feff}1\r\n2", "");
    workspace.write("mine.txt", "3\n");
    let run = |case| workspace.cpw(&["run", "--case", case]);
    assert_eq!(run("sample-1").exits(0).stdout, r#""1\n2\n""#);
    assert_eq!(run("mine.txt").exits(0).stdout, r#""3\n""#);
    run("sample1")
        .exits(2)
        .complains("did you mean `sample-1`?");
    workspace.solution("a--interactor", "");
    run("sample-1").exits(2).complains("its interactor's input");
}

/// Needs gdb, with Python.
#[cfg(target_os = "linux")]
#[test]
fn gdb_starts_in_main_shows_variables_and_stops_at_a_panic() {
    let workspace = Sandbox::workspace();
    let source = "// fn main() is below
        fn main() {
            cplib::input! { n: usize, heights: [i64; n] }
            let total: i64 = heights.iter().sum();
            println!(\"{}\", heights[total as usize]);
        }";
    workspace.solution("9a", source);
    workspace.case("9a", "it's $1", "3\r\n4 5 6", "");
    let session = "break 9a.rs:5\ncontinue\nprint heights\nprint total\ncontinue\nbacktrace\n";
    let call = ["run", "9a", "--case", "it's $1", "--debug"];
    let ran = workspace.cpw_with_input(&call, session).exits(0);
    let ran = ran
        .prints("9a.rs:3")
        .prints("= {4, 5, 6}")
        .prints("$2 = 15");
    ran.prints("rust_panic ()").prints("in 9a::main ()");
}

#[test]
fn the_solution_saved_last_may_be_in_the_archive() {
    let workspace = Sandbox::small_workspace();
    workspace.solution("a", r#"fn main() { print!("current") }"#);
    let current = std::fs::File::options()
        .write(true)
        .open(workspace.path("solutions/src/bin/a.rs"));
    current
        .unwrap()
        .set_modified(std::time::UNIX_EPOCH)
        .unwrap();
    workspace.write(
        "archive/src/bin/b.rs",
        r#"fn main() { print!("archived") }"#,
    );
    workspace.cpw(&["run"]).exits(0).prints("archived");
}

#[cfg(unix)]
#[test]
fn each_debugger_session_keeps_its_own_input() {
    let workspace = Sandbox::small_workspace();
    workspace.solution("a", "fn main() {}");
    workspace.write("cpw.toml", "debugger = 'sh -c pwd'");
    let folders = ["1", "2"].map(|case| {
        workspace.case("a", case, &format!("{case}\n"), "");
        workspace
            .cpw(&["run", "a", "--debug", "--case", case])
            .exits(0)
            .stdout
    });
    let inputs = folders.map(|folder| workspace.read(format!("{}/.case", folder.trim())));
    assert_eq!(inputs, ["1\n", "2\n"]);
}
