//! Holds a fixture's bundles against cargo's own build of it.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use cpw_bundler::{Bundle, Request};
use proc_macro2::{TokenStream, TokenTree};

use crate::fixture::{Fixture, LINE_MARK, UNUSED};

pub fn check(text: &str) {
    let fixture = Fixture::parse(text);
    let package = tempfile::tempdir().unwrap();
    fixture.write_to(package.path());
    // Bundled first, since no build may be needed for it.
    let bundles = [false, true].map(|minify| bundle(&fixture, package.path(), minify));
    let expected = output_under_cargo(package.path());
    assert!(!expected.is_empty(), "the fixture prints nothing");
    let local_folder = package.path().file_name().unwrap().to_owned();
    package.close().unwrap();

    for bundle in &bundles {
        let text = &bundle.text;
        let printed = output_on_judge(text, fixture.bundle_edition());
        assert_eq!(printed, expected, "behaves differently:\n{text}");
        assert!(!text.contains(UNUSED), "keeps unused code:\n{text}");
        assert!(
            !text.contains(local_folder.to_str().unwrap()),
            "holds a local path:\n{text}"
        );
        assert_eq!(
            line_marks(text),
            line_marks(&fixture.numbered_solution()),
            "moves lines:\n{text}"
        );
        check_warnings(&bundle.warnings, &fixture.places_to_warn_of());
    }
    let [readable, minified] = bundles.map(|bundle| tokens(bundle.text.parse().unwrap()));
    assert_eq!(readable, minified);
}

fn bundle(fixture: &Fixture, package: &Path, minify: bool) -> Bundle {
    let judge = serde_json::json!({ "edition": fixture.bundle_edition() });
    let mut request = Request::new(package.join("Cargo.toml"));
    request.judge = serde_json::from_value(judge).unwrap();
    request.minify = minify;
    cpw_bundler::bundle(&request).unwrap_or_else(|error| panic!("not bundled: {error}"))
}

/// The number that each marked line claims, and the one that it has.
fn line_marks(text: &str) -> Vec<(&str, usize)> {
    let lines = text.lines().zip(1..);
    lines
        .filter_map(|(line, number)| Some((line.rsplit_once(LINE_MARK)?.1, number)))
        .collect()
}

fn check_warnings(warnings: &[cpw_bundler::Warning], places: &[&str]) {
    let said = Vec::from_iter(warnings.iter().map(ToString::to_string))
        .join("\n")
        .replace('\\', "/");
    assert!(
        !places.is_empty() || said.is_empty(),
        "warns without cause: {said}"
    );
    for place in places {
        assert!(
            said.contains(&format!("{place}:")),
            "no warning of {place}: {said}"
        );
    }
}

fn output_under_cargo(package: &Path) -> String {
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(["run", "--quiet", "--offline", "--target-dir", "oracle"])
        .env("CARGO_INCREMENTAL", "0")
        .env("CARGO_PROFILE_DEV_DEBUG", "false")
        .current_dir(package);
    String::from_utf8(run(&mut cargo, "cargo fails on the fixture").stdout).unwrap()
}

fn output_on_judge(bundle: &str, edition: &str) -> String {
    let judge = tempfile::tempdir().unwrap();
    fs::write(judge.path().join("bundle.rs"), bundle).unwrap();
    let mut rustc = Command::new("rustc");
    rustc
        .args(["bundle.rs", "--edition", edition])
        .current_dir(&judge);
    // This test's own variables would answer an `env!` that the bundle still has.
    for (name, _) in std::env::vars_os() {
        if name.to_string_lossy().starts_with("CARGO_") {
            rustc.env_remove(name);
        }
    }
    let warnings = run(&mut rustc, &format!("does not compile:\n{bundle}")).stderr;
    let warnings = String::from_utf8_lossy(&warnings);
    assert!(
        warnings.is_empty(),
        "compiles with warnings:\n{bundle}\n{warnings}"
    );
    let mut program = Command::new(judge.path().join(format!("bundle{EXE_SUFFIX}")));
    String::from_utf8(run(&mut program, &format!("fails:\n{bundle}")).stdout).unwrap()
}

fn run(command: &mut Command, complaint: &str) -> Output {
    let output = command.output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{complaint}\n{errors}");
    output
}

fn tokens(stream: TokenStream) -> Vec<String> {
    let mut flat = Vec::new();
    for token in stream {
        match token {
            TokenTree::Group(group) => {
                flat.push(format!("{:?}", group.delimiter()));
                flat.extend(tokens(group.stream()));
                flat.push("end of group".to_owned());
            }
            leaf => flat.push(leaf.to_string()),
        }
    }
    flat
}
