//! Cases or a package in a zip file, which is unpacked in the cache.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::Result;
use cpw_judge::Cancelled;

use crate::files::short;
use crate::progress::Progress;
use crate::workspace::{entry_names, files_below};
use crate::{codecs, sources};

pub fn is_zip(path: &Path) -> bool {
    let mut start = [0; 2];
    let read = |mut file: File| file.read_exact(&mut start);
    path.is_file() && File::open(path).and_then(read).is_ok() && start == *b"PK"
}

/// The folder with its contents. One that wraps them all is stepped into.
pub fn unpacked(path: &Path, cancelled: Cancelled) -> Result<PathBuf> {
    codecs::require()?;
    let real = path.canonicalize()?;
    let origin = sources::metadata_digest([&real]);
    let mut folder = sources::cached_folder("unpacked", &real, origin, cancelled, |folder| {
        let _progress = Progress::start(format!("unpacking {}", short(path).display()));
        codecs::unzip(path, folder)?;
        Ok(vec![real.clone()])
    })?;
    let mut names = entry_names(&folder)?;
    names.retain(|name| name != "__MACOSX");
    if let [only] = &names[..]
        && folder.join(only).is_dir()
    {
        folder.push(only);
    }
    Ok(folder)
}

/// Whether a zip file or a suite has more than what lies unpacked in `folder`, going by names.
pub fn holds_other_files(container: &Path, folder: &Path) -> bool {
    let Ok(paths) = codecs::paths_in_zip(container) else {
        return true;
    };
    let last = |path: &str| {
        path.rsplit(['/', '\\'])
            .next()
            .unwrap_or_default()
            .to_owned()
    };
    let present = files_below(folder).unwrap_or_default();
    let present: HashSet<_> = present.iter().map(|path| last(path)).collect();
    let mut names = paths.iter().map(|path| last(path));
    names.any(|name| !(name.is_empty() || name.starts_with('.') || present.contains(&name)))
}
