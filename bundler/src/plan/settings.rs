//! What cargo tells rustc of a crate beyond its features: lints' levels and variables.

use std::collections::BTreeMap;
use std::path::Path;

use cpw_bundler_transform::{CrateId, SOLUTION};

use super::Plan;

impl Plan {
    /// Those that rustc denies and `[lints.rust]` lowers. `cargo metadata` does not report them.
    pub fn lints_allowed_by_manifest(&self, krate: CrateId) -> Vec<String> {
        let read = |path: &Path| {
            let text = std::fs::read_to_string(path).ok()?;
            text.contains("lints")
                .then(|| text.parse::<toml::Table>().ok())?
        };
        let levels = || {
            let mut lints = read(self[krate].package.manifest_path.as_ref())?.remove("lints")?;
            if lints.get("workspace").is_some() {
                let root = read(&self.workspace_root.join("Cargo.toml"))?;
                lints = root.get("workspace")?.get("lints")?.clone();
            }
            lints.get("rust")?.as_table().cloned()
        };
        let levels = levels().into_iter().flatten();
        let lowered = levels.filter(|(_, level)| {
            let level = level.get("level").unwrap_or(level);
            matches!(level.as_str(), Some("allow" | "warn"))
        });
        let names = lowered.map(|(name, _)| name.replace('-', "_"));
        (names.filter(|name| self.toolchain.denied_lints.contains(name))).collect()
    }

    /// What cargo puts in rustc's environment for a crate.
    pub fn environment(
        &self,
        krate: CrateId,
        from_script: &BTreeMap<String, String>,
    ) -> BTreeMap<String, String> {
        let package = &self[krate].package;
        let of_package = [
            ("NAME", package.name.to_string()),
            ("VERSION", package.version.to_string()),
            ("VERSION_MAJOR", package.version.major.to_string()),
            ("VERSION_MINOR", package.version.minor.to_string()),
            ("VERSION_PATCH", package.version.patch.to_string()),
            ("VERSION_PRE", package.version.pre.to_string()),
            ("AUTHORS", package.authors.join(":")),
            ("DESCRIPTION", optional(&package.description)),
            ("HOMEPAGE", optional(&package.homepage)),
            ("REPOSITORY", optional(&package.repository)),
            ("README", optional(&package.readme)),
            ("LICENSE", optional(&package.license)),
            ("LICENSE_FILE", optional(&package.license_file)),
            ("RUST_VERSION", optional(&package.rust_version)),
        ];
        let mut variables = self.variables.clone();
        variables.extend(from_script.clone());
        variables.extend(of_package.map(|(key, value)| (format!("CARGO_PKG_{key}"), value)));
        let mut set = |key: &str, value| variables.insert(key.to_owned(), value);
        set("CARGO_CRATE_NAME", self[krate].name.clone());
        set(
            "CARGO_MANIFEST_DIR",
            self[krate].folder().display().to_string(),
        );
        set("CARGO_MANIFEST_PATH", package.manifest_path.to_string());
        if krate == SOLUTION {
            set("CARGO_BIN_NAME", self.program.clone());
        }
        if package.id == self[SOLUTION].package.id {
            set("CARGO_PRIMARY_PACKAGE", "1".to_owned());
        }
        variables
    }
}

fn optional(value: &Option<impl ToString>) -> String {
    value.as_ref().map_or(String::new(), ToString::to_string)
}
