//! Each pass on a program of a few lines, without cargo.

mod expand;
mod relocate;
mod shake;

use cpw_bundler_data::{Edition, Result};

use crate::environment::Texts;
use crate::ids::CrateId;
use crate::shake::{Granularity, shake};
use crate::tree::{Crate, Extern, Kept, Tree};

/// A solution that depends on one crate, `lib`.
fn shaken(solution: &str, library: &str) -> Result<(Tree, Kept)> {
    let mut crates = [("main", "0"), ("lib", "1")]
        .map(|(name, file)| Crate::new(name, file.into(), Edition::E2021));
    crates[0]
        .prelude
        .insert("lib".into(), Extern::Bundled(CrateId(1)));
    (crates[0].sees, crates[1].sees) = (vec![CrateId(0), CrateId(1)], vec![CrateId(1)]);
    crates[1].alias = Some("lib".into());
    let mut texts = Texts(&[solution, library], Edition::E2021);
    let (mut tree, mut expander) = crate::expand::expand(crates.into(), &mut texts)?;
    let kept = shake(&mut tree, Granularity::Members, &mut |tree, defs| {
        expander.resume(tree, defs)
    })?;
    Ok((tree, kept))
}

/// The same tokens give the same text.
fn normal(code: &str) -> String {
    code.replace(char::is_whitespace, "")
}
