//! Compiles a bundle as the judge would: bare rustc, with only the crates that the judge offers.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crate::error::{Result, failed_to};
use crate::plan::{self, Builds, CrateId, Mode, Plan, SOLUTION};
use crate::{Edition, Judge};

pub struct Compiler<'c> {
    pub plan: &'c Plan,
    pub builds: &'c Builds<'c>,
    pub judge: &'c Judge,
    pub edition: Edition,
}

impl Compiler<'_> {
    /// The inner error is rustc's messages.
    pub fn compile(
        &self,
        text: &str,
        offered: &BTreeSet<CrateId>,
        executable: &Path,
    ) -> Result<std::result::Result<(), String>> {
        let scratch = tempfile::tempdir().map_err(failed_to("make a temporary folder"))?;
        let source = scratch.path().join("bundle.rs");
        fs::write(&source, text).map_err(failed_to(format!("write {}", source.display())))?;
        let named = offered
            .iter()
            .map(|&krate| (&*self.plan[krate].name, krate));
        let externs: Vec<_> = named.filter(|(name, _)| text.contains(name)).collect();
        let mut rustc = plan::rustc(self.plan[SOLUTION].package.folder());
        rustc
            .arg(&source)
            .args(["--edition", &self.edition.to_string()])
            .args(self.judge.flags.as_deref().unwrap_or(&["-O".to_owned()]))
            .args(self.builds.extern_arguments(Mode::Link, &externs)?)
            .arg(format!(
                "--remap-path-prefix={}={}.rs",
                source.display(),
                self.plan.program
            ))
            .arg("-o")
            .arg(executable)
            .envs(&self.judge.environment);
        let output = crate::process::output_of(&mut rustc)?;
        Ok(match output.status.success() {
            true => Ok(()),
            false => Err(String::from_utf8_lossy(&output.stderr)
                .trim_end()
                .to_owned()),
        })
    }
}
