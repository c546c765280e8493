//! Says whether a bundle is the code of the program's own build.

use super::Compiler;
use crate::SameCode;
use crate::edit::{Edit, Patch};
use crate::edition::{Edition, Reference};
use crate::error::{Error, Result};
use crate::ir::{self, Ir, Strictness};
use crate::plan::{Product, SOLUTION};
use crate::tokens::{self, Peek};

pub struct Comparison {
    pub same_code: SameCode,
    /// Whether it differs by more than its edition, so that a bundle that keeps more may not.
    pub blames_cut: bool,
}

/// `bundle` is the IR of `text`. `lints_vouch` is false if kept code has a change of edition 2021
/// that was not translated.
pub fn compare(
    compiler: Compiler,
    text: &str,
    bundle: &Ir,
    lints_vouch: bool,
) -> Result<Comparison> {
    let Compiler { builds, edition } = compiler;
    let (plan, program) = (builds.plan, &builds.plan[SOLUTION]);
    // The inner error is rustc's messages.
    let build = |reference: Reference| match reference.ir(builds) {
        Err(Error::DoesNotCompile(messages)) => Ok(Err(messages)),
        built => built.map(Ok),
    };
    let differences =
        |reference: &Ir, how: Strictness| ir::differences(reference, bundle, &program.name, how);
    let editions = || plan.ids().map(|krate| plan[krate].edition);

    let (mut found, mut blames_cut) = (None, true);
    if lints_vouch && let Ok(translated) = build(Reference::Translated(edition))? {
        let mut exact = differences(&translated, Strictness::Exact);
        // If only the edition makes them, they count where they change the order of effects.
        if !exact.is_empty() && editions().any(|own| own.across() != edition.across()) {
            let moved = build(Reference::Moved(edition))?.ok();
            let mut edition_aside = moved.map(|moved| differences(&moved, Strictness::Exact));
            // A crate's macros or unused code may need its own edition, so the bundle moves instead.
            if edition_aside.as_ref().is_none_or(|found| !found.is_empty())
                && let Some(twin) = in_edition(edition.across(), compiler, text)?
            {
                let mut others = differences(&translated, Strictness::ExactInEither(&twin));
                // Through macros one function may mix editions. Then both sides must move.
                if !others.is_empty()
                    && let Ok(moved) = build(Reference::Twin(edition))?
                    && ir::differences(&moved, &twin, &program.name, Strictness::Exact).is_empty()
                {
                    others.clear();
                }
                edition_aside = Some(others);
            }
            if let Some(others) = edition_aside {
                blames_cut = !others.is_empty();
                exact = [others, differences(&translated, Strictness::OrderOfEffects)].concat();
            }
        }
        found = Some(exact);
    }
    if found.as_ref().is_none_or(|found| !found.is_empty()) {
        match build(Reference::AsWritten(edition))? {
            Ok(written) => {
                let exact = differences(&written, Strictness::Exact);
                found = found.filter(|_| !exact.is_empty()).or(Some(exact));
            }
            Err(messages) if found.is_none() => {
                let why = format!("the program's own crates do not compile\n{messages}");
                return Ok(Comparison {
                    same_code: SameCode::Unknown(why),
                    blames_cut: false,
                });
            }
            Err(_) => {}
        }
    }
    let mut found = found.unwrap_or_default();
    let shown_root = plan.shown_root(SOLUTION);
    for difference in &mut found {
        if difference.file.ends_with(&shown_root) && !difference.file.exists()
            || difference.file.as_os_str().is_empty()
        {
            difference.file.clone_from(&program.root);
        }
    }
    found.sort();
    found.dedup();
    Ok(Comparison {
        blames_cut: blames_cut && !found.is_empty(),
        same_code: match found.is_empty() {
            true => SameCode::Yes,
            false => SameCode::No(found),
        },
    })
}

/// The bundle's IR in another edition, if it compiles there.
fn in_edition(edition: Edition, compiler: Compiler, text: &str) -> Result<Option<Ir>> {
    let lenient = || {
        let mut rustc = compiler.builds.toolchain.rustc();
        rustc.arg("--cap-lints=allow");
        rustc
    };
    // Edition 2024 reserves this word.
    let mut escapes = Vec::new();
    tokens::walk(text.parse().unwrap_or_default(), &mut |tokens, at| {
        if tokens.is_word(at, "gen") {
            escapes.push(Edit::replace(tokens.bytes(at, at), "r#gen"));
        }
    });
    let text = Patch::new(escapes).apply(text, 0..text.len());
    let compiled = Compiler {
        edition,
        ..compiler
    }
    .compile_with(&lenient, &text, Product::Ir)?;
    (!compiled.is_failed).then(|| compiled.ir()).transpose()
}
