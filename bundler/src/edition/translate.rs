//! Works out each crate's migration, and builds the crates that a bundle is compared with. The two
//! are one job: a crate is linted against its dependencies' builds, by the run that builds it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::if_let::{self, IfLet};
use super::lints::{self, Reader};
use super::{Edition, Migration};
use crate::edit::{Edit, Patch};
use crate::error::Result;
use crate::ir::{self, Ir, Strictness};
use crate::plan::{
    Builds, Compiled, CrateId, Method, Product, Recipe, SOLUTION, cache, code_of, primary_span,
};
use crate::process;
use crate::tokens::{self, Peek};

/// A build of the program's own crates, to compare a bundle of some edition with.
#[derive(Clone, Copy, Hash)]
pub enum Reference {
    /// The files as they are, each crate in its own edition.
    AsWritten(Edition),
    /// With the migration's edits, and otherwise as written. Only the step to 2021 is taken on the
    /// lints' word, since `panic!` and closures compile differently there, to the same effect.
    Translated(Edition),
    /// With the migration's edits, all in the bundle's edition.
    Moved(Edition),
    /// With the `if let`s that the bundle has, all in the edition [`Edition::across`] from its own.
    Twin(Edition),
}

impl Method for Reference {
    fn key(&self) -> u64 {
        cache::digest(self)
    }

    fn recipe(&self, builds: &Builds, krate: CrateId) -> Result<Recipe> {
        let own = builds.plan[krate].edition;
        let (Self::AsWritten(bundle)
        | Self::Translated(bundle)
        | Self::Moved(bundle)
        | Self::Twin(bundle)) = *self;
        // The bundle has such a crate's `if let`s as written, so its twin does too.
        let goes_across = matches!(self, Self::Twin(_)) && own.across() == bundle.across();
        let to = if goes_across { bundle.across() } else { bundle };
        if own == to || matches!(self, Self::AsWritten(_)) || !builds.may_carry(krate) {
            return Ok(as_written(own, to));
        }
        let mut migration = migration(builds, krate, to)?;
        if goes_across {
            (migration.files.values_mut())
                .for_each(|file| file.edits.truncate(file.before_if_lets));
        }
        let edition = match (self, own < Edition::E2021, bundle < Edition::E2021) {
            (Self::Twin(_), ..) => bundle.across(),
            (Self::Moved(_), ..) | (_, false, true) => bundle,
            (_, true, false) if !migration.exports_closures => Edition::E2021,
            _ => own,
        };
        let is_edited = migration.files.values().any(|file| !file.edits.is_empty());
        if edition == own && !is_edited {
            return Ok(as_written(own, to));
        }
        let sources = migration.sources.iter().filter(|_| is_edited);
        let files = sources.map(|path| (path.clone(), migration.translated(path)));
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
    Ir::read(Compiled::ir_files([program]))
}

/// The lints can run only in the older of the two editions.
fn as_written(own: Edition, bundle: Edition) -> Recipe {
    Recipe {
        product: Product::Ir,
        edition: own,
        flags: lints::flags(own, bundle.max(own)),
        files: BTreeMap::new(),
    }
}

pub fn migration(builds: &Builds, krate: CrateId, bundle: Edition) -> Result<Migration> {
    let (plan, own) = (builds.plan, builds.plan[krate].edition);
    if own == bundle {
        return Ok(Migration::default());
    }
    let compile = |recipe| builds.compile(krate, &recipe, &Reference::Translated(bundle));
    // To move to an older edition, the crate is linted as if written in it: the same places differ.
    let lint = |more: &[&str]| {
        let mut flags = lints::flags(own, bundle);
        flags.extend(more.iter().map(|&flag| flag.to_owned()));
        compile(Recipe {
            product: Product::Messages,
            flags,
            ..as_written(own.min(bundle), bundle)
        })
    };
    // The solution has nearly always changed, so its lints need not wait for the answer.
    let is_eager = krate == SOLUTION && bundle < own;
    let (written, _) = process::join(
        || compile(as_written(own, bundle))?.or_error(),
        || is_eager.then(|| lint(&[])),
    );
    let written = written?;
    let key = (&plan[krate].root, bundle, &builds.conditions);
    let file = plan.cache.join(cache::file_name("edition", &key));
    if let Some((identity, known)) = cache::read::<(u64, Migration)>(&file)
        && identity == written.identity
    {
        return Ok(known);
    }

    let linted = if own < bundle {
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
    let crosses = |edition| (own < edition) != (bundle < edition);
    let mut if_lets = BTreeMap::<_, Vec<IfLet>>::new();
    if crosses(Edition::E2024) {
        if_lets.extend(texts.iter().map(|(path, text)| (path, if_let::find(text))));
        if_lets.retain(|_, found| !found.is_empty());
    }

    let shown_root = plan.shown_root(krate);
    let locate = |name: &str| {
        let is_root = shown_root == Path::new(name);
        let path = if is_root {
            &plan[krate].root
        } else {
            Path::new(name)
        };
        fs::canonicalize(path).unwrap_or_default()
    };
    let migration = Migration {
        is_unchecked: linted.is_failed,
        exports_closures: own < Edition::E2021 && texts.values().any(|text| exports_closure(text)),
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
        match own < bundle {
            _ if is_rewritten && code_of(diagnostic) == "if_let_rescope" => {}
            true => reader.upgrade(diagnostic),
            false => reader.downgrade(diagnostic),
        }
    }
    let mut migration = reader.migration;
    if own < bundle && crosses(Edition::E2021) {
        for (path, text) in &texts {
            let edits = &mut migration.files.entry(path.clone()).or_default().edits;
            edits.extend(single_patterns(text));
        }
    }

    // The solution stays as written if it means the same in both editions. A library's generic
    // code is not compiled until it is used, so that cannot be told of it here.
    if krate == SOLUTION && !if_lets.is_empty() {
        let (moved, name) = (compile(as_written(bundle, bundle))?, &plan[krate].name);
        let order = Strictness::OrderOfEffects;
        if !moved.is_failed
            && ir::differences(&ir_of(&written)?, &ir_of(&moved)?, name, order).is_empty()
        {
            if_lets.clear();
        }
    }
    (migration.files.values_mut()).for_each(|file| file.before_if_lets = file.edits.len());
    for (path, found) in if_lets {
        let edits = &mut migration.files.entry(path.clone()).or_default().edits;
        edits.extend(if_let::translate(&texts[path], &found, own, edits));
    }
    cache::write(&file, &(written.identity, &migration));
    Ok(migration)
}

impl Migration {
    fn translated(&self, path: &Path) -> Vec<u8> {
        let bytes = fs::read(path).unwrap_or_default();
        let file = self.files.get(&fs::canonicalize(path).unwrap_or_default());
        let (Some(file), Ok(text)) = (file, str::from_utf8(&bytes)) else {
            return bytes;
        };
        // A file saved since it was linted may no longer fit its edits.
        let edits = (file.edits.iter()).filter(|edit| text.get(edit.range.clone()).is_some());
        let patch = Patch::new(edits.cloned().collect());
        patch.apply(text, 0..text.len()).into_bytes()
    }
}

/// From 2021 `$p:pat` takes all of `1 | 2`, so a call may fire another rule. No lint sees that.
fn single_patterns(text: &str) -> Vec<Edit> {
    let mut edits = Vec::new();
    let mut in_matcher = |tokens: &[TokenTree], at: usize| {
        if tokens.is_punct(at, '$') && tokens.is_punct(at + 2, ':') && tokens.is_word(at + 3, "pat")
        {
            edits.push(Edit::replace(tokens.bytes(at + 3, at + 3), "pat_param"));
        }
    };
    tokens::walk(text.parse().unwrap_or_default(), &mut |tokens, at| {
        if let Some(matcher) = tokens
            .any_group(at)
            .filter(|_| tokens.is_operator(at + 1, "=>"))
        {
            tokens::walk(matcher.stream(), &mut in_matcher);
        }
    });
    edits
}

/// Whether an exported macro has a closure that names a field. The lints do not see its calls.
fn exports_closure(text: &str) -> bool {
    let names_field = |tokens: &[TokenTree], at: usize| {
        let is_call = tokens.group(at + 2, Delimiter::Parenthesis).is_some();
        tokens.is_punct(at, '.')
            && tokens.ident(at.wrapping_sub(1)).is_some()
            && !(is_call || tokens.is_punct(at + 1, '.') || tokens.is_punct(at + 2, ':'))
    };
    let is_closure = |tokens: &[TokenTree], at: usize| {
        let rest = (at..tokens.len()).take_while(|&at| !tokens.is_punct(at, ';'));
        tokens.is_punct(at, '|')
            && tokens::any(rest.map(|at| tokens[at].clone()).collect(), names_field)
    };
    text.contains("macro_export")
        && tokens::any(
            text.parse::<TokenStream>().unwrap_or_default(),
            |tokens, at| {
                let is_exported =
                    (0..at)
                        .rev()
                        .map_while(|before| match tokens.is_punct(before, '#') {
                            true => Some(false),
                            false => Some(
                                tokens
                                    .group(before, Delimiter::Bracket)?
                                    .to_string()
                                    .contains("macro_export"),
                            ),
                        });
                let body = tokens.macro_definition(at);
                body.is_some_and(|(body, _)| {
                    { is_exported }.any(|is| is) && tokens::any(body.stream(), is_closure)
                })
            },
        )
}
