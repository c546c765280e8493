//! `cpw test --cases` on other judges' problem packages. `cat` plays most solutions.
#![cfg(unix)]

mod support;

use support::{Ran, Sandbox};

fn package(files: &[(&str, &str)]) -> Sandbox {
    let folder = Sandbox::empty();
    for (path, text) in files {
        folder.write(format!("p/{path}"), text);
    }
    folder
}

fn test(folder: &Sandbox, flags: &str) -> Ran {
    Ran::of(
        folder
            .command(&["test", "--cases=p"])
            .args(flags.split_whitespace()),
    )
}

#[test]
fn a_kattis_validator_is_compiled_and_gets_its_flags() {
    let main = r#"#include <cstdio>
        #include "parity.h"
        int main(int count, char** words) {
            long n;
            return count == 5 && *words[4] == 'e' && std::scanf("%ld", &n) == 1 && even(n) ? 42 : 43;
        }"#;
    let folder = package(&[
        (
            "problem.yaml",
            "validation: custom\nvalidator_flags: even\nlimits:\n  memory: 300\n",
        ),
        (".timelimit", "1.5\n"),
        ("data/sample/1.in", "7\n"),
        ("data/sample/1.ans", "2\n"),
        ("output_validators/v/main.cc", main),
        ("output_validators/v/parity.h", "bool even(long);"),
        (
            "output_validators/v/parity.cc",
            "bool even(long n) { return n % 2 == 0; }",
        ),
        (
            "submissions/right.cpp",
            "#include <cstdio>\nint main() { std::puts(\"8\"); }",
        ),
    ]);
    let right = "--exe=p/submissions/right.cpp";
    let took = "from p/problem.yaml: 1.5 s, 300 MiB, checker p/output_validators/v, flags `even`";
    test(&folder, right).exits(0).complains(took);
    test(&folder, "--exe=cat").exits(1).prints("WA");
    let own = test(&folder, &format!("{right} --time-limit=3 --compare=tokens"));
    own.exits(1)
        .complains("3 s (yours)")
        .prints("expected 2, got 8");

    folder.write("p/output_validators/v/parity.h", "#error");
    test(&folder, right).exits(2).complains("does not compile");
}

#[test]
fn kattis_compares_by_the_flags_of_each_folder() {
    let folder = package(&[
        ("problem.yaml", ""),
        ("data/sample/case.in", "Yes"),
        ("data/sample/case.ans", "YES"),
        (
            "data/secret/absolute/testdata.yaml",
            "output_validator_flags: float_absolute_tolerance 0.1",
        ),
        ("data/secret/absolute/far.in", "100.5"),
        ("data/secret/absolute/far.ans", "100.0"),
        ("data/secret/absolute/near.in", "0.05"),
        ("data/secret/absolute/near.ans", "0.01"),
        (
            "data/secret/relative/test_group.yaml",
            "output_validator_args: [float_relative_tolerance, 0.1]",
        ),
        ("data/secret/relative/far.in", "100.5"),
        ("data/secret/relative/far.ans", "100.0"),
        ("data/secret/relative/near.in", "0.05"),
        ("data/secret/relative/near.ans", "0.01"),
        (
            "data/secret/strict/testdata.yaml",
            "output_validator_flags: case_sensitive",
        ),
        ("data/secret/strict/case.in", "Yes"),
        ("data/secret/strict/case.ans", "YES"),
        ("data/invalid_input/1.in", ""),
    ]);
    assert_eq!(
        test(&folder, "--exe=cat --json").verdicts(),
        "AC WA AC AC WA WA"
    );
    test(&folder, "--exe=cat").prints("  data/secret/absolute  1/2 passed");
    assert_eq!(
        test(&folder, "--exe=cat --json --only=relative").verdicts(),
        "AC WA"
    );
    let part = folder.cpw(&[
        "test",
        "--exe=cat",
        "--json",
        "--cases=p/data/secret/../secret/absolute",
    ]);
    assert_eq!(part.verdicts(), "WA AC");
}

#[test]
fn a_kattis_interactor_may_ask_for_as_many_passes_as_its_package_allows() {
    let folder = package(&[
        (
            "problem.yaml",
            "problem_format_version: 2023-07-draft\ntype: [interactive, multi-pass]",
        ),
        ("data/secret/1.in", "1\n"),
        ("data/secret/1.ans", ""),
        ("output_validator/README", ""),
    ]);
    let talk = r#"n=$(cat "$1"); echo $n; read reply; [ "$reply" = $n ] || exit 43
        [ $n -lt 3 ] && echo $((n + 1)) > "$3/nextpass.in"; exit 42"#;
    folder.script("p/output_validator/run", talk);
    test(&folder, "--exe=cat")
        .exits(2)
        .prints("more than 2 passes");
    let settings =
        folder.read("p/problem.yaml") + "\nlimits: {validation_passes: 3, time_limit: 4}";
    folder.write("p/problem.yaml", settings);
    test(&folder, "--exe=cat")
        .exits(0)
        .complains("4 s, 1024 MiB, interactor");
}

/// A C program that works for as many milliseconds as its input says, times `factor`.
fn busy(factor: u32) -> String {
    format!(
        "#include <stdio.h>\n#include <time.h>\nint main() {{ long ms; scanf(\"%ld\", &ms);
            while (clock() < CLOCKS_PER_SEC / 1000 * ms * {factor}); }}"
    )
}

#[test]
fn a_kattis_time_limit_comes_from_the_accepted_submissions_on_all_cases() {
    let folder = package(&[
        ("problem.yaml", "limits: {time_resolution: 0.2}"),
        ("data/sample/1.in", "10"),
        ("data/sample/1.ans", ""),
        ("data/sample/1.out", "shown in the statement"),
        ("data/secret/1.in", "85"),
        ("data/secret/1.ans", ""),
        ("submissions/accepted/model.c", &busy(1)),
        ("submissions/accepted/broken.c", "#error"),
        ("submissions/accepted/Other.java", ""),
        ("slower.c", &busy(30)),
    ]);
    let quick = test(&folder, "--exe=true")
        .exits(0)
        .complains("at least 0.2 s");
    assert!(!quick.stderr.contains("model.c"), "{quick:?}");
    // Five times 85 ms, rounded up. The sample takes 300 ms, and the other case 2,550.
    test(&folder, "--exe=p/slower.c --only=sample")
        .exits(0)
        .complains("the time limit is 0.6 s, since p/submissions/accepted/model.c");
    assert_eq!(
        test(&folder, "--exe=p/slower.c --json").verdicts(),
        "AC TLE"
    );
    test(&folder, "--exe=p/slower.c --only=sample --time-limit=0.2").exits(1);
    folder.write("p/data/secret/1.in", "10");
    test(&folder, "--exe=p/slower.c --only=sample").exits(1);
}

#[test]
fn kattis_adds_the_included_files_of_a_submissions_language() {
    let main = "#include <stdio.h>\nint solve(void);\nint main() { printf(\"%d\", solve()); }";
    let folder = package(&[
        ("problem.yaml", ""),
        ("data/sample/1.in", ""),
        ("data/sample/1.ans", "7"),
        ("include/default/seven", "7"),
        ("include/c/driver.c", main),
        ("include/cpp/driver.cpp", "#error"),
        (
            "include/rust/seven.rs",
            "pub const N: u8 = include!(\"seven\");",
        ),
        ("a.c", "int solve(void) { return\n#include \"seven\"\n; }"),
        ("a.rs", "mod seven; fn main() { print!(\"{}\", seven::N) }"),
    ]);
    test(&folder, "--exe=p/a.c").exits(0);
    test(&folder, "--exe=p/a.rs").exits(0);
    folder.write("p/include/default/seven", "8");
    test(&folder, "--exe=p/a.c").exits(1).prints("got 8");
    test(&folder, "--exe=cat").complains("`include` is added only");
}

#[test]
fn a_library_checker_problem_has_its_cases_generated_outside_its_folder() {
    let info = "timelimit = 5.0\n[[tests]]\nname = 'example.in'\nnumber = 1\n\
                [[tests]]\nname = 'random.cpp'\nnumber = 2\n[params]\nBASE = 1_0";
    let generator = r#"#include "common.h"
        #include "../params.h"
        int main(int, char** words) { printf("%lld\n", BASE + *words[1] - '0'); }"#;
    let solution = "#include \"common.h\"\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", n / 2 * 2); }";
    let folder = package(&[
        ("info.toml", info),
        ("../common/common.h", "#include <stdio.h>"),
        ("gen/example_00.in", "4\n"),
        ("gen/random.cpp", generator),
        ("sol/correct.cpp", solution),
    ]);
    let ran = test(&folder, "--exe=cat")
        .exits(1)
        .complains("5 s, 1024 MiB");
    let ran = ran
        .prints("2/3 passed")
        .prints("WA  random_01  line 1, token 1: expected 10, got 11");
    assert!(!folder.path("p/in").exists() && !folder.path("p/params.h").exists());
    let again = test(&folder, "--exe=p/sol/correct.cpp").exits(0);
    assert!(!again.stderr.contains("making them"), "{again:?}");

    // A cache that has lost a file, or part of one, is made again.
    let cache = std::path::Path::new(
        ran.stderr
            .split("once, in ")
            .nth(1)
            .unwrap()
            .lines()
            .next()
            .unwrap(),
    );
    std::fs::remove_file(cache.join("in/random_01.in")).unwrap();
    test(&folder, "--exe=cat").prints("2/3 passed");
    std::fs::write(cache.join("out/random_00.out"), "").unwrap();
    test(&folder, "--exe=cat").prints("2/3 passed");

    folder.write("p/info.toml", info.replace("1_0", "20"));
    test(&folder, "--exe=cat").prints("expected 20, got 21");
    folder.write("p/checker.cpp", "int main() { return 0; }");
    test(&folder, "--exe=cat")
        .exits(0)
        .complains("checker p/checker.cpp");
}

#[test]
fn a_polygon_package_gives_its_limits_files_checker_and_groups() {
    let description = r#"<?xml version="1.0" encoding="utf-8" standalone="no"?>
        <problem><judging input-file="a.in" output-file=""><testset name="tests">
            <time-limit>1500</time-limit><memory-limit>67108864</memory-limit>
            <tests><test group="0"/><test group="1"/><test group="1"/></tests>
        </testset></judging>
        <assets><checker><source path="files/check.c"/></checker></assets></problem>"#;
    let checker = "#include <stdio.h>\nint main(int n, char** words) { return fgetc(fopen(words[2], \"r\")) == '3'; }";
    let folder = package(&[("problem.xml", description), ("files/check.c", checker)]);
    for n in 1..=3 {
        folder.write(format!("p/tests/0{n}"), n.to_string());
        folder.write(format!("p/tests/0{n}.a"), "other");
    }
    let ran = test(&folder, "--exe=cat").exits(1);
    let ran = ran.complains("1.5 s, 64 MiB, checker p/files/check.c, reads a.in");
    ran.prints("group-0  1/1 passed")
        .prints("group-1  1/2 passed");
    assert_eq!(
        test(&folder, "--exe=cat --json --only=group-1").verdicts(),
        "AC WA"
    );

    for (inside, cases) in [
        ("p", "."),
        ("p", "tests"),
        ("p/tests", "."),
        ("p/files", ".."),
    ] {
        let mut command = folder.command(&["test", "--exe=cat", "--json", "--cases", cases]);
        assert_eq!(
            Ran::of(command.current_dir(folder.path(inside))).verdicts(),
            "AC AC WA"
        );
    }

    std::fs::remove_file(folder.path("p/tests/03")).unwrap();
    test(&folder, "--exe=cat")
        .exits(2)
        .complains("tests/03: its input is missing");
    test(&folder, "--exe=cat --only=group-1").exits(2);
    test(&folder, "--exe=cat --only=group-0").exits(0);
}

#[test]
fn a_standard_polygon_package_has_its_tests_and_answers_made() {
    let description = r#"<problem><judging><testset name="tests"><tests>
            <test method="manual"/><test method="generated" cmd="gen 4 5" group="big"/>
            <test method="generated" cmd="gen files" from-file="3"/>
            <test method="generated" cmd="gen files" from-file="4"/>
        </tests></testset></judging>
        <files><executables><executable><source path="files/gen.c"/></executable></executables></files>
        <assets><solutions>
            <solution tag="rejected"><source path="solutions/absent.c"/></solution>
            <solution tag="main"><source path="solutions/main.c"/></solution>
        </solutions></assets></problem>"#;
    let generator = r#"#include <stdio.h>
        int main(int n, char** words) {
            if (n == 3) return !printf("%s%s", words[1], words[2]);
            fputs("3", fopen("3", "w")); fputs("44", fopen("04", "w"));
        }"#;
    let solution = "#include <stdio.h>\nint main() { putchar(getchar()); }";
    let folder = package(&[
        ("problem.xml", description),
        ("tests/01", "\u{feff}7\r\n"),
        ("files/gen.c", generator),
        ("solutions/main.c", solution),
    ]);
    let ran = test(&folder, "--exe=cat")
        .exits(1)
        .prints("cat  2/4 passed")
        .prints("WA  tests/04  line 1, token 1: expected 4, got 44")
        .prints("group-big  0/1 passed");
    ran.prints("WA  tests/02  line 1, token 1: expected 4, got 45");
}

#[test]
fn an_interactive_polygon_package_has_its_answers_made_by_a_dialogue() {
    let description = r#"<problem><judging><testset name="tests"><tests>
            <test method="manual"/><test method="generated" cmd="gen"/>
        </tests></testset></judging>
        <files><executables><executable><source path="gen.c"/></executable></executables></files>
        <assets><checker><source path="check"/></checker><interactor><source path="talk"/></interactor>
        <solutions>
            <solution tag="main"><source path="Main.java"/></solution>
            <solution tag="accepted"><source path="right.c"/></solution>
        </solutions></assets></problem>"#;
    let folder = package(&[
        ("problem.xml", description),
        ("tests/01", "7\n"),
        ("gen.c", "#include <stdio.h>\nint main() { puts(\"8\"); }"),
        (
            "right.c",
            "#include <stdio.h>\nint main() { getchar(); puts(\"8\"); }",
        ),
    ]);
    folder.script("p/talk", r#"cat "$1"; head -n 1 > "$2""#);
    folder.script("p/check", r#"cmp -s "$2" "$3""#);
    assert_eq!(test(&folder, "--exe=cat --json").verdicts(), "WA AC");
}

#[test]
fn a_mistake_in_a_package_names_its_file() {
    for (file, text, complaint) in [
        ("problem.yaml", "limits: [", "line"),
        ("problem.yaml", "limits: {memory: 0}", "from 1 to"),
        ("problem.yaml", "limits: {time_limit: -1}", "above 0"),
        (
            "problem.yaml",
            "validation: custom",
            "no folder `output_validator`",
        ),
        (
            "problem.yaml",
            "validator_flags: float_tolerance",
            "needs a number",
        ),
        (
            "problem.yaml",
            "validaton: custom",
            "did you mean `validation`?",
        ),
        (
            "problem.yaml",
            "limits: {timelimit: 1}",
            "did you mean `time_limit`?",
        ),
        (
            "problem.yaml",
            "type: interactve",
            "did you mean `interactive`?",
        ),
        (
            "problem.yaml",
            "problem_format_version: 2031-01",
            "`2031-01`",
        ),
        ("problem.yaml", "type: submit-answer", "not a program"),
        (
            "domjudge-problem.ini",
            "special_compare = 'float'",
            "`special_compare`",
        ),
        ("info.toml", "timelimit = 'long'", "line 1"),
        (
            "info.toml",
            "timelimt = 1\ntests = []",
            "did you mean `timelimit`?",
        ),
        (
            "info.toml",
            "timelimit = 1\nchecker = 'gone.cpp'",
            "gone.cpp is missing",
        ),
        (
            "problem.xml",
            "<problem><juding><testset/></juding></problem>",
            "no <judging>",
        ),
        (
            "problem.xml",
            "<problem><judging run-count='2'/></problem>",
            "`run-count`",
        ),
        (
            "problem.xml",
            "<problem><judging><testset><timelimit/></testset></judging></problem>",
            "did you mean `time-limit`?",
        ),
        (
            "problem.xml",
            "<problem><judging><testset><input-path-pattern>../%d</input-path-pattern></testset></judging></problem>",
            "no path pattern",
        ),
        (
            "problem.xml",
            "<problem><judging/></problem>",
            "no <testset>",
        ),
        ("problem.xml", "<problem", "cannot use"),
    ] {
        let folder = package(&[
            (file, text),
            ("data/sample/1.in", ""),
            ("data/sample/1.ans", ""),
        ]);
        test(&folder, "--exe=cat")
            .exits(2)
            .complains(file)
            .complains(complaint);
    }
}

const LATEST: &str = "problem_format_version: 2025-09\nlimits: {time_limit: 5}\n";

/// A Kattis package whose one secret case `cat` passes, with more files.
fn kattis(settings: &str, files: &[(&str, &str)]) -> Sandbox {
    let case = [
        ("problem.yaml", settings),
        ("data/secret/1.in", "4\n"),
        ("data/secret/1.ans", "4\n"),
    ];
    package(&[&case, files].concat())
}

#[test]
fn a_kattis_package_that_is_not_whole_is_refused_by_name() {
    for (file, text, complaint) in [
        (
            "data/secret/2.in",
            "",
            "data/secret/2: its answer 2.ans is missing",
        ),
        (
            "data/secret/2.ans",
            "",
            "data/secret/2: its input 2.in is missing",
        ),
        (
            "data/secret/large/test_group.yaml",
            "",
            "data/secret/large: it has no cases",
        ),
        ("data/testdata.yaml", "grading: custom", "`grading: custom`"),
        ("static_validator/check.py", "", "static_validator"),
    ] {
        let folder = kattis(LATEST, &[(file, text)]);
        test(&folder, "--exe=cat").exits(2).complains(complaint);
        test(&folder, "--exe=cat --only=data/secret/1").exits(0);
    }
    for (settings, file, text, complaint) in [
        ("", "output_validators/v.py", "", "no key `validation`"),
        (
            LATEST,
            "data/secret/1.yaml",
            "arg: [x]",
            "did you mean `args`?",
        ),
        ("languages: [cpp]", "a.py", "", "allows only cpp"),
    ] {
        let folder = kattis(settings, &[(file, text)]);
        test(&folder, "--exe=p/a.py").exits(2).complains(complaint);
    }
    let samples = [
        ("data/sample/1.in", ""),
        ("data/sample/1.ans", ""),
        ("generators/generators.yaml", ""),
    ];
    let folder = package(&samples);
    folder.write("p/output_validator/v.py", "raise SystemExit(42)");
    test(&folder, "--exe=cat")
        .exits(2)
        .complains("no problem.yaml");
    folder.write("p/problem.yaml", LATEST);
    test(&folder, "--exe=cat")
        .exits(2)
        .complains("generators/generators.yaml makes it");
    folder
        .cpw(&["test", "--exe=cat", "--cases=p/data/sample"])
        .exits(0);
}

#[test]
fn every_legacy_validator_must_accept() {
    let folder = kattis(
        "validation: custom",
        &[
            ("output_validators/README.md", ""),
            (
                "output_validators/a/run",
                "echo fine > \"$3/judgemessage.txt\"; exit 42",
            ),
            ("output_validators/b/run", "echo too small >&2; exit 43"),
        ],
    );
    test(&folder, "--exe=cat").exits(1).prints("too small");
    folder.write("p/output_validators/b/run", "#!/bin/sh\r\nexit 42\r\n");
    test(&folder, "--exe=cat").exits(0);
}

#[test]
fn a_validator_is_built_by_its_script_with_the_constants_in() {
    let settings = format!("{LATEST}constants: {{goal: 4, flag: {{value: 1, word: one}}}}");
    let folder = kattis(
        &settings,
        &[
            (
                "data/secret/test_group.yaml",
                "output_validator_args: [{{flag.word}}, 0.10]",
            ),
            ("output_validator/build", "cp source run"),
            (
                "output_validator/source",
                r#"read n; [ "$n $4 $5" = "{{goal}} one 0.10" ] && exit 42; exit 43"#,
            ),
            ("submissions/accepted/a.py", "print({{goal}})"),
            ("../mine.py", "print('{{goal}}')"),
        ],
    );
    test(&folder, "--exe=p/submissions/accepted/a.py").exits(0);
    test(&folder, "--exe=mine.py").exits(1);
    assert!(!folder.path("p/output_validator/run").exists());
    folder.write("p/problem.yaml", settings.replace("goal: 4", "goal: 5"));
    test(&folder, "--exe=cat").exits(1);
    folder.write("p/output_validator/build", "echo no compiler; exit 1");
    test(&folder, "--exe=cat")
        .exits(2)
        .complains("build failed")
        .complains("no compiler");
}

#[test]
fn a_case_has_its_arguments_and_files() {
    let folder = kattis(
        LATEST,
        &[
            ("data/secret/test_group.yaml", "args: [shared]"),
            ("data/secret/1.yaml", "args: [deep/table.in]"),
            ("data/secret/1.files/deep/table.in", "4\n"),
            ("data/secret/2.in", ""),
            ("data/secret/2.ans", "5\n"),
            ("include/default/shared", "5\n"),
        ],
    );
    assert_eq!(test(&folder, "--exe=cat --json").verdicts(), "AC AC");
}

#[test]
fn kattis_takes_cpp23_and_limits_the_source() {
    let source = "extern \"C\" int puts(const char*);\nint main() { puts(__cplusplus > 202002L ? \"4\" : \"\"); }";
    let folder = kattis("limits: {code: 1}", &[("a.cpp", source)]);
    test(&folder, "--exe=p/a.cpp").exits(0);
    folder.write("p/a.cpp", source.to_owned() + &" ".repeat(1024));
    test(&folder, "--exe=p/a.cpp")
        .exits(1)
        .prints("limit of 1 KiB");
}

/// Adds a case for `cat`, which prints its input.
fn add_case(folder: &Sandbox, name: &str, input: &str, answer: &str) {
    folder.write(format!("p/data/{name}.in"), input);
    folder.write(format!("p/data/{name}.ans"), answer);
}

#[test]
fn legacy_points_follow_the_default_grader() {
    let group = |points| {
        format!("accept_score: {points}\nrange: 0 {points}\ngrader_flags: min\non_reject: break")
    };
    let folder = package(&[
        ("problem.yaml", "type: scoring"),
        (
            "data/testdata.yaml",
            "on_reject: continue\nrange: 0 100\ngrader_flags: ignore_sample",
        ),
        (
            "data/secret/testdata.yaml",
            "grader_flags: first_error accept_if_any_accepted",
        ),
        ("data/secret/a/testdata.yaml", &group(30)),
        ("data/secret/b/testdata.yaml", &group(70)),
    ]);
    for (name, answer) in [
        ("sample/1", "2"),
        ("secret/a/1", "1"),
        ("secret/a/2", "1"),
        ("secret/b/1", "1"),
        ("secret/b/2", "2"),
    ] {
        add_case(&folder, name, "1", answer);
    }
    let ran = test(&folder, "--exe=cat")
        .exits(1)
        .prints("3/5 passed  30 of 100 points");
    ran.prints("2/2 passed  30 of 30 points")
        .prints("1/2 passed  0 of 70 points");
    let part = test(&folder, "--exe=cat --json --only=a").json();
    assert!(part["problems"][0]["points"].is_null());
    assert_eq!(
        part["problems"][0]["subtasks"]["data/secret/a"]["earned"],
        30.0
    );
}

#[test]
fn points_of_2025_follow_multipliers_and_requirements() {
    let validator = r#"read n; [ $n = no ] && exit 43; [ $n = yes ] || echo $n > "$3/score_multiplier.txt"; exit 42"#;
    let folder = package(&[
        ("problem.yaml", &format!("{LATEST}type: scoring")),
        ("output_validator/run", validator),
        ("data/secret/a/test_group.yaml", "max_score: 10"),
        (
            "data/secret/b/test_group.yaml",
            "max_score: 40\nscore_aggregation: sum",
        ),
        (
            "data/secret/c/test_group.yaml",
            "max_score: 50\nscore_aggregation: min\nrequire_pass: secret/a",
        ),
    ]);
    for (name, input) in [
        ("a/1", "yes"),
        ("b/1", "1"),
        ("b/2", "0.5"),
        ("c/1", "0.2"),
        ("c/2", "0.8"),
    ] {
        add_case(&folder, &format!("secret/{name}"), input, "");
    }
    // 10, then 20 + 10, then a fifth of 50.
    let ran = test(&folder, "--exe=cat")
        .exits(1)
        .prints("2/5 passed  50 of 100 points");
    ran.prints("partial score multiplier 0.5");
    add_case(&folder, "secret/a/1", "no", "");
    test(&folder, "--exe=cat").prints("1/5 passed  30 of 100 points");
    add_case(&folder, "secret/b/1", "2", "");
    test(&folder, "--exe=cat")
        .exits(2)
        .prints("no number from 0 to 1");
}

#[test]
fn polygon_has_every_test_set_run_by_its_patterns_and_its_points_added() {
    let description = r#"<problem><judging>
        <testset name="pretests"><memory-limit>67108864</memory-limit><test-count>1</test-count>
            <input-path-pattern>pre/t%d.txt</input-path-pattern><answer-path-pattern>pre/a%03d.txt</answer-path-pattern></testset>
        <testset name="tests"><tests>
            <test group="a" points="5"/><test group="a" points="5"/><test group="b" points="20"/><test group="b"/><test group="c" points="70"/>
        </tests><groups>
            <group name="a" points-policy="each-test"/><group name="b" points="20" points-policy="complete-group"/>
            <group name="c" points-policy="complete-group"><dependencies><dependency group="a"/></dependencies></group>
        </groups></testset></judging></problem>"#;
    let folder = package(&[
        ("problem.xml", description),
        ("pre/t1.txt", "1"),
        ("pre/a001.txt", "2"),
    ]);
    for (number, answer) in (1..).zip(["1", "2", "1", "1", "1"]) {
        folder.write(format!("p/tests/0{number}"), "1");
        folder.write(format!("p/tests/0{number}.a"), answer);
    }
    assert_eq!(
        test(&folder, "--exe=cat --json").verdicts(),
        "WA AC WA AC AC AC"
    );
    test(&folder, "--exe=cat").prints("4/6 passed  25 of 100 points");
    folder
        .cpw(&["test", "--exe=cat", "--cases=p/tests"])
        .prints("4/5 passed");
    std::fs::remove_file(folder.path("p/pre/a001.txt")).unwrap();
    test(&folder, "--exe=cat")
        .exits(2)
        .complains("pre/t1.txt: its answer is missing");
}

#[test]
fn polygons_grader_is_compiled_into_each_solution() {
    let description = r#"<problem><judging><testset name="tests"><test-count>1</test-count></testset></judging>
        <files><resources><file for-types="cpp.*" path="files/grader.cpp">
            <stages><stage name="compile"/></stages><assets><asset name="solution"/></assets>
        </file></resources></files></problem>"#;
    let grader = "extern \"C\" int putchar(int); int solve(); int main() { putchar(solve()); }";
    let folder = package(&[
        ("problem.xml", description),
        ("files/grader.cpp", grader),
        ("tests/01", ""),
        ("tests/01.a", "7"),
        ("a.cpp", "int solve() { return '7'; }"),
        ("a.py", "print(7)"),
    ]);
    test(&folder, "--exe=p/a.cpp").exits(0);
    test(&folder, "--exe=p/a.py")
        .exits(2)
        .complains("grader.cpp");
}

#[test]
fn library_checkers_hashes_tell_old_tests_from_new() {
    // What `sha256sum` gives for a line with 5.
    let five = "f0b5c2c2211c8d67ed15e75e656c7862d086e9245420892a7de62cd9ec582a06";
    let folder = package(&[
        (
            "info.toml",
            "timelimit = 5\nchecker = 'check.py'\n[[tests]]\nname = 'a.py'\nnumber = 1",
        ),
        (
            "hash.json",
            &format!(r#"{{"a_00.in": "{five}", "a_00.out": "{five}"}}"#),
        ),
        (
            "check.py",
            "import sys\nsys.exit(open(sys.argv[2]).read() != '5\\n')",
        ),
        ("gen/a.py", "print(5)"),
        (
            "sol/correct.cpp",
            "extern \"C\" int puts(const char*); int main() { puts(\"5\"); }",
        ),
        ("in/a_00.in", "5\r\n"),
        ("out/a_00.out", "5\n"),
    ]);
    assert!(
        !test(&folder, "--exe=cat")
            .exits(0)
            .stderr
            .contains("making them")
    );
    folder.write("p/in/a_00.in", "4\n");
    test(&folder, "--exe=cat").exits(0).complains("making them");
    folder.write("p/gen/a.py", "print(6)");
    test(&folder, "--exe=cat")
        .exits(2)
        .complains("not the one that hash.json records");
}

#[test]
fn stress_compares_as_the_package_does() {
    let folder = package(&[
        ("problem.yaml", "validator_flags: float_tolerance 0.1"),
        ("data/sample/1.in", "1"),
        ("data/sample/1.ans", "1"),
    ]);
    folder.write("remembers/problem.toml", "cases = '../p'");
    folder.write("plain/problem.toml", "");
    folder.write("near.py", "print(1.01)");
    folder.write("exact.py", "print(1.0)");
    let stress = |cases| {
        let programs = ["--exe=near.py", "--brute=exact.py", "--gen=echo"];
        let mut command = folder.command(&["stress", "--runs=2", "--no-save", "--cases", cases]);
        Ran::of(command.args(programs))
    };
    stress("p").exits(0);
    stress("remembers").exits(0);
    stress("plain").exits(1);
}
