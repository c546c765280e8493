//! Where the file of a `mod name;` lies, by the rules of the Rust Reference.

use std::path::{Path, PathBuf};

/// What the modules declared in some module are found relative to.
#[derive(Clone, Debug, Default)]
pub struct ModuleFolder {
    folder: PathBuf,
    /// In `name.rs`, plain modules lie in `name/`, yet a `#[path]` starts beside the file.
    subfolder: Option<String>,
}

impl ModuleFolder {
    /// For a crate's root, a `mod.rs`, an included file, or one named by `#[path]`.
    pub fn beside(file: &Path) -> Self {
        Self {
            folder: file.parent().unwrap_or(Path::new("")).to_owned(),
            subfolder: None,
        }
    }

    fn plain(&self) -> PathBuf {
        let mut folder = self.folder.clone();
        folder.extend(&self.subfolder);
        folder
    }

    pub fn inline_module(&self, name: &str, path: Option<&str>) -> Self {
        let folder = match path {
            Some(path) => self.folder.join(path),
            None => self.plain().join(name),
        };
        let subfolder = None;
        Self { folder, subfolder }
    }

    /// The files that may hold the module, each with the folder of its own modules.
    pub fn candidates(&self, name: &str, path: Option<&str>) -> Vec<(PathBuf, Self)> {
        let with_folder = |file: PathBuf| (file.clone(), Self::beside(&file));
        if let Some(path) = path {
            return vec![with_folder(self.folder.join(path))];
        }
        let folder = self.plain();
        let (file, in_folder) = (folder.join(format!("{name}.rs")), folder.join(name));
        let subfolder = Some(name.to_owned());
        vec![
            (file, Self { folder, subfolder }),
            with_folder(in_folder.join("mod.rs")),
        ]
    }
}
