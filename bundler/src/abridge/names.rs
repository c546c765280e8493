//! Which parts a word may mean. A wrong answer costs size or a round, since rustc has the last word.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::outline::{Kind, Outline, PartId, ROOT};
use super::words::After;

pub struct Names<'n> {
    outline: &'n Outline<'n>,
    by_name: FxHashMap<&'n str, Vec<PartId>>,
    /// The words of each module's globs.
    globs: FxHashMap<PartId, Vec<usize>>,
    heeds_scopes: bool,
    known: RefCell<Vec<Option<Rc<[PartId]>>>>,
}

impl<'n> Names<'n> {
    pub fn new(outline: &'n Outline) -> Self {
        let mut names = Self {
            outline,
            by_name: FxHashMap::default(),
            globs: FxHashMap::default(),
            heeds_scopes: true,
            known: RefCell::new(vec![None; outline.words.len()]),
        };
        for (id, part) in outline.parts.iter().enumerate() {
            match part.kind {
                Kind::Glob(word) => names.globs.entry(part.scope).or_default().push(word),
                _ => names.by_name.entry(&part.name).or_default().push(id),
            }
        }
        names
    }

    /// Lets a word mean every item of its name, and tells whether that is new. The search by scope
    /// misses some, such as what a `use` in a block brings in.
    pub fn ignore_scopes(&mut self) -> bool {
        self.known.get_mut().fill(None);
        std::mem::replace(&mut self.heeds_scopes, false)
    }

    pub fn called(&self, name: &str) -> impl Iterator<Item = PartId> + use<'_> {
        self.by_name.get(name).into_iter().flatten().copied()
    }

    pub fn is_member(&self, id: PartId) -> bool {
        let parts = &self.outline.parts;
        matches!(parts[parts[id].parent].kind, Kind::Trait | Kind::Impl(_))
    }

    /// What a word may mean, with every import on the way there.
    pub fn meanings(&self, word: usize) -> Rc<[PartId]> {
        if let Some(known) = &self.known.borrow()[word] {
            return known.clone();
        }
        // Imports may form a cycle.
        self.known.borrow_mut()[word] = Some([].into());
        let mut found = self.direct(word);
        for index in 0..found.len() {
            if let Kind::Import(target) = self.outline.parts[found[index]].kind {
                found.extend(self.meanings(target).iter());
            }
        }
        found.sort_unstable();
        found.dedup();
        self.known.borrow_mut()[word].insert(found.into()).clone()
    }

    /// The meanings that are not imports.
    pub fn definitions(&self, word: usize) -> Vec<PartId> {
        let is_import = |id: &PartId| matches!(self.outline.parts[*id].kind, Kind::Import(_));
        let mut found = self.meanings(word).to_vec();
        found.retain(|id| !is_import(id));
        found
    }

    fn direct(&self, word: usize) -> Vec<PartId> {
        let Outline {
            parts,
            words,
            owners,
            ..
        } = self.outline;
        let name = &*words[word].text;
        let members = self.called(name).filter(|&id| self.is_member(id));
        let mut found: Vec<_> = match words[word].after {
            After::Field => Vec::new(),
            After::Receiver => members.collect(),
            // An impl that is no part, as in a macro, needs its trait's members.
            After::Keyword if parts[owners[word]].name != name => {
                let declared =
                    members.filter(|&id| matches!(parts[parts[id].parent].kind, Kind::Trait));
                let named = self.look_up(parts[owners[word]].scope, name, &mut Vec::new());
                declared.chain(named).collect()
            }
            After::Keyword => Vec::new(),
            After::Nothing if name == "crate" => vec![ROOT],
            After::Nothing => self.look_up(parts[owners[word]].scope, name, &mut Vec::new()),
            After::Path(before) if name == "self" => self.definitions(before),
            After::Path(before) => {
                let owners = self.definitions(before);
                let is_module = |id: &&PartId| matches!(parts[**id].kind, Kind::Module);
                let modules = owners.iter().filter(is_module);
                let inside =
                    modules.flat_map(|&module| self.look_up(module, name, &mut Vec::new()));
                let is_alias =
                    |&id: &PartId| matches!(parts[id].kind, Kind::Type { is_alias: true });
                let is_any_type = words[before].text == "Self" || owners.iter().any(is_alias);
                let is_only_module = !owners.is_empty() && owners.iter().all(|id| is_module(&id));
                let may_be_meant = |&id: &PartId| match &parts[parts[id].parent].kind {
                    _ if is_only_module => false,
                    Kind::Impl(header) if header.of_trait.is_none() && !is_any_type => {
                        let own = header.of_type.map(|word| self.definitions(word));
                        (own.iter().flatten()).any(|id| owners.contains(id) || is_alias(id))
                    }
                    _ => true,
                };
                inside.chain(members.filter(may_be_meant)).collect()
            }
        };
        let is_seen_anywhere = |&id: &PartId| {
            matches!(parts[id].kind, Kind::Macro) || !self.heeds_scopes && !self.is_member(id)
        };
        found.extend(self.called(name).filter(is_seen_anywhere));
        found
    }

    fn look_up(&self, module: PartId, name: &str, visited: &mut Vec<PartId>) -> Vec<PartId> {
        let parts = &self.outline.parts;
        match name {
            "self" => return vec![module],
            "super" => return vec![parts[module].scope],
            _ if visited.contains(&module) => return Vec::new(),
            _ => visited.push(module),
        }
        let is_here = |&id: &PartId| parts[id].scope == module && !self.is_member(id);
        let mut found: Vec<_> = self.called(name).filter(is_here).collect();
        if found.is_empty() && self.by_name.contains_key(name) {
            let globs = self.globs.get(&module).into_iter().flatten();
            for source in globs.flat_map(|&word| self.definitions(word)) {
                found.extend(self.look_up(source, name, visited));
            }
        }
        found
    }
}
