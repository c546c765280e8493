//! Attributes: cfgs are decided, and what only matters to a crate of its own is removed.

use std::ops::Range;

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

use super::tokens::{Part, Pass, Setting};
use crate::configure::{Attribute, Config, Predicate};
use crate::edit::Edit;
use crate::error::Result;
use crate::plan::SOLUTION;
use crate::tokens::{self, Peek, name_of, split_commas, string_value, trees};

/// They change nothing that a program does, or have no meaning on a module.
const NEEDLESS: &str = "clippy crate_name crate_type deny deprecated diagnostic doc feature forbid \
    must_use no_builtins no_std path recursion_limit rustfmt type_length_limit warn";

/// Libraries that are part of Linux or of Windows, so that a judge's linker has them.
const SYSTEM_LIBRARIES: &str =
    "c dl m pthread rt util advapi32 bcrypt bcryptprimitives kernel32 msvcrt ntdll";

impl Pass<'_, '_, '_, '_> {
    pub fn adapt_attribute(
        &mut self,
        brackets: &Group,
        bytes: Range<usize>,
        is_inner: bool,
        setting: Setting,
    ) -> Result<()> {
        let meta = trees(brackets.stream());
        let is_library = self.krate != SOLUTION;
        let is_removable = is_library
            && setting.part != Part::Input
            && !tokens::has_metavariable(brackets.stream());
        if is_removable && meta.is_word(0, "doc") {
            self.edit(Edit::delete(bytes));
            return Ok(());
        }
        let mut opened = Vec::new();
        self.relocator
            .sources
            .config(setting.callers[0].krate)
            .open(&meta, Predicate::True, &mut opened);
        if is_inner && setting.part == Part::Code {
            opened.iter().for_each(|attribute| {
                self.note_crate_attribute(&attribute.tokens, &attribute.arguments)
            });
        }
        if let Some(link) = opened
            .iter()
            .find(|own| own.is("link") && own.condition == Predicate::True)
        {
            self.refuse_native_library(&link.arguments, brackets)?;
        }
        let is_needless = |own: &Attribute| is_needless(&own.tokens, &own.arguments);
        if is_removable && !setting.is_in_body && opened.iter().all(is_needless) {
            self.note_settings_read(&meta);
            self.edit(Edit::delete(bytes));
        } else if self.adapt_meta(&meta, is_removable, setting)? {
            self.edit(Edit::delete(bytes));
        }
        Ok(())
    }

    /// Returns whether the attribute has no effect left.
    fn adapt_meta(
        &mut self,
        meta: &[TokenTree],
        is_removable: bool,
        setting: Setting,
    ) -> Result<bool> {
        let Some(group) = meta.group(1, Delimiter::Parenthesis) else {
            self.walk_input(meta.iter().cloned().collect(), setting)?;
            return Ok(false);
        };
        let arguments = trees(group.stream());
        let mut parts = split_commas(&arguments);
        if meta.is_word(0, "cfg") {
            let decided = self.adapt_predicate(&arguments, setting)?;
            return Ok(is_removable && decided == Some(true));
        } else if meta.is_word(0, "cfg_attr") {
            let decided = self.adapt_predicate(parts.next().unwrap_or_default(), setting)?;
            let applied: Vec<_> = parts.collect();
            if decided == Some(false) {
                return Ok(is_removable);
            }
            if let (Some(true), true, [only]) = (decided, is_removable, &applied[..]) {
                let (outer, inner) = (meta.bytes(0, 1), only.bytes(0, only.len() - 1));
                self.edit(Edit::delete(outer.start..inner.start));
                self.edit(Edit::delete(inner.end..outer.end));
            }
            for attribute in applied {
                self.adapt_meta(attribute, false, setting)?;
            }
        } else if meta.is_word(0, "macro_export") {
            self.edit(Edit::delete(group.span().byte_range()));
        } else {
            self.walk_input(group.stream(), setting)?;
        }
        Ok(false)
    }

    /// Rewrites a predicate so that bare rustc decides it as cargo did. Returns its value, if known.
    pub fn adapt_predicate(
        &mut self,
        predicate: &[TokenTree],
        setting: Setting,
    ) -> Result<Option<bool>> {
        let Some(first) = predicate.first() else {
            return Ok(None);
        };
        self.note_settings_read(predicate);
        if tokens::has_metavariable(predicate.iter().cloned().collect()) {
            return self
                .adapt_atoms(predicate.iter().cloned().collect(), setting)
                .map(|()| None);
        }
        let sources = &self.relocator.sources;
        let each = setting
            .callers
            .iter()
            .map(|caller| sources.config(caller.krate).predicate(predicate));
        let decided = self.agreed(each.collect(), first.span())?;
        if self.krate != SOLUTION || decided != Config::bare().predicate(predicate) {
            self.edit(Edit::replace(
                predicate.bytes(0, predicate.len() - 1),
                decided.to_string(),
            ));
        }
        Ok(match decided {
            Predicate::Open(_) => None,
            decided => Some(decided == Predicate::True),
        })
    }

    /// One name, or one `key = "value"`, of a predicate that a macro puts together.
    fn adapt_atom(&mut self, tokens: &[TokenTree], at: usize, setting: Setting) -> Result<()> {
        let plan = self.relocator.sources.plan;
        let has_features = setting
            .callers
            .iter()
            .any(|caller| !plan[caller.krate].features.is_empty());
        if tokens.is_word(at, "feature") && tokens.is_punct(at + 2, '$') && has_features {
            return Err(self.place(tokens[at].span()).error(
                "a macro in an expression or a statement takes the name of a cargo feature",
                "write the `cfg` with the feature's name where the macro is called",
            ));
        }
        self.adapt_passed_cfg(tokens, at, setting)
    }

    /// A macro may make a `#[cfg]` of a whole `cfg(…)` that it is given, or of a bare predicate.
    pub fn adapt_word_of_input(
        &mut self,
        tokens: &[TokenTree],
        at: usize,
        setting: Setting,
    ) -> Result<()> {
        let is_cfg = tokens.is_word(at, "cfg") || tokens.is_word(at, "cfg_attr");
        if let Some(group) = tokens
            .group(at + 1, Delimiter::Parenthesis)
            .filter(|_| is_cfg)
        {
            return self.adapt_atoms(group.stream(), setting);
        }
        match self.relocator.kept.has_passed_cfg {
            true => self.adapt_passed_cfg(tokens, at, setting),
            false => Ok(()),
        }
    }

    fn adapt_atoms(&mut self, predicate: TokenStream, setting: Setting) -> Result<()> {
        let mut result = Ok(());
        tokens::walk(predicate, &mut |tokens, at| {
            if let Err(error) = self.adapt_atom(tokens, at, setting) {
                result = Err(error);
            }
        });
        result
    }

    fn adapt_passed_cfg(
        &mut self,
        tokens: &[TokenTree],
        at: usize,
        setting: Setting,
    ) -> Result<()> {
        let is_alone = at == 0 || tokens.follows(at, ',');
        let value = tokens
            .get(at + 2)
            .and_then(string_value)
            .filter(|_| tokens.is_punct(at + 1, '='));
        let Some(key) = tokens.ident(at).filter(|_| is_alone || value.is_some()) else {
            return Ok(());
        };
        let last = if value.is_some() { at + 2 } else { at };
        let sources = &self.relocator.sources;
        let each = setting.callers.iter().map(|caller| {
            sources
                .config(caller.krate)
                .is_set(&key.to_string(), value.clone())
        });
        if self.agreed(each.collect(), key.span())? {
            self.edit(Edit::replace(
                tokens.bytes(at, last),
                Predicate::True.to_string(),
            ));
        }
        Ok(())
    }

    fn note_settings_read(&mut self, tokens: &[TokenTree]) {
        let names = tokens::words(tokens.iter().cloned().collect());
        self.relocator
            .findings
            .settings_read
            .extend(names.into_iter().map(|name| (self.krate, name)));
    }

    fn note_crate_attribute(&mut self, meta: &[TokenTree], arguments: &[TokenTree]) {
        let relocator = &mut *self.relocator;
        if meta.is_word(0, "recursion_limit") {
            let limit = meta
                .get(2)
                .and_then(string_value)
                .and_then(|text| text.parse().ok());
            relocator.lints.recursion_limit = relocator.lints.recursion_limit.max(limit);
            relocator.lints.solution_sets_recursion_limit |= self.krate == SOLUTION;
        }
        let is_strict = meta.is_word(0, "deny") || meta.is_word(0, "forbid");
        if !is_strict || self.krate != SOLUTION || relocator.names.libraries().next().is_none() {
            return;
        }
        let plain = split_commas(arguments).filter(|lint| lint.len() == 1);
        relocator
            .lints
            .denied
            .extend(plain.filter_map(|lint| Some(lint.ident(0)?.to_string())));
        // rustc spares the macros of other crates, which these no longer are.
        let program = relocator.program;
        let calls_library = relocator.kept.callers.iter().any(|(&def, sites)| {
            program.crate_of(def) != SOLUTION
                && sites
                    .iter()
                    .any(|site| program[site.scope].krate == SOLUTION)
        });
        if calls_library || meta.is_word(0, "forbid") {
            self.edit(Edit::replace(
                meta.bytes(0, 0),
                if calls_library { "warn" } else { "deny" },
            ));
        }
    }

    fn refuse_native_library(&self, arguments: &[TokenTree], brackets: &Group) -> Result<()> {
        let name = split_commas(arguments).find(|part| part.is_word(0, "name"));
        match name.and_then(|part| string_value(part.get(2)?)) {
            Some(name) if !tokens::is_listed(&name, SYSTEM_LIBRARIES) => {
                Err(self.place(brackets.span()).error(
                    format!(
                        "this links the native library `{name}`, which one Rust file cannot carry"
                    ),
                    "use a crate that is written in Rust alone",
                ))
            }
            _ => Ok(()),
        }
    }
}

fn is_needless(meta: &[TokenTree], arguments: &[TokenTree]) -> bool {
    let Some(name) = meta.ident(0).map(name_of) else {
        return false;
    };
    match &*name {
        // A lint that is denied by default must stay allowed.
        "allow" | "expect" => split_commas(arguments).all(|lint| {
            let name = lint.ident(0).map(name_of).unwrap_or_default();
            let only_warns = [
                "unused",
                "non_",
                "dead_code",
                "deprecated",
                "missing_",
                "warnings",
            ];
            lint.len() > 1 || only_warns.iter().any(|start| name.starts_with(start))
        }),
        name => tokens::is_listed(name, NEEDLESS),
    }
}
