//! `cpw bundle NAME`, in a workspace.

mod support;

use support::{Ran, Sandbox};

const SUM: &str = "// Adds two numbers.\nuse proconio::input;\n\nfn main() {\n    input! { a: u8, b: u8 }\n    println!(\"{}\", a + b); // the answer\n}\n";

fn with_sum() -> Sandbox {
    let workspace = Sandbox::workspace();
    workspace.solution("sum", SUM);
    workspace.case("sum", "one", "1 2\n", "3\n");
    workspace
}

#[test]
fn the_three_problems_fit_codeforces_and_answer_their_cases_under_bare_rustc() {
    let problems = ["2150", "1091h", "barrier-game"];
    let workspace = problems
        .iter()
        .fold(Sandbox::workspace(), |workspace, name| {
            workspace.with_problem(name)
        });
    for name in problems {
        let document = workspace
            .cpw(&["bundle", name, "--no-check", "--json"])
            .exits(0)
            .json();
        let path = format!("bundles/{name}.rs");
        let text = workspace.read(&path);
        assert_eq!(document["bytes"], text.len());
        assert!(text.len() < 64_000 && document["crates"][0]["bytes"].as_u64() > Some(0));
        assert!(text.starts_with(&workspace.read(format!("solutions/src/bin/{name}.rs"))));
        for edition in ["2021", "2024"] {
            let mut rustc = workspace.program("rustc");
            rustc.args(["--edition", edition, "-Dwarnings", &path]);
            match edition {
                "2021" => rustc.args(["-O", "-o", "judged.exe"]),
                _ => rustc.args(["--emit=metadata", "--crate-name=checked"]),
            };
            Ran::of(&mut rustc).exits(0);
        }
        workspace
            .cpw(&["test", name, "--exe", "judged.exe"])
            .exits(0);
    }
}

#[test]
fn a_bundle_is_ready_once_it_has_passed_the_cases() {
    let workspace = with_sum();
    workspace.cpw(&["bundle", "sum"]).exits(0).prints("ready");
    let checked = workspace.read("bundles/sum.rs");
    let unchecked = workspace
        .cpw(&["bundle", "sum", "--no-check", "-o", "-"])
        .exits(0);
    assert_eq!(unchecked.stdout, checked);
    assert!(checked.contains("proconio 0.6.0 (MIT OR Apache-2.0), by statiolake"));
    assert_eq!(checked.matches("Permission is hereby granted").count(), 1);

    workspace.case("sum", "two", "2 2\n", "5\n");
    workspace
        .cpw(&["bundle", "sum"])
        .exits(1)
        .complains("expected 5, got 4")
        .complains("--force");
    assert!(!workspace.path("bundles/sum.rs").exists());
    assert_eq!(workspace.read("bundles/last-ready/sum.rs"), checked);
    workspace
        .cpw(&["bundle", "sum", "--force"])
        .exits(0)
        .prints("FAILS");
    assert_eq!(workspace.read("bundles/sum.rs"), checked);
}

#[test]
fn a_failure_leaves_no_stale_bundle() {
    let workspace = with_sum();
    for (mistake, code, complaint) in [
        ("a + c", 1, "sum.rs:6"),
        ("a + + ;", 1, "sum.rs:6"),
        ("a + (b", 1, "sum.rs:"),
    ] {
        workspace.solution("sum", SUM);
        workspace.cpw(&["bundle", "sum", "--no-check"]).exits(0);
        workspace.solution("sum", &SUM.replace("a + b", mistake));
        workspace
            .cpw(&["bundle", "sum"])
            .exits(code)
            .complains(complaint);
        assert!(!workspace.path("bundles/sum.rs").exists());
    }
}

#[test]
fn a_mistyped_name_is_corrected() {
    let workspace = with_sum();
    workspace
        .cpw(&["bundle", "sun"])
        .exits(2)
        .complains("did you mean `sum`");
}

#[test]
fn only_a_compatible_version_counts_as_offered() {
    let workspace = Sandbox::workspace();
    workspace.solution("dsu", "fn main() {\n    proconio::input! { n: usize }\n    println!(\"{}\", ac_library::Dsu::new(n).groups().len());\n}\n");
    workspace.case("dsu", "one", "4\n", "4\n");
    workspace.write(
        "testcases/dsu/problem.toml",
        "url = 'https://atcoder.jp/contests/x/tasks/x_a'\n",
    );
    let crates = |flags: &[&str]| {
        let document = workspace
            .cpw(&[&["bundle", "dsu", "--json"], flags].concat())
            .exits(0)
            .json();
        let crates = document["crates"].as_array().unwrap().iter();
        crates
            .map(|krate| krate["name"].as_str().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(crates(&[]), ["proconio"]);
    assert_eq!(
        crates(&["--judge", "Codeforces", "--no-check"]),
        ["ac-library-rs", "proconio"]
    );
    workspace.write(
        "judges.toml",
        "\u{feff}[AtCoder]\r\ncrates = { proconio = '0.6', ac-library-rs = 'none' }",
    );
    assert_eq!(crates(&["--no-check"]), ["ac-library-rs"]);
}

#[test]
fn a_judge_that_is_unknown_or_mistyped_is_named() {
    let workspace = with_sum();
    workspace
        .cpw(&["bundle", "sum", "--judge", "codeforce"])
        .exits(2)
        .complains("did you mean `codeforces`");
    workspace.write("testcases/sum/problem.toml", "judge = 'local'\n");
    workspace
        .cpw(&["bundle", "sum"])
        .exits(2)
        .complains("problem.toml: no judge named `local`");
    workspace.write("judges.toml", "[local]\nmax_byte = 5\n");
    workspace
        .cpw(&["bundle", "sum"])
        .exits(2)
        .complains("judges.toml, line 2")
        .complains("did you mean `max_bytes`");
}

#[test]
fn a_bundle_over_the_limit_is_minified_and_then_refused() {
    let workspace = with_sum();
    let unchecked =
        |flags: &[&str]| workspace.cpw(&[&["bundle", "sum", "--no-check"], flags].concat());
    let minified = unchecked(&["--minify", "-o", "-"]).exits(0).stdout;
    assert!(minified.starts_with(SUM));
    let limits = format!(
        "[exact]\nmax_bytes = {}\n[short]\nmax_characters = {}\n",
        minified.len(),
        minified.len() / 2
    );
    workspace.write("judges.toml", limits);
    unchecked(&["--judge", "exact"])
        .exits(0)
        .complains("minified");
    assert_eq!(workspace.read("bundles/sum.rs"), minified);
    unchecked(&["--judge", "short"])
        .exits(1)
        .complains("B  proconio")
        .complains("B    source");
    assert!(!workspace.path("bundles/sum.rs").exists());
}

#[test]
fn a_crate_newer_than_the_judges_rust_is_warned_of() {
    let workspace = with_sum();
    let unchecked = |judge| {
        workspace
            .cpw(&["bundle", "sum", "--no-check", "--judge", judge])
            .exits(0)
    };
    unchecked("cses").complains("proconio 0.6.0 declares Rust 1.89.0 and the judge has 1.75");
    assert!(!unchecked("codeforces").stderr.contains("warning"));
}

#[test]
fn proconios_attributes_are_rewritten_on_their_own_lines() {
    let workspace = Sandbox::workspace();
    let source = "use proconio::{derive_readable, fastout, input, marker::Usize1};\n\
        #[derive_readable]\n#[derive(Debug)]\nstruct Edge(Usize1, proconio::marker::Chars);\n\
        #[derive_readable]\n#[derive(Debug)]\nstruct Graph {\n    start: u8,\n    edge: Edge,\n}\n\
        #[fastout]\nfn main() {\n    input! { graph: Graph }\n    print!(\"{graph:?}\");\n    println!();\n    println!(\"{}\", line!());\n}\n";
    workspace.solution("graph", source);
    workspace.case(
        "graph",
        "one",
        "7 1 ab\n",
        "Graph { start: 7, edge: Edge(0, ['a', 'b']) }\n16\n",
    );
    let ran = workspace.cpw(&["bundle", "graph"]).exits(0).prints("ready");
    assert!(!ran.stderr.contains("note"), "{}", ran.stderr);
}

#[cfg(target_os = "linux")]
#[test]
fn copying_reaches_the_clipboard_program_or_says_why_not() {
    use std::os::unix::fs::PermissionsExt;

    let workspace = with_sum();
    let with_programs = |script: &str| {
        for name in ["wl-copy", "xclip", "xsel", "clip.exe"] {
            let program = workspace.write(format!("bin/{name}"), format!("#!/bin/sh\n{script}\n"));
            std::fs::set_permissions(program, PermissionsExt::from_mode(0o755)).unwrap();
        }
        let mut command = workspace.command(&["bundle", "sum", "--no-check", "--copy"]);
        command.env(
            "PATH",
            format!(
                "{}:{}",
                workspace.path("bin").display(),
                std::env::var("PATH").unwrap()
            ),
        );
        command
    };
    Ran::of(&mut with_programs("cat > copied"))
        .exits(0)
        .prints("copied");
    assert_eq!(workspace.read("copied"), workspace.read("bundles/sum.rs"));
    Ran::of(&mut with_programs("exit 1"))
        .exits(0)
        .complains("not copied");
}
