//! Has rustc type-check one crate, with the migration lints on.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Output};

use super::Edition;
use crate::error::Result;
use crate::plan::{self, Builds, CrateId, Mode, Plan, SOLUTION, ScriptOutput};
use crate::process::output_of;

pub struct Linter<'l> {
    pub plan: &'l Plan,
    pub builds: &'l Builds<'l>,
    pub bundle: Edition,
    /// Receives all that rustc writes.
    pub scratch: &'l Path,
}

impl Linter<'_> {
    /// `flags` may switch on cfgs that cargo would not.
    pub fn lint(&self, krate: CrateId, script: &ScriptOutput, flags: &[&str]) -> Result<Output> {
        // cargo would first build every crate of the program, procedural macros included.
        if self.needs_no_cargo(krate)
            && let Some(externs) = self.check_dependencies(krate, &mut BTreeSet::new())?
        {
            let output = output_of(self.lint_command(krate, script).args(flags).args(externs))?;
            if output.status.success() {
                return Ok(output);
            }
        }
        let dependencies = self.plan[krate].dependencies.iter();
        let dependencies: Vec<_> = dependencies.map(|own| (&*own.name, own.krate)).collect();
        let externs = self.builds.extern_arguments(Mode::Check, &dependencies)?;
        output_of(self.lint_command(krate, script).args(flags).args(externs))
    }

    /// The user's own crates are linted after each change, and so gain from cargo's cache.
    fn needs_no_cargo(&self, krate: CrateId) -> bool {
        let is_plain = |&other: &CrateId| {
            self.plan[other].is_procedural || self.plan[other].package.build_script.is_none()
        };
        !self.plan[krate].package.is_local()
            && self.plan.visible_from(krate)[1..].iter().all(is_plain)
    }

    /// The arguments by which rustc finds a crate's dependencies. A procedural one is left empty,
    /// which serves a crate that only passes its macros on.
    fn check_dependencies(
        &self,
        krate: CrateId,
        done: &mut BTreeSet<CrateId>,
    ) -> Result<Option<Vec<OsString>>> {
        let mut externs = vec!["-L".into(), self.scratch.into()];
        for dependency in &self.plan[krate].dependencies {
            let (id, own) = (dependency.krate, &self.plan[dependency.krate]);
            let file = self.scratch.join(format!("lib{}-{}.rmeta", own.name, id.0));
            if done.insert(id) {
                let Some(inner) = self.check_dependencies(id, done)? else {
                    return Ok(None);
                };
                let mut rustc = self.command(id, own.edition, &ScriptOutput::default());
                rustc
                    .arg(if own.is_procedural {
                        Path::new("-")
                    } else {
                        &own.root
                    })
                    .args([
                        "--emit=metadata",
                        &format!("-Cmetadata={}", id.0),
                        &format!("-Cextra-filename=-{}", id.0),
                    ]);
                if !output_of(rustc.args(inner))?.status.success() {
                    return Ok(None);
                }
            }
            let mut argument = OsString::from(format!("--extern={}=", dependency.name));
            argument.push(file);
            externs.push(argument);
        }
        Ok(Some(externs))
    }

    /// To move to an older edition, the crate is linted as if written in it: the same places differ.
    fn lint_command(&self, krate: CrateId, script: &ScriptOutput) -> Command {
        let own = &self.plan[krate];
        let (older, newer) = (own.edition.min(self.bundle), own.edition.max(self.bundle));
        let crossed = [Edition::E2018, Edition::E2021, Edition::E2024]
            .into_iter()
            .filter(|&edition| older < edition && edition <= newer);
        let mut rustc = self.command(krate, older, script);
        rustc
            .arg(&own.root)
            .args(["--emit=metadata,dep-info", "--error-format=json"])
            .args(crossed.map(|edition| format!("--force-warn=rust-{edition}-compatibility")));
        rustc
    }

    fn command(&self, krate: CrateId, edition: Edition, script: &ScriptOutput) -> Command {
        let own = &self.plan[krate];
        let mut rustc = plan::rustc(self.plan[SOLUTION].package.folder());
        rustc
            .args(["--crate-name", &own.name, "--edition", &edition.to_string()])
            .args([
                "--crate-type",
                if krate == SOLUTION { "bin" } else { "lib" },
            ])
            .args(["--cap-lints=allow", "--out-dir"])
            .arg(self.scratch)
            .args(
                own.features
                    .iter()
                    .map(|name| format!("--cfg=feature={name:?}")),
            )
            .args(script.cfgs.iter().map(|cfg| format!("--cfg={cfg}")))
            .envs(self.plan.environment(krate, script));
        rustc
    }
}
