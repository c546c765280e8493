//! Builds `puppet.rs`, the program that tests judge.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::hash::{DefaultHasher, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const SOURCE: &str = include_str!("puppet.rs");

/// `CPW_PUPPET` names one that is built already, for a system that has no rustc, such as Wine.
pub fn path() -> PathBuf {
    if let Some(path) = std::env::var_os("CPW_PUPPET") {
        return path.into();
    }
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    fs::create_dir_all(folder).unwrap();
    let turn = fs::File::create(folder.join("puppet.lock")).unwrap();
    turn.lock().unwrap();
    let mut hasher = DefaultHasher::new();
    hasher.write(SOURCE.as_bytes());
    let exe = folder.join(format!("puppet-{:x}{EXE_SUFFIX}", hasher.finish()));
    if !exe.exists() {
        let mut rustc = Command::new("rustc");
        rustc.args(["-", "--edition=2024", "-O", "-o"]).arg(&exe);
        let mut rustc = rustc.stdin(Stdio::piped()).spawn().unwrap();
        rustc
            .stdin
            .take()
            .unwrap()
            .write_all(SOURCE.as_bytes())
            .unwrap();
        assert!(rustc.wait().unwrap().success());
    }
    exe
}
