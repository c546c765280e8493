//! Where a bundle goes. Only an empty file, or a bundle that nobody has edited, is ever replaced
//! or removed.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cpw_bundler::is_unedited_bundle;

use super::gate::Admitted;
use crate::files::short;
use crate::{files, terminal};

/// Beside each usual bundle, this folder has the last one of that name that was ready.
const LAST_READY: &str = "last-ready";
/// A file that the user has changed is moved to this folder, beside it.
const EDITED: &str = "edited";

#[derive(Clone, PartialEq)]
pub enum Destination {
    Stdout,
    /// What `-o` names.
    Chosen(PathBuf),
    /// `bundles/NAME.rs`.
    Usual(PathBuf),
}

impl Destination {
    pub fn chosen(path: &Path) -> Result<Self> {
        if path == "-" {
            return Ok(Self::Stdout);
        }
        ensure!(
            !path.is_dir(),
            "{} is a folder\ngive `-o` the name of a file",
            path.display()
        );
        refuse_users_file(path)?;
        Ok(Self::Chosen(path.into()))
    }

    pub fn write(&self, bundle: &Admitted) -> Result<()> {
        match self {
            Self::Stdout => terminal::data(bundle.text()),
            // Renaming over a device or a pipe would replace it.
            Self::Chosen(path) if path.metadata().is_ok_and(|found| !found.is_file()) => {
                fs::write(path, bundle.text())
                    .with_context(|| format!("cannot write {}", path.display()))?;
            }
            Self::Chosen(path) => {
                // It may have been edited while the checks ran.
                refuse_users_file(path)?;
                files::replace(&path.canonicalize().unwrap_or(path.clone()), bundle.text())?;
            }
            Self::Usual(path) => {
                let copy = bundle.is_ready().then(|| beside(path, LAST_READY));
                for path in [path].into_iter().chain(&copy) {
                    set_aside_if_edited(path)?;
                    files::replace(path, bundle.text())?;
                }
            }
        }
        Ok(())
    }

    /// Takes away the bundle that an earlier run left, since it is not the program as it is now.
    pub fn withdraw(&self) {
        let (Self::Chosen(path) | Self::Usual(path)) = self else {
            return;
        };
        if !path
            .metadata()
            .is_ok_and(|found| found.is_file() && found.len() > 0)
        {
            return;
        }
        let remove = || -> Result<()> {
            match self {
                Self::Usual(_) => set_aside_if_edited(path)?,
                _ => refuse_users_file(path)?,
            }
            if path.exists() {
                fs::remove_file(path)?;
                let copy = Some(beside(path, LAST_READY)).filter(|copy| copy.exists());
                let copy =
                    copy.map(|copy| format!("; the last ready one is {}", short(&copy).display()));
                terminal::note(format!(
                    "removed the old {}{}",
                    self.shown(),
                    copy.unwrap_or_default()
                ));
            }
            Ok(())
        };
        if remove().is_err() {
            terminal::warning(format!("{} is old: do not submit it", self.shown()));
        }
    }

    pub fn shown(&self) -> String {
        match self {
            Self::Stdout => "-".to_owned(),
            Self::Chosen(path) | Self::Usual(path) => short(path).display().to_string(),
        }
    }
}

fn holds_users_work(path: &Path) -> bool {
    let has_contents = path
        .metadata()
        .is_ok_and(|found| found.is_file() && found.len() > 0);
    has_contents && !fs::read_to_string(path).is_ok_and(|text| is_unedited_bundle(&text))
}

fn refuse_users_file(path: &Path) -> Result<()> {
    ensure!(
        !holds_users_work(path),
        "{} is not a bundle as cpw wrote it, so it is not replaced\n\
         give `-o` another name, or remove that file",
        path.display()
    );
    Ok(())
}

fn set_aside_if_edited(path: &Path) -> Result<()> {
    if !holds_users_work(path) {
        return Ok(());
    }
    let first = beside(path, EDITED);
    let later = (2..).map(|number| first.with_extension(format!("{number}.rs")));
    let mut names = [first.clone()].into_iter().chain(later);
    let free = (names.find(|name| name.symlink_metadata().is_err())).expect("numbers do not end");
    let (old, new) = (short(path).display(), short(&free).display());
    (fs::create_dir_all(free.with_file_name("")).and_then(|()| fs::rename(path, &free)))
        .with_context(|| format!("cannot move {old}, which you have edited, to {new}"))?;
    terminal::note(format!(
        "{old} is not as cpw wrote it, so it is kept as {new}"
    ));
    Ok(())
}

/// The file of `path`'s name, in the `folder` beside it.
fn beside(path: &Path, folder: &str) -> PathBuf {
    (path.with_file_name(folder)).join(path.file_name().unwrap_or_default())
}
