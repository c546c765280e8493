//! Runs each example on the small case in its header:
//!
//! ```text
//! //! Input: 3 3; 0 1; 1 2; 2 1
//! //! Output: 2; 1; 2 | 2; 2; 1
//! ```
//!
//! `;` ends a line, and `|` parts several right outputs. `EXAMPLES="lca staticrmq"` picks some.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

fn names() -> Vec<String> {
    if let Ok(picked) = std::env::var("EXAMPLES") {
        return picked.split_whitespace().map(String::from).collect();
    }
    let paths = fs::read_dir("examples").unwrap();
    let stem = |path: PathBuf| path.file_stem().unwrap().to_str().unwrap().to_owned();
    paths.map(|entry| stem(entry.unwrap().path())).collect()
}

/// Builds the examples, unless `cargo test` just has, and gives their folder.
fn build(names: &[String]) -> PathBuf {
    let features = [
        ("ac-library-rs", cfg!(feature = "ac-library-rs")),
        ("local", cfg!(feature = "local")),
        ("sources", cfg!(feature = "sources")),
    ];
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--quiet", "--target-dir"]).arg(target);
    cargo.args(names.iter().flat_map(|name| ["--example", name]));
    for (feature, _) in features.iter().filter(|feature| feature.1) {
        cargo.args(["--features", feature]);
    }
    assert!(cargo.status().unwrap().success());
    target.join("debug/examples")
}

/// The text that a header's line stands for.
fn unfolded(line: &str) -> String {
    let lines: Vec<_> = line.split(';').map(str::trim).collect();
    lines.join("\n").trim_end().to_owned()
}

fn check(folder: &Path, name: &str) -> Result<(), String> {
    let source = fs::read_to_string(format!("examples/{name}.rs")).unwrap();
    let header = |key: &str| {
        let found = source.lines().find_map(|line| line.strip_prefix(key));
        found.ok_or(format!("{name} has no `{key}` line"))
    };
    let (input, outputs) = (header("//! Input:")?, header("//! Output:")?);
    let mut example = Command::new(folder.join(name));
    example.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = example.spawn().unwrap();
    writeln!(child.stdin.take().unwrap(), "{}", unfolded(input)).unwrap();
    let ran = child.wait_with_output().unwrap();
    let output = unfolded(&String::from_utf8(ran.stdout).unwrap().replace('\n', ";"));
    if ran.status.success() && outputs.split('|').any(|right| unfolded(right) == output) {
        return Ok(());
    }
    Err(format!("{name} printed {output:?} ({})", ran.status))
}

#[test]
fn each_example_answers_its_case() {
    let names = names();
    let folder = build(&names);
    let results = names.iter().map(|name| check(&folder, name));
    let failures: Vec<_> = results.filter_map(Result::err).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
