//! Starting cargo and rustc, and noticing when they are no longer the same ones.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde::{Deserialize, Serialize};

use crate::process::output_of;
use cpw_bundler_data::{Error, Result};

#[derive(Clone, Debug, Hash, Serialize, Deserialize)]
pub struct Toolchain {
    pub host: String,
    /// Such as `1.95.0`.
    pub release: String,
    /// The lints that are errors unless they are lowered.
    pub denied_lints: Vec<String>,
    pub rustc: PathBuf,
    /// Where it is run, since rustup chooses by the folder.
    folder: PathBuf,
    sysroot: PathBuf,
    version: String,
}

impl Toolchain {
    /// The one that cargo uses in `folder`.
    pub fn find(folder: &Path) -> Result<Self> {
        Self::of(
            env::var_os("RUSTC").unwrap_or("rustc".into()).into(),
            folder,
        )
    }

    /// rustup's toolchain of a version such as `1.89`, if it has one. Nothing is downloaded.
    pub fn installed(&self, version: &str) -> Option<Self> {
        let rustup = |arguments: &[&str]| text_of(self.tool("rustup").args(arguments)).ok();
        let list = rustup(&["toolchain", "list"])?;
        let is_wanted = |name: &&str| {
            let rest = name.strip_prefix(version);
            rest.is_some_and(|rest| rest.starts_with(['.', '-']) && rest.ends_with(&self.host))
        };
        let name = list.split_whitespace().rfind(is_wanted)?;
        let rustc = rustup(&["which", "--toolchain", name, "rustc"])?;
        Self::of(rustc.trim_end().into(), &self.folder).ok()
    }

    fn of(rustc: PathBuf, folder: &Path) -> Result<Self> {
        let ask = |argument| text_of(tool(&rustc, folder).arg(argument));
        let (version, lints) = (ask("-vV")?, ask("-Whelp")?);
        let field = |name| version.lines().find_map(|line| line.strip_prefix(name));
        let denied = lints.lines().filter_map(|line| {
            let mut words = line.split_whitespace();
            let name = words.next()?;
            (words.next()? == "deny").then(|| name.replace('-', "_"))
        });
        Ok(Self {
            host: field("host: ").unwrap_or_default().to_owned(),
            release: field("release: ").unwrap_or_default().to_owned(),
            denied_lints: denied.collect(),
            sysroot: ask("--print=sysroot")?.trim_end().into(),
            folder: folder.to_owned(),
            rustc,
            version,
        })
    }

    pub fn rustc(&self) -> Command {
        self.tool(&self.rustc)
    }

    /// Another of its programs.
    pub fn tool(&self, program: impl AsRef<Path>) -> Command {
        tool(program.as_ref(), &self.folder)
    }

    /// The files that choose and configure it.
    pub fn files(&self) -> Vec<PathBuf> {
        let in_any_folder_above = [
            ".cargo/config.toml",
            ".cargo/config",
            "rust-toolchain.toml",
            "rust-toolchain",
        ];
        let above = self.folder.ancestors();
        let mut files: Vec<_> = above
            .flat_map(|folder| in_any_folder_above.map(|name| folder.join(name)))
            .collect();
        let rustc = format!("bin/rustc{}", env::consts::EXE_SUFFIX);
        // The last three change when rustup adds clippy, picks a default, or installs a toolchain.
        let installed = [
            &rustc,
            "lib/rustlib/components",
            "../../settings.toml",
            "../../update-hashes",
        ];
        files.extend(installed.map(|name| self.sysroot.join(name)));
        files
    }
}

/// The variables that choose and configure the toolchain.
pub const VARIABLES: [&str; 5] = [
    "CARGO_HOME",
    "PATH",
    "RUSTC",
    "RUSTFLAGS",
    "RUSTUP_TOOLCHAIN",
];

/// Whether cargo sets a variable for the package that it builds or runs.
pub fn is_set_by_cargo(name: &str) -> bool {
    name.starts_with("CARGO_") && name != "CARGO_HOME" || name == "OUT_DIR"
}

/// Without what a cargo above us set for some other package.
fn tool(program: &Path, folder: &Path) -> Command {
    let mut command = Command::new(program);
    for (key, _) in env::vars_os().filter(|(key, _)| key.to_str().is_some_and(is_set_by_cargo)) {
        command.env_remove(key);
    }
    command.current_dir(folder).stdin(Stdio::null());
    command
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
    let (program, status) = (command.get_program().display(), output.status);
    Error::Setup(match complaint.trim() {
        "" => format!("{program} failed without a word ({status})\ncheck the free memory and disk"),
        complaint => format!("{program} refuses the package\n{complaint}"),
    })
}
