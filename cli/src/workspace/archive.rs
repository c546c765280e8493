//! The package in which archived programs are built. It is the twin of `solutions`, with the same
//! crates, edition and profiles, but it is no member of the workspace, so editors leave it alone.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use toml::{Table, Value};

use super::settings::located;
use crate::files;

pub const FOLDER: &str = "archive";
const HEADING: &str =
    "# cpw makes this from the workspace's manifests. Edit those, and not this.\n";

/// Brings the package up to date with the workspace at `root`, and gives its folder.
pub fn refresh(root: &Path) -> Result<PathBuf> {
    refuse_foreign_archive(root)?;
    let folder = root.join(FOLDER);
    let text = format!("{HEADING}{}", manifest(root)?);
    if fs::read_to_string(folder.join("Cargo.toml")).ok().as_ref() != Some(&text) {
        files::create(&folder.join(".gitignore"), "/Cargo.*\n/target\n")?;
        files::replace(&folder.join("Cargo.toml"), text)?;
    }
    let saved_at = |folder: &Path| folder.join("Cargo.lock").metadata().ok()?.modified().ok();
    if saved_at(root) > saved_at(&folder) {
        let versions = files::read(&root.join("Cargo.lock"))?;
        files::replace(&folder.join("Cargo.lock"), versions)?;
    }
    Ok(folder)
}

/// Fails if the user has made a package of their own in the archive's place.
pub fn refuse_foreign_archive(root: &Path) -> Result<()> {
    let path = root.join(FOLDER).join("Cargo.toml");
    ensure!(
        !path.exists() || files::read_text(&path)?.starts_with(HEADING.trim_end()),
        "{} is your own, and cpw needs its place for archived problems\n\
         rename that folder; or remove the file, and cpw makes one like that of `solutions`",
        files::short(&path).display()
    );
    Ok(())
}

fn manifest(root: &Path) -> Result<Table> {
    let read = |path: PathBuf| {
        let text = files::read_text(&path)?;
        let mistake = |error| anyhow!("{}, {}", path.display(), located(&text, &error));
        text.parse::<Table>().map_err(mistake)
    };
    let mut twin = read(root.join("solutions/Cargo.toml"))?;
    twin.retain(|key, _| !matches!(key, "bin" | "example" | "test" | "bench"));
    if root.join("solutions/src/lib.rs").exists()
        && let Value::Table(lib) = twin.entry("lib").or_insert(Table::new().into())
    {
        lib.entry("path").or_insert("src/lib.rs".into());
    }
    rebase(&mut twin, "../solutions");
    if let Some(Value::Table(package)) = twin.get_mut("package") {
        match package.get_mut("build") {
            Some(Value::String(script)) => *script = seen_from("../solutions", script),
            None if root.join("solutions/build.rs").exists() => {
                package.insert("build".into(), "../solutions/build.rs".into());
            }
            _ => {}
        }
    }

    let mut shared = read(root.join("Cargo.toml"))?;
    shared.retain(|key, _| matches!(key, "workspace" | "profile" | "patch"));
    if let Some(Value::Table(workspace)) = shared.get_mut("workspace") {
        workspace.retain(|key, _| !matches!(key, "members" | "default-members" | "exclude"));
    }
    rebase(&mut shared, "..");
    twin.extend(shared);
    Ok(twin)
}

/// Makes each `path` in a manifest that lies in `folder` lead to the same place from the archive.
fn rebase(table: &mut Table, folder: &str) {
    for (key, value) in table {
        match value {
            Value::String(path) if key == "path" => *path = seen_from(folder, path),
            Value::Table(inner) => rebase(inner, folder),
            _ => {}
        }
    }
}

fn seen_from(folder: &str, path: &str) -> String {
    Path::new(folder).join(path).to_string_lossy().into_owned()
}
