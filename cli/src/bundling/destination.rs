//! Where a bundle goes. It never replaces the user's own files, and never stays there stale.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use cpw_bundler::{Bundle, SIGNATURE};

use crate::files::short;
use crate::workspace::Workspace;
use crate::{files, terminal};

#[derive(Clone, PartialEq)]
pub enum Destination {
    Stdout,
    File(PathBuf),
}

impl Destination {
    /// `package` is the folder of the package that is bundled.
    pub fn chosen(path: &Path, package: &Path) -> Result<Self> {
        if path == "-" {
            return Ok(Self::Stdout);
        }
        if path.is_dir() {
            bail!(
                "{} is a folder\ngive `-o` the name of a file",
                path.display()
            );
        }
        let mut users = vec![
            package.join("src"),
            package.join("examples"),
            package.join("Cargo.toml"),
        ];
        if let Ok(workspace) = Workspace::find() {
            users.extend(
                ["solutions", "testcases", "lib"].map(|folder| workspace.root().join(folder)),
            );
        }
        refuse_among(path, &users)?;
        Ok(Self::File(path.into()))
    }

    pub fn write(&self, bundle: &Bundle) -> Result<()> {
        match self {
            Self::Stdout => terminal::data(&bundle.text),
            // Renaming over a device or a pipe would replace it.
            Self::File(path) if path.metadata().is_ok_and(|found| !found.is_file()) => {
                fs::write(path, &bundle.text)
                    .with_context(|| format!("cannot write {}", path.display()))?;
            }
            Self::File(path) => {
                refuse_among(path, &bundle.files)?;
                files::replace(path, &bundle.text)?;
            }
        }
        Ok(())
    }

    /// After a failure, takes away the bundle that an earlier run left.
    pub fn discard_stale(&self, is_default: bool) {
        let Self::File(path) = self else { return };
        if !path.is_file() {
            return;
        }
        let is_bundle =
            is_default || files::read_text(path).is_ok_and(|text| text.contains(SIGNATURE));
        match is_bundle && fs::remove_file(path).is_ok() {
            true => terminal::note(format!("removed {}, which was out of date", self.shown())),
            false => terminal::warning(format!(
                "{} is not a fresh bundle: do not submit it",
                self.shown()
            )),
        }
    }

    pub fn shown(&self) -> String {
        match self {
            Self::Stdout => "-".to_owned(),
            Self::File(path) => short(path).display().to_string(),
        }
    }
}

/// Fails if `path` exists, and is or lies in one of `users`.
fn refuse_among(path: &Path, users: &[PathBuf]) -> Result<()> {
    if let Ok(real) = fs::canonicalize(path)
        && users
            .iter()
            .filter_map(|own| fs::canonicalize(own).ok())
            .any(|own| real.starts_with(own))
    {
        bail!(
            "{} is one of your own files, and a bundle never replaces those\ngive `-o` another name",
            path.display()
        );
    }
    Ok(())
}
