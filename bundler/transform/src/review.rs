//! Looks over what is kept for what stops a bundle, and for what its user should know.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;

use quote::ToTokens;
use rustc_hash::FxHashSet;

use crate::edit::line_breaks;
use crate::edition::{Change, Difference};
use crate::ids::CrateId;
use crate::tokens;
use crate::tree::{Kept, Remark, SourceId, Tree};
use cpw_bundler_data::{Error, Place};

/// What kept code has in it.
#[derive(Default)]
pub struct Findings {
    /// Places that mean something else in the bundle's edition.
    pub differences: BTreeSet<(Place, Change)>,
    pub failure: Option<Error>,
    pub debug_prints: BTreeSet<Place>,
    pub type_names: BTreeSet<Place>,
    /// The first `extern` block of each crate.
    pub foreign_blocks: BTreeMap<CrateId, Place>,
    /// The crates that read what their build scripts found out about this machine's target.
    pub probed: BTreeSet<CrateId>,
}

pub fn findings(tree: &mut Tree, kept: &Kept) -> Findings {
    let mut found = Findings::default();
    for def in tree.ids().filter(|&def| kept.has(def)) {
        let krate = tree.crate_of(def);
        for remark in take(&mut tree[def].remarks) {
            match remark {
                Remark::Failure(error) => _ = found.failure.get_or_insert(error),
                Remark::DebugPrint(place) => _ = found.debug_prints.insert(place),
                Remark::TypeName(place) => _ = found.type_names.insert(place),
                Remark::ForeignBlock(place) => {
                    _ = found.foreign_blocks.entry(krate).or_insert(place)
                }
                Remark::ReadsProbe => _ = found.probed.insert(krate),
            }
        }
    }
    let mut lines = None;
    let mut is_kept = |source, line| {
        let lines = lines.get_or_insert_with(|| kept_lines(tree, kept));
        lines.contains(&(SourceId(source), line))
    };
    for (index, source) in tree.sources.all.iter().enumerate() {
        for Difference { offset, change } in &source.differences {
            let line = 1 + line_breaks(&source.text[..source.text.floor_char_boundary(*offset)]);
            if is_kept(index, line) {
                found
                    .differences
                    .insert((Place::new(&source.path, line), change.clone()));
            }
        }
        for &(krate, line) in &source.probed_lines {
            found.probed.extend(is_kept(index, line).then_some(krate));
        }
    }
    found
}

/// The lines that spell some token of the kept code.
fn kept_lines(tree: &Tree, kept: &Kept) -> FxHashSet<(SourceId, usize)> {
    let mut lines = FxHashSet::default();
    for def in tree.ids().filter(|&def| kept.has(def)) {
        tokens::walk(tree[def].syntax.to_token_stream(), &mut |tokens, at| {
            let (span, mark) = tree.sources.unmarked(tokens[at].span());
            let call = mark.map(|mark| tree.sources.expansions[mark].call_site);
            for span in call.into_iter().chain([span]) {
                let source = tree.sources.source_of(span);
                lines.extend(source.map(|source| (source, span.start().line)));
            }
        });
    }
    lines
}
