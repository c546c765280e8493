//! `cpw watch`: which saves set off a run, and of what.

mod support;

use std::fs;

use support::{Running, Sandbox, eventually};

fn printing(expression: &str) -> String {
    format!("fn main() {{ println!(\"{{}}\", {expression}); }}")
}

/// A workspace whose problems each expect `0`, and print their name's length instead.
fn with_problems(names: &[&str]) -> Sandbox {
    let workspace = Sandbox::small_workspace();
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
    workspace.solution("a", &printing("0"));
    watch.until("ready");

    workspace.cpw(&["new", "c"]).exits(0);
    workspace.case("bb", "2", "", "0");

    for litter in [
        "solutions/src/bin/.a.rs.swp",
        "testcases/a/1.in~",
        "notes.md",
    ] {
        workspace.write(litter, "");
    }
    // Saves are taken in order, and a run that is due comes before any such remark.
    workspace.write("bundles/a--gen.rs", "");
    workspace.solution("a--gen", "fn main() {}");
    let printed = watch.until("a--gen.rs was not refreshed");
    assert_eq!(printed.lines().count(), 1, "{printed}");

    workspace.solution("bb", &printing("4"));
    assert!(watch.until("got 4").contains("bb  0/2 passed"));
    workspace.solution("c", &printing("5"));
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
    watch.until("removed the old");
    assert!(!workspace.path("bundles/a.rs").exists());
    assert!(
        workspace
            .read("bundles/last-ready/a.rs")
            .starts_with(&printing("2 - 2"))
    );
}

#[test]
fn what_cannot_be_told_right_is_bundled_but_is_not_ready() {
    let workspace = with_problems(&["a"]);
    let watch = Running::start(workspace.command(&["watch"]));
    watch.until("got 1");
    let bundles = |why| {
        assert!(!watch.until(why).contains("ready"));
        assert!(workspace.read("bundles/a.rs").starts_with(&printing("1")));
    };
    workspace.write("testcases/a/problem.toml", "compare = 'any'");
    bundles("same code; its answers cannot be checked here");
    workspace.write("testcases/a/problem.toml", "interactive = true");
    bundles("same code; there is no interactor");
}

#[test]
fn a_folder_that_is_removed_and_made_again_is_still_watched() {
    let workspace = with_problems(&["a"]);
    workspace.write("tables/deep/value.txt", "1");
    workspace.solution(
        "a",
        &printing(r#"include!("../../../tables/deep/value.txt")"#),
    );
    let watch = Running::start(workspace.command(&["watch", "a"]));
    watch.until("got 1");
    let removals: [&dyn Fn(_) -> _; 2] = [&fs::remove_dir_all, &|folder| {
        fs::rename(folder, workspace.path("aside"))
    }];
    for (remove, values) in removals.into_iter().zip([["2", "3"], ["4", "5"]]) {
        remove(workspace.path("tables")).unwrap();
        for value in values {
            workspace.write("tables/deep/value.txt", value);
            watch.until(&format!("got {value}"));
        }
    }
}

#[test]
fn a_save_that_the_system_does_not_report_is_found() {
    let (workspace, elsewhere) = (with_problems(&["a"]), Sandbox::empty());
    // A write through another hard link sends no event to the watched folder.
    let link = elsewhere.path("a.rs");
    fs::hard_link(workspace.path("solutions/src/bin/a.rs"), &link).unwrap();
    let watch = Running::start(workspace.command(&["watch", "a"]));
    watch.until("got 1");
    for value in ["2", "3"] {
        fs::write(&link, printing(value)).unwrap();
        watch.until(&format!("got {value}"));
    }
}

#[test]
fn a_save_all_renews_every_bundle_and_a_save_of_lib_names_those_that_it_leaves_old() {
    let workspace = with_problems(&["p", "q"]);
    let watch = Running::start(workspace.command(&["watch"]));
    watch.until("got 1");
    workspace.solution("p", &printing("7 - 7"));
    workspace.solution("q", &printing("7 - 7"));
    let is_new =
        |path| fs::read_to_string(workspace.path(path)).is_ok_and(|text| text.contains("7 - 7"));
    eventually(|| (is_new("bundles/p.rs") && is_new("bundles/q.rs")).then_some(()));

    workspace.solution("p", &printing("8 - 8"));
    watch.until_line("p alone", |line| {
        line.contains("p.rs") && line.contains("ready") && !is_new("bundles/p.rs")
    });
    workspace.write("bundles/r.rs", "");
    workspace.write("lib/src/lib.rs", "pub fn new() {}");
    watch.until("r.rs was not refreshed, and is old");
}

#[test]
fn the_focus_returns_from_a_solution_that_does_not_compile() {
    let workspace = with_problems(&["p", "q"]);
    let watch = Running::start(workspace.command(&["watch"]));
    watch.until("got 1");
    workspace.solution("q", &printing("2"));
    watch.until("got 2");
    workspace.solution("p", &printing("unknown"));
    watch.until("cannot find value");
    workspace.solution("q", &printing("3"));
    watch.until("got 3");
}

#[test]
fn every_source_is_followed_wherever_it_lies() {
    let workspace = with_problems(&["a"]);
    let manifest = workspace.read("solutions/Cargo.toml") + "mine.path = '../mine'";
    workspace.write("solutions/Cargo.toml", manifest);
    workspace.package("mine", "mine", "");
    workspace.write("mine/src/lib.rs", "pub const TENS: u8 = 10;");
    workspace.write("tables/ones.txt", "1");
    workspace.solution(
        "a",
        &printing(r#"mine::TENS + include!("../../../tables/ones.txt")"#),
    );
    let watch = Running::start(workspace.command(&["watch", "a"]));
    watch.until("got 11");
    workspace.write("mine/src/lib.rs", "pub const TENS: u8 = 20;");
    watch.until("got 21");
    workspace.write("tables/ones.txt", "2");
    watch.until("got 22");

    #[cfg(unix)]
    {
        let elsewhere = Sandbox::empty();
        let real = elsewhere.write("a.rs", printing("3"));
        std::os::unix::fs::symlink(real, workspace.path("link")).unwrap();
        fs::rename(
            workspace.path("link"),
            workspace.path("solutions/src/bin/a.rs"),
        )
        .unwrap();
        watch.until("got 3");
        elsewhere.write("a.rs", printing("4"));
        watch.until("got 4");
    }
}

#[test]
fn a_new_save_cancels_the_run_in_progress() {
    let workspace = with_problems(&["a"]);
    let started = workspace.path("started");
    let endless =
        format!("{{ std::fs::write({started:?}, \"\").unwrap(); std::thread::park(); 1 }}");
    workspace.solution("a", &printing(&endless));
    let watch = Running::start(workspace.command(&["watch", "--time-limit=3600"]));
    eventually(|| started.exists().then_some(()));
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
