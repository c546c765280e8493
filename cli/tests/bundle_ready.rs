//! A bundle is called ready only if it is the program's code, and its judge will take it.

mod support;

use support::{Ran, Sandbox};

const MANIFEST: &str =
    "[package]\nname = 'app'\nversion = '0.1.0'\nedition = '2021'\n[workspace]\n[dependencies]\n";

const BUNDLE: [&str; 3] = ["bundle", "--manifest-path=Cargo.toml", "--output=out.rs"];

/// `more` goes on from the manifest's `[dependencies]`.
fn package(main: &str, more: &str) -> Sandbox {
    let package = Sandbox::empty();
    package.write("Cargo.toml", [MANIFEST, more].concat());
    package.write("src/main.rs", main);
    package
}

fn with_library(library: &str) -> Sandbox {
    let package = package("fn main() { println!(\"{}\", app::value()); }", "");
    package.write("src/lib.rs", library);
    package
}

fn bundle(package: &Sandbox, flags: &[&str]) -> Ran {
    package.cpw(&[&BUNDLE, flags].concat())
}

/// A workspace in edition 2024 whose problem `p` must print 4.
fn problem(source: &str) -> Sandbox {
    let workspace = Sandbox::workspace();
    let manifest = workspace.read("solutions/Cargo.toml");
    workspace.write("solutions/Cargo.toml", manifest.replace("2021", "2024"));
    workspace.solution("p", source);
    workspace.case("p", "one", "", "4\n");
    workspace
}

#[test]
fn a_file_is_verified_against_the_program() {
    let package = with_library("\npub fn value() -> usize { std::env::args().count() * 41 }");
    let document = bundle(&package, &["--json"]).exits(0).json();
    assert_eq!(document["same_code"], true);
    assert!(bundle(&package, &["--json", "--no-check"]).json()["same_code"].is_null());
    let verify = |text: String, flags: &[&str]| {
        package.write("given.rs", text);
        package.cpw(&[&BUNDLE[..2], &["--verify=given.rs"], flags].concat())
    };
    let text = package.read("out.rs");
    let as_saved = format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"));
    verify(as_saved, &[]).exits(0).prints("same code");
    verify(text.replace("41", "42"), &[])
        .exits(1)
        .complains("lib.rs:2: value");
    let document = verify(text.replace("41", "42"), &["--json"])
        .exits(1)
        .json();
    assert_eq!(document["differences"][0]["line"], 2);
    verify(text.replace("41", "x"), &[])
        .exits(1)
        .complains("cannot find value `x`");
}

#[test]
fn other_code_is_named_and_written_only_by_force() {
    let workspace = problem(
        "fn main() {\n    let name = std::any::type_name::<ac_library::Dsu>();\n    println!(\"{}\", name.len().min(4));\n}\n",
    );
    let refused = workspace.cpw(&["bundle", "p", "--json"]).exits(1);
    assert_eq!(refused.complains("p.rs:1: main").json()["ready"], false);
    assert!(!workspace.path("bundles/p.rs").exists());
    let ran = workspace.cpw(&["bundle", "p", "--force"]).exits(0);
    assert!(!ran.stdout.contains("ready") && !ran.stdout.contains("same code"));
    assert!(workspace.path("bundles/p.rs").exists());
    assert!(!workspace.path("bundles/last-ready").exists());
}

#[test]
fn only_a_case_with_an_answer_makes_it_ready() {
    let workspace = problem("fn main() { println!(\"4\"); }");
    workspace.write("testcases/p/two.in", "");
    let ready = "ready: it compiles to the same code; passed 1 case";
    workspace.cpw(&["bundle", "p"]).exits(0).prints(ready);
    std::fs::remove_file(workspace.path("testcases/p/one.out")).unwrap();
    let ran = workspace.cpw(&["bundle", "p"]).exits(0);
    assert!(!ran.prints("no case has an answer").stdout.contains("ready"));
}

#[test]
fn what_the_judges_rust_lacks_is_named_with_its_line() {
    let library =
        "pub fn unused() -> u8 { 4_u8.isqrt() }\npub fn value() -> u64 {\n    50_u64.isqrt()\n}";
    let newer_syntax = "\nfn main() { match 3 { 0..5 => {} _ => {} } }";
    for (package, place, since) in [
        (with_library(library), "lib.rs:3: `isqrt`", "1.84"),
        (package(newer_syntax, ""), "main.rs:2: `..`", "1.80"),
    ] {
        // No toolchain has this version, so that the test means the same on every machine.
        package.write("judges.toml", "[old]\nrust = '1.75.9'");
        let ran = bundle(&package, &["--judge=old"]).exits(1);
        ran.complains(place).complains(since).complains("1.75");
        bundle(&package, &["--judge=codeforces"]).exits(0);
    }
}

#[cfg(unix)]
#[test]
fn the_judges_rust_is_used_if_installed_and_never_taken_on_trust() {
    let package = package("fn main() {}", "");
    std::fs::create_dir(package.path("bin")).unwrap();
    let for_cses = || {
        let mut command = package.command(&[&BUNDLE[..], &["--judge=cses"]].concat());
        let path = std::env::var("PATH").unwrap();
        Ran::of(command.env("PATH", format!("{}:{path}", package.path("bin").display())))
    };
    package.script("bin/clippy-driver", "exit 1");
    package.script("bin/rustup", "exit 1");
    for_cses()
        .exits(0)
        .complains("not checked against the judge's older Rust, 1.75");

    // A stand-in for Rust 1.75, which refuses every program.
    package.script(
        "bin/old-rustc",
        "case $1 in -*format*) set -- \"$@\" -Dwarnings -Dmissing-docs;; esac\nexec rustc \"$@\"",
    );
    let rustup = format!(
        "if [ $1 = which ]; then echo {}; else echo 1.75.0-$(rustc --print host-tuple); fi",
        package.path("bin/old-rustc").display()
    );
    package.script("bin/rustup", &rustup);
    for_cses()
        .exits(1)
        .complains("the judge has Rust 1.75")
        .complains("missing documentation");
}

#[test]
fn a_lint_that_only_the_judges_edition_denies_stops_nothing() {
    let source = "static mut SEEN: Vec<u32> = Vec::new();\nfn main() { unsafe { SEEN.push(7); println!(\"{}\", SEEN.len()); } }";
    bundle(&package(source, ""), &["--judge=atcoder"])
        .exits(0)
        .prints("same code");
}

#[test]
fn a_solution_keeps_its_edition_if_the_judge_has_it() {
    let workspace = problem("fn main() { println!(\"4\"); }");
    let edition = |judge| {
        workspace
            .cpw(&["bundle", "p", judge, "--json"])
            .exits(0)
            .json()["edition"]
            .clone()
    };
    assert_eq!(edition("--judge=codeforces"), 2024);
    assert_eq!(edition("--judge=codingame"), 2021);
}

#[test]
fn a_judges_cfg_applies() {
    let workspace =
        problem("fn main() { #[cfg(not(atcoder))] println!(\"trace\"); println!(\"4\"); }");
    workspace
        .cpw(&["bundle", "p", "--judge=atcoder"])
        .exits(0)
        .prints("ready");
    workspace.cpw(&["bundle", "p", "--judge=luogu"]).exits(1);
}

#[test]
fn offered_crates_switch_on_features_in_each_other_wherever_cargo_builds() {
    let source = "fn main() { println!(\"{}\", num_integer::gcd(4, num_traits::pow(2, 5))); }";
    let package = package(source, "num-integer = '0.1'\nnum-traits = '0.2'");
    package.write(
        ".cargo/config.toml",
        "[build]\ntarget-dir = 'made'\nbuild-dir = 'making'",
    );
    package.write(
        "judges.toml",
        "[school]\ncrates = { num-integer = '0.1', num-traits = '0.2' }",
    );
    let mut command = package.command(&[&BUNDLE[..], &["--judge=school", "--json"]].concat());
    let document = Ran::of(command.env_remove("CARGO_TARGET_DIR"))
        .exits(0)
        .json();
    assert_eq!(document["crates"], serde_json::json!([]));
    assert_eq!(document["same_code"], true);
    assert!(package.path("made").exists() && !package.path("target").exists());
}

#[test]
fn cargos_lints_and_variables_apply() {
    let source = "fn main() { println!(\"{} {}\", 200_i8, env!(\"HANDLE\")); }";
    let package = package(source, "[lints.rust]\noverflowing_literals = 'warn'");
    package.write(".cargo/config.toml", "[env]\nHANDLE = 'mine'");
    bundle(&package, &[]).exits(0).prints("same code");
    assert!(package.read("out.rs").contains("\"mine\""));
}

#[cfg(unix)]
#[test]
fn a_bundle_that_cannot_be_written_leaves_no_old_one() {
    let package = package("fn main() {}", "");
    bundle(&package, &["--no-check"]).exits(0);
    package.write(
        "src/main.rs",
        format!("fn main() {{}} //{}.", " ".repeat(900_000)),
    );
    let mut limited = package.program("sh");
    limited.args([
        "-c",
        "trap '' XFSZ; ulimit -f 800; exec \"$@\" --no-check",
        "sh",
    ]);
    Ran::of(limited.arg(env!("CARGO_BIN_EXE_cpw")).args(BUNDLE)).exits(2);
    assert!(!package.path("out.rs").exists());
}
