//! What `cpw` last gave a workspace. Against this, `upgrade` tells the user's edits from its own.

use std::collections::BTreeMap;
use std::io::BufReader;
use std::path::Path;

use anyhow::{Context, Result};
use flate2::Compression;
use flate2::read::{GzDecoder, GzEncoder};
use serde::{Deserialize, Serialize};

use crate::files;

/// Compressed, so that a search of the workspace does not find each line of `lib` twice.
pub const PATH: &str = ".cpw/shipped.json.gz";

/// The record that the first release would have left of its `init`. It never changes.
const FIRST_RELEASE: &[u8] = include_bytes!("../../templates/workspace/first-release.json.gz");

/// Each file's text, by its path from the root, with `/`.
pub type Files = BTreeMap<String, String>;

#[derive(Deserialize, Serialize)]
pub struct Record {
    pub shipped: Files,
    /// The steps of an upgrade that has begun and not ended.
    pub underway: BTreeMap<String, Step>,
}

/// A file that holds `written` has taken in `shipped`.
#[derive(Deserialize, Serialize)]
pub struct Step {
    pub shipped: String,
    pub written: String,
}

impl Record {
    pub fn of(shipped: Files) -> Self {
        let underway = BTreeMap::new();
        Self { shipped, underway }
    }

    pub fn load(root: &Path) -> Result<Self> {
        let path = root.join(PATH);
        let bytes = match path.exists() {
            true => files::read(&path)?,
            false => FIRST_RELEASE.to_vec(),
        };
        serde_json::from_reader(BufReader::new(GzDecoder::new(&bytes[..]))).with_context(|| {
            format!(
                "{} is damaged; restore it, or remove it and expect more conflicts",
                files::short(&path).display()
            )
        })
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let (json, mut bytes) = (serde_json::to_vec(self)?, Vec::new());
        std::io::copy(
            &mut GzEncoder::new(&json[..], Compression::fast()),
            &mut bytes,
        )?;
        Ok(bytes)
    }
}
