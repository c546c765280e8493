//! What is kept although nothing names it: impls, overrides, globs, macro rules and roots.

use super::facts::Fact;
use super::headers::header;
use super::{Cut, Shaker, buried_impls};
use crate::resolve::{DefId, Expansion, Kind, Member, Shape, Target};

impl Shaker<'_, '_> {
    pub(super) fn add_standing_rules(&mut self, cut: Cut) {
        let program = self.program;
        for def in program.ids() {
            let own = &program[def];
            let root = program.root_module(program.crate_of(def));
            if own.is_root || cut == Cut::Nothing {
                self.facts.keep(def);
            }
            match &own.kind {
                Kind::Impl(item) => {
                    let header = header(program, own.site, item);
                    if item.trait_.is_some() || cut >= Cut::WholeItems {
                        self.facts.keep_when(header.conditions.iter().cloned(), def);
                    }
                    self.members.headers.insert(def, header);
                }
                Kind::Member(member) => self.add_member_rules(def, member, cut),
                Kind::Import(import) if import.is_glob => self.add_glob_rules(def),
                Kind::Import(_)
                    if cut >= Cut::WholeItems && own.private_to == Some(own.site.scope) =>
                {
                    self.facts.keep_with([program[own.site.scope].def], def);
                }
                Kind::Rule(rule) => {
                    let words = rule
                        .required_words()
                        .into_iter()
                        .filter(|_| cut == Cut::AllUnused);
                    self.facts.keep_when(
                        words.map(Fact::Passed).chain(own.parent.map(Fact::Kept)),
                        def,
                    );
                }
                // Who knows what impls these make.
                Kind::Call(call) if call.expansion == Expansion::Opaque => {
                    match (self.owner_of(def), &*own.name) {
                        (Some(owner), _) => self.keep_with_owner(owner, def),
                        (None, "thread_local") => {}
                        (None, "compile_error") => {
                            self.facts.keep_with([program[own.site.scope].def], def)
                        }
                        (None, _) => self.facts.keep_with([root], def),
                    }
                }
                Kind::Item(syn::Item::Verbatim(_)) => self.facts.keep_with([root], def),
                _ => {}
            }
        }
        for def in buried_impls::holders(program) {
            let root = program.root_module(program.crate_of(def));
            self.facts.keep_with([root], def);
        }
    }

    /// The impl or trait that a call stands in.
    fn owner_of(&self, call: DefId) -> Option<DefId> {
        let program = self.program;
        let mut lineage = std::iter::successors(Some(call), |&def| program[def].parent);
        let outside = lineage.find(|&def| !matches!(program[def].kind, Kind::Call(_)));
        outside.filter(|&def| matches!(program[def].kind, Kind::Impl(_) | Kind::Trait(_)))
    }

    fn keep_with_owner(&mut self, owner: DefId, def: DefId) {
        match self.members.headers.get(&owner) {
            Some(header) => self.facts.keep_when(header.conditions.iter().cloned(), def),
            None => self.facts.keep_with([owner], def),
        }
    }

    fn add_member_rules(&mut self, def: DefId, member: &Member, cut: Cut) {
        let owner = member.owner;
        let is_of_trait_impl =
            matches!(self.program[owner].kind, Kind::Impl(item) if item.trait_.is_some());
        let declarations = match is_of_trait_impl {
            true => self.members.declarations(owner, &self.program[def].name),
            false => Vec::new(),
        };
        for &declaration in &declarations {
            self.facts.keep_with([owner, declaration], def);
            self.facts.keep_with([def], declaration);
        }
        // std may call any member of its own traits.
        if member.shape == Shape::Type
            || cut >= Cut::WholeItems
            || is_of_trait_impl && declarations.is_empty()
        {
            self.facts.keep_with([owner], def);
        }
    }

    /// A glob stays if anything was looked for through it and anything is left behind it.
    fn add_glob_rules(&mut self, glob: DefId) {
        let program = self.program;
        let searched = Fact::Searched(program[glob].site.scope);
        let targets = program.glob_targets(glob);
        if targets.is_empty() {
            self.facts.keep_when([searched.clone()], glob);
        }
        for target in targets {
            match *target {
                Target::Def(def) => self
                    .facts
                    .keep_when([searched.clone(), Fact::Kept(def)], glob),
                Target::Foreign(_) => self.facts.keep_when([searched.clone()], glob),
            }
        }
    }
}
