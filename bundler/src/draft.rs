//! Takes a plan through the passes, to a bundle's text.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::emit::{self, Layout};
use crate::error::{Place, Result};
use crate::load::Sources;
use crate::plan::{Builds, CrateId, Plan, SOLUTION};
use crate::resolve::{self, Arenas};
use crate::shake::{Cut, shake};
use crate::{Edition, Judge, relocate, review};

pub struct Draft {
    pub layout: Layout,
    /// The source files that it was made from.
    pub files: Vec<PathBuf>,
    pub warnings: Vec<String>,
    /// Kept code that may mean something else in the bundle's edition, and why.
    pub edition_differences: BTreeSet<(Place, crate::edition::Change)>,
}

/// The `offered` crates stay imports.
pub fn draft(
    plan: &Plan,
    builds: &Builds,
    judge: &Judge,
    edition: Edition,
    offered: &BTreeSet<CrateId>,
    cut: Cut,
) -> Result<Draft> {
    let (arenas, mut sources) = (Arenas::default(), Sources::new(plan, builds, edition));
    let program = resolve::collect(&mut sources, &arenas, offered)?;
    let kept = shake(&program, &sources, cut)?;
    let relocated = relocate::relocate(&program, &mut sources, &kept)?;
    let libraries = relocated.libraries.iter().map(|&(krate, _)| krate);
    let crates: Vec<_> = [SOLUTION].into_iter().chain(libraries).collect();
    review::refuse_unbundlable(&mut sources, &crates, &relocated.findings)?;
    let credits = emit::credits(plan, crates.iter().copied());
    Ok(Draft {
        layout: Layout::readable(&relocated, credits, &program, &kept),
        files: sources.all.iter().map(|own| own.path.clone()).collect(),
        warnings: review::warnings(&sources, &crates, &relocated.findings, judge),
        edition_differences: relocated.findings.differences,
    })
}
