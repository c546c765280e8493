//! Works out each crate's migration, and builds the crates that a bundle is compared with. The two
//! are one job: a crate is linted against its dependencies' builds, by the run that builds it.

mod lints;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cpw_builds::digest;
use cpw_bundler_data::{Edition, Result};
use cpw_bundler_ir::{Editions, Ir, compare};
use cpw_bundler_transform::edit::Patch;
use cpw_bundler_transform::edition::if_let::{self, IfLet};
use cpw_bundler_transform::edition::{Migration, exports_closure, single_patterns};
use cpw_bundler_transform::{CrateId, SOLUTION};

use crate::build::{Builds, Compiled, Method, Product, Recipe, code_of, primary_span};
use crate::{cache, process};
use lints::Reader;

/// A build of the program's own crates, to compare a bundle of some edition with.
#[derive(Clone, Copy, Hash)]
pub enum Reference {
    /// The files as they are, each crate in its own edition.
    AsWritten(Edition),
    /// With the migration's edits, and otherwise as written. Only the step to 2021 is taken on the
    /// lints' word, since `panic!` and closures compile differently there, to the same effect.
    Translated(Edition),
}

impl Method for Reference {
    fn key(&self) -> u64 {
        digest(self)
    }

    fn recipe(&self, builds: &Builds, krate: CrateId) -> Result<Recipe> {
        let (Self::AsWritten(bundle) | Self::Translated(bundle)) = *self;
        let written = builds.plan[krate].edition;
        if matches!(self, Self::AsWritten(_)) || !builds.may_carry(krate) {
            return Ok(as_written(written, bundle));
        }
        let migration = migration(builds, krate, bundle)?;
        let edition = match (written < Edition::E2021, bundle < Edition::E2021) {
            (false, true) => bundle,
            (true, false) if !migration.exports_closures => Edition::E2021,
            _ => written,
        };
        let is_edited = migration.files.values().any(|file| !file.edits.is_empty());
        if edition == written && !is_edited {
            return Ok(as_written(written, bundle));
        }
        let sources = migration.sources.iter().filter(|_| is_edited);
        let files = sources.map(|path| (path.clone(), translated(&migration, path)));
        Ok(Recipe {
            files: files.collect(),
            ..as_written(edition, edition)
        })
    }
}

impl Reference {
    pub fn ir(self, builds: &Builds) -> Result<Ir> {
        ir_of(&builds.build(SOLUTION, &self)?)
    }
}

fn ir_of(program: &Arc<Compiled>) -> Result<Ir> {
    Ir::read(Compiled::with_ir([program]).into_keys())
}

/// The lints can run only in the older of the two editions.
fn as_written(source: Edition, bundle: Edition) -> Recipe {
    Recipe {
        flags: lints::flags(source, bundle.max(source)),
        ..Recipe::new(Product::Ir, source)
    }
}

pub fn migration(builds: &Builds, krate: CrateId, bundle: Edition) -> Result<Migration> {
    match builds.plan[krate].edition == bundle {
        true => Ok(Migration::default()),
        false => (builds.migrations).get((krate, bundle), || migrate(builds, krate, bundle)),
    }
}

fn migrate(builds: &Builds, krate: CrateId, bundle: Edition) -> Result<Migration> {
    let (plan, source) = (builds.plan, builds.plan[krate].edition);
    let compile = |recipe| builds.compile(krate, &recipe, &Reference::Translated(bundle));
    // To move to an older edition, the crate is linted as if written in it: the same places differ.
    let lint = |more: &[&str]| {
        let mut flags = lints::flags(source, bundle);
        flags.extend(more.iter().map(|&flag| flag.to_owned()));
        compile(Recipe {
            product: Product::Messages,
            flags,
            ..as_written(source.min(bundle), bundle)
        })
    };
    // The solution has nearly always changed, so its lints need not wait for the answer.
    let is_eager = krate == SOLUTION && bundle < source;
    let (written, _) = process::join(
        || compile(as_written(source, bundle))?.or_error(),
        || is_eager.then(|| lint(&[])),
    );
    let written = written?;
    let key = (&plan[krate].root, bundle, &builds.conditions);
    let file = plan.cache.join(cache::file_name("edition", &key));
    if let Some(known) = cache::read_stamped(&file, written.identity) {
        return Ok(known);
    }

    let linted = if source < bundle {
        written.clone()
    } else {
        lint(&[])?
    };
    let mut diagnostics = linted.diagnostics().0;
    let is_rust = |path: &&PathBuf| path.extension().is_some_and(|end| end == "rs");
    let read =
        |path: &PathBuf| Some((fs::canonicalize(path).ok()?, fs::read_to_string(path).ok()?));
    let texts = BTreeMap::from_iter(written.files.iter().filter(is_rust).filter_map(read));
    // The bundle may also be compiled without the judge's flags.
    if texts.values().any(|text| text.contains("debug_assertions")) {
        diagnostics.extend(lint(&["-Cdebug-assertions=on"])?.diagnostics().0);
    }
    let crosses = |edition| (source < edition) != (bundle < edition);
    let mut if_lets = BTreeMap::<_, Vec<IfLet>>::new();
    if crosses(Edition::E2024) {
        if_lets.extend(texts.iter().map(|(path, text)| (path, if_let::find(text))));
        if_lets.retain(|_, found| !found.is_empty());
    }

    let shown_root = plan.shown_root(krate);
    let locate = |name: &str| {
        let root = (shown_root == Path::new(name)).then_some(&*plan[krate].root);
        fs::canonicalize(root.unwrap_or(Path::new(name))).unwrap_or_default()
    };
    let migration = Migration {
        is_unchecked: linted.is_failed,
        exports_closures: source < Edition::E2021
            && texts.values().any(|text| exports_closure(text)),
        sources: written.files.clone(),
        ..Migration::default()
    };
    let mut reader = Reader {
        migration,
        locate: &locate,
    };
    for diagnostic in &diagnostics {
        let is_rewritten = primary_span(diagnostic).is_some_and(|span| {
            let mut found = if_lets.get(&locate(&span.file_name)).into_iter().flatten();
            found.any(|one| one.has_in_condition(span.byte_start as usize))
        });
        match source < bundle {
            _ if is_rewritten && code_of(diagnostic) == "if_let_rescope" => {}
            true => reader.upgrade(diagnostic),
            false => reader.downgrade(diagnostic),
        }
    }
    let mut migration = reader.migration;
    if source < bundle && crosses(Edition::E2021) {
        for (path, text) in &texts {
            let edits = &mut migration.files.entry(path.clone()).or_default().edits;
            edits.extend(single_patterns(text));
        }
    }

    // The solution stays as written if it means the same in both editions. A library's generic
    // code is not compiled until it is used, so that cannot be told of it here.
    if krate == SOLUTION && !if_lets.is_empty() {
        let (moved, name) = (compile(as_written(bundle, bundle))?, &plan[krate].name);
        if !moved.is_failed
            && compare(&ir_of(&written)?, &ir_of(&moved)?, name, Editions::Mixed)
                .differences
                .is_empty()
        {
            if_lets.clear();
        }
    }
    for (path, found) in if_lets {
        let edits = &mut migration.files.entry(path.clone()).or_default().edits;
        edits.extend(if_let::translate(&texts[path], &found, source, edits));
    }
    cache::write(&file, &(written.identity, &migration));
    Ok(migration)
}

fn translated(migration: &Migration, path: &Path) -> Vec<u8> {
    let bytes = fs::read(path).unwrap_or_default();
    let file = migration
        .files
        .get(&fs::canonicalize(path).unwrap_or_default());
    let (Some(file), Ok(text)) = (file, str::from_utf8(&bytes)) else {
        return bytes;
    };
    // A file saved since it was linted may no longer fit its edits.
    let edits = (file.edits.iter()).filter(|edit| text.get(edit.range.clone()).is_some());
    let patch = Patch::new(edits.cloned().collect());
    patch.apply(text, 0..text.len()).into_bytes()
}
