//! Compiles a bundle as the judge would: bare rustc, with only the crates that the judge offers.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use cpw_bundler_data::{Edition, Result, failed_to};
use cpw_bundler_ir::Ir;
use cpw_bundler_transform::tokens::words_in;
use cpw_bundler_transform::{CrateId, SOLUTION};
use tempfile::TempDir;

use crate::build::{Builds, Compiled, Diagnostics, Method, Product, Recipe, remap};
use crate::edition::Reference;
use crate::process::{self, output_of};

#[derive(Clone, Copy)]
pub struct Compiler<'c> {
    pub builds: &'c Builds<'c>,
    pub edition: Edition,
}

pub struct Compilation {
    pub is_failed: bool,
    pub diagnostics: Diagnostics,
    folder: TempDir,
    /// The IR of the offered crates.
    other_modules: BTreeSet<PathBuf>,
}

/// How a judge builds the crates that it offers.
pub struct Optimised;

impl Method for Optimised {
    fn key(&self) -> u64 {
        0
    }

    fn recipe(&self, builds: &Builds, krate: CrateId) -> Result<Recipe> {
        Ok(Recipe::new(Product::Linked, builds.plan[krate].edition))
    }
}

impl Compiler<'_> {
    pub fn compile(self, text: &str, product: Product) -> Result<Compilation> {
        self.compile_with(&|| self.builds.toolchain.rustc(), text, product)
    }

    /// `driver` gives rustc, or a program that takes its arguments.
    pub fn compile_with(
        self,
        driver: &dyn Fn() -> Command,
        text: &str,
        product: Product,
    ) -> Result<Compilation> {
        let (builds, plan) = (self.builds, self.builds.plan);
        let folder = tempfile::tempdir().map_err(failed_to("make a temporary folder"))?;
        let source = folder.path().join("bundle.rs");
        fs::write(&source, text).map_err(failed_to(format!("write {}", source.display())))?;
        let offered = builds.conditions.offered.iter().copied();
        let words = BTreeSet::from_iter(words_in(text));
        let named = Vec::from_iter(offered.filter(|&krate| words.contains(&*plan[krate].name)));
        let method: &dyn Method = match product {
            Product::Linked => &Optimised,
            Product::Messages | Product::Ir => &Reference::AsWritten(self.edition),
        };
        loop {
            let macros = builds.macros_built();
            let build = |&krate: &CrateId| Ok((&*plan[krate].name, builds.build(krate, method)?));
            let externs = process::each(&named, &build)?;
            let output = output_of(
                driver()
                    .args(["--error-format=json", "--crate-name", &plan[SOLUTION].name])
                    .arg(format!("--edition={}", self.edition))
                    .args(builds.flags(product))
                    .args(Compiled::arguments(&externs))
                    .arg(remap(&source, &plan.shown_root(SOLUTION)))
                    .args([&source, Path::new("--out-dir"), folder.path()])
                    .envs(&builds.conditions.environment),
            )?;
            let diagnostics = Diagnostics::of(&output)?;
            if diagnostics.lack_a_name() {
                builds.build_macros(named.iter().copied())?;
            }
            if output.status.success() || macros == builds.macros_built() {
                let offered = Compiled::with_ir(externs.iter().map(|(_, built)| built));
                return Ok(Compilation {
                    is_failed: !output.status.success(),
                    other_modules: offered.into_keys().collect(),
                    diagnostics,
                    folder,
                });
            }
        }
    }
}

impl Compilation {
    /// The bundle's own module comes first.
    pub fn ir(&self) -> Result<Ir> {
        let module = self.output("ll");
        Ir::read(module.into_iter().chain(self.other_modules.iter().cloned()))
    }

    pub fn keep_executable(&self, path: &Path) -> Result<()> {
        let made = self
            .output(std::env::consts::EXE_EXTENSION)
            .unwrap_or_default();
        let kept = fs::rename(&made, path).or_else(|_| fs::copy(&made, path).map(drop));
        kept.map_err(failed_to(format!("write {}", path.display())))
    }

    fn output(&self, extension: &str) -> Option<PathBuf> {
        let files = fs::read_dir(&self.folder).ok()?.flatten();
        (files.map(|file| file.path()))
            .find(|path| path.extension().unwrap_or_default() == extension)
    }
}
