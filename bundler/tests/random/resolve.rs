//! Rust's rules for names and methods, as far as the generator needs them. Where rustc might see
//! an ambiguity the answer is `None`, and the generator writes something else.
//!
//! This only keeps packages compiling. What they must print is cargo's to say.

use crate::model::*;

/// What a name means in one scope.
#[derive(Clone)]
pub struct Binding {
    /// Several if globs disagree.
    defs: Vec<DefId>,
    /// Globs may bring one item at several visibilities. This is the narrowest.
    pub visibility: Visibility,
    widest: Visibility,
    is_doubtful: bool,
    /// A macro's item that hides a glob's: expressions may name it, imports may not.
    pub is_late: bool,
    /// The scopes that it came through.
    pub route: Vec<ScopeId>,
}

impl Binding {
    pub fn def(&self) -> Option<DefId> {
        (!self.is_doubtful).then(|| self.defs[0])
    }
}

/// Imports and macro calls are resolved early, when an inner name may not hide an outer one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Early,
    Late,
}

impl Program {
    pub fn binding(&self, scope: ScopeId, name: Name) -> Option<Binding> {
        self.search(scope, (name, 0), &mut Vec::new())
    }

    fn search(
        &self,
        scope: ScopeId,
        key: (Name, usize),
        open: &mut Vec<ScopeId>,
    ) -> Option<Binding> {
        if open.contains(&scope) {
            return None;
        }
        open.push(scope);
        let mut entries = self[scope].entries.iter();
        let binding = match entries.find(|entry| (entry.name, entry.serial) == key) {
            Some(entry) => Some(Binding {
                defs: vec![entry.def],
                visibility: entry.visibility,
                widest: entry.visibility,
                is_doubtful: false,
                is_late: entry.is_expanded && self.search_globs(scope, key, open).is_some(),
                route: vec![scope],
            }),
            None => self.search_globs(scope, key, open),
        };
        open.pop();
        binding
    }

    fn search_globs(
        &self,
        scope: ScopeId,
        key: (Name, usize),
        open: &mut Vec<ScopeId>,
    ) -> Option<Binding> {
        let here = Visibility::Within(scope);
        let found = self[scope].globs.iter().filter_map(|glob| {
            let mut binding = self.search(glob.source, key, open)?;
            if !self.covers(binding.widest, here) {
                return None;
            }
            if binding.is_late || !self.covers(binding.visibility, here) {
                binding.is_doubtful = true;
            }
            binding.visibility = self.narrower(binding.visibility, glob.visibility);
            binding.widest = self.narrower(binding.widest, glob.visibility);
            binding.route.push(scope);
            Some(binding)
        });
        found.reduce(|mut first, other| {
            first.is_doubtful |= other.is_doubtful || other.defs[0] != first.defs[0];
            first.defs.extend(other.defs);
            first.visibility = self.narrower(first.visibility, other.visibility);
            first.widest = self.wider(first.widest, other.widest);
            first
        })
    }

    /// The blocks around a scope, and then its module.
    fn lexical_scopes(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| match self[scope].kind {
            ScopeKind::Module(_) => None,
            _ => self[scope].parent,
        })
    }

    fn lexical(&self, scope: ScopeId, name: Name, phase: Phase) -> Option<Binding> {
        let mut found = self
            .lexical_scopes(scope)
            .filter_map(|scope| self.binding(scope, name));
        let first = found.next()?;
        (phase == Phase::Late || found.all(|outer| outer.def() == first.def())).then_some(first)
    }

    /// Such a name cannot even be given to a variable.
    pub fn is_ambiguous(&self, scope: ScopeId, name: Name) -> bool {
        self.lexical(scope, name, Phase::Late)
            .is_some_and(|binding| binding.is_doubtful)
    }

    /// What a plain name in a macro's body means when the macro is called in `scope`.
    pub fn past_locals(&self, scope: ScopeId, name: Name) -> Option<DefId> {
        self.lexical_scopes(scope)
            .filter(|&scope| self[scope].kind != ScopeKind::Let)
            .find_map(|scope| self.binding(scope, name))?
            .def()
    }

    fn head(&self, scope: ScopeId, name: Name, phase: Phase) -> Option<Binding> {
        let krate = &self[self[scope].krate];
        let mut dependencies = krate.dependencies.iter();
        let def = match name {
            "crate" | "$crate" => krate.root,
            "self" => self.modules_around(scope).next()?,
            "super" => self.modules_around(scope).nth(1)?,
            _ => match dependencies.find(|dependency| dependency.name == name) {
                Some(dependency) => self[dependency.krate].root,
                None => return self.lexical(scope, name, phase),
            },
        };
        let is_private = krate
            .macro_use
            .as_ref()
            .is_some_and(|krate| krate.name == name);
        Some(Binding {
            defs: vec![def],
            visibility: match is_private {
                true => Visibility::Within(self[krate.root].home),
                false => Visibility::Public,
            },
            widest: Visibility::Public,
            is_doubtful: false,
            is_late: false,
            route: Vec::new(),
        })
    }

    /// A binding for each segment of a path that must work all over `audience`.
    pub fn resolve(
        &self,
        scope: ScopeId,
        audience: Visibility,
        path: &[Name],
        phase: Phase,
    ) -> Option<Vec<Binding>> {
        let mut steps = vec![self.head(scope, path[0], phase)?];
        for name in &path[1..] {
            let step = self.binding(self.inside(steps.last()?.def()?)?, name)?;
            steps.push(self.covers(step.visibility, audience).then_some(step)?);
        }
        steps.last()?.def().map(|_| steps)
    }

    /// The macro that `name!` calls.
    pub fn plain_macro(&self, scope: ScopeId, name: Name) -> Option<DefId> {
        let textual = self[scope]
            .textual
            .iter()
            .rfind(|&&def| self[def].name == name);
        let mut meanings = Vec::from_iter(textual.map(|&def| Some(def)));
        if MACROS.contains(&name) {
            // A `macro_rules!` wins over an import only in the module that defines it.
            let rivals = self
                .lexical_scopes(scope)
                .filter(|&scope| textual.is_none_or(|&def| self[def].home != scope));
            meanings.extend(
                rivals
                    .filter_map(|scope| self.binding(scope, name))
                    .map(|found| found.def()),
            );
            // rustc puts even a private import of that crate in the prelude.
            let macro_use = self[self[scope].krate].macro_use.as_ref();
            let prelude =
                macro_use.and_then(|dependency| self.binding(self.root(dependency.krate), name));
            if let Some(found) = prelude.filter(|_| textual.is_none()) {
                meanings.push(
                    found
                        .def()
                        .filter(|_| found.visibility == Visibility::Public),
                );
            }
        }
        let first = *meanings.first()?;
        first.filter(|_| meanings.iter().all(|&other| other == first))
    }

    /// Each trait that may be in scope, and whether it surely is.
    fn traits_in_scope(&self, scope: ScopeId) -> Vec<(DefId, bool)> {
        let entries = self.scopes.iter().flat_map(|scope| &scope.entries);
        let unnamed = entries
            .filter(|entry| entry.name == "_")
            .map(|entry| ("_", entry.serial));
        let keys = TRAITS.iter().map(|&name| (name, 0)).chain(unnamed);
        let mut traits = Vec::new();
        for key in keys {
            for scope in self.lexical_scopes(scope) {
                if let Some(binding) = self.search(scope, key, &mut Vec::new()) {
                    traits.extend(binding.defs.iter().map(|&def| (def, !binding.is_doubtful)));
                }
            }
        }
        traits
    }

    /// Whether the type itself answers to a member's name, be it by an inherent impl or a trait.
    /// `implemented` is the trait whose impl the code stands in.
    pub fn has_member(
        &self,
        scope: ScopeId,
        implemented: Option<DefId>,
        ty: DefId,
        name: Name,
    ) -> Option<bool> {
        let inherent = self.inherent.get(&(ty, name));
        if inherent.is_some_and(|&visibility| self.covers(visibility, Visibility::Within(scope))) {
            return Some(true);
        }
        let mut traits = self.traits_in_scope(scope);
        traits.extend(implemented.map(|def| (def, false)));
        traits.retain(|&(def, _)| {
            self.trait_impls.contains(&(def, ty))
                && self.members(def).iter().any(|member| member.name == name)
        });
        let Some(&(first, _)) = traits.first() else {
            return Some(false);
        };
        let is_clear = traits.iter().all(|&(def, _)| def == first)
            && traits.iter().any(|&(_, is_sure)| is_sure);
        is_clear.then_some(true)
    }

    /// Whether `value.name()` compiles.
    pub fn has_method(
        &self,
        scope: ScopeId,
        implemented: Option<DefId>,
        ty: DefId,
        name: Name,
    ) -> bool {
        std::iter::successors(Some(ty), |ty| self.deref_targets.get(ty).copied())
            .map(|ty| self.has_member(scope, implemented, ty, name))
            .find(|&answer| answer != Some(false))
            == Some(Some(true))
    }
}
