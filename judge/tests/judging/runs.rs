//! Limits, crashes, and programs that will not let go.

use std::fs::File;
use std::hint::black_box;

use cpw_judge::Error;
use cpw_judge::Verdict::*;

use super::*;

#[test]
fn an_output_is_right_wrong_or_only_shown() {
    let rules = Rules::default();
    assert_is(&judge(&["say:ok"], &rules), Accepted, "");
    let reason = "line 1, token 1: expected ok, got no";
    assert_is(&judge(&["say:no"], &rules), WrongAnswer, reason);
    let ran = judge_on(&["say:42"], "", None, &rules);
    assert_eq!((ran.verdict, ran.output.text()), (Ran, "42\n".into()));
}

#[test]
fn time_is_cpu_time() {
    let sleeper = judge(&["sleep:600", "say:ok"], &limits(400, 256));
    assert_is(&sleeper, Accepted, "");
    assert!(sleeper.usage.wall >= Duration::from_millis(590));
    let spinner = judge(&["say:ok", "spin"], &limits(200, 256));
    assert_is(&spinner, TimeLimit, "used more than 0.2 s");
    assert!(spinner.usage.time > Duration::from_millis(200));
}

#[test]
fn the_clock_stops_a_sleeper() {
    let sleeper = judge(&["sleep:600000"], &limits(200, 256));
    assert_is(&sleeper, TimeLimit, "asleep or waiting");
}

#[test]
fn a_child_counts_toward_the_limits() {
    assert_is(
        &judge(&["delegate:spin"], &limits(200, 256)),
        TimeLimit,
        "used more",
    );
    assert_is(
        &judge(&["delegate:hoard"], &limits(9000, 32)),
        MemoryLimit,
        "32 MiB",
    );
}

#[test]
fn memory_is_the_peak_of_what_was_touched() {
    let usage = judge(&["fill:40", "say:ok"], &limits(9000, 256)).usage;
    assert!((40 * MIB..60 * MIB).contains(&usage.memory), "{usage:?}");
    assert_is(
        &judge(&["fill:40", "say:ok"], &limits(9000, 32)),
        MemoryLimit,
        "32 MiB",
    );
    assert_is(
        &judge(&["reserve:512", "say:ok"], &limits(9000, 32)),
        Accepted,
        "",
    );
}

#[test]
fn the_judges_own_size_is_not_charged_to_the_program() {
    let ballast = black_box(vec![1u8; 64 << 20]);
    assert_is(&judge(&["say:ok"], &limits(9000, 16)), Accepted, "");
    drop(ballast);
}

#[test]
fn a_runaway_is_stopped_early() {
    let runaway = judge(&["hoard"], &limits(9000, 32));
    assert_is(&runaway, MemoryLimit, "");
    assert!(runaway.usage.memory < 900 * MIB, "{:?}", runaway.usage);
}

#[test]
fn an_allocation_that_the_system_refuses_is_over_the_memory_limit() {
    let greedy = judge(&["reserve:4000000000"], &Rules::default());
    assert_is(&greedy, MemoryLimit, "memory allocation of");
}

#[cfg(unix)]
#[test]
fn the_stack_is_as_large_as_the_memory_limit() {
    assert_is(
        &judge(&["recurse:40", "say:ok"], &limits(9000, 60)),
        Accepted,
        "",
    );
}

#[cfg(unix)]
#[test]
fn a_run_that_is_not_judged_can_have_the_same_stack() {
    let fault_with = |mebibytes| {
        let mut command = puppet(&["recurse:40"]).command_with_stack(mebibytes * MIB);
        cpw_judge::Fault::of_status(command.output().unwrap().status).map(|f| f.to_string())
    };
    assert_eq!(fault_with(60), None);
    assert_eq!(fault_with(8).unwrap(), "aborted (SIGABRT)");
}

#[test]
fn a_stack_overflow_is_called_one() {
    let endless = judge(&["recurse:100000"], &limits(9000, 48));
    assert_is(&endless, RuntimeError, "stack overflow");
}

#[test]
fn a_crash_is_put_into_words() {
    let rules = Rules::default();
    let panic = judge(&["warn:x = 3", "panic:no such row"], &rules);
    assert_is(&panic, RuntimeError, "panicked at ");
    assert!(panic.reason.ends_with(": no such row"), "{}", panic.reason);
    assert!(panic.stderr.text().starts_with("x = 3\n"));
    assert_is(
        &judge(&["say:ok", "exit:3"], &rules),
        RuntimeError,
        "exited with code 3",
    );
    assert_is(&judge(&["abort"], &rules), RuntimeError, "aborted");
    assert_is(&judge(&["stray"], &rules), RuntimeError, "access");
}

#[test]
fn stderr_fails_nothing_and_hides_no_panic() {
    let rules = limits(9000, 256);
    assert_is(&judge(&["flood-stderr:20", "say:ok"], &rules), Accepted, "");
    assert_is(
        &judge(&["warn:MemoryError", "say:ok"], &rules),
        Accepted,
        "",
    );
    assert_is(
        &judge(&["flood-stderr:20", "panic:late"], &rules),
        RuntimeError,
        ": late",
    );
}

#[test]
fn endless_output_is_too_much_whether_fast_or_slow() {
    assert_is(&judge(&["flood"], &limits(9000, 256)), OutputLimit, "8 MiB");
    assert_is(
        &judge(&["trickle"], &limits(200, 256)),
        OutputLimit,
        "1 MiB",
    );
}

#[test]
fn a_long_answer_raises_the_output_limit() {
    let text = "123456789\n".repeat(1 << 20);
    assert_is(
        &judge_on(&["echo"], &text, Some(&text), &limits(9000, 256)),
        Accepted,
        "",
    );
    assert_is(
        &judge_on(&["say:ok"], &text, Some("ok"), &limits(9000, 256)),
        Accepted,
        "",
    );
}

#[test]
fn output_need_not_be_text() {
    assert_is(
        &judge(&["binary"], &Rules::default()),
        WrongAnswer,
        "got \\xff\\xfe",
    );
}

#[test]
fn an_input_reaches_the_program_as_a_judge_would_send_it() {
    for input in [
        "1 2\n\n3\n",
        "1 2\r\n\r\n3\r\n",
        "\u{feff}1 2\n\n3\n",
        "1 2\n\n3",
        "1 2\r\r3\r",
    ] {
        let heard = judge_on(&["quote"], input, None, &Rules::default());
        assert_eq!(heard.output.text(), "\"1 2\\n\\n3\\n\"\n", "{input:?}");
    }
    let heard = judge_on(&["quote"], "", None, &Rules::default());
    assert_eq!(heard.output.text(), "\"\"\n");
}

#[test]
fn variables_are_inherited_unless_the_program_sets_them() {
    let program = puppet(&["variable:CARGO_PKG_NAME", "variable:CARGO_PKG_VERSION"]);
    let program = program
        .env("CARGO_PKG_VERSION", "0")
        .env("CARGO_PKG_VERSION", "a=b");
    let folder = Folder::new();
    let (case, mut runner) = (folder.case("1", "", None), Runner::new().unwrap());
    let judgement = runner.judge(&program, &case, &Rules::default(), &|| false);
    assert_eq!(judgement.unwrap().output.text(), "cpw-judge\na=b\n");
}

#[test]
fn named_files_lie_in_a_fresh_folder() {
    let rules = Rules {
        input_file: Some("cow.in".into()),
        output_file: Some("cow.out".into()),
        ..Rules::default()
    };
    let folder = Folder::new();
    let case = folder.case("1", "moo\r\n", Some("moo"));
    let mut runner = Runner::new().unwrap();
    let mut judge = |steps| {
        runner
            .judge(&puppet(steps), &case, &rules, &|| false)
            .unwrap()
    };
    assert_is(&judge(&["say:noise", "copy:cow.in>cow.out"]), Accepted, "");
    assert_is(&judge(&["copy:cow.in>cow.out"]), Accepted, "");
    assert_is(&judge(&["say:moo"]), WrongAnswer, "did not write cow.out");
}

/// The puppet's child holds a lock on this file for as long as it lives.
fn is_held(lock: &std::path::Path) -> bool {
    File::open(lock).unwrap().try_lock().is_err()
}

#[test]
fn a_run_ends_with_all_its_children() {
    // On macOS a child that leaves the process group is out of reach, and the rest die soon after.
    let verbs = ["leave-child", "leave-daemon"];
    for verb in verbs.iter().filter(|_| !cfg!(target_os = "macos")) {
        let folder = Folder::new();
        let lock = folder.path("lock");
        let (case, mut runner) = (folder.case("1", "", Some("ok")), Runner::new().unwrap());
        let parent = puppet(&[&format!("{verb}:{}", lock.display()), "say:ok"]);
        let judgement = runner.judge(&parent, &case, &Rules::default(), &|| false);
        assert_is(&judgement.unwrap(), Accepted, "");
        assert!(!is_held(&lock), "{verb}");
    }
}

#[test]
fn a_cancelled_run_leaves_nothing_and_the_runner_goes_on() {
    let folder = Folder::new();
    let lock = folder.path("lock");
    let (case, mut runner) = (folder.case("1", "", Some("ok")), Runner::new().unwrap());
    let program = puppet(&[&format!("leave-child:{}", lock.display()), "spin"]);
    let (rules, is_up) = (limits(60_000, 256), || folder.path("lock.held").exists());
    let cancelled = runner.judge(&program, &case, &rules, &is_up);
    assert!(matches!(cancelled, Err(Error::Cancelled)));
    assert!(cfg!(target_os = "macos") || !is_held(&lock));

    let next = runner.judge(&puppet(&["say:ok"]), &case, &rules, &|| false);
    assert_is(&next.unwrap(), Accepted, "");
    let scratch = runner.file("");
    drop(runner);
    assert!(!scratch.exists());
}

#[test]
fn a_helper_is_dropped_with_its_children() {
    let folder = Folder::new();
    let lock = folder.path("lock");
    let mut command = std::process::Command::new(puppet::path());
    command.args([
        &format!("leave-child:{}", lock.display()),
        "say:up",
        "sleep:60000",
    ]);
    let mut tree =
        cpw_judge::ProcessTree::spawn(command.stdout(std::process::Stdio::piped())).unwrap();
    let mut stdout = tree.child().stdout.take().unwrap();
    std::io::Read::read_exact(&mut stdout, &mut [0; 3]).unwrap();
    assert!(is_held(&lock));
    drop(tree);
    let is_freed = |_| {
        std::thread::sleep(Duration::from_millis(10));
        !is_held(&lock)
    };
    assert!((0..1000).any(is_freed));
}

#[test]
fn what_cannot_start_is_an_error_and_no_verdict() {
    let folder = Folder::new();
    let (case, mut runner) = (folder.case("1", "", None), Runner::new().unwrap());
    for (path, advice) in [
        (folder.path("missing"), "missing"),
        (
            folder.write("main.cpp", "int main() {}"),
            "compile it first",
        ),
    ] {
        let result = runner.judge(&Program::new(path), &case, &Rules::default(), &|| false);
        let error = result.unwrap_err().to_string();
        assert!(
            error.starts_with("cannot start") && error.contains(advice),
            "{error}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_platform_may_forbid_threads_and_count_reserved_memory() {
    let strict = cpw_judge::Platform {
        forbids_threads: true,
        counts_reserved_memory: true,
        stack: None,
    };
    for (step, verdict, reason) in [
        ("thread", Verdict::RuntimeError, "forbids threads"),
        ("reserve:100", Verdict::MemoryLimit, "only reserved"),
        ("reserve:40", Verdict::Accepted, ""),
        ("delegate:flush", Verdict::Accepted, ""),
    ] {
        let (steps, rules) = ([step, "say:ok"], limits(2000, 64));
        assert_is(&judge(&steps, &rules), Verdict::Accepted, "");
        let folder = Folder::new();
        let case = folder.case("1", "", Some("ok"));
        let judged =
            Runner::new()
                .unwrap()
                .judge(&puppet(&steps).on(strict), &case, &rules, &|| false);
        assert_is(&judged.unwrap(), verdict, reason);
    }
}
