//! The variables and labels in scope. rustc tells those of one name apart by their marks; text
//! cannot, so wherever the nearest of a name is not the one meant, one of them is renamed.
//!
//! Each token that a macro writes bears a mark, as in rustc. Without the new name, this would give 4:
//!
//! ```text
//! macro_rules! twice { ($e:expr) => {{ let x = 2; x * $e }} }
//! fn f(x: u8) -> u8 { twice!(x) }                  // before
//! fn f(x: u8) -> u8 { { let x_h1 = 2; x_h1 * x } } // after
//! ```

use rustc_hash::{FxHashMap, FxHashSet};

use crate::tokens::Name;
use crate::tree::{DefId, Mark, ScopeId, Sources};

#[derive(Clone)]
pub struct Local {
    /// A label's has its `'`.
    pub name: Name,
    pub mark: Mark,
    /// Counts the definition's locals in order, and so is the same on each reading.
    pub number: usize,
    pub scope: ScopeId,
    /// The call that it is declared in.
    pub call: Option<DefId>,
    /// Unset if a cfg may take it away.
    pub is_sure: bool,
}

#[derive(Default)]
pub struct Locals {
    stack: Vec<Local>,
    heights: FxHashMap<Name, Vec<usize>>,
    /// The height of the stack at each `macro_rules!` in the code.
    macros: FxHashMap<DefId, usize>,
    pattern_start: usize,
    pub count: usize,
    /// Each local that needs another name, with the call whose text would otherwise be wrong.
    pub clashes: Vec<(Local, Option<DefId>)>,
    /// For each use of a macro's local in another call: the call that declares it, and that one.
    pub shared: Vec<(Option<DefId>, Option<DefId>)>,
    pub renamed: FxHashSet<usize>,
}

impl Locals {
    pub fn height(&self) -> usize {
        self.stack.len()
    }

    pub fn truncate(&mut self, height: usize) {
        for local in self.stack.drain(height..) {
            self.heights.get_mut(&local.name).and_then(Vec::pop);
        }
    }

    pub fn has(&self, name: &Name) -> bool {
        self.heights.get(name).is_some_and(|all| !all.is_empty())
    }

    pub fn define_macro(&mut self, def: DefId) {
        self.macros.insert(def, self.height());
    }

    /// Starts a pattern, or a list of parameters, in which no name may be declared twice.
    pub fn start_pattern(&mut self) {
        self.pattern_start = self.height();
    }

    pub fn declare(&mut self, local: Local) -> Local {
        let namesakes = self.heights.entry(local.name.clone()).or_default();
        let in_pattern = |&&height: &&usize| height >= self.pattern_start;
        for &height in namesakes.iter().rev().take_while(in_pattern) {
            let other = &self.stack[height];
            // Each alternative of a pattern declares the same variable.
            if other.mark == local.mark {
                return other.clone();
            }
            let marked = if local.mark.is_some() { &local } else { other };
            self.clashes.push((marked.clone(), marked.call));
        }
        namesakes.push(self.stack.len());
        self.stack.push(local.clone());
        self.count += 1;
        local
    }

    /// The local that a name with this mark means, in the text of `call`.
    pub fn find(
        &mut self,
        name: &Name,
        mut mark: Mark,
        call: Option<DefId>,
        sources: &Sources,
    ) -> Option<Local> {
        let (mut passed, mut found) = (Vec::new(), None);
        for &height in self.heights.get(name)?.iter().rev() {
            // A macro's own names mean what they mean where the macro is defined.
            while let Some(expansion) = mark.map(|mark| &sources.expansions[mark])
                && (expansion.definition).and_then(|def| self.macros.get(&def)) > Some(&height)
            {
                mark = expansion.outer;
            }
            let local = &self.stack[height];
            if local.mark == mark {
                found = Some(local);
                break;
            }
            passed.push(local);
        }
        let foreign = found.filter(|local| local.mark.is_some() && local.call != call);
        self.shared.extend(foreign.map(|local| (local.call, call)));
        // A name that a macro chose is the better one to change.
        if !passed.is_empty()
            && let Some(local) = found.filter(|local| local.mark.is_some())
        {
            passed = vec![local];
        }
        self.clashes
            .extend(passed.into_iter().map(|local| (local.clone(), call)));
        found.cloned()
    }

    pub fn new_name(&self, local: &Local) -> Option<String> {
        let name = local.name.trim_start_matches('\'');
        (self.renamed.contains(&local.number)).then(|| format!("{name}_h{}", local.number))
    }
}
