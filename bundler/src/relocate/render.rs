//! Applies the edits, and puts each source into the one that names it.

use std::collections::BTreeSet;

use syn::spanned::Spanned;

use super::Relocator;
use crate::edit::{Edit, Patch};
use crate::emit::on_one_line;
use crate::load::SourceId;
use crate::plan::{CrateId, SOLUTION};
use crate::resolve::{DefId, Expansion, Kind};

impl Relocator<'_, '_, '_> {
    pub(super) fn render_solution(&mut self) -> String {
        self.place_additions();
        let root = self.solution_root();
        let source = self.program.module(root).source;
        if let Some(limit) = self
            .lints
            .recursion_limit
            .filter(|_| !self.lints.solution_sets_recursion_limit)
        {
            self.edit(
                source,
                Edit::insert(0, format!("#![recursion_limit = \"{}\"] ", limit.max(128))),
            );
        }
        let mut text = self.render(source);
        let additions = self.additions.remove(&root).unwrap_or_default();
        for item in std::mem::take(&mut self.moved_below)
            .into_iter()
            .chain(additions)
        {
            text = format!("{}\n\n{item}", text.trim_end());
        }
        text.trim_end().to_owned() + "\n"
    }

    pub(super) fn render_library(&mut self, krate: CrateId) -> String {
        let body = self.render(self.program.module(self.program.roots[&krate]).source);
        let mut lints: BTreeSet<_> = self.lints.denied.iter().map(String::as_str).collect();
        lints.extend(
            self.sources
                .loaded(krate)
                .migration
                .lints_to_allow
                .iter()
                .map(String::as_str),
        );
        let allowed = self.sources.plan.lints_allowed_by_manifest(krate);
        lints.extend(allowed.iter().map(String::as_str));
        lints.insert("warnings");
        let (lints, name) = (
            Vec::from_iter(lints).join(", "),
            self.names.module(krate).unwrap_or_default(),
        );
        format!("#[allow({lints})]\npub mod {name} {{\n{body}\n}}")
    }

    /// A library's go first, where macros must be; the solution's go last, out of the reader's way.
    fn place_additions(&mut self) {
        let root = self.solution_root();
        for (scope, items) in self
            .additions
            .clone()
            .into_iter()
            .filter(|(scope, _)| *scope != root)
        {
            let (module, items) = (self.program.module(scope), Vec::from_iter(items).join(" "));
            let is_whole_file = module.body.end == self.sources[module.source].text.len();
            let edit = match (self.program[scope].krate == SOLUTION, is_whole_file) {
                (true, true) => Edit::insert(module.body.end, format!("\n{items}")),
                (true, false) => Edit::insert(module.body.end, format!("{items} ")),
                (false, _) => Edit::insert(module.body.start, items),
            };
            // Before a cfg that the first item gains.
            self.edits.entry(module.source).or_default().insert(0, edit);
        }
    }

    pub(super) fn render(&mut self, source: SourceId) -> String {
        let mut edits = self.edits.remove(&source).unwrap_or_default();
        let (plain, program) = (Patch::new(edits.clone()), self.program);
        for application in self
            .kept
            .procedural
            .iter()
            .filter(|own| own.site.source == source)
        {
            let prelude = &program.preludes[&self.sources[source].krate].crates;
            let crate_path = |name: &str| {
                prelude
                    .get(name)
                    .map_or(format!("::{name}"), |krate| self.names.of_extern(krate))
            };
            edits.extend(application.edits(crate_path, |bytes| {
                on_one_line(&plain.apply_inside(&self.sources[source].text, bytes))
            }));
        }
        let keeps_lines = source == program.module(self.solution_root()).source;
        for def in self.nested.remove(&source).unwrap_or_default() {
            let (bytes, text) = match &program[def].kind {
                Kind::Declaration(item) => (
                    item.span().byte_range(),
                    self.render_declaration(def, item, &plain),
                ),
                Kind::Call(call) => match call.expansion {
                    Expansion::Inlined(inner) => {
                        (call.own_bytes.clone(), self.render(inner) + "\n")
                    }
                    _ => continue,
                },
                _ => continue,
            };
            if keeps_lines && self.can_move_below(def) {
                self.moved_below.push(text);
                edits.push(Edit::delete(bytes));
            } else {
                edits.push(Edit::replace(
                    bytes,
                    if keeps_lines {
                        on_one_line(&text)
                    } else {
                        text
                    },
                ));
            }
        }
        let text = &self.sources[source].text;
        Patch::new(edits).apply(text, 0..text.len())
    }

    /// Whether a module of the solution sees and gives the same macros at the end of the file.
    fn can_move_below(&self, def: DefId) -> bool {
        let own = &self.program[def];
        matches!(own.kind, Kind::Declaration(_))
            && own.site.scope == self.solution_root()
            && !self.program.defines_macro_after(own.site)
    }

    /// `mod name;` as one `mod name { … }` for each file that it may be.
    fn render_declaration(&mut self, def: DefId, item: &syn::ItemMod, patch: &Patch) -> String {
        let (program, source) = (self.program, self.program[def].site.source);
        let bytes = item.span().byte_range().start..item.ident.span().byte_range().end;
        let header = patch.apply_inside(&self.sources[source].text, bytes);
        let mut modules = Vec::new();
        for &child in &program[def].children {
            if let Kind::Module(module) = &program[child].kind {
                let body = self.render(module.source);
                modules.push(format!(
                    "{}{header} {{\n{}\n}}",
                    module.chosen.attribute(),
                    body.trim_end()
                ));
            }
        }
        let guard = program.guards.iter().find(|(guarded, _)| *guarded == def);
        modules.join(&format!("\n{}", guard.map_or("", |(_, edit)| &edit.text)))
    }
}
