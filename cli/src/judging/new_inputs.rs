//! The rules for inputs that are not among a problem's cases, such as a generator's.

use std::path::PathBuf;

use anyhow::Result;
use cpw_judge::{Cancelled, Rules};

use super::gather::gather;
use super::packages::{self, Package};
use super::{Builds, RuleArgs, UnbuiltRules, has_package};
use crate::workspace::{Name, Settings, Workspace};

/// The problem's rules, and its package's if it has one.
pub struct RulesForNewInputs {
    rules: UnbuiltRules,
    package: Package,
}

impl RulesForNewInputs {
    /// The first of `folders` that has a `problem.toml` or is a package decides.
    pub fn find<'f>(
        problem: Option<(&Workspace, &Name)>,
        mut folders: impl Iterator<Item = &'f PathBuf>,
        flags: &RuleArgs,
        cancelled: Cancelled,
    ) -> Result<Self> {
        let folder = folders.find(|folder| {
            folder.join(Settings::FILE_NAME).exists() || packages::is_marked(folder)
        });
        let mut settings = Settings::of_first(folder.into_iter())?;
        let mut package = Package::default();
        if let Some(folder) = folder
            && has_package(folder, &settings)
        {
            let gathered = gather(folder, false, cancelled)?;
            (settings, package) = (gathered.settings.unwrap_or_default(), gathered.package);
        }
        let rules = UnbuiltRules::in_package(problem, settings, flags, &mut package)?;
        Ok(Self { rules, package })
    }

    /// What must be among the builds that [`build`](Self::build) gets.
    pub fn side_programs(&self) -> impl Iterator<Item = &Name> {
        self.rules.side_programs()
    }

    pub fn build(&self, builds: &Builds, cancelled: Cancelled) -> Result<Rules> {
        let rules = self.rules.build(builds, cancelled)?;
        Ok(self.package.rules_for(&self.package.usual_rules, &rules))
    }
}
