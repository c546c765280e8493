//! `cpw test --exe`, outside any workspace. Each case's input tells the puppet what to do.

#[path = "../../judge/tests/puppet/mod.rs"]
mod puppet;
mod support;

use std::process::Command;

use support::{Ran, Sandbox};

fn command(folder: &Sandbox, flags: &str) -> Command {
    let mut command = folder.command(&["test", "--cases=testcases/x", "--exe"]);
    command.arg(puppet::path()).args(flags.split_whitespace());
    command.env("PUPPET_OBEYS_STDIN", "1");
    command
}

fn test(folder: &Sandbox, flags: &str) -> Ran {
    Ran::of(&mut command(folder, flags))
}

fn one_case(steps: &str, answer: &str) -> Sandbox {
    let folder = Sandbox::empty();
    folder.case("x", "1", steps, answer);
    folder
}

#[test]
fn json_gives_each_verdict_in_natural_order() {
    let folder = Sandbox::empty();
    let cases = [
        ("1", "warn:noise\nsay:ok", "AC"),
        ("2", "say:no", "WA"),
        ("10", "spin", "TLE"),
        ("11", "fill:80", "MLE"),
        ("100", "panic:oops", "RE"),
        ("a", "flood", "OLE"),
        ("b", "say:ok", "RAN"),
    ];
    for (name, steps, _) in cases {
        folder.case("x", name, steps, "ok");
    }
    std::fs::remove_file(folder.path("testcases/x/b.out")).unwrap();
    let ran = test(&folder, "--json --time-limit 0.5 --memory-limit 64").exits(1);
    let json = ran.json();
    let judged = json["problems"][0]["cases"].as_array().unwrap();
    let found = judged.iter().map(|case| {
        let text = |key| case[key].as_str().unwrap();
        (text("name"), text("verdict"))
    });
    let expected = cases.map(|(name, _, verdict)| (name, verdict));
    assert_eq!(Vec::from_iter(found), expected);
    assert!(judged[2]["time_ms"].as_f64().unwrap() > 500.0);
    assert!(judged[3]["memory_kib"].as_u64().unwrap() > 64 * 1024);
}

#[test]
fn a_failure_shows_the_first_difference_and_stderr() {
    let ran = test(&one_case("warn:x = 3\nsay:4 1 16", "4 1 17"), "").exits(1);
    let shown = ran.stdout.replace('\\', "/");
    assert_eq!(
        shown.split_once('\n').unwrap().1,
        "  WA  1  line 1, token 3: expected 17, got 16
      input     testcases/x/1.in
      expected  4 1 17
      got       4 1 16
      stderr    x = 3
"
    );
}

#[test]
fn a_case_with_no_answer_is_shown_and_fails_nothing() {
    let folder = one_case("say:ok", "ok");
    folder.write("testcases/x/2.in", "say:forty-two");
    let ran = test(&folder, "").exits(0).prints("forty-two");
    ran.prints("1/1 passed  1 ran unchecked");
}

#[test]
fn each_comparison_is_set_by_flag_or_in_problem_toml() {
    for (output, answer, flag, setting, code) in [
        ("Yes", "YES", "--ignore-case", "ignore_case = true", 0),
        ("0.33", "0.3333", "--tolerance=1e-2", "tolerance = 1e-2", 0),
        ("1 2", "1\n2", "--compare=lines", "compare = 'lines'", 1),
    ] {
        let folder = one_case(&format!("say:{output}"), answer);
        test(&folder, "").exits(1 - code);
        test(&folder, flag).exits(code);
        folder.write("testcases/x/problem.toml", format!("\u{feff}{setting}\r\n"));
        test(&folder, "").exits(code);
    }
}

#[test]
fn a_flag_overrides_problem_toml() {
    let folder = one_case("fill:40", "");
    folder.write("testcases/x/problem.toml", "memory_limit = 32");
    test(&folder, "").exits(1).prints("MLE");
    test(&folder, "--memory-limit 64").exits(0);
}

#[test]
fn nothing_from_a_program_or_a_file_steers_the_terminal() {
    let codes = "\x1b]0;title\x07\x1b[2J\u{9b}1m\x08";
    let folder = one_case(&format!("warn:{codes}\nbinary"), codes);
    folder.case("x", "2", &format!("say:{codes}\npanic:{codes}"), "");
    if cfg!(unix) {
        folder.case("x", codes, "say:no", "");
        folder.write(format!("testcases/x/{codes}-lost.out"), "");
    }
    for flags in ["", "--verbose", "--json"] {
        let ran = Ran::of(command(&folder, flags).env("CLICOLOR_FORCE", "1")).exits(1);
        let mut text = ran.stdout + &ran.stderr;
        for colour in ["0", "1", "2", "31", "32", "33"] {
            text = text.replace(&format!("\x1b[{colour}m"), "");
        }
        assert!(text.contains("]0;title"), "{text:?}");
        assert!(
            !text.contains(|c: char| c.is_control() && c != '\n'),
            "{text:?}"
        );
    }
}

#[test]
fn many_failures_make_a_short_report_and_one_can_be_picked() {
    let folder = Sandbox::empty();
    (1..=50).for_each(|n| folder.case("x", &format!("case-{n}"), "say:no", "ok"));
    let ran = test(&folder, "").exits(1).prints("and 30 more");
    assert!(ran.stdout.lines().count() < 40, "{}", ran.stdout);
    test(&folder, "--verbose").prints("WA  case-50");
    let one = test(&folder, "--only case-44");
    one.prints("0/1 passed").prints("WA  case-44");
    test(&folder, "--only case44")
        .exits(2)
        .complains("`case-44`?");
}

#[test]
fn trouble_in_the_folder_is_named() {
    let folder = Sandbox::empty();
    test(&folder, "")
        .exits(2)
        .complains("cannot read testcases");
    folder.write("testcases/x/lost.out", "");
    let ran = test(&folder, "").exits(2).complains("no cases in");
    ran.complains("lost.out is an answer with no input");
    folder.case("x", "1", "", "");
    test(&folder, "").exits(0).complains("lost.out");
    folder.write("testcases/x/1.ans", "");
    test(&folder, "").exits(2).complains("two answers");
}

#[test]
fn a_bad_call_exits_with_2() {
    let folder = one_case("", "");
    for (flags, complaint) in [
        ("--time-limit -1", "above 0"),
        ("--time-limit nan", "above 0"),
        ("--memory-limit 0", "from 1"),
        ("--tolerance -1e-6", "0 or more"),
        ("--tolerance 1e6", "below 1"),
        ("--jobs 0", "from 1"),
        ("--input-file ../x", "no folder"),
        ("--checker ./absent", "cannot start"),
        ("--interactor ./absent", "cannot start"),
    ] {
        test(&folder, flags).exits(2).complains(complaint);
    }
    let caseless = folder.cpw(&["test", "--exe=x"]);
    caseless.exits(2).complains("--cases DIR");
}

#[cfg(unix)]
mod unix {
    use std::fs::{self, File};
    use std::process::Stdio;

    use super::*;
    use crate::support::eventually;

    #[test]
    fn a_checker_or_an_interactor_may_be_any_program_of_either_protocol() {
        let folder = one_case("say:7", "answer");
        let testlib = r#"grep -q say "$1" && grep -q 7 "$2" && grep -q answer "$3""#;
        folder.script("testlib", testlib);
        test(&folder, "--checker testlib").exits(0);
        folder.script(
            "kattis",
            r#"read n; echo "$n is odd" > "$3judgemessage.txt"; exit 43"#,
        );
        let rejected = test(&folder, "--checker kattis --protocol kattis");
        rejected.exits(1).prints("WA  1  7 is odd");
        test(&folder, "--checker kattis").exits(2).prints("FAIL");

        folder.script("talker", r#"cat "$1"; exec >&-; read n; exit $((35 + n))"#);
        let settings = "interactor = '../../talker'\nprotocol = 'kattis'";
        folder.write("testcases/x/problem.toml", settings);
        test(&folder, "").exits(0);
    }

    /// SIGKILL leaves cpw no chance to remove its files, but its programs still end.
    #[test]
    fn a_signal_leaves_no_process_and_no_file() {
        for signal in ["INT", "TERM", "HUP", "KILL"] {
            let folder = one_case("leave-child:lock\nspin", "");
            let scratch = folder.path("scratch");
            fs::create_dir(&scratch).unwrap();
            let mut cpw = command(&folder, "--time-limit 600");
            let cpw = cpw.env("TMPDIR", &scratch).stderr(Stdio::null());
            let mut cpw = cpw.spawn().unwrap();
            eventually(|| folder.path("lock.held").exists().then_some(()));
            let kill = format!("kill -{signal} {}", cpw.id());
            Ran::of(folder.program("sh").args(["-c", &kill])).exits(0);
            let code = cpw.wait().unwrap().code();
            if signal != "KILL" {
                assert_eq!(code, Some(130));
                assert_eq!(fs::read_dir(scratch).unwrap().count(), 0);
            } else if cfg!(target_os = "macos") {
                continue;
            }
            eventually(|| File::open(folder.path("lock")).unwrap().try_lock().ok());
        }
    }
}
