//! Lays what rustc generated over the definitions of a bundle.

use std::ops::Range;

use proc_macro2::{Delimiter, TokenTree};
use quote::ToTokens;
use rustc_hash::FxHashSet;
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Item, UseTree, parse_quote};

use crate::configure::{Config, Predicate};
use crate::shake::Evidence;
use crate::tokens::{self, Name, Peek, flattened};
use crate::tree::{Def, Kind, Syntax, Tree, placeholder_at, placeholder_of};

/// The bytes of the bundle at which rustc placed code, in order.
pub struct Generated<'g>(pub &'g [usize]);

impl Generated<'_> {
    pub fn any_in(&self, bytes: &Range<usize>) -> bool {
        let first = self.0.partition_point(|&at| at < bytes.start);
        self.0.get(first).is_some_and(|&at| at < bytes.end)
    }
}

pub fn bytes(node: &impl Spanned) -> Range<usize> {
    node.span().byte_range()
}

/// Gives each entry of a `#[derive]` an empty impl, so that it is kept or dropped as impls are.
/// Returns the bytes of every definition. Those that a macro made have none.
pub fn extents(tree: &mut Tree) -> Vec<Range<usize>> {
    let mut extents = vec![0..0; tree.defs.len()];
    for def in tree.ids().skip(1) {
        let definition = &tree[def];
        match (&definition.kind, definition.syntax.item()) {
            _ if definition.call.is_some() => continue,
            (Kind::Call(call), _) => extents[def.0] = bytes(&call.written),
            (Kind::Use, Some(Item::Use(item))) => {
                extents[def.0] = bytes(item);
                let entries = entries(&item.tree, bytes(&item.tree));
                for (import, entry) in definition.children.iter().zip(entries) {
                    extents[import.0] = entry;
                }
            }
            _ if matches!(definition.syntax, Syntax::None) => {}
            _ => extents[def.0] = bytes(&definition.syntax),
        }
        let (attrs, ident) = match definition.syntax.item() {
            Some(Item::Struct(item)) => (item.attrs.clone(), item.ident.clone()),
            Some(Item::Enum(item)) => (item.attrs.clone(), item.ident.clone()),
            _ => continue,
        };
        let list = syn::punctuated::Punctuated::<syn::Path, syn::Token![,]>::parse_terminated;
        let derives = attrs.iter().filter(|each| each.path().is_ident("derive"));
        let lists = derives.flat_map(|derive| derive.parse_args_with(list));
        for path in lists.flatten() {
            tree.defs.push(Def {
                name: "_".into(),
                kind: Kind::Impl,
                syntax: Item::Impl(parse_quote!(impl #path for #ident {})).into(),
                scope: tree[def].scope,
                parent: Some(def),
                ..Def::default()
            });
            extents.push(bytes(&path));
        }
    }
    extents
}

/// The bytes that go with each name of a `use`: all of its entry in the nearest list.
fn entries(tree: &UseTree, entry: Range<usize>) -> Vec<Range<usize>> {
    let own_entries = |item| entries(item, bytes(item));
    match tree {
        UseTree::Path(path) => entries(&path.tree, entry),
        UseTree::Group(group) => group.items.iter().flat_map(own_entries).collect(),
        _ => vec![entry],
    }
}

/// Definitions that start before `libraries` are the solution's, and stay as they are.
pub fn gather(
    tree: &mut Tree,
    extents: &[Range<usize>],
    libraries: usize,
    generated: &Generated,
    systems: &[Config],
) -> Evidence {
    let mut evidence = Evidence::default();
    let holds_nowhere = |predicate: &[TokenTree]| {
        (systems.iter()).all(|system| system.predicate(predicate) == Predicate::False)
    };
    let is_unchecked_cfg = |tokens: &[TokenTree], at: usize| {
        let predicate = tokens.group(at + 1, Delimiter::Parenthesis);
        let predicate = predicate.filter(|_| tokens.is_word(at, "cfg"));
        predicate.is_some_and(|predicate| holds_nowhere(&flattened(predicate.stream())))
    };
    for def in tree.ids() {
        let mut syntax = std::mem::take(&mut tree[def].syntax);
        let is_unchecked = holds_nowhere(&flattened(tree.full_presence(def).into_token_stream()))
            || tokens::any(syntax.to_token_stream(), is_unchecked_cfg);
        evidence.unchecked.extend(is_unchecked.then_some(def));
        // A constant may call a `const fn`, and a body decides what `impl Trait` stands for.
        let is_plain = syntax.signature().map(|signature| {
            let output = tokens::words(signature.output.to_token_stream());
            signature.constness.is_none() && !output.contains(&"impl".into())
        });
        if is_plain == Some(true) && !is_unchecked && extents[def.0].start >= libraries {
            evidence.traceable.insert(def);
        }
        if is_plain.is_some() && generated.any_in(&extents[def.0]) {
            let mut finder = WithoutCode {
                tree,
                generated,
                names: FxHashSet::default(),
            };
            syntax.visit(&mut finder);
            evidence.generated.insert(def, finder.names);
        }
        tree[def].syntax = syntax;
    }
    evidence
}

/// Finds the names in those parts of a function that have no code. A branch on a constant is left
/// out of the IR, and the constant may differ on the judge.
struct WithoutCode<'w> {
    tree: &'w Tree,
    generated: &'w Generated<'w>,
    names: FxHashSet<Name>,
}

impl WithoutCode<'_> {
    fn add_unless_generated(&mut self, part: &impl ToTokens) {
        if !self.generated.any_in(&bytes(part)) {
            self.add(part);
        }
    }

    fn add(&mut self, part: &impl ToTokens) {
        tokens::walk(part.to_token_stream(), &mut |tokens, at| {
            self.names.extend(tokens.ident(at).map(tokens::name_of));
            if let Some(call) = placeholder_at(tokens, at).map(|def| &self.tree[def])
                && matches!(call.kind, Kind::Call(_))
            {
                self.add(&call.syntax);
            }
        });
    }
}

impl VisitMut for WithoutCode<'_> {
    fn visit_stmt_mut(&mut self, statement: &mut syn::Stmt) {
        self.add_unless_generated(statement);
        visit_mut::visit_stmt_mut(self, statement);
    }

    fn visit_arm_mut(&mut self, arm: &mut syn::Arm) {
        self.add_unless_generated(&arm.body);
        visit_mut::visit_arm_mut(self, arm);
    }

    fn visit_expr_mut(&mut self, value: &mut Expr) {
        match value {
            Expr::Closure(closure) => self.add_unless_generated(&closure.body),
            Expr::Binary(both) if matches!(both.op, syn::BinOp::And(_) | syn::BinOp::Or(_)) => {
                self.add_unless_generated(&both.right);
            }
            _ => {}
        }
        visit_mut::visit_expr_mut(self, value);
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        match placeholder_of(call) {
            Some(_) => self.add(call),
            None => self.add_unless_generated(&call.tokens),
        }
    }
}
