//! `cpw watch`: which saves set off a run, and of what.

mod support;

use std::fs;
use std::time::Duration;

use support::{Running, Sandbox};

fn printing(expression: &str) -> String {
    format!("fn main() {{ println!(\"{{}}\", {expression}); }}")
}

/// A workspace whose problems each expect `0`, and print their name's length instead.
fn with_problems(names: &[&str]) -> Sandbox {
    let workspace = Sandbox::building();
    workspace.cpw(&["init", "."]).exits(0);
    workspace.copy("Cargo.lock");
    for name in names {
        workspace.solution(name, &printing(&name.len().to_string()));
        workspace.case(name, "1", "", "0");
    }
    workspace
}

#[test]
fn a_save_of_the_solution_the_cases_or_lib_is_judged() {
    let workspace = with_problems(&["a"]);
    let watch = Running::start(workspace.command(&["watch", "a"]));
    watch.until("got 1");

    workspace.solution("a", &printing("2"));
    watch.until("got 2");

    let source = workspace.path("solutions/src/bin/a.rs");
    for answer in ["3", "4"] {
        let staged = workspace.write("solutions/src/bin/.a.rs.tmp", printing(answer));
        fs::rename(&source, source.with_extension("rs~")).unwrap();
        fs::rename(staged, &source).unwrap();
        watch.until(&format!("got {answer}"));
    }

    workspace.write("testcases/a/1.out", "5");
    watch.until("expected 5, got 4");

    workspace.solution("a", &printing("cplib::MINE"));
    watch.until("error[E0425]");
    let library = workspace.read("lib/src/lib.rs") + "pub const MINE: u8 = 6;\n";
    workspace.write("lib/src/lib.rs", library);
    watch.until("expected 5, got 6");

    fs::remove_dir_all(workspace.path("testcases")).unwrap();
    watch.until("no cases");
    for answer in ["7", "8"] {
        workspace.case("a", "1", "", answer);
        watch.until(&format!("expected {answer}, got 6"));
    }
}

#[test]
fn with_no_name_it_follows_saves_and_is_deaf_to_the_rest() {
    let workspace = with_problems(&["a", "bb"]);
    let watch = Running::start(workspace.command(&["test", "--watch"]));
    watch.until("got 2");
    workspace.solution("a", &printing("3"));
    assert!(watch.until("got 3").contains("a  0/1 passed"));
    watch.during(Duration::from_millis(300));

    workspace.cpw(&["new", "c"]).exits(0);
    workspace.case("bb", "2", "", "0");
    workspace.solution("a--gen", "fn main() {}");
    for litter in [
        "solutions/src/bin/.a.rs.swp",
        "testcases/a/1.in~",
        "notes.md",
    ] {
        workspace.write(litter, "");
    }
    assert_eq!(watch.during(Duration::from_millis(500)), "");

    workspace.solution("bb", &printing("4"));
    assert!(watch.until("got 4").contains("bb  0/2 passed"));
    workspace.solution("c", &workspace.read("solutions/src/bin/c.rs"));
    watch.until("`just case c` adds one");
}

#[test]
fn what_passes_is_bundled_and_what_fails_is_not() {
    let workspace = with_problems(&["a"]);
    let watch = Running::start(workspace.command(&["watch"]));
    watch.until("got 1");
    for passing in ["1 - 1", "2 - 2"] {
        workspace.solution("a", &printing(passing));
        assert!(watch.until("ready").contains("a.rs"));
        assert!(
            workspace
                .read("bundles/a.rs")
                .starts_with(&printing(passing))
        );
    }
    workspace.solution("a", &printing("3"));
    watch.until("a.rs was not refreshed");
    assert!(
        workspace
            .read("bundles/a.rs")
            .starts_with(&printing("2 - 2"))
    );
}

#[test]
fn a_new_save_cancels_the_run_in_progress() {
    let workspace = with_problems(&["a"]);
    let started = workspace.path("started");
    let endless =
        format!("{{ std::fs::write({started:?}, \"\").unwrap(); std::thread::park(); 1 }}");
    workspace.solution("a", &printing(&endless));
    let watch = Running::start(workspace.command(&["watch", "--time-limit=3600"]));
    while !started.exists() {
        assert!(!watch.during(Duration::from_millis(20)).contains("error"));
    }
    workspace.solution("a", &printing("2"));
    assert_eq!(watch.until("got 2").matches("passed").count(), 1);
}

#[test]
fn polling_sees_the_first_solution_of_an_empty_workspace() {
    let workspace = with_problems(&[]);
    let watch = Running::start(workspace.command(&["watch", "--poll"]));
    watch.until("watching");
    workspace.case("a", "1", "", "0");
    workspace.solution("a", &printing("1"));
    watch.until("got 1");
}

#[cfg(unix)]
#[test]
fn any_program_is_watched_with_no_workspace() {
    use std::os::unix::fs::PermissionsExt;

    let folder = Sandbox::empty();
    folder.case("a", "1", "", "0");
    let script = folder.write("solve.sh", "#!/bin/sh\necho 1");
    fs::set_permissions(&script, fs::Permissions::from_mode(0o755)).unwrap();
    let args = ["test", "--watch", "--exe=solve.sh", "--cases=testcases/a"];
    let watch = Running::start(folder.command(&args));
    watch.until("got 1");
    folder.write("solve.sh", "#!/bin/sh\necho 2");
    watch.until("got 2");
}
