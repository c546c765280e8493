//! Interactive problems, where a tester starts the solution.

use serde_json::json;

use crate::{column, desk};

#[test]
fn a_tester_gets_a_folder_of_inputs_by_the_settings_there() {
    let desk = desk();
    desk.write("tools/in/0000.txt", "\u{feff}4\r\n");
    desk.write("tools/in/0001.txt", "6");
    desk.write(
        "tools/in/problem.toml",
        "objective = 'min'\r\ntester = '../../tester'",
    );
    desk.script(
        "tester",
        r#"said=$("$@"); echo "$said"; echo "Score = $said" >&2"#,
    );
    desk.script("solution", "read n && echo $((n * 2))");
    let run = desk.cpw(&["score", "--exe=./solution", "--cases=tools/in", "--json"]);
    let run = run.exits(0).json();
    assert_eq!(column(&run, "name"), json!(["0000", "0001"]));
    assert_eq!(
        (column(&run, "score"), &run["objective"]),
        (json!([8, 12]), &json!("min"))
    );
    assert_eq!(desk.read("scores/runs/1/out/0001.txt"), "12\n");
}

#[test]
fn the_solutions_stderr_and_exit_code_are_its_own() {
    let desk = desk();
    let waits = r#"echo "Score = $("$1")" >&2"#;
    let leaves_first =
        r#"mkfifo said.$$; "$1" > said.$$ & read n < said.$$; echo "Score = $n" >&2"#;
    let gives_up = r#"said=$("$1") || exit 1; echo "Score = $said" >&2"#;
    for (tester, solution, verdict, score) in [
        (
            waits,
            "echo 'Score = 999, N = 3' >&2; printf done >&2; echo 5",
            "AC",
            json!(5),
        ),
        (waits, "echo 5; exit 101", "RE", json!(null)),
        (waits, "echo 5; kill -9 $$", "RE", json!(null)),
        (waits, "echo 0", "WA", json!(null)),
        (leaves_first, "echo 5; sleep 0.1; exit 1", "RE", json!(null)),
        (gives_up, "exit 3", "RE", json!(null)),
        (
            "\"$1\"; exit 1",
            "echo 'Score = 5' >&2",
            "FAIL",
            json!(null),
        ),
    ] {
        desk.script("tester", tester);
        desk.script("solution", solution);
        let call = [
            "score",
            "--exe=./solution",
            "--gen=./gen",
            "--tester=./tester",
        ];
        let run = desk
            .cpw(&[&call[..], &["--seeds=0..1", "--time-limit=60", "--json"]].concat())
            .json();
        let case = &run["cases"][0];
        assert_eq!(
            (&case["verdict"], &case["score"]),
            (&json!(verdict), &score),
            "{solution}: {run}"
        );
    }
    assert_eq!(
        desk.read("scores/runs/1/err/0.txt"),
        "Score = 999, N = 3\ndone"
    );
    let absent = [
        "score",
        "--exe=./absent",
        "--gen=./gen",
        "--tester=./tester",
    ];
    desk.cpw(&absent).exits(2).complains("absent");
}
