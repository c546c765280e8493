//! What `cpw test` adds to a solution's verdict, by looking at its build or at another one.

mod support;

use support::Sandbox;

const GENERATOR: &str = "fn main() { println!(\"1\") }";

fn solving(source: &str, answer: &str) -> Sandbox {
    let workspace = Sandbox::small_workspace();
    workspace.solution("p", source);
    workspace.case("p", "1", "", answer);
    workspace
}

#[test]
fn a_panic_in_a_library_names_the_solutions_line() {
    let source = "fn main() {\n let mut seats = vec![1];\n cplib::take(&mut seats, 3);\n}";
    let workspace = solving(source, "");
    let library = "pub fn take(seats: &mut [u8], at: usize) { seats[at] = 0 }";
    workspace.write("lib/src/lib.rs", library);
    let ran = workspace.cpw(&["test", "p"]).exits(1).prints("lib.rs:1:");
    ran.prints("called from solutions").prints("p.rs:3:");
    let ran = workspace.cpw(&["run", "p", "--case=1"]).exits(1);
    ran.complains("called from solutions").complains("p.rs:3:");
    let ran = workspace.cpw(&["test", "p", "--bundled"]).exits(1);
    ran.prints("called from solutions").prints("p.rs:3:");
    workspace.solution("p--gen", GENERATOR);
    let ran = workspace.cpw(&["stress", "p", "--no-brute"]).exits(1);
    ran.prints("called from solutions").prints("p.rs:3:");
}

#[test]
fn so_does_one_that_is_deeper_than_a_short_backtrace() {
    let workspace = solving("fn main() {\n println!(\"{}\", cplib::dive(300));\n}", "");
    let library = "pub fn dive(depth: u32) -> u32 { std::hint::black_box(dive(depth - 1)) ^ 1 }";
    workspace.write("lib/src/lib.rs", library);
    workspace.cpw(&["test", "p"]).exits(1).prints("p.rs:2:");
}

#[test]
fn only_warnings_that_mean_a_bug_are_shown() {
    let source = "use std::{fmt, io::Write};
fn main() {
    let unused = 1;
    writeln!(std::io::stdout());
    (0..3).map(|n| n + 1);
}";
    let workspace = solving(source, "");
    for _whether_built_or_reused in 0..2 {
        let ran = workspace.cpw(&["test", "p"]).exits(0);
        let ran = ran.complains("p.rs:5:5: unused `Map` that must be used");
        assert_eq!(ran.stderr.lines().count(), 1, "{}", ran.stderr);
    }
}

#[test]
fn a_solution_in_utf16_is_refused_by_name() {
    let workspace = solving("", "");
    workspace.write("solutions/src/bin/p.rs", b"\xff\xfef\0n\0");
    workspace
        .cpw(&["test", "p"])
        .exits(1)
        .prints("p.rs is saved as UTF-16");
}

#[test]
fn a_time_limit_is_settled_by_the_judges_build() {
    let spinning =
        |condition| format!("fn main() {{ while std::hint::black_box({condition}) {{}} }}");
    let workspace = solving(&spinning("cfg!(debug_assertions)"), "");
    let test = || workspace.cpw(&["test", "p", "--time-limit=0.2"]);
    test()
        .exits(0)
        .prints("in time only as the judge builds it");
    workspace.solution("p--gen", GENERATOR);
    let stress = || workspace.cpw(&["stress", "p", "--no-brute", "--runs=1", "--time-limit=0.2"]);
    stress().exits(0).prints("1 round passed");
    workspace.solution("p", &spinning("true"));
    stress().exits(1).prints("as the judge builds it");
    test()
        .exits(1)
        .prints("TLE")
        .prints("as the judge builds it");
}

#[cfg(unix)]
#[test]
fn a_judges_stack_applies_where_it_is_known() {
    let source = "fn dive(depth: u32) -> u8 {
        let frame = std::hint::black_box([1; 1024]);
        if depth == 0 { 0 } else { dive(depth - 1) & std::hint::black_box(&frame)[0] }
    }
    fn main() { println!(\"{}\", dive(5000)) }";
    let workspace = solving(source, "0");
    workspace.cpw(&["test", "p"]).exits(0);
    workspace.write("judges.toml", "[cses]\nstack_mib = 1");
    workspace.write("testcases/p/problem.toml", "judge = 'cses'");
    for flag in ["--jobs=1", "--bundled"] {
        let ran = workspace.cpw(&["test", "p", flag]).exits(1);
        ran.prints("stack overflow; its judge gives a stack of 1 MiB");
    }
    workspace.cpw(&["run", "p"]).exits(1);
}
