//! Whether a unit that cargo reused was made of the sources as they are now.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use cargo_metadata::Artifact;
use cpw_builds::{DepInfo, is_touched_since};

use crate::sources::{Inputs, Record, is_saved_since};

pub fn is_current(unit: &Artifact) -> bool {
    // The manifest tells this workspace from another that shares its target folder.
    record_of(unit).is_current(&unit.manifest_path)
}

/// `root` is where cargo ran, from `started` on.
pub fn record(root: &Path, unit: &Artifact, started: SystemTime) -> Result<()> {
    // Cargo itself sees an ordinary save during the build, and reuses nothing of it.
    let slipped_in =
        |file: &Path| is_touched_since(file, started) && !is_saved_since(file, started);
    let inputs = Inputs {
        read: read_by_rustc(root, unit),
        ..Inputs::default()
    };
    record_of(unit).keep(&unit.manifest_path, inputs, started, slipped_in)
}

/// The files that a change to `unit` would be made in.
pub fn sources(root: &Path, unit: &Artifact) -> Vec<PathBuf> {
    let mut sources = read_by_rustc(root, unit);
    sources.push(unit.manifest_path.clone().into());
    sources
}

fn record_of(unit: &Artifact) -> Record {
    // Cargo gives all the builds of one program the same name.
    let variant = (
        &unit.profile.opt_level,
        &unit.profile.debuginfo,
        &unit.features,
    );
    Record::of(product(unit), variant)
}

fn product(unit: &Artifact) -> &Path {
    (unit.executable.as_ref().unwrap_or(&unit.filenames[0])).as_std_path()
}

/// The list lies beside the product: `libNAME-HASH.rlib` has `NAME-HASH.d`. A program's also holds
/// all that its own libraries and their build scripts read.
fn read_by_rustc(root: &Path, unit: &Artifact) -> Vec<PathBuf> {
    let list = product(unit).with_extension("d");
    let name = list.file_name().unwrap_or_default().to_string_lossy();
    let bare = list.with_file_name(name.strip_prefix("lib").unwrap_or(&name));
    let text = fs::read_to_string(&list).or_else(|_| fs::read_to_string(bare));
    let mut files = DepInfo::parse(&text.unwrap_or_default()).files;
    files.push(unit.target.src_path.clone().into());
    files.iter().map(|file| root.join(file)).collect()
}
