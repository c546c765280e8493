//! Turns items, and the members of impls and traits, into definitions.

use std::collections::BTreeSet;
use std::mem::take;

use proc_macro2::Span;
use quote::ToTokens;
use syn::{Item, Visibility};

use super::calls::Slot;
use super::{Context, Expander, rules};
use crate::configure::{Attributes, Predicate};
use crate::ids::CrateId;
use crate::tokens::{self, Name, Peek, is_listed, last_name, name_of, split_commas, string_value};
use crate::tree::Namespace::{Macro, Type, Value};
use crate::tree::{
    Def, DefId, Kind, MacroInText, Namespace, Remark, Scope, ScopeId, Shape, Syntax,
};
use cpw_bundler_data::Result;

const ROOT_ATTRIBUTES: &str = "export_name global_allocator link_section no_mangle used";

/// Libraries that are part of Linux or of Windows, so that a judge's linker has them.
const SYSTEM_LIBRARIES: &str =
    "c dl m pthread rt util advapi32 bcrypt bcryptprimitives kernel32 msvcrt ntdll";

/// Of the items that wait, those that come first here are added first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Readiness {
    Ready,
    /// No bundled macro answers it so far, and it may define one that others wait for.
    MayDefine,
    Foreign,
}

impl Expander<'_> {
    pub(super) fn add_all(
        &mut self,
        context: &Context,
        all: impl IntoIterator<Item = impl Into<Syntax>>,
    ) -> Result<()> {
        for (index, syntax) in all.into_iter().enumerate() {
            let (context, mut syntax) = (context.at(index), syntax.into());
            match self.readiness(&context, &mut syntax)? {
                Readiness::Ready => self.add_now(&context, syntax)?,
                _ => self.pending.waiting.push((context, syntax)),
            }
        }
        Ok(())
    }

    pub(super) fn readiness(
        &mut self,
        context: &Context,
        syntax: &mut Syntax,
    ) -> Result<Readiness> {
        if !self.are_attributes_known(context, syntax)? {
            return Ok(Readiness::MayDefine);
        }
        let Some(call) = syntax.call() else {
            return Ok(Readiness::Ready);
        };
        let may_define = is_listed(&last_name(&call.path), "include cfg_select");
        Ok(match self.is_macro_known(context, &call.path)? {
            true => Readiness::Ready,
            false if may_define => Readiness::MayDefine,
            false => Readiness::Foreign,
        })
    }

    pub(super) fn add_now(&mut self, context: &Context, mut syntax: Syntax) -> Result<()> {
        if self.apply_attribute_macros(context, &mut syntax)? {
            return Ok(());
        }
        let attributes = self.attributes_of(context, &mut syntax);
        if attributes.presence() == Predicate::False {
            return Ok(());
        }
        if let Some(call) = syntax.call() {
            let guarded = context.when(attributes.presence());
            if let Some(expansion) =
                self.expand_call(&guarded, call, &syntax, self.item_slot(context))?
            {
                let mut made = expansion.made.into_iter();
                return made.try_for_each(|(context, all)| self.add_all(&context, all));
            }
        }
        if let Some((written, guard)) = syntax.attributes().zip(context.guard.attribute()) {
            written.insert(0, guard);
        }
        match (syntax, context.owner) {
            (syntax, _) if syntax.call().is_some() => self.add_foreign_call(context, syntax),
            (Syntax::Item(item), _) => self.add_item(context, &attributes, *item)?,
            (item @ Syntax::ForeignItem(_), Some(block)) if let Some(name) = item.member_name() => {
                let def = self.define_item(context, name, Kind::Item, item);
                self.tree[def].presence =
                    Predicate::all([def, block].map(|part| self.tree[part].presence.clone()));
                self.tree.bind(context.scope, def, &[Value]);
            }
            (member, Some(owner)) => {
                let (name, shape) = (
                    member.member_name().unwrap_or("_".into()),
                    shape_of(&member),
                );
                self.define_item(context, name, Kind::Member { owner, shape }, member);
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn item_slot(&self, context: &Context) -> Slot {
        match context.owner.map(|owner| &self.tree[owner].kind) {
            None => Slot::Items,
            Some(Kind::Impl) => Slot::ImplItems,
            Some(Kind::ForeignBlock) => Slot::ForeignItems,
            Some(_) => Slot::TraitItems,
        }
    }

    pub(super) fn attributes_of(&self, context: &Context, syntax: &mut Syntax) -> Attributes {
        self.attributes(context, syntax.attributes().map_or(&[], |all| all))
    }

    fn add_item(
        &mut self,
        context: &Context,
        attributes: &Attributes,
        mut item: Item,
    ) -> Result<()> {
        let (mut members, mut variants, mut block) = (Vec::<Syntax>::new(), Vec::new(), None);
        let (ident, kind, namespaces): (_, _, &[Namespace]) = match &mut item {
            Item::Const(item) => (Some(&item.ident), Kind::Item, &[Value]),
            Item::Fn(item) => (Some(&item.sig.ident), Kind::Item, &[Value]),
            Item::Static(item) => (Some(&item.ident), Kind::Item, &[Value]),
            Item::Struct(item) => match item.fields {
                syn::Fields::Named(_) => (Some(&item.ident), Kind::Item, &[Type]),
                _ => (Some(&item.ident), Kind::Item, &[Type, Value]),
            },
            Item::Union(item) => (Some(&item.ident), Kind::Item, &[Type]),
            Item::Type(item) => (Some(&item.ident), Kind::Item, &[Type]),
            Item::Enum(item) => {
                let inside = self.add_scope(context, false);
                variants.extend(
                    item.variants
                        .iter()
                        .map(|variant| (name_of(&variant.ident), inside)),
                );
                (Some(&item.ident), Kind::Enum(inside), &[Type])
            }
            Item::Trait(item) => {
                members.extend(take(&mut item.items).into_iter().map(Syntax::from));
                (Some(&item.ident), Kind::Trait, &[Type])
            }
            Item::Impl(item) => {
                members.extend(take(&mut item.items).into_iter().map(Syntax::from));
                (None, Kind::Impl, &[])
            }
            Item::ForeignMod(item) => {
                members.extend(take(&mut item.items).into_iter().map(Syntax::from));
                block = Some(item.abi.extern_token.span);
                (None, Kind::ForeignBlock, &[])
            }
            Item::Mod(item) => return self.add_module(context, attributes, item),
            Item::Use(item) => {
                self.add_use(context, item);
                return Ok(());
            }
            Item::ExternCrate(item) => return self.add_extern_crate(context, attributes, item),
            Item::Macro(item) => {
                self.add_macro(context, attributes, item);
                return Ok(());
            }
            _ => (None, Kind::Item, &[]),
        };
        let name = ident.map_or("_".into(), name_of);
        let def = self.define_item(context, name, kind, item);
        if &*self.tree[def].name != "_" {
            self.tree.bind(context.scope, def, namespaces);
        }
        if let Some(span) = block {
            self.note_foreign_block(def, attributes, span);
        }
        for (name, inside) in variants {
            let variant = self.define_part(context, def, name, Kind::Part);
            self.tree.bind(inside, variant, &[Type, Value]);
        }
        let mut inside = context.under(def);
        inside.owner = Some(def);
        self.add_all(&inside, members)
    }

    fn note_foreign_block(&mut self, def: DefId, attributes: &Attributes, span: Span) {
        let place = self.tree.sources.place_of(span);
        let remarks = &mut self.tree[def].remarks;
        for link in attributes.0.iter().filter(|attribute| attribute.is("link")) {
            if link.condition == Predicate::True
                && let Some(part) =
                    split_commas(&link.arguments).find(|part| part.is_word(0, "name"))
                && let Some(name) = part.get(2).and_then(string_value)
                && !is_listed(&name, SYSTEM_LIBRARIES)
            {
                remarks.push(Remark::Failure(place.clone().error(
                    format!(
                        "this links the native library `{name}`, which one Rust file cannot carry"
                    ),
                    "use a crate that is written in Rust alone",
                )));
            }
        }
        remarks.push(Remark::ForeignBlock(place));
    }

    /// Adds a call of a macro from outside the bundle. Any word of its input may be a name it defines.
    fn add_foreign_call(&mut self, context: &Context, syntax: Syntax) {
        let Some(call) = syntax.call() else { return };
        let (name, mut names) = (last_name(&call.path), BTreeSet::new());
        tokens::walk(call.tokens.clone(), &mut |tokens, at| {
            if &*name != "thread_local" || tokens.is_word(at.wrapping_sub(1), "static") {
                names.extend(tokens.ident(at).map(name_of));
            }
        });
        let owner = context.owner;
        let def = self.define_item(context, name, Kind::ForeignCall { owner }, syntax);
        for name in names.into_iter().filter(|_| owner.is_none()) {
            let part = self.define_part(context, def, name, Kind::Part);
            self.tree.bind(context.scope, part, &[Type, Value]);
        }
    }

    fn add_macro(&mut self, context: &Context, attributes: &Attributes, item: &mut syn::ItemMacro) {
        let name = item.ident.as_ref().map_or("_".into(), name_of);
        let export = attributes.find("macro_export");
        let is_inner_local =
            export.is_some_and(|attribute| attribute.arguments.is_word(0, "local_inner_macros"));
        let rules = rules::parse(take(&mut item.mac.tokens), is_inner_local);
        let kind = Kind::Macro {
            is_exported: export.is_some(),
        };
        let def = self.define_item(context, name.clone(), kind, Item::Macro(item.clone()));
        for rule in &rules {
            self.define_part(context, def, name.clone(), Kind::Rule(rule.written.clone()));
        }
        self.rules.insert(def, rules.into());
        if let (Some(root), Some(_)) = (self.tree[self.krate(context)].root, export) {
            self.tree.bind(root, def, &[Macro]);
            // No path can lead to an exported macro that a macro of the same crate made.
            self.forbid_text(context.call);
        }
        let (mut reach, mut is_certain) =
            (context.scope, self.tree[def].presence == Predicate::True);
        while let Some(&exists) = self.macro_use_modules.get(&reach)
            && let Some(parent) = self.tree[reach].parent
        {
            (reach, is_certain) = (parent, is_certain && exists);
        }
        self.tree
            .add_macro_in_text(reach, MacroInText { def, is_certain });
    }

    pub(super) fn define(&mut self, context: &Context, name: Name, kind: Kind) -> DefId {
        let def = self.next_def();
        let parent = Some(context.parent).filter(|&parent| parent != def);
        self.tree.defs.push(Def {
            name,
            kind,
            scope: context.scope,
            parent,
            position: context.position.clone(),
            call: context.call,
            ..Def::default()
        });
        if let Some(parent) = parent {
            self.tree[parent].children.push(def);
        }
        def
    }

    pub(super) fn define_item(
        &mut self,
        context: &Context,
        name: Name,
        kind: Kind,
        syntax: impl Into<Syntax>,
    ) -> DefId {
        let mut syntax = syntax.into();
        let attributes = self.attributes_of(context, &mut syntax);
        let visibility = syntax.visibility();
        let private_to = visibility.and_then(|written| self.private_to(context.scope, written));
        let def = self.define(context, name, kind);
        if !matches!(self.tree[def].kind, Kind::Macro { .. }) {
            self.bodies.push((def, context.under(def)));
        }
        let definition = &mut self.tree[def];
        definition.is_root = ROOT_ATTRIBUTES.split(' ').any(|name| attributes.has(name));
        definition.presence = attributes.presence();
        definition.private_to = private_to;
        definition.syntax = syntax;
        def
    }

    /// Defines something that shares its parent's cfg and visibility.
    pub(super) fn define_part(
        &mut self,
        context: &Context,
        parent: DefId,
        name: Name,
        kind: Kind,
    ) -> DefId {
        let def = self.define(&context.under(parent), name, kind);
        self.tree[def].presence = self.tree[parent].presence.clone();
        self.tree[def].private_to = self.tree[parent].private_to;
        def
    }

    fn private_to(&self, scope: ScopeId, visibility: &Visibility) -> Option<ScopeId> {
        let path = match visibility {
            Visibility::Public(_) => return None,
            Visibility::Inherited => return Some(self.tree[scope].module),
            Visibility::Restricted(restricted) => tokens::words(restricted.path.to_token_stream()),
        };
        let modules = self.tree.modules_around(scope);
        let is_relative = is_listed(&path[0], "self super");
        let start = if is_relative { 0 } else { modules.len() };
        let up = path.iter().fold(start, |up, name| match &**name {
            "self" => up,
            "super" => up + 1,
            _ => up.saturating_sub(1),
        });
        modules.get(up).or(modules.last()).copied()
    }

    /// A scope that belongs to the next definition.
    pub(super) fn add_scope(&mut self, context: &Context, is_module: bool) -> ScopeId {
        self.add_scope_of(self.krate(context), Some(context.scope), is_module)
    }

    pub(super) fn add_scope_of(
        &mut self,
        krate: CrateId,
        parent: Option<ScopeId>,
        is_module: bool,
    ) -> ScopeId {
        let scope = ScopeId(self.tree.scopes.len());
        let outer = parent.filter(|_| !is_module);
        self.tree.scopes.push(Scope {
            krate,
            def: self.next_def(),
            parent,
            module: outer.map_or(scope, |outer| self.tree[outer].module),
            globs: Vec::new(),
        });
        scope
    }

    pub(super) fn next_def(&self) -> DefId {
        DefId(self.tree.defs.len())
    }
}

fn shape_of(member: &Syntax) -> Shape {
    let has_attribute =
        |input: &syn::FnArg| matches!(input, syn::FnArg::Typed(typed) if !typed.attrs.is_empty());
    match member.signature() {
        Some(signature) if signature.receiver().is_some() => {
            let inputs = &signature.inputs;
            Shape::Method((!inputs.iter().any(has_attribute)).then(|| inputs.len() - 1))
        }
        _ if member.member_name().is_some() => Shape::Associated,
        _ => Shape::Type,
    }
}
