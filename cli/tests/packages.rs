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
    ran.prints("2/3 passed")
        .prints("WA  random_01  line 1, token 1: expected 10, got 11");
    assert!(!folder.path("p/in").exists() && !folder.path("p/params.h").exists());
    let again = test(&folder, "--exe=p/sol/correct.cpp").exits(0);
    assert!(!again.stderr.contains("making them"), "{again:?}");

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
    test(&folder, "--exe=cat").complains("only 2 of the package's 3 tests");
}

#[test]
fn a_standard_polygon_package_has_its_tests_and_answers_made() {
    let description = r#"<problem><judging><testset name="tests"><tests>
            <test method="manual"/><test method="generated" cmd="gen 4 5" group="big"/>
            <test method="generated" cmd="many" from-file="3"/>
        </tests></testset></judging>
        <files><executables><executable><source path="files/gen.c"/></executable></executables></files>
        <assets><solutions>
            <solution tag="rejected"><source path="solutions/absent.c"/></solution>
            <solution tag="main"><source path="solutions/main.c"/></solution>
        </solutions></assets></problem>"#;
    let generator = "#include <stdio.h>\nint main(int n, char** words) { printf(\"%s%s\", words[1], words[2]); }";
    let solution = "#include <stdio.h>\nint main() { putchar(getchar()); }";
    let folder = package(&[
        ("problem.xml", description),
        ("tests/01", "\u{feff}7\r\n"),
        ("files/gen.c", generator),
        ("solutions/main.c", solution),
    ]);
    let ran = test(&folder, "--exe=cat")
        .exits(1)
        .complains("only 2 of the package's 3 tests");
    let ran = ran
        .prints("cat  1/2 passed")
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
        ("info.toml", "timelimit = 'long'", "line 1"),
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
