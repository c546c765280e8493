//! YAML, zip files and SHA-256, which only packages need. Their crates are slow to build, so the
//! slim `cpw` has a stand-in for this module.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};
use zip::ZipArchive;

const MAX_GIB: u64 = 8;
const MAX_FILES: usize = 500_000;

/// Does nothing here, but the slim `cpw`'s stand-in starts the whole `cpw`. Call it before taking a
/// lock, since the whole one would wait for that lock forever.
pub fn require() -> Result<()> {
    Ok(())
}

pub fn from_yaml<T: DeserializeOwned>(text: &str) -> Result<T> {
    Ok(yaml_serde::from_str(text)?)
}

pub fn unzip(path: &Path, folder: &Path) -> Result<()> {
    let mut archive = open_zip(path)?;
    // `decompressed_size` gives none for a zip file that was written as a stream, as Polygon's are.
    let mut bytes = 0_u64;
    for index in 0..archive.len().min(MAX_FILES) {
        bytes = bytes.saturating_add(archive.by_index_raw(index)?.size());
    }
    ensure!(
        archive.len() <= MAX_FILES && bytes <= MAX_GIB << 30,
        "it holds more than {MAX_FILES} files or {MAX_GIB} GiB\nunpack it yourself"
    );
    Ok(archive.extract(folder)?)
}

pub fn paths_in_zip(path: &Path) -> Result<Vec<String>> {
    Ok(open_zip(path)?
        .file_names()
        .flatten()
        .map(String::from)
        .collect())
}

fn open_zip(path: &Path) -> Result<ZipArchive<BufReader<File>>> {
    Ok(ZipArchive::new(BufReader::new(File::open(path)?))?)
}

/// In hexadecimal. The CR that Windows writes before each LF does not count.
pub fn sha256(path: &Path) -> Result<String> {
    let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    let (mut reader, mut hasher) = (BufReader::with_capacity(1 << 16, file), Sha256::new());
    while let chunk @ [_, ..] = reader.fill_buf()? {
        match chunk.contains(&b'\r') {
            true => chunk
                .split(|&byte| byte == b'\r')
                .for_each(|piece| hasher.update(piece)),
            false => hasher.update(chunk),
        }
        let length = chunk.len();
        reader.consume(length);
    }
    Ok(hasher
        .finalize()
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect())
}
