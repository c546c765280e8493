//! Divides a bundle into the parts that can be cut.

use std::ops::Range;

use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Ident, ImplItem, Item, TraitItem, UseTree};

use super::systems::System;
use super::words::Word;

pub type PartId = usize;
pub const ROOT: PartId = 0;

/// The linker keeps what has one of these.
const LINKED: [&str; 5] = [
    "global_allocator",
    "used",
    "no_mangle",
    "export_name",
    "unsafe",
];

/// How much rustc can tell of a piece of code.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sight {
    /// What it calls is generated.
    Generated,
    /// It is type-checked, but runs only with another std or other constants.
    Checked,
    /// It is under a cfg that holds on no system that was tried.
    Blind,
}

pub enum Kind {
    Module,
    /// Brackets that matter only for what is in them.
    List,
    /// One name of a `use`, by the index of its path's last word.
    Import(usize),
    Glob(usize),
    Type {
        is_alias: bool,
    },
    Trait,
    /// Also one name in a `#[derive]`.
    Impl(Header),
    Function(Function),
    /// A constant, a static or a foreign item.
    Value,
    Macro,
    /// It stays if what it stands in does.
    Fixed,
    /// It always stays.
    Root,
}

pub struct Header {
    /// The last words of the trait's and the type's paths.
    pub of_trait: Option<usize>,
    pub of_type: Option<usize>,
    pub trait_bytes: Range<usize>,
    pub type_bytes: Range<usize>,
    pub parameters: Vec<String>,
}

pub struct Function {
    pub output: Range<usize>,
    pub body: Option<Range<usize>>,
    /// Its body matters even if it is never generated: it is `const`, or gives its `impl Trait`.
    pub is_transparent: bool,
}

pub struct Part {
    pub kind: Kind,
    pub name: String,
    pub bytes: Range<usize>,
    pub parent: PartId,
    /// The module that it is in.
    pub scope: PartId,
    /// Those that are in none of its inner parts.
    pub words: Vec<usize>,
    pub is_generated: bool,
    /// Some of its own words are.
    pub is_blind: bool,
    /// A bit for each system on which it exists.
    systems: u8,
}

pub struct Outline<'o> {
    pub text: &'o str,
    /// Outer ones come first.
    pub parts: Vec<Part>,
    pub words: &'o [Word],
    /// For each word, the part that it is in, and its sight.
    pub owners: Vec<PartId>,
    pub sights: Vec<Sight>,
    generated: &'o [usize],
    systems: &'o [System<'o>],
    current: PartId,
    /// Where the current part's own attributes end, so far.
    attributes_end: usize,
}

fn bytes(node: &impl Spanned) -> Range<usize> {
    node.span().byte_range()
}

impl<'o> Outline<'o> {
    pub fn new(
        text: &'o str,
        file: &syn::File,
        words: &'o [Word],
        generated: &'o [usize],
        systems: &'o [System],
    ) -> Self {
        let mut outline = Self {
            text,
            parts: Vec::new(),
            words,
            owners: vec![ROOT; words.len()],
            sights: vec![Sight::Generated; words.len()],
            generated,
            systems,
            current: ROOT,
            attributes_end: 0,
        };
        outline.add(Kind::Module, None, 0..text.len(), |own| {
            own.visit_file(file)
        });
        for (word, &owner) in outline.owners.iter().enumerate() {
            outline.parts[owner].words.push(word);
        }
        outline
    }

    pub fn words_in(&self, bytes: &Range<usize>) -> Range<usize> {
        let before = |end| self.words.partition_point(|word| word.at < end);
        before(bytes.start)..before(bytes.end)
    }

    fn word(&self, name: &Ident) -> usize {
        self.words_in(&bytes(name)).start
    }

    fn has_code(&self, bytes: &Range<usize>) -> bool {
        let first = self.generated.partition_point(|&at| at < bytes.start);
        self.generated.get(first).is_some_and(|&at| at < bytes.end)
    }

    fn add(
        &mut self,
        kind: Kind,
        name: Option<&Ident>,
        bytes: Range<usize>,
        inside: impl FnOnce(&mut Self),
    ) {
        let (id, parent, words) = (self.parts.len(), self.current, self.words_in(&bytes));
        let outer = self.parts.get(parent);
        let systems = outer.map_or(u8::MAX, |outer| outer.systems);
        let scope = outer.filter(|outer| !matches!(outer.kind, Kind::Module));
        let scope = scope.map_or(parent, |outer| outer.scope);
        self.owners[words].fill(id);
        (self.current, self.attributes_end) = (id, bytes.start);
        self.parts.push(Part {
            kind,
            name: name.map_or(String::new(), |name| {
                self.words[self.word(name)].text.clone()
            }),
            is_generated: self.has_code(&bytes),
            is_blind: systems == 0,
            words: Vec::new(),
            bytes,
            parent,
            scope,
            systems,
        });
        inside(self);
        self.current = parent;
    }

    /// Whether items here are parts. In a function's body, for one, they are not.
    fn is_open(&self) -> bool {
        use Kind::{Impl, List, Module, Trait};
        matches!(
            self.parts[self.current].kind,
            Module | List | Trait | Impl(_)
        )
    }

    fn doubt(&mut self, bytes: Range<usize>) {
        let words = self.words_in(&bytes);
        self.sights[words].fill(Sight::Checked);
    }

    fn doubt_unless_generated(&mut self, bytes: Range<usize>) {
        if !self.is_open() && !self.has_code(&bytes) {
            self.doubt(bytes);
        }
    }

    fn header(&self, item: &syn::ItemImpl) -> Header {
        let last = |path: &syn::Path| Some(self.word(&path.segments.last()?.ident));
        let mut own = &*item.self_ty;
        while let syn::Type::Reference(syn::TypeReference { elem, .. }) = own {
            own = elem;
        }
        let of_trait = item.trait_.as_ref().map(|(path, _)| path);
        let parameters = item.generics.type_params().map(|own| own.ident.to_string());
        Header {
            of_trait: of_trait.and_then(last),
            of_type: match own {
                syn::Type::Path(own) => last(&own.path),
                _ => None,
            },
            trait_bytes: of_trait.map_or(0..0, bytes),
            type_bytes: bytes(&item.self_ty),
            parameters: parameters.collect(),
        }
    }

    fn function(&self, signature: &syn::Signature, body: Option<&syn::Block>) -> Kind {
        let output = bytes(&signature.output);
        let is_opaque = self
            .words_in(&output)
            .any(|at| self.words[at].text == "impl");
        Kind::Function(Function {
            output,
            body: body.map(|body| body.brace_token.span.join().byte_range()),
            is_transparent: signature.constness.is_some() || is_opaque,
        })
    }

    fn import(&mut self, tree: &UseTree, whole: Range<usize>, before: Option<&Ident>) {
        let (target, name) = match tree {
            UseTree::Path(path) => return self.import(&path.tree, whole, Some(&path.ident)),
            UseTree::Group(group) => {
                return self.add(Kind::List, None, whole, |own| {
                    (group.items.iter()).for_each(|tree| own.import(tree, bytes(tree), before));
                });
            }
            UseTree::Glob(_) => {
                let kind = before.map_or(Kind::Fixed, |path| Kind::Glob(self.word(path)));
                return self.add(kind, None, whole, |_| {});
            }
            UseTree::Name(own) if own.ident == "self" => (&own.ident, before),
            UseTree::Name(own) => (&own.ident, Some(&own.ident)),
            UseTree::Rename(own) => (&own.ident, Some(&own.rename)),
        };
        self.add(Kind::Import(self.word(target)), name, whole, |_| {});
    }

    fn derive(&mut self, attribute: &Attribute) {
        let parser = syn::punctuated::Punctuated::<syn::Path, syn::Token![,]>::parse_terminated;
        let of_type = &self.parts[self.current];
        let name = (self.words_in(&(bytes(attribute).end..of_type.bytes.end)))
            .find(|&word| self.words[word].text == of_type.name);
        let start = name.map_or(0, |word| self.words[word].at);
        let type_bytes = start..start + of_type.name.len();
        self.add(Kind::List, None, bytes(attribute), |own| {
            for path in attribute.parse_args_with(parser).iter().flatten() {
                let header = Header {
                    of_trait: path.segments.last().map(|last| own.word(&last.ident)),
                    of_type: name,
                    trait_bytes: bytes(path),
                    type_bytes: type_bytes.clone(),
                    parameters: Vec::new(),
                };
                own.add(Kind::Impl(header), None, bytes(path), |_| {});
            }
        });
    }
}

impl<'ast> Visit<'ast> for Outline<'_> {
    fn visit_item(&mut self, item: &'ast Item) {
        if !self.is_open() {
            return visit::visit_item(self, item);
        }
        let data = Kind::Type { is_alias: false };
        let (kind, name) = match item {
            Item::Mod(own) => (Kind::Module, Some(&own.ident)),
            Item::Const(own) if own.ident == "_" => (Kind::List, None),
            Item::Use(_) | Item::ForeignMod(_) => (Kind::List, None),
            Item::Struct(own) => (data, Some(&own.ident)),
            Item::Enum(own) => (data, Some(&own.ident)),
            Item::Union(own) => (data, Some(&own.ident)),
            Item::Type(own) => (Kind::Type { is_alias: true }, Some(&own.ident)),
            Item::Trait(own) => (Kind::Trait, Some(&own.ident)),
            Item::Impl(own) => (Kind::Impl(self.header(own)), None),
            Item::Fn(own) => (
                self.function(&own.sig, Some(&own.block)),
                Some(&own.sig.ident),
            ),
            Item::Const(own) => (Kind::Value, Some(&own.ident)),
            Item::Static(own) => (Kind::Value, Some(&own.ident)),
            Item::Macro(own) if own.ident.is_some() => (Kind::Macro, own.ident.as_ref()),
            Item::ExternCrate(_) => (Kind::Fixed, None),
            _ => (Kind::Root, None),
        };
        let whole = bytes(item);
        if matches!(kind, Kind::Value | Kind::Macro | Kind::Root) {
            self.doubt(whole.clone());
        }
        self.add(kind, name, whole, |own| {
            visit::visit_item(own, item);
            if let Item::Use(item) = item {
                own.import(&item.tree, bytes(&item.tree), None);
            }
        });
    }

    fn visit_impl_item(&mut self, item: &'ast ImplItem) {
        let (kind, name) = match item {
            _ if !self.is_open() => return visit::visit_impl_item(self, item),
            ImplItem::Fn(own) => (
                self.function(&own.sig, Some(&own.block)),
                Some(&own.sig.ident),
            ),
            ImplItem::Const(own) => (Kind::Value, Some(&own.ident)),
            _ => (Kind::Fixed, None),
        };
        self.add(kind, name, bytes(item), |own| {
            visit::visit_impl_item(own, item)
        });
    }

    fn visit_trait_item(&mut self, item: &'ast TraitItem) {
        let (kind, name) = match item {
            _ if !self.is_open() => return visit::visit_trait_item(self, item),
            TraitItem::Fn(own) => (
                self.function(&own.sig, own.default.as_ref()),
                Some(&own.sig.ident),
            ),
            TraitItem::Const(own) => (Kind::Value, Some(&own.ident)),
            _ => (Kind::Fixed, None),
        };
        self.add(kind, name, bytes(item), |own| {
            visit::visit_trait_item(own, item)
        });
    }

    fn visit_foreign_item(&mut self, item: &'ast syn::ForeignItem) {
        let (kind, name) = match item {
            _ if !self.is_open() => return visit::visit_foreign_item(self, item),
            syn::ForeignItem::Fn(own) => (Kind::Value, Some(&own.sig.ident)),
            _ => (Kind::Root, None),
        };
        self.add(kind, name, bytes(item), |own| {
            visit::visit_foreign_item(own, item)
        });
    }

    fn visit_attribute(&mut self, attribute: &'ast Attribute) {
        let (whole, is) = (bytes(attribute), |name| attribute.path().is_ident(name));
        let gap = self.text.get(self.attributes_end..whole.start);
        let is_own = gap.is_some_and(|gap| gap.trim().is_empty());
        let part = &mut self.parts[self.current];
        if is("cfg") {
            let holds = |system: &System| u8::from(system.holds(&attribute.meta));
            let systems = (self.systems.iter()).fold(0, |bits, own| bits << 1 | holds(own));
            part.is_blind |= part.systems & systems == 0;
            part.systems &= if is_own { systems } else { u8::MAX };
        } else if is("derive") && matches!(part.kind, Kind::Type { .. }) {
            self.derive(attribute);
        } else if is_own && LINKED.into_iter().any(is) {
            part.kind = Kind::Root;
        }
        if is_own {
            self.attributes_end = whole.end;
        }
    }

    // A branch on a constant is left out of the IR, and the constant may differ on the judge.
    fn visit_stmt(&mut self, statement: &'ast syn::Stmt) {
        self.doubt_unless_generated(bytes(statement));
        visit::visit_stmt(self, statement);
    }

    fn visit_arm(&mut self, arm: &'ast syn::Arm) {
        self.doubt_unless_generated(bytes(&arm.body));
        visit::visit_arm(self, arm);
    }

    fn visit_expr_binary(&mut self, binary: &'ast syn::ExprBinary) {
        if matches!(binary.op, syn::BinOp::And(_) | syn::BinOp::Or(_)) {
            self.doubt_unless_generated(bytes(&binary.right));
        }
        visit::visit_expr_binary(self, binary);
    }

    fn visit_expr_closure(&mut self, closure: &'ast syn::ExprClosure) {
        self.doubt_unless_generated(bytes(&closure.body));
        visit::visit_expr_closure(self, closure);
    }

    fn visit_macro(&mut self, call: &'ast syn::Macro) {
        let input = call.delimiter.span().join().byte_range();
        self.doubt_unless_generated(input.start + 1..input.end - 1);
    }
}
