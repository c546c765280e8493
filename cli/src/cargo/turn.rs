//! One `cpw` at a time builds in a target folder. Cargo's own lock ends with its call, and another
//! build could then replace an executable before it is recorded and pinned.

use std::fs::File;
use std::path::Path;

use anyhow::Result;
use cargo_config2::Config;
use cpw_judge::Cancelled;

use crate::files;

/// Cargo marks a target folder so, for backup tools, only if it makes the folder itself.
const CACHE_TAG: &str = "Signature: 8a477f597d28d172789f06886806bc55\n";

/// `root` is where cargo runs. The turn lasts while the result lives.
pub fn take(root: &Path, cancelled: Cancelled) -> Result<File> {
    // Cargo will report a mistake in its configuration.
    let config = Config::load_with_cwd(root).ok();
    let chosen = config.and_then(|config| config.build.target_dir);
    let target = root.join(chosen.as_deref().unwrap_or(Path::new("target")));
    if !target.exists() {
        files::create(&target.join("CACHEDIR.TAG"), CACHE_TAG)?;
    }
    files::lock(&target, cancelled)
}
