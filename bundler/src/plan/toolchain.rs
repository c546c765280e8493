//! Starting cargo and rustc, and noticing when they are no longer the same ones.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::process::output_of;

#[derive(Clone, Debug, Hash, Serialize, Deserialize)]
pub struct Toolchain {
    pub host: String,
    sysroot: PathBuf,
    version: String,
}

impl Toolchain {
    pub fn find(folder: &Path) -> Result<Self> {
        let version = text_of(rustc(folder).arg("-vV"))?;
        let sysroot = text_of(rustc(folder).arg("--print=sysroot"))?;
        let host = version.lines().find_map(|line| line.strip_prefix("host: "));
        Ok(Self {
            host: host.unwrap_or_default().to_owned(),
            sysroot: sysroot.trim_end().into(),
            version,
        })
    }

    /// The files that choose and configure the toolchain for `folder`.
    pub fn files(&self, folder: &Path) -> Vec<PathBuf> {
        let in_any_folder_above = [
            ".cargo/config.toml",
            ".cargo/config",
            "rust-toolchain.toml",
            "rust-toolchain",
        ];
        let above = folder.ancestors();
        let mut files: Vec<_> = above
            .flat_map(|folder| in_any_folder_above.map(|name| folder.join(name)))
            .collect();
        files.push(
            self.sysroot
                .join(format!("bin/rustc{}", env::consts::EXE_SUFFIX)),
        );
        files.push(self.sysroot.join("../../settings.toml"));
        files
    }
}

/// The variables that choose and configure the toolchain.
pub fn environment() -> [Option<OsString>; 5] {
    [
        "PATH",
        "RUSTUP_TOOLCHAIN",
        "RUSTC",
        "RUSTFLAGS",
        "CARGO_HOME",
    ]
    .map(env::var_os)
}

/// rustc, without what a cargo above us set for some other package.
pub fn rustc(folder: &Path) -> Command {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    let is_cargos =
        |key: &str| key.starts_with("CARGO_") && key != "CARGO_HOME" || key == "OUT_DIR";
    for (key, _) in env::vars_os().filter(|(key, _)| key.to_str().is_some_and(is_cargos)) {
        rustc.env_remove(key);
    }
    rustc.current_dir(folder).stdin(Stdio::null());
    rustc
}

pub fn cargo(subcommand: &str, manifest: &Path) -> Command {
    let mut cargo = Command::new("cargo");
    cargo
        .current_dir(manifest.parent().unwrap_or(Path::new(".")))
        .args([subcommand, "--quiet", "--color=never", "--manifest-path"])
        .arg(manifest)
        .stdin(Stdio::null());
    cargo
}

/// What a command prints, if it succeeds.
pub fn text_of(command: &mut Command) -> Result<String> {
    let output = output_of(command)?;
    if !output.status.success() {
        return Err(refusal(command, &output));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

pub fn refusal(command: &Command, output: &Output) -> Error {
    let complaint = String::from_utf8_lossy(&output.stderr);
    let program = command.get_program().display();
    Error::Setup(format!(
        "{program} refuses the package\n{}",
        complaint.trim()
    ))
}
