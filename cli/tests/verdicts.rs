//! Verdicts that are easy to get wrong, with shell scripts for programs.
#![cfg(unix)]

mod support;

use support::{Ran, Sandbox};

/// Its one case is for `cat`, which prints the input.
fn echoing(input: &str, answer: &str) -> Sandbox {
    let folder = Sandbox::empty();
    folder.case("x", "1", input, answer);
    folder
}

fn test(folder: &Sandbox, flags: &str) -> Ran {
    let mut command = folder.command(&["test", "--cases=testcases/x"]);
    Ran::of(command.args(flags.split_whitespace()))
}

/// The same under a limit that the shell sets.
fn test_under(limit: &str, folder: &Sandbox, flags: &str) -> Ran {
    let line = format!("ulimit {limit}; exec \"$0\" test --cases=testcases/x {flags}");
    Ran::of(
        folder
            .program("sh")
            .args(["-c", &line, env!("CARGO_BIN_EXE_cpw")]),
    )
}

#[test]
fn partial_credit_is_a_wrong_answer_with_its_points() {
    let folder = echoing("1", "1");
    for (said, code) in [
        ("partially correct (0) half", 0),
        ("partially correct (3) half", 3),
        ("partially correct (13) half", 13),
    ] {
        folder.script("jury", &format!("echo '{said}' >&2; exit {code}"));
        for role in ["checker", "interactor"] {
            let ran = test(&folder, &format!("--exe=true --{role}=./jury"));
            ran.exits(1).prints("WA").prints(said);
        }
    }
}

#[test]
fn a_kattis_validator_gets_the_passes_that_it_asks_for() {
    let folder = echoing("1\n", "");
    let validator =
        r#"cmp -s - "$1" || exit 43; grep -q 1 "$1" && echo 2 > "$3/nextpass.in"; exit 42"#;
    folder.script("validator", validator);
    folder.script("one", "echo 1");
    let judge = |exe| {
        test(
            &folder,
            &format!("--exe={exe} --checker=./validator --protocol=kattis"),
        )
    };
    judge("cat").exits(0);
    judge("./one").exits(1).prints("WA  1  pass 2: ");
    folder.script("validator", r#"echo 1 > "$3/nextpass.in"; exit 42"#);
    judge("cat").exits(2).prints("more than 100 passes");
}

#[test]
fn a_panic_is_a_runtime_error_though_its_backtrace_takes_the_memory() {
    let folder = echoing("", "");
    // The hook makes sure of what printing a backtrace often does.
    let source = "fn main() {
        let print = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            print(panic);
            std::hint::black_box(vec![1_u8; 40 << 20]);
        }));
        panic!()
    }";
    folder.write("p.rs", source);
    let mut command = folder.command(&["test", "--cases=testcases/x", "--exe=p.rs", "--json"]);
    command.arg("--memory-limit=32").env("RUST_BACKTRACE", "1");
    assert_eq!(Ran::of(&mut command).verdicts(), "RE");
}

#[cfg(target_os = "linux")]
#[test]
fn the_launchers_memory_is_not_the_programs() {
    let folder = echoing("", "");
    for (kib, verdict) in [(100, "AC"), (1500, "MLE")] {
        let fill = format!("for (int i = 0; i < {kib} << 10; i++) bytes[i] = 1;");
        folder.write(
            "p.c",
            format!("volatile char bytes[2 << 20]; int main(void) {{ {fill} }}"),
        );
        Ran::of(folder.program("cc").args(["-O2", "-static", "p.c", "-op"])).exits(0);
        assert_eq!(
            test(&folder, "--exe=./p --memory-limit=1 --json").verdicts(),
            verdict
        );
    }
}

#[test]
fn a_stack_that_the_system_denies_is_named() {
    let folder = echoing("", "");
    folder.script("crash", "kill -SEGV $$");
    let ran = test_under("-s 4096", &folder, "--exe=./crash").exits(1);
    ran.prints("the system allows a stack of only 4 MiB, not 256 MiB");
}

#[test]
fn no_room_for_the_output_is_the_set_ups_fault() {
    let text = "1\n".repeat(100_000);
    let folder = echoing(&text, &text);
    test(&folder, "--exe=cat").exits(0);
    let ran = test_under("-f 64", &folder, "--exe=cat").exits(2);
    ran.complains("cannot write");
}

#[test]
fn a_tolerance_that_hides_too_much_is_pointed_out() {
    let ran = test(
        &echoing("40000031 2.5", "40000000 2.500000"),
        "--exe=cat --tolerance=1e-6",
    );
    ran.exits(0)
        .prints("40000031 passes for the integer 40000000 only by tolerance");
    let ran = test(&echoing("3.0000001", "3"), "--exe=cat --tolerance=1e-6").exits(0);
    assert!(
        !ran.stdout.contains("tolerance") && ran.stderr.is_empty(),
        "{ran:?}"
    );
}

#[test]
fn a_passing_case_shows_its_stderr_and_dialogue_when_it_is_picked() {
    let folder = echoing("1", "1");
    folder.script("p", "echo trace >&2; read question; echo reply");
    folder.script("talker", "echo question; read reply");
    let flags = "--exe=./p --interactor=./talker";
    assert_eq!(test(&folder, flags).exits(0).stdout.lines().count(), 1);
    let picked = test(&folder, &format!("{flags} --only=1")).exits(0);
    picked
        .prints("stderr    trace")
        .prints("solution   > reply");
}

#[test]
fn olympiads_inp_and_out_files_are_cases() {
    let folder = Sandbox::empty();
    for (file, text) in [
        ("01/A.INP", "1"),
        ("01/A.OUT", "1"),
        ("02/A.inp", "2"),
        ("02/A.OUT", "3"),
    ] {
        folder.write(format!("testcases/x/{file}"), text);
    }
    assert_eq!(test(&folder, "--exe=cat --json").verdicts(), "AC WA");
}

#[test]
fn points_as_high_as_the_answers_are_accepted() {
    let folder = Sandbox::empty();
    for (name, output, answer) in [
        ("equal", "7", "7"),
        ("less", "6", "7"),
        ("more", "8", "7"),
        ("none", "0", "0"),
        ("other", "00", "0"),
    ] {
        folder.case("x", name, output, answer);
    }
    folder.script("checker", r#"echo "points $(cat "$2") scored" >&2; exit 7"#);
    let ran = test(&folder, "--exe=cat --checker=./checker --json");
    assert_eq!(ran.verdicts(), "AC WA AC AC WA");
    ran.prints("partial score: points 6");
}

#[test]
fn a_guessed_tolerance_leaves_integers_exact() {
    let folder = echoing("40000031 0.5000001", "40000000 0.500000");
    let imported = "title = 'A. Mean'\ntolerance = 0.000001\n";
    for (settings, flags, code) in [
        (imported.to_owned(), "", 1),
        (imported.to_owned(), "--tolerance=1e-6", 0),
        (format!("{imported}exact_integers = false"), "", 0),
        ("tolerance = 1e-5\nexact_integers = true".to_owned(), "", 1),
    ] {
        folder.write("testcases/x/problem.toml", settings);
        test(&folder, &format!("--exe=cat {flags}")).exits(code);
    }
}

#[test]
fn any_answer_runs_within_the_limits_unless_a_checker_decides() {
    let folder = echoing("1 2", "2 1");
    folder.write("testcases/x/problem.toml", "compare = 'any'");
    let verdict = |flags| test(&folder, &format!("--json {flags}")).verdicts();
    assert_eq!(verdict("--exe=cat"), "RAN");
    assert_eq!(verdict("--exe=false"), "RE");
    assert_eq!(verdict("--exe=cat --checker=false"), "WA");
    assert_eq!(verdict("--exe=cat --compare=tokens"), "WA");
}

#[test]
fn a_program_that_is_replaced_during_a_run_is_never_judged_as_one() {
    // The first version is right on the first case, and then the second takes its place.
    let folder = Sandbox::empty();
    for n in ["1", "2"] {
        folder.write(format!("cases/{n}.in"), n);
        folder.write(format!("cases/{n}.out"), n);
    }
    folder.script("scorer", "echo Score = 1");
    let run = |call: &str| {
        folder.script("next", "echo 2");
        folder.script("p", "echo 1; mv next p");
        folder.cpw(&Vec::from_iter(
            call.split(' ').chain(["--exe=./p", "--jobs=1"]),
        ))
    };
    assert_eq!(run("test --cases=cases --json").verdicts(), "WA AC");
    for call in [
        "stress --gen=./scorer --no-brute --runs=2",
        "score --cases=cases --scorer=./scorer",
    ] {
        run(call).exits(2).complains("p was replaced");
    }
}

#[test]
fn a_compilers_quote_of_the_source_cannot_steer_the_terminal() {
    let folder = Sandbox::empty();
    folder.write("cases/1.in", "");
    folder.write("p.c", "#error \x1b[2J\n");
    let mut test = folder.command(&["test", "--exe=p.c", "--cases=cases"]);
    let ran = Ran::of(test.env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR")).exits(1);
    assert!(!ran.stdout.contains("\x1b[2J"), "{ran:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_problem_of_dmoj_is_run_as_dmoj_runs_it() {
    let workspace = Sandbox::small_workspace();
    let source = r#"fn main() {
        match std::io::read_to_string(std::io::stdin()).unwrap().trim() {
            "thread" => std::thread::spawn(|| ()).join().unwrap(),
            _ => drop(std::hint::black_box(vec![0_u8; 300 << 20])),
        }
    }"#;
    workspace.solution("p", source);
    workspace.case("p", "1", "thread", "");
    workspace.case("p", "2", "reserve", "");
    let verdicts = || workspace.cpw(&["test", "p", "--json"]).verdicts();
    assert_eq!(verdicts(), "AC AC");
    workspace.write(
        "testcases/p/problem.toml",
        "url = 'https://dmoj.ca/problem/aplusb'",
    );
    assert_eq!(verdicts(), "RE MLE");
}
