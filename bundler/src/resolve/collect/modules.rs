//! Crates, and modules in braces or in files.

use std::path::PathBuf;
use std::rc::Rc;

use proc_macro2::Delimiter;
use syn::parse::Parse;

use super::{Collector, Context, Outline, syntax};
use crate::configure::{Attributes, Predicate};
use crate::error::Result;
use crate::load::{ModuleFolder, SourceId};
use crate::plan::{CrateId, SOLUTION};
use crate::resolve::{DefId, Kind, Module, Namespace, ScopeId};
use crate::tokens::{Peek, name_of, trees};

impl<'a> Collector<'a, '_, '_> {
    pub(super) fn add_crate(&mut self, krate: CrateId) -> Result<()> {
        let own = &self.sources.plan[krate];
        let source = self.sources.open_crate(krate)?;
        let scope = self.add_scope(krate, None, self.next_def(), true);
        self.program.roots.insert(krate, scope);
        self.program.preludes.insert(krate, self.prelude_of(krate));
        let context = Context {
            scope,
            source,
            parent: None,
            owner: None,
            folder: Rc::new(ModuleFolder::beside(&own.root)),
            is_separable: krate != SOLUTION,
            is_expanded: false,
            guard: Predicate::True,
            clock: None,
            expansion_depth: 0,
        };
        let module = Module {
            scope,
            source,
            body: 0..0,
            chosen: Predicate::True,
        };
        let def = self.define(
            &context,
            &Outline::PART,
            own.name.as_str().into(),
            Kind::Module(module),
        );
        self.program.defs[def.0].private_to = None;
        if own.is_procedural {
            self.add_procedural_macros(&context.under(def));
            return Ok(());
        }
        self.add_file(&context.under(def), def)
    }

    /// They can only stand in the crate's root, so nothing else of it is read.
    fn add_procedural_macros(&mut self, context: &Context) {
        let tokens = trees(self.sources[context.source].tokens.clone());
        for at in 0..tokens.len() {
            let Some((brackets, last)) = tokens.attribute(at) else {
                continue;
            };
            let attribute = trees(brackets.stream());
            let name = if attribute.is_word(0, "proc_macro_derive") {
                let arguments = attribute.group(1, Delimiter::Parenthesis);
                arguments.and_then(|group| trees(group.stream()).ident(0).map(name_of))
            } else if attribute.is_word(0, "proc_macro")
                || attribute.is_word(0, "proc_macro_attribute")
            {
                let keyword = (last..tokens.len()).find(|&at| tokens.is_word(at, "fn"));
                keyword.and_then(|at| tokens.ident(at + 1)).map(name_of)
            } else {
                None
            };
            if let (Some(name), Some(root)) = (name, context.parent) {
                let def = self.define_part(context, root, name, Kind::Procedural);
                self.bind_own_name(def, &[Namespace::Macro]);
            }
        }
    }

    /// Fills a module with the file that `context` names.
    fn add_file(&mut self, context: &Context, def: DefId) -> Result<()> {
        let file = self.sources.parse(context.source, syn::File::parse)?;
        let start = syntax::body_start(&file.attrs, 0);
        let inner = self
            .sources
            .config(self.krate(context))
            .attributes(&file.attrs);
        let own = &mut self.program.defs[def.0];
        own.presence = Predicate::all([own.presence.clone(), inner.presence()]);
        if let Kind::Module(module) = &mut own.kind {
            module.body = start..self.sources[context.source].text.len();
        }
        self.note_macro_use(context.scope, &inner);
        self.add_items(context, &*self.arenas.items.alloc_extend(file.items), start)
    }

    fn note_macro_use(&mut self, scope: ScopeId, attributes: &Attributes) {
        if let Some(attribute) = attributes.find("macro_use") {
            let presence = &self.program[self.program[scope].def].presence;
            let is_certain = *presence == Predicate::True && attribute.condition == Predicate::True;
            self.macro_use_modules.insert(scope, is_certain);
        }
    }

    pub(super) fn add_module(
        &mut self,
        context: &Context,
        outline: &Outline,
        item: &'a syn::ItemMod,
    ) -> Result<()> {
        let Some((brace, items)) = &item.content else {
            return self.add_declaration(context, outline, item);
        };
        let name = name_of(&item.ident);
        let path = outline
            .attributes
            .find("path")
            .and_then(|attribute| attribute.value());
        let folder = Rc::new(context.folder.inline_module(&name, path.as_deref()));
        let scope = self.add_scope(
            self.krate(context),
            Some(context.scope),
            self.next_def(),
            true,
        );
        let start = syntax::after_brace(&item.attrs, brace);
        let body = start..brace.span.close().byte_range().start;
        let module = Module {
            scope,
            source: context.source,
            body,
            chosen: Predicate::True,
        };
        let def = self.define(context, outline, name, Kind::Module(module));
        self.bind_own_name(def, &[Namespace::Type]);
        self.note_macro_use(scope, &outline.attributes);
        self.add_items(
            &Context {
                scope,
                folder,
                ..context.under(def)
            },
            items,
            start,
        )
    }

    fn add_declaration(
        &mut self,
        context: &Context,
        outline: &Outline,
        item: &'a syn::ItemMod,
    ) -> Result<()> {
        let (krate, name) = (self.krate(context), name_of(&item.ident));
        let declaration = self.define(context, outline, name.clone(), Kind::Declaration(item));
        for (chosen, path) in alternatives(&outline.attributes) {
            let presence =
                Predicate::all([self.program[declaration].presence.clone(), chosen.clone()]);
            let is_certain =
                Predicate::all([self.program.full_presence(declaration), chosen.clone()])
                    == Predicate::True;
            let candidates = context.folder.candidates(&name, path.as_deref());
            let (source, folder) = self.read_module(context, item, candidates, is_certain)?;
            let scope = self.add_scope(krate, Some(context.scope), self.next_def(), true);
            let module = Module {
                scope,
                source,
                body: 0..0,
                chosen,
            };
            let whole = Context {
                is_separable: false,
                ..context.clone()
            };
            let def = self.define_part(&whole, declaration, name.clone(), Kind::Module(module));
            self.program.defs[def.0].presence = presence;
            self.bind_own_name(def, &[Namespace::Type]);
            self.note_macro_use(scope, &outline.attributes);
            let folder = Rc::new(folder);
            self.add_file(
                &Context {
                    scope,
                    source,
                    folder,
                    ..context.under(def)
                },
                def,
            )?;
        }
        Ok(())
    }

    fn read_module(
        &mut self,
        context: &Context,
        item: &syn::ItemMod,
        candidates: Vec<(PathBuf, ModuleFolder)>,
        is_certain: bool,
    ) -> Result<(SourceId, ModuleFolder)> {
        let (name, span) = (&item.ident, item.ident.span());
        let place = self.sources.place(context.source, span);
        let shown: Vec<_> = candidates
            .iter()
            .map(|(path, _)| path.display().to_string())
            .collect();
        let mut present: Vec<_> = candidates
            .into_iter()
            .filter(|(path, _)| path.is_file())
            .collect();
        if present.len() > 1 {
            let cause = format!("module `{name}` is in both {}", shown.join(" and "));
            return Err(place.error(cause, "delete or rename one of them"));
        }
        match present.pop() {
            Some((path, folder)) => {
                let source =
                    self.sources
                        .read(self.krate(context), &path, Some(context.source), place)?;
                Ok((source, folder))
            }
            // A module for some other system need not be there.
            None if !is_certain => {
                let text =
                    format!("compile_error!(\"the file of module `{name}` was not found\");");
                Ok((
                    self.sources.add_expansion(context.source, span, text)?,
                    ModuleFolder::default(),
                ))
            }
            None => Err(place.error(
                format!("the file of module `{name}` is missing"),
                format!("create {}, or remove this line", shown.join(" or ")),
            )),
        }
    }
}

/// Each `#[path]` that may apply, and when it does. The first that applies wins.
fn alternatives(attributes: &Attributes) -> Vec<(Predicate, Option<String>)> {
    let paths = attributes.0.iter().filter(|attribute| attribute.is("path"));
    let listed = paths.map(|attribute| (attribute.condition.clone(), attribute.value()));
    let mut none_before = Predicate::True;
    let mut found = Vec::new();
    for (condition, path) in listed.chain([(Predicate::True, None)]) {
        found.push((
            Predicate::all([none_before.clone(), condition.clone()]),
            path,
        ));
        none_before = Predicate::all([none_before, condition.not()]);
    }
    found.retain(|(chosen, _)| *chosen != Predicate::False);
    found
}
