//! What cargo tells rustc of a crate beyond its features: lints' levels and variables.

use std::collections::BTreeMap;
use std::path::Path;

use cpw_bundler_transform::{CrateId, SOLUTION};

use super::Plan;

impl Plan {
    /// Those that rustc denies and `[lints.rust]` lowers. `cargo metadata` does not report them.
    pub fn lints_allowed_by_manifest(&self, krate: CrateId) -> Vec<String> {
        let table = |path: &Path| {
            let text = std::fs::read_to_string(path)
                .ok()
                .filter(|text| text.contains("lints"))?;
            text.parse::<toml::Table>().ok()
        };
        let mut lints = table(&self[krate].package.manifest_path)
            .and_then(|manifest| manifest.get("lints").cloned());
        if lints
            .as_ref()
            .is_some_and(|table| table.get("workspace").is_some())
        {
            lints = table(&self.workspace_root.join("Cargo.toml"))
                .and_then(|root| root.get("workspace")?.get("lints").cloned());
        }
        let levels = lints
            .iter()
            .filter_map(|lints| lints.get("rust")?.as_table())
            .flatten();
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
        let optional = |value: &Option<String>| value.clone().unwrap_or_default();
        let shown = |path: &Path| path.display().to_string();
        let of_package = [
            ("NAME", package.name.clone()),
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
            (
                "LICENSE_FILE",
                optional(&package.license_file.as_deref().map(shown)),
            ),
            ("RUST_VERSION", optional(&package.rust_version)),
        ];
        let mut variables = self.variables.clone();
        variables.extend(from_script.clone());
        variables.extend(of_package.map(|(key, value)| (format!("CARGO_PKG_{key}"), value)));
        let mut set = |key: &str, value| variables.insert(key.to_owned(), value);
        set("CARGO_CRATE_NAME", self[krate].name.clone());
        set("CARGO_MANIFEST_DIR", shown(package.folder()));
        set("CARGO_MANIFEST_PATH", shown(&package.manifest_path));
        if krate == SOLUTION {
            set("CARGO_BIN_NAME", self.program.clone());
        }
        if package.id == self[SOLUTION].package.id {
            set("CARGO_PRIMARY_PACKAGE", "1".to_owned());
        }
        variables
    }
}
