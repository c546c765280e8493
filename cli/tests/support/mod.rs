//! Scratch workspaces, and `cpw` run inside them.
#![allow(
    dead_code,
    unused_imports,
    reason = "each test binary uses its own part"
)]

mod listener;
mod running;
mod script;

use std::fs::{self, File};
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

pub use listener::{Listener, reply};
pub use running::{Running, eventually};

/// The root of this repository.
pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn shared_target() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("workspaces")
}

/// A folder that is removed when the test ends.
pub struct Sandbox {
    folder: TempDir,
    /// Workspaces share one target folder, so that crates compile once, and so take turns.
    _turn: Option<File>,
    target: PathBuf,
}

impl Sandbox {
    /// An empty folder, outside any workspace.
    pub fn empty() -> Self {
        Self {
            folder: tempfile::tempdir().unwrap(),
            _turn: None,
            target: shared_target(),
        }
    }

    /// A workspace with this repository's `lib`, crates and templates, and no problems.
    /// A test holds one at a time.
    pub fn workspace() -> Self {
        let sandbox = Self::building();
        let manifest = fs::read_to_string(checkout().join("Cargo.toml")).unwrap();
        let profiles = &manifest[manifest.find("[profile.").unwrap()..];
        sandbox.write(
            "Cargo.toml",
            format!("[workspace]\nresolver = '3'\nmembers = ['solutions']\n{profiles}"),
        );
        let solutions = fs::read_to_string(checkout().join("solutions/Cargo.toml")).unwrap();
        let lib = format!("{:?}", checkout().join("lib"));
        sandbox.write(
            "solutions/Cargo.toml",
            solutions.replace("\"../lib\"", &lib),
        );
        sandbox.copy("Cargo.lock");
        if checkout().join("solutions/templates").exists() {
            sandbox.copy("solutions/templates");
        }
        sandbox
    }

    /// A workspace that has no crates and an empty `lib`. It builds in a moment, in a target
    /// folder of its own, so it waits for no other test.
    pub fn small_workspace() -> Self {
        let mut sandbox = Self::empty();
        sandbox.target = sandbox.path("target");
        let manifest = fs::read_to_string(checkout().join("Cargo.toml")).unwrap();
        let profiles = &manifest[manifest.find("[profile.").unwrap()..];
        let members = "[workspace]\nresolver = '3'\nmembers = ['solutions']";
        sandbox.write("Cargo.toml", format!("{members}\n{profiles}"));
        sandbox.package(
            "solutions",
            "solutions",
            "[dependencies]\ncplib.path = '../lib'\n",
        );
        sandbox.package("lib", "cplib", "[features]\nlocal = []\n");
        sandbox.write("lib/src/lib.rs", "");
        sandbox
    }

    /// Writes a manifest that ends in `tables`.
    pub fn package(&self, folder: &str, name: &str, tables: &str) {
        let package = format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2021'");
        self.write(
            format!("{folder}/Cargo.toml"),
            format!("{package}\n{tables}"),
        );
    }

    /// An empty folder in which solutions will be built. A test holds one at a time.
    pub fn building() -> Self {
        let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
        fs::create_dir_all(scratch).unwrap();
        let turn = File::create(scratch.join("turn")).unwrap();
        turn.lock().unwrap();
        Self {
            _turn: Some(turn),
            ..Self::empty()
        }
    }

    /// Adds one of this repository's problems, with its side programs and cases.
    pub fn with_problem(self, name: &str) -> Self {
        for entry in fs::read_dir(checkout().join("solutions/src/bin")).unwrap() {
            let file = entry.unwrap().file_name().into_string().unwrap();
            if file == format!("{name}.rs") || file.starts_with(&format!("{name}--")) {
                self.copy(format!("solutions/src/bin/{file}"));
            }
        }
        self.copy(format!("testcases/{name}"));
        self
    }

    /// Copies a file or folder of this repository to the same place here.
    pub fn copy(&self, relative: impl AsRef<Path>) {
        let relative = relative.as_ref();
        let source = checkout().join(relative);
        if source.is_dir() {
            for entry in fs::read_dir(source).unwrap() {
                self.copy(relative.join(entry.unwrap().file_name()));
            }
        } else {
            self.write(relative, fs::read(source).unwrap());
        }
    }

    pub fn root(&self) -> &Path {
        self.folder.path()
    }

    pub fn path(&self, relative: impl AsRef<Path>) -> PathBuf {
        self.root().join(relative)
    }

    pub fn write(&self, relative: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    #[track_caller]
    pub fn read(&self, relative: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(relative)).unwrap()
    }

    /// Writes a solution or a side program.
    pub fn solution(&self, name: &str, source: &str) {
        self.write(format!("solutions/src/bin/{name}.rs"), source);
    }

    pub fn case(&self, problem: &str, case: &str, input: &str, answer: &str) {
        self.write(format!("testcases/{problem}/{case}.in"), input);
        self.write(format!("testcases/{problem}/{case}.out"), answer);
    }

    /// Any program, set to run here with the shared target folder.
    pub fn program(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.root())
            .env("CARGO_TARGET_DIR", &self.target)
            .env("XDG_CACHE_HOME", shared_target().with_file_name("cache"))
            .env_remove("RUST_BACKTRACE")
            .env_remove("CLICOLOR_FORCE");
        command
    }

    /// The executable of a program that `cpw` has built here.
    pub fn built(&self, name: &str) -> PathBuf {
        let file = format!("{name}{}", std::env::consts::EXE_SUFFIX);
        self.target.join("contest").join(file)
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_cpw"));
        command.args(args);
        command
    }

    pub fn cpw(&self, args: &[&str]) -> Ran {
        Ran::of(&mut self.command(args))
    }

    pub fn cpw_with_input(&self, args: &[&str], input: &str) -> Ran {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_bytes()).unwrap();
        file.rewind().unwrap();
        Ran::of(self.command(args).stdin(file))
    }
}

/// A finished command.
#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            code: output.status.code(),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        self.holds(|ran| ran.code == Some(code), &format!("exit {code}"))
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        self.holds(
            |ran| ran.stdout.contains(text),
            &format!("{text:?} on stdout"),
        )
    }

    #[track_caller]
    pub fn complains(self, text: &str) -> Self {
        self.holds(
            |ran| ran.stderr.contains(text),
            &format!("{text:?} on stderr"),
        )
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }

    /// Of all the cases of a `test --json`, with spaces between.
    #[track_caller]
    pub fn verdicts(&self) -> String {
        let json = self.json();
        let problems = json["problems"].as_array().unwrap().iter();
        let cases = problems.flat_map(|problem| problem["cases"].as_array().unwrap());
        Vec::from_iter(cases.map(|case| case["verdict"].as_str().unwrap())).join(" ")
    }

    #[track_caller]
    fn holds(self, check: impl Fn(&Self) -> bool, expected: &str) -> Self {
        assert!(
            check(&self),
            "expected {expected}; got exit {:?}\n--- stdout\n{}--- stderr\n{}",
            self.code,
            self.stdout,
            self.stderr
        );
        self
    }
}
