//! `cpw init`: a workspace that is the user's own, with no path back to where `cpw` came from.

use std::fmt::Write as _;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};

use crate::outcome::Outcome;
use crate::terminal::{self, GOOD, safe};
use crate::workspace::entry_names;
use crate::{files, templates};

macro_rules! skeleton {
    ($file:literal) => {
        include_str!(concat!("../../templates/workspace/", $file))
    };
}

/// Stored under other names, since a package cannot carry another's `Cargo.toml`.
const SKELETON: [(&str, &str); 5] = [
    ("Cargo.toml", skeleton!("root.toml")),
    ("solutions/Cargo.toml", skeleton!("solutions.toml")),
    (".cargo/config.toml", skeleton!("cargo-config.toml")),
    ("README.md", skeleton!("README.md")),
    (".gitignore", "/target\n/bundles\n"),
];

#[derive(clap::Args)]
pub struct Args {
    /// A new or empty folder
    #[arg(value_hint = clap::ValueHint::DirPath)]
    dir: PathBuf,
}

pub fn run(Args { dir }: Args, cli: &clap::Command) -> Result<Outcome> {
    let contents = contents(cli);
    let shown = safe(dir.display());
    ensure!(
        !dir.is_file(),
        "{shown} is a file\n`cpw init` needs a new or empty folder"
    );
    // Hidden entries, such as `.git`, may stay unless one is ours to write.
    let ours = contents.iter().map(|(path, _)| path.clone());
    let mut in_the_way = entry_names(&dir)?;
    in_the_way.extend(ours.filter(|path| dir.join(path).symlink_metadata().is_ok()));
    if let Some(entry) = in_the_way.iter().min() {
        bail!(
            "{shown} is not empty: it has {}\n\
             nothing was written; `cpw init` needs a new or empty folder",
            safe(entry)
        );
    }

    for folder in ["solutions/src/bin", "testcases"].map(|folder| dir.join(folder)) {
        fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    }
    for (path, text) in contents {
        let path = dir.join(path);
        let created = files::create(&path, text)?;
        ensure!(created, "{} has just appeared", path.display());
    }

    say!("{GOOD}made a workspace{GOOD:#} in {shown}; there,");
    say!("  just listen --watch   takes problems from the browser, and judges each save");
    say!("  just new NAME         starts one by hand");
    say!("  the first build compiles the crates, so start `just listen` ahead of the contest");
    if !is_on_path("cpw") {
        terminal::warning(
            "its justfile calls `cpw`, which is not on PATH\n\
             `cargo install --path cli`, in cpw's sources, puts it there",
        );
    }
    Ok(Outcome::Success)
}

/// Each file's path and text.
fn contents(cli: &clap::Command) -> Vec<(String, String)> {
    let skeleton = SKELETON.map(|(path, text)| (path.to_owned(), text));
    let library = (cplib::sources::FILES.iter()).map(|&(path, text)| (format!("lib/{path}"), text));
    let templates = (templates::SHIPPED.iter())
        .map(|&(name, text)| (format!("solutions/templates/{name}.rs"), text));
    let embedded = skeleton.into_iter().chain(library).chain(templates);
    embedded
        .map(|(path, text)| (path, text.to_owned()))
        .chain([("justfile".to_owned(), justfile(cli))])
        .collect()
}

/// A recipe for each command that works inside a workspace.
fn justfile(cli: &clap::Command) -> String {
    let mut text = skeleton!("justfile-head").to_owned();
    for command in cli.get_subcommands() {
        let name = command.get_name();
        if !matches!(name, "init" | "completions") {
            let about = command.get_about().unwrap_or_default();
            let recipe = format!("{name} *args:\n    @exec cpw {name} \"$@\"");
            writeln!(text, "\n# {about}\n[no-cd, no-exit-message]\n{recipe}").expect("a string");
        }
    }
    text
}

fn is_on_path(program: &str) -> bool {
    let file = Path::new(program).with_extension(env::consts::EXE_EXTENSION);
    let path = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&path).any(|folder| folder.join(&file).is_file())
}
