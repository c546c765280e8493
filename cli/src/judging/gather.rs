//! Brings together a problem's cases and settings, from its folder and from what `cases` names.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cpw_judge::{Cancelled, CaseFolder};

use super::choice;
use super::packages::{self, Package, overlaid};
use crate::files::short;
use crate::workspace::Settings;

pub struct Gathered {
    /// The folder, or what its `cases` names.
    pub place: PathBuf,
    pub package: Package,
    /// `None` if no `problem.toml` lies with the cases.
    pub settings: Option<Settings>,
}

/// `is_problems_own` says that `folder` is `testcases/NAME`, which need not exist.
pub fn gather(folder: &Path, is_problems_own: bool, cancelled: Cancelled) -> Result<Gathered> {
    let mut settings = settings_in(folder)?;
    // `cases = "."` says nothing new.
    let remembered = settings.as_mut().and_then(|settings| settings.cases.take());
    let remembered = remembered.filter(|path| !is_same(path, folder));
    let mut package = match &remembered {
        Some(path) => open_remembered(path, folder, cancelled)?,
        None if is_problems_own && folder.symlink_metadata().is_err() => Package {
            folder: folder.into(),
            ..Package::default()
        },
        None => packages::open(folder, cancelled)?,
    };
    let is_elsewhere = package.folder != folder;
    if is_elsewhere && let Some(theirs) = settings_in(&package.folder)? {
        ensure!(
            theirs.cases.is_none(),
            "{} names `cases` in its turn\nname those directly",
            short(&package.folder.join(Settings::FILE_NAME)).display()
        );
        settings = Some(overlaid(settings.unwrap_or_default(), theirs));
    }
    if let Some(path) = &remembered {
        add_cases_of(folder, &mut package, &|inner| !is_same(inner, path))?;
        choice::warn_of_containers(folder, path);
    } else if package.is_authoritative && is_problems_own && packages::is_marked(folder) {
        // `just case` and `just stress` save their cases at the top of a linked package.
        add_cases_of(folder, &mut package, &|_| false)?;
    } else if !package.is_authoritative && !is_elsewhere && !package.is_empty() {
        choice::warn_of_containers(folder, folder);
    }
    choice::warn_of_orphans(&package);
    Ok(Gathered {
        place: remembered.unwrap_or_else(|| folder.into()),
        package,
        settings,
    })
}

fn settings_in(folder: &Path) -> Result<Option<Settings>> {
    let exists = folder.join(Settings::FILE_NAME).exists();
    exists.then(|| Settings::load(folder)).transpose()
}

/// What `cases` names in the `problem.toml` of `folder`. It must have a case.
fn open_remembered(path: &Path, folder: &Path, cancelled: Cancelled) -> Result<Package> {
    let open = || {
        let real = path
            .canonicalize()
            .with_context(|| format!("cannot find {}", short(path).display()))?;
        let package = packages::open(&real, cancelled)?;
        ensure!(
            !package.is_empty(),
            "no cases in {}",
            short(&real).display()
        );
        Ok(package)
    };
    open().with_context(|| {
        format!(
            "`cases` in {}",
            short(&folder.join(Settings::FILE_NAME)).display()
        )
    })
}

/// Puts the cases that the user keeps in `folder` before the package's.
fn add_cases_of(
    folder: &Path,
    package: &mut Package,
    enters: &dyn Fn(&Path) -> bool,
) -> Result<()> {
    let CaseFolder { mut cases, orphans } = CaseFolder::read_within(short(folder), enters)?;
    let taken: HashSet<_> = package.cases.iter().map(|case| &case.name).collect();
    for case in cases.iter_mut().filter(|case| taken.contains(&case.name)) {
        case.name.insert_str(0, "local/");
    }
    package.cases.splice(..0, cases);
    package.orphans.extend(orphans);
    Ok(())
}

fn is_same(a: &Path, b: &Path) -> bool {
    a.canonicalize()
        .is_ok_and(|real| Some(real) == b.canonicalize().ok())
}
