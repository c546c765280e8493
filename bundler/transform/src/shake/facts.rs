//! Rules of the form "when all of these hold, keep that", each fired once.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::tree::{DefId, ScopeId};

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Fact {
    Kept(DefId),
    AnyKept(Rc<[DefId]>),
    /// A name was looked for through this scope's globs.
    Searched(ScopeId),
}

#[derive(Default)]
pub struct Facts {
    live: Vec<bool>,
    unvisited: Vec<DefId>,
    others: FxHashSet<Fact>,
    /// How many conditions each rule still waits for, and what it keeps.
    rules: Vec<(usize, DefId)>,
    waiting: FxHashMap<Fact, Vec<usize>>,
    /// The awaited facts that follow once a definition is kept.
    implied: FxHashMap<DefId, Vec<Fact>>,
}

impl Facts {
    /// Makes room for more definitions, and returns how many there were.
    pub fn grow(&mut self, count: usize) -> usize {
        let known = self.live.len();
        self.live.resize(count, false);
        known
    }

    pub fn holds(&self, fact: &Fact) -> bool {
        match fact {
            Fact::Kept(def) => self.is_kept(*def),
            Fact::AnyKept(defs) => defs.iter().any(|&def| self.is_kept(def)),
            Fact::Searched(_) => self.others.contains(fact),
        }
    }

    /// Has a definition visited even if it was before, since it may have gained needs.
    pub fn keep_anew(&mut self, def: DefId) {
        self.live[def.0] = true;
        self.unvisited.push(def);
    }

    pub fn is_kept(&self, def: DefId) -> bool {
        self.live[def.0]
    }

    pub fn keep(&mut self, def: DefId) {
        if !self.is_kept(def) {
            self.keep_anew(def);
        }
    }

    pub fn establish(&mut self, fact: Fact) {
        if self.others.insert(fact.clone()) {
            self.wake(&fact);
        }
    }

    pub fn keep_when(&mut self, conditions: impl IntoIterator<Item = Fact>, def: DefId) {
        let mut missing = 0;
        for fact in conditions {
            if !self.holds(&fact) {
                missing += 1;
                if let Fact::AnyKept(others) = &fact
                    && !self.waiting.contains_key(&fact)
                {
                    for &other in others.iter() {
                        self.implied.entry(other).or_default().push(fact.clone());
                    }
                }
                self.waiting.entry(fact).or_default().push(self.rules.len());
            }
        }
        match missing {
            0 => self.keep(def),
            _ => self.rules.push((missing, def)),
        }
    }

    pub fn keep_with(&mut self, others: impl IntoIterator<Item = DefId>, def: DefId) {
        self.keep_when(others.into_iter().map(Fact::Kept), def);
    }

    /// A kept definition whose own needs have not been looked at.
    pub fn next(&mut self) -> Option<DefId> {
        let def = self.unvisited.pop()?;
        self.wake(&Fact::Kept(def));
        for fact in self.implied.remove(&def).unwrap_or_default() {
            self.wake(&fact);
        }
        Some(def)
    }

    fn wake(&mut self, fact: &Fact) {
        for rule in self.waiting.remove(fact).unwrap_or_default() {
            self.rules[rule].0 -= 1;
            if let (0, def) = self.rules[rule] {
                self.keep(def);
            }
        }
    }

    pub fn into_live(self) -> Vec<bool> {
        self.live
    }
}
