//! Builds a bundle as the judge would: with its Rust if rustup has that, and otherwise with ours.

use std::path::Path;

use cpw_bundler_data::{Error, JudgeProfile, Result, Warning, WarningKind};

use super::judges_rust::too_new;
use super::rustc::{Compilation, Compiler};
use crate::build::{Builds, Product};
use crate::process::join;

pub struct OnJudge {
    compilation: Compilation,
    /// Why the judge's older Rust would refuse it.
    refusal: Option<String>,
    pub warning: Option<Warning>,
    pub used_judges_rust: bool,
}

impl OnJudge {
    pub fn build(judge: &JudgeProfile, ours: Compiler, text: &str) -> Result<Self> {
        let (plan, toolchain) = (ours.builds.plan, ours.builds.toolchain);
        let link = |compiler: Compiler| {
            Ok(Self {
                compilation: compiler.compile(text, Product::Linked)?,
                refusal: None,
                warning: None,
                used_judges_rust: compiler.builds.toolchain.release != toolchain.release,
            })
        };
        let Some(version) = judge.rust_older_than(&toolchain.release) else {
            return link(ours);
        };
        let (mut built, lacking) = match toolchain.installed(&version) {
            Some(theirs) => {
                let builds = &Builds::new(plan, &theirs, ours.builds.conditions.clone());
                let built = link(Compiler { builds, ..ours })?;
                let errors = built.compilation.diagnostics.rendered();
                (built, Some(errors))
            }
            None => {
                let (built, uses) = join(|| link(ours), || too_new(ours, text, &version));
                (built?, uses?.map(|uses| uses.join("\n")))
            }
        };
        match lacking {
            Some(uses) if uses.is_empty() => {}
            Some(uses) => {
                built.refusal = Some(format!(
                    "the judge has Rust {version}, and yours is {}\n{uses}\n\
                     do without it, or correct the judge's `rust` in judges.toml",
                    toolchain.release
                ));
            }
            None => {
                built.warning = Some(Warning::new(
                    WarningKind::MayNotCompile,
                    None,
                    format!(
                        "it was not checked against the judge's older Rust, {version}\n\
                     for that, run `rustup toolchain install {version}` or `rustup component add clippy`"
                    ),
                ));
            }
        }
        Ok(built)
    }

    /// It is an error if the judge would make none.
    pub fn keep_executable(&self, path: &Path) -> Result<()> {
        let compilation = &self.compilation;
        let failure = (compilation.is_failed).then(|| compilation.diagnostics.rendered());
        match self.refusal.clone().or(failure) {
            Some(why) => Err(Error::DoesNotCompile(why)),
            None => compilation.keep_executable(path),
        }
    }
}
