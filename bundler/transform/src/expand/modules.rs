//! Crates, and modules in braces or in files.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use proc_macro2::{Span, TokenStream};
use syn::spanned::Spanned;
use syn::{Item, ItemMod, parse_quote};

use super::{Context, Expander};
use crate::configure::{Attribute, Attributes, Predicate};
use crate::environment::Environment;
use crate::ids::{CrateId, SOLUTION};
use crate::load::{self, ModuleFolder};
use crate::tokens::{self, name_of};
use crate::tree::{Kind, Namespace, Source, SourceId};
use cpw_bundler_data::{Error, Place, Result};

impl Expander<'_> {
    pub(super) fn add_crate(&mut self, krate: CrateId) -> Result<()> {
        let opened = self.environment.open(krate);
        self.tree[krate].allowed_lints = opened.allowed_lints.clone();
        self.opened.insert(krate, Rc::new(opened));
        let (name, file) = (self.tree[krate].name.clone(), self.tree[krate].file.clone());
        let (source, tokens) = self.read_file(krate, &file, None, Place::new(&file, 1))?;
        let scope = self.add_scope_of(krate, None, true);
        self.tree[krate].root = Some(scope);
        let context = Context {
            scope,
            parent: self.next_def(),
            owner: None,
            position: Rc::new([]),
            source,
            folder: Rc::new(ModuleFolder::beside(&file)),
            is_in_body: false,
            call: None,
            guard: Predicate::True,
            assumed: Predicate::True,
            depth: 0,
            room: None,
        };
        let (inside, file) = (scope, None);
        let def = self.define(&context, name, Kind::Module { inside, file });
        if self.tree[krate].is_procedural {
            return self.add_procedural_macros(&context, tokens);
        }
        let file = self.parse_file(&context, tokens)?;
        let inner = self.attributes(&context, &file.attrs);
        let limit = inner.find("recursion_limit").and_then(Attribute::value);
        self.tree[krate].recursion_limit = limit.and_then(|limit| limit.parse().ok());
        let attributes = file.attrs;
        self.tree[def].syntax = Item::Mod(parse_quote!(pub mod root { #(#attributes)* })).into();
        self.add_all(&context, file.items)
    }

    pub(super) fn read_file(
        &mut self,
        krate: CrateId,
        path: &Path,
        parent: Option<SourceId>,
        wanted_at: Place,
    ) -> Result<(SourceId, TokenStream)> {
        let raw = load::read_text(self.environment, path, &wanted_at)?;
        let canonical_path = self.environment.locate(path).unwrap_or_default();
        load::refuse_cycle(&self.tree.sources, &canonical_path, parent, wanted_at)?;
        let (text, differences) = load::translated(&raw, &canonical_path, &self.opened[&krate]);
        let source = Source {
            krate,
            path: path.to_owned(),
            canonical_path,
            text,
            parent,
            differences,
            probed_lines: Vec::new(),
            changes: Vec::new(),
        };
        load::lex(&mut self.tree.sources, source)
    }

    fn parse_file(&mut self, context: &Context, mut tokens: TokenStream) -> Result<syn::File> {
        // A procedural macro must be given whole functions.
        if self.krate(context) != SOLUTION && !self.sees_procedural_macros(context) {
            tokens = self.set_aside(context.source, tokens, 0);
        }
        load::check_file(&self.tree.sources, context.source, &tokens)?;
        let tokens = self.configured(context, tokens);
        syn::parse2(tokens).map_err(|error| self.syntax_error(context, &error))
    }

    pub(super) fn syntax_error(&self, context: &Context, error: &syn::Error) -> Error {
        let sources = &self.tree.sources;
        let line = match sources.source_of(error.span()) {
            Some(_) => error.span().start().line,
            None => sources[context.source].text.trim_end().lines().count(),
        };
        load::syntax_error(sources, context.source, line, error)
    }

    pub(super) fn add_module(
        &mut self,
        context: &Context,
        attributes: &Attributes,
        item: &mut ItemMod,
    ) -> Result<()> {
        let name = name_of(&item.ident);
        if let Some((_, items)) = &mut item.content {
            let items = std::mem::take(items);
            let path = attributes.find("path").and_then(Attribute::value);
            let folder = Rc::new(context.folder.inline_module(&name, path.as_deref()));
            let inside = self.define_module(context, item.clone(), None);
            return self.add_all(&Context { folder, ..inside }, items);
        }
        self.forbid_text(context.call);
        let declaration = item.span();
        (item.content, item.semi) = (Some(Default::default()), None);
        for (chosen, path) in alternatives(attributes) {
            let mut module = item.clone();
            module.attrs.extend(chosen.attribute());
            let presence = Predicate::all([attributes.presence(), chosen]);
            let is_certain = self.presence(context, presence) == Predicate::True;
            let candidates = context.folder.candidates(&name, path.as_deref());
            let place = self.tree.sources.place_of(item.ident.span());
            let Some((path, folder)) =
                choose_file(self.environment, &name, candidates, is_certain, &place)?
            else {
                let message = format!("the file of module `{name}` was not found");
                let inside = self.define_module(context, module, Some((None, declaration)));
                let item: Item = parse_quote!(::std::compile_error!(#message););
                self.add_all(&inside, [item])?;
                continue;
            };
            let (source, tokens) =
                self.read_file(self.krate(context), &path, Some(context.source), place)?;
            let context = Context {
                source,
                folder: Rc::new(folder),
                room: None,
                ..context.clone()
            };
            let file = self.parse_file(&context, tokens)?;
            module.attrs.extend(file.attrs);
            let inside = self.define_module(&context, module, Some((Some(source), declaration)));
            self.add_all(&inside, file.items)?;
        }
        Ok(())
    }

    /// Returns the context of its items.
    fn define_module(
        &mut self,
        context: &Context,
        mut module: ItemMod,
        file: Option<(Option<SourceId>, Span)>,
    ) -> Context {
        let attributes = self.attributes(context, &module.attrs);
        module.ident = tokens::ident(&name_of(&module.ident), module.ident.span());
        let (name, inside) = (name_of(&module.ident), self.add_scope(context, true));
        let def = self.define_item(
            context,
            name,
            Kind::Module { inside, file },
            Item::Mod(module),
        );
        self.tree.bind(context.scope, def, &[Namespace::Type]);
        let exists = self.tree[def].presence == Predicate::True;
        if let Some(attribute) = attributes.find("macro_use") {
            let applies = attribute.condition == Predicate::True;
            self.macro_use_modules.insert(inside, applies && exists);
        }
        Context {
            scope: inside,
            is_in_body: false,
            ..context.under(def)
        }
    }
}

/// `None` for a module of some other system, which need not be there.
fn choose_file(
    environment: &mut dyn Environment,
    name: &str,
    mut candidates: Vec<(PathBuf, ModuleFolder)>,
    is_certain: bool,
    place: &Place,
) -> Result<Option<(PathBuf, ModuleFolder)>> {
    let shown = Vec::from_iter(
        candidates
            .iter()
            .map(|(path, _)| path.display().to_string()),
    );
    candidates.retain(|(path, _)| environment.locate(path).is_some());
    let (cause, way_out) = match candidates.len() {
        0 if is_certain => (
            format!("the file of module `{name}` is missing"),
            format!("create {}, or remove this line", shown.join(" or ")),
        ),
        0 | 1 => return Ok(candidates.pop()),
        _ => (
            format!("module `{name}` is in both {}", shown.join(" and ")),
            "delete or rename one of them".to_owned(),
        ),
    };
    Err(place.clone().error(cause, way_out))
}

/// Each `#[path]` that may apply, and when it does. The first that applies wins.
fn alternatives(attributes: &Attributes) -> Vec<(Predicate, Option<String>)> {
    let paths = attributes.0.iter().filter(|attribute| attribute.is("path"));
    let listed = paths.map(|attribute| (attribute.condition.clone(), attribute.value()));
    Predicate::first_of(listed.chain([(Predicate::True, None)]))
}
