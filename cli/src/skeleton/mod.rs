//! The files that `cpw` gives a workspace: `init` writes them, and `upgrade` brings them up to date.

mod library;
pub mod record;

use std::fmt::Write as _;

use anyhow::Result;

use crate::templates;
use record::Files;

macro_rules! stored {
    ($file:literal) => {
        include_str!(concat!("../../templates/workspace/", $file))
    };
}

pub const TASKS: &str = ".vscode/tasks.json";

/// Stored under other names, since a package cannot carry another's `Cargo.toml`.
const PLAIN: [(&str, &str); 7] = [
    ("Cargo.toml", stored!("root.toml")),
    ("solutions/Cargo.toml", stored!("solutions.toml")),
    ("cpw.toml", stored!("preferences.toml")),
    (".cargo/config.toml", stored!("cargo-config.toml")),
    (TASKS, stored!("tasks.json")),
    ("README.md", stored!("README.md")),
    (".gitignore", "/target\n/bundles\n/scores\n"),
];

pub fn files(cli: &clap::Command) -> Result<Files> {
    let mut files = Files::from(PLAIN.map(|(path, text)| (path.into(), text.into())));
    files.insert("justfile".into(), justfile(cli));
    for (path, text) in library::files()? {
        files.insert(format!("lib/{path}"), text);
    }
    for &(name, text) in templates::SHIPPED {
        files.insert(format!("solutions/templates/{name}.rs"), text.into());
    }
    Ok(files)
}

/// A recipe for each command that works inside a workspace.
fn justfile(cli: &clap::Command) -> String {
    let mut text = stored!("justfile-head").to_owned();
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
