//! Says whether a bundle is the code of the program's own build.

use cpw_bundler_data::{Difference, Error, Result, SameCode};
use cpw_bundler_ir::{Editions, Ir};
use cpw_bundler_transform::SOLUTION;

use super::rustc::Compiler;
use crate::edition::Reference;

pub struct Comparison {
    pub same_code: SameCode,
    /// True if the code differs only in where the bundle's edition drops temporaries.
    pub blames_edition: bool,
}

/// `lints_vouch` is false if kept code has a change of edition 2021 that was not translated. Only
/// the sources as written are then a fair reference.
pub fn compare(compiler: Compiler, bundle: &Ir, lints_vouch: bool) -> Result<Comparison> {
    let Compiler { builds, edition } = compiler;
    let (plan, program) = (builds.plan, &builds.plan[SOLUTION]);
    let is_mixed = (plan.crates.iter()).any(|krate| krate.edition.across() != edition.across());
    let editions = if is_mixed {
        Editions::Mixed
    } else {
        Editions::Alike
    };
    let blameless = |same_code| Comparison {
        same_code,
        blames_edition: false,
    };
    let (mut found, mut messages) = (None, String::new());
    let references = [
        Reference::Translated(edition),
        Reference::AsWritten(edition),
    ];
    for reference in &references[usize::from(!lints_vouch)..] {
        match reference.ir(builds) {
            Ok(ir) => {
                let comparison = cpw_bundler_ir::compare(&ir, bundle, &program.name, editions);
                if comparison.differences.is_empty() {
                    return Ok(blameless(SameCode::Yes));
                }
                found.get_or_insert(comparison);
            }
            Err(Error::DoesNotCompile(said)) => messages = said,
            Err(error) => return Err(error),
        }
    }
    let Some(mut found) = found else {
        let why = format!("the program's own crates do not compile\n{messages}");
        return Ok(blameless(SameCode::Unknown(why)));
    };
    let shown_root = plan.shown_root(SOLUTION);
    for Difference { file, .. } in &mut found.differences {
        if file.ends_with(&shown_root) && !file.exists() || file.as_os_str().is_empty() {
            file.clone_from(&program.root);
        }
    }
    found.differences.sort();
    found.differences.dedup();
    Ok(Comparison {
        same_code: SameCode::No(found.differences),
        blames_edition: found.are_moved_drops,
    })
}
