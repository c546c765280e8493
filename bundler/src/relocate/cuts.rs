//! Removes what is not kept, and rewrites the items that name a crate.

use std::ops::Range;

use rustc_hash::FxHashMap;
use syn::UseTree;
use syn::spanned::Spanned;

use super::Relocator;
use super::additions::forwarder;
use crate::edit::Edit;
use crate::edition::differences_in_exported_macro;
use crate::load::SourceId;
use crate::plan::{CrateId, SOLUTION};
use crate::resolve::{DefId, Expansion, Extern, Head, Kind, Macro, Namespace, Target};

/// The new text of each rewritten head, by where it starts.
type Heads = FxHashMap<(SourceId, usize), String>;

impl Relocator<'_, '_, '_> {
    pub(super) fn cut(&mut self) {
        let program = self.program;
        let heads = self.rewrite_heads();
        let guards: FxHashMap<_, _> = program.guards.iter().cloned().collect();
        for def in program.ids() {
            let own = &program[def];
            let is_in_kept_text =
                !own.is_expanded && own.parent.is_some_and(|parent| self.kept.has(parent));
            if !is_in_kept_text || !self.names.is_in_bundle(program.crate_of(def)) {
                continue;
            }
            let stays = match &own.kind {
                Kind::Import(_) => continue,
                _ if !self.kept.has(def) => self.remove(def, own.bytes.clone()),
                _ => self.adapt_item(def, &heads),
            };
            if let Some(guard) = guards.get(&def).filter(|_| stays) {
                self.edit(own.site.source, guard.clone());
            }
        }
        for (source, edit) in &program.edits {
            self.edit(*source, edit.clone());
        }
        for &(source, offset) in &program.inner_calls {
            let root = self.names.root(self.sources[source].krate);
            self.edit(source, Edit::insert(offset, format!("{root}::")));
        }
    }

    /// Returns that the item does not stay.
    fn remove(&mut self, def: DefId, bytes: Range<usize>) -> bool {
        self.edit(self.program[def].site.source, Edit::delete(bytes));
        false
    }

    fn rewrite_heads(&mut self) -> Heads {
        let (program, mut heads) = (self.program, Heads::default());
        for (site, bytes, head) in &self.kept.heads {
            let written = &self.sources[site.source].text[bytes.clone()];
            let is_found_as_it_is = match head {
                Head::Crate(Extern::Bundled(krate)) => {
                    program[site.scope].module == self.solution_root()
                        && self.names.module(*krate) == Some(written)
                }
                _ => false,
            };
            if let Some(path) = self
                .names
                .of_head(program, written, head)
                .filter(|_| !is_found_as_it_is)
            {
                heads.insert((site.source, bytes.start), path.clone());
                self.edit(site.source, Edit::replace(bytes.clone(), path));
            }
        }
        heads
    }

    /// Returns whether the item stays where it is.
    fn adapt_item(&mut self, def: DefId, heads: &Heads) -> bool {
        let own = &self.program[def];
        let source = own.site.source;
        match &own.kind {
            Kind::Use(item) => {
                let mut leaves = own.children.iter();
                if !self.prune(&item.tree, &mut leaves, heads) {
                    return self.remove(
                        def,
                        if own.is_separable {
                            own.bytes.clone()
                        } else {
                            item.span().byte_range()
                        },
                    );
                }
                own.children
                    .iter()
                    .for_each(|&leaf| self.shield_block_import(leaf));
                if let (Some(colon), UseTree::Group(_)) = (&item.leading_colon, &item.tree) {
                    self.edit(source, Edit::delete(colon.span().byte_range()));
                }
            }
            Kind::ExternCrate(item, krate) => self.adapt_extern_crate(def, item, krate),
            Kind::Macro(definition) => self.adapt_macro(def, definition),
            Kind::Declaration(_) => self.nested.entry(source).or_default().push(def),
            Kind::Call(call) if matches!(call.expansion, Expansion::Inlined(_)) => {
                self.nested.entry(source).or_default().push(def);
                return false;
            }
            Kind::Item(syn::Item::ForeignMod(block)) => {
                let place = self.sources.place(source, block.abi.extern_token.span);
                self.findings
                    .foreign_blocks
                    .entry(self.program.crate_of(def))
                    .or_insert(place);
            }
            _ => {}
        }
        true
    }

    /// A macro that a library imports in a block would clash with the solution's of that name.
    fn shield_block_import(&mut self, leaf: DefId) {
        let (program, own) = (self.program, &self.program[leaf]);
        let scope = own.site.scope;
        let (Kind::Import(import), Some(item)) = (&own.kind, own.parent) else {
            return;
        };
        if program[scope].module == scope || program.crate_of(leaf) == SOLUTION {
            return;
        }
        for name in self.solution_macros.clone() {
            if (import.is_glob || own.name == name)
                && let [Target::Def(def)] = program.meanings_in(scope, &name, Namespace::Macro)[..]
                && self.kept.has(def)
                && let Some(unique) = self.names.exported(program, def)
            {
                let text = forwarder(&name, &format!("crate::{unique}"));
                self.edit(own.site.source, Edit::insert(program[item].bytes.end, text));
            }
        }
    }

    /// Returns whether any leaf stays. If none does, the caller removes the tree.
    fn prune(
        &mut self,
        tree: &UseTree,
        leaves: &mut std::slice::Iter<DefId>,
        heads: &Heads,
    ) -> bool {
        let group = match tree {
            UseTree::Path(path) => return self.prune(&path.tree, leaves, heads),
            UseTree::Group(group) => group,
            _ => {
                return leaves
                    .next()
                    .is_some_and(|&leaf| self.adapt_leaf(leaf, tree, heads));
            }
        };
        let Some(source) = leaves
            .as_slice()
            .first()
            .map(|&leaf| self.program[leaf].site.source)
        else {
            return false;
        };
        let mut has_any = false;
        for pair in group.items.pairs() {
            if self.prune(pair.value(), leaves, heads) {
                has_any = true;
            } else {
                let bytes = pair.span().byte_range();
                let has_space = self.sources[source].text[bytes.end..].starts_with(' ');
                self.edit(
                    source,
                    Edit::delete(bytes.start..bytes.end + usize::from(has_space)),
                );
            }
        }
        has_any
    }

    fn adapt_leaf(&mut self, def: DefId, leaf: &UseTree, heads: &Heads) -> bool {
        let own = &self.program[def];
        let Kind::Import(import) = &own.kind else {
            return false;
        };
        if !self.kept.has(def) || self.is_gone(def) {
            return false;
        }
        let head = import
            .path
            .head_bytes
            .as_ref()
            .and_then(|bytes| heads.get(&(own.site.source, bytes.start)));
        let changes_name = head.is_some_and(|head| head.rsplit("::").next() != Some(&own.name));
        if changes_name && import.path.segments.len() == 1 && !import.is_renamed && !import.is_glob
        {
            self.edit(
                own.site.source,
                Edit::insert(leaf.span().byte_range().end, format!(" as {}", own.name)),
            );
        }
        true
    }

    /// Whether an import brings in only procedural macros, or a crate whose module is right there.
    fn is_gone(&self, import: DefId) -> bool {
        let (program, own) = (self.program, &self.program[import]);
        let is_glob = matches!(&own.kind, Kind::Import(leaf) if leaf.is_glob);
        let is_gone = |target: &Target| {
            let &Target::Def(def) = target else {
                return false;
            };
            let krate = program.crate_of(def);
            let is_beside =
                program[def].parent.is_none() && !is_glob && self.is_beside(import, krate);
            self.sources.plan[krate].is_procedural || is_beside
        };
        let each = Namespace::ALL
            .iter()
            .flat_map(|&namespace| program.targets(import, namespace).to_vec());
        let targets: Vec<_> = each.collect();
        !targets.is_empty() && targets.iter().all(is_gone)
    }

    /// Whether a definition has the very name and place that a crate's module has.
    fn is_beside(&self, def: DefId, krate: CrateId) -> bool {
        let own = &self.program[def];
        own.site.scope == self.solution_root() && self.names.module(krate) == Some(&own.name)
    }

    fn adapt_extern_crate(&mut self, def: DefId, item: &syn::ItemExternCrate, krate: &Extern) {
        let (own, home) = (&self.program[def], self.program.crate_of(def));
        let text = match krate {
            Extern::Outside(name)
                if home == SOLUTION && (item.ident == **name || &**name == "std") =>
            {
                return;
            }
            Extern::Bundled(SOLUTION) => return,
            Extern::Bundled(krate)
                if !self.names.is_in_bundle(*krate) || self.is_beside(def, *krate) =>
            {
                String::new()
            }
            _ if &*own.name == "_" => String::new(),
            _ => {
                let visibility = match item.vis {
                    syn::Visibility::Inherited => String::new(),
                    syn::Visibility::Public(_) => "pub ".to_owned(),
                    syn::Visibility::Restricted(_) => format!("pub(in {}) ", self.names.root(home)),
                };
                let (cfg, path) = (own.presence.attribute(), self.names.of_extern(krate));
                format!("{cfg}{visibility}use {path} as {};", own.name)
            }
        };
        self.edit(
            own.site.source,
            Edit::replace(item.span().byte_range(), text),
        );
    }

    fn adapt_macro(&mut self, def: DefId, definition: &Macro) {
        let (program, own) = (self.program, &self.program[def]);
        let (source, krate) = (own.site.source, program.crate_of(def));
        if !own.children.iter().any(|&rule| self.kept.has(rule)) {
            let opening = definition.syntax.mac.delimiter.span().open();
            self.edit(source, Edit::insert(opening.byte_range().end, "() => {}"));
        }
        let unique = self.names.exported(program, def);
        let (Some(unique), Some(ident)) = (unique, &definition.syntax.ident) else {
            return;
        };
        if self.has_private_namesake(def) {
            let text =
                own.presence.attribute() + &forwarder(&own.name, &format!("crate::{unique}"));
            self.edit(source, Edit::insert(own.bytes.end, text));
        }
        self.edit(source, Edit::replace(ident.span().byte_range(), unique));
        let (own_edition, edition) = (self.sources.plan[krate].edition, self.sources.edition);
        let (edits, differences) = differences_in_exported_macro(
            definition.syntax.mac.tokens.clone(),
            own_edition,
            edition,
        );
        edits.into_iter().for_each(|edit| self.edit(source, edit));
        if self.kept.callers.contains_key(&def) {
            self.sources.all[source.0].differences.extend(differences);
        }
    }
}
