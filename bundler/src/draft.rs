//! Takes a plan through the passes, to a bundle's text.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::credits::credits;
use crate::edition::Change;
use crate::emit::Layout;
use crate::error::{Error, Place, Result};
use crate::expand::expand;
use crate::load::Cargo;
use crate::plan::{Builds, SOLUTION};
use crate::relocate::relocate;
use crate::shake::{Cut, shake};
use crate::{Edition, Judge, review};

pub struct Draft {
    pub layout: Layout,
    /// The source files that it was made from.
    pub files: Vec<PathBuf>,
    pub warnings: Vec<crate::Warning>,
    /// Kept code that may mean something else in the bundle's edition, and why.
    pub edition_differences: BTreeSet<(Place, Change)>,
}

pub fn draft(builds: &Builds, judge: &Judge, edition: Edition, cut: Cut) -> Result<Draft> {
    let (plan, mut cargo) = (builds.plan, Cargo::new(builds, edition));
    // Where cargo or rustc failed before us, theirs is the better account.
    let mut tree = expand(cargo.crates(), &mut cargo).map_err(|error| match error {
        Error::Cancelled => error,
        _ => cargo.failures.pop_first().map_or(error, |(_, first)| first),
    })?;
    let kept = shake(&tree, cut);
    let crates = [vec![SOLUTION], tree.libraries(&kept)].concat();
    let mut findings = review::findings(&mut tree, &kept);
    review::refuse_unbundlable(plan, &mut cargo, &crates, &mut findings)?;
    let relocated = relocate(&tree, &kept);
    let credits = credits(plan, crates.iter().copied());
    Ok(Draft {
        layout: Layout::readable(relocated.solution, &relocated.libraries, credits),
        files: tree
            .sources
            .all
            .iter()
            .map(|own| own.path.clone())
            .collect(),
        warnings: review::warnings(plan, &cargo, &crates, &findings, judge, edition),
        edition_differences: findings.differences,
    })
}
