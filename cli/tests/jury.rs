//! `cplib::jury` against testlib's and Kattis's protocols, by calling its programs as any judge would.

mod support;

use support::{Ran, Sandbox};

const CHECKER: &str = r#"fn main() {
    cplib::jury::check(|input, output, answer| {
        let n = input.read_in(1..=9_usize);
        let (got, best): (Vec<f64>, f64) = (output.read_vec(n), answer.read());
        assert!(best >= 0.0);
        let sum: f64 = got.iter().sum();
        answer.require(!(sum > best), "the answer is beaten");
        if sum < best { output.reject(format!("{sum} is too little")) }
    })
}"#;

/// Builds `name` through `cpw run`, and gives the means to call it with no `cpw` between.
fn built<'a>(
    workspace: &'a Sandbox,
    name: &str,
) -> impl Fn(&[&str]) -> std::process::Command + use<'a> {
    workspace
        .cpw(&["run", name])
        .exits(1)
        .complains("is called as");
    let exe = workspace.built(name);
    move |args| {
        let mut command = workspace.program(&exe);
        command.args(args);
        command
    }
}

#[test]
fn a_checker_blames_the_author_of_the_text_that_is_bad() {
    let workspace = Sandbox::workspace();
    workspace.solution("a--checker", CHECKER);
    let checker = built(&workspace, "a--checker");
    let long = "9".repeat(400);
    for (input, output, answer, code, message) in [
        ("2\n", "1 2\n", "3\n", 0, ""),
        ("\u{feff}2\r\n", "\r\n1\r\n\t2", "\u{feff}3", 0, ""),
        ("2", "1 1", "3", 1, "2 is too little"),
        ("2", "1", "3", 1, "the output ended early: expected f64"),
        ("2", "1\n\nx", "3", 1, "output line 3: expected f64, got x"),
        ("2", "1 NaN", "3", 1, "expected f64, got NaN"),
        ("1", &long, "3", 1, "9999..."),
        (
            "2",
            "1 2\n3",
            "3",
            1,
            "output line 2: expected the end, got 3",
        ),
        ("10", "1 2", "3", 3, "input line 1: expected 1..=9, got 10"),
        ("2", "1 2", "", 3, "the answer ended early"),
        ("2", "2 2", "3", 3, "the answer is beaten"),
        ("2", "1 2", "-1", 3, "panicked"),
    ] {
        for (file, text) in [("in", input), ("out", output), ("ans", answer)] {
            workspace.write(file, text);
        }
        let ran = Ran::of(&mut checker(&["in", "out", "ans"]));
        assert!(ran.exits(code).complains(message).stderr.len() < 300);
    }
    workspace.write("out", b"1 \xff");
    Ran::of(&mut checker(&["in", "out", "ans"])).exits(1);
    let missing = Ran::of(&mut checker(&["in", "absent", "ans"]));
    missing.exits(3).complains("cannot read \"absent\"");

    workspace.write("ans", "3");
    workspace.write("feedback/judgemessage.txt", "");
    for (output, code, message) in [("1 2", 42, ""), ("1 1", 43, "2 is too little")] {
        let output = std::fs::File::open(workspace.write("out", output)).unwrap();
        Ran::of(checker(&["in", "ans", "feedback/"]).stdin(output)).exits(code);
        assert_eq!(workspace.read("feedback/judgemessage.txt"), message);
    }
}

#[test]
fn an_interactor_replies_line_by_line_and_rejects_a_solution_that_leaves() {
    let workspace = Sandbox::workspace();
    workspace.solution("a", "fn main() {}");
    workspace.cpw(&["side", "a", "interactor"]).exits(0);
    let interactor = built(&workspace, "a--interactor");
    workspace.write("in", "10 4\n");
    for (said, code, replies) in [
        ("? 5\n? 4\n! 4\n", 0, "10\n<\n>=\n"),
        ("! 5\n", 1, "10\n"),
        ("? 11\n", 1, "10\n"),
        ("? 5\n", 1, "10\n<\n"),
    ] {
        let said = std::fs::File::open(workspace.write("said", said)).unwrap();
        let ran = Ran::of(interactor(&["in", "result"]).stdin(said));
        assert_eq!(ran.exits(code).stdout, replies);
    }
}

#[test]
fn a_checker_can_have_the_solution_run_twice() {
    let workspace = Sandbox::workspace();
    let checker = r#"use cplib::jury;
    fn main() { jury::check(|_, output, _| {
        if jury::pass() == 1 {
            jury::next_pass(format!("decode {}", output.read::<String>()));
        } else {
            let secret: String = jury::first_input().read_vec(2).remove(1);
            let got: String = output.read();
            output.require(got == secret, format!("{got} is not {secret}"));
        }
    }) }"#;
    workspace.solution("a--checker", checker);
    // Right for a palindrome only, and it says too much of a word of one letter.
    let solution = r#"fn main() {
        let line = std::io::stdin().lines().next().unwrap().unwrap();
        match line.split_once(' ').unwrap() {
            ("encode", "x") => println!("x x"),
            ("encode", word) => println!("{}", String::from_iter(word.chars().rev())),
            (_, word) => println!("{word}"),
        }
    }"#;
    workspace.solution("a", solution);
    for word in ["abba", "abc", "x"] {
        workspace.case("a", word, &format!("encode {word}"), "");
    }
    let unset = workspace.cpw(&["test", "a"]).exits(2);
    unset.prints("needs `protocol = \"kattis\"`");
    workspace.write("testcases/a/problem.toml", "protocol = 'kattis'");
    let ran = workspace.cpw(&["test", "a"]).exits(1).prints("1/3 passed");
    let ran = ran.prints("WA  abc  pass 2: cba is not abc");
    ran.prints("WA  x  output line 1: expected the end");
}
