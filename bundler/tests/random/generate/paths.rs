//! Finds paths by walking at random from where the code stands.

use super::Generator;
use crate::model::*;
use crate::resolve::Phase;

/// Where code is being written.
#[derive(Clone, Copy)]
pub struct Site {
    pub scope: ScopeId,
    pub level: Level,
    /// In a macro's body: where the macro can be called from.
    pub callers: Option<Visibility>,
    /// The trait whose definition or impl this is in.
    pub implemented: Option<DefId>,
    /// The type of `self`, in an impl.
    pub receiver: Option<DefId>,
}

impl From<ScopeId> for Site {
    fn from(scope: ScopeId) -> Self {
        Self {
            scope,
            level: 0,
            callers: None,
            implemented: None,
            receiver: None,
        }
    }
}

impl Generator<'_> {
    /// A path that ends in one of `names`, and means something that `fits`.
    pub(super) fn find(
        &mut self,
        site: Site,
        names: &[Name],
        fits: impl Fn(&Program, DefId) -> bool,
    ) -> Option<(String, DefId)> {
        let phase = if names == MACROS {
            Phase::Early
        } else {
            Phase::Late
        };
        self.attempt(12, |this| {
            // Plain names are the ones that shadowing decides.
            let is_plain = phase == Phase::Late && site.callers.is_none() && this.chance(55);
            let mut path = if is_plain {
                Vec::new()
            } else {
                this.module_path(site, phase)
            };
            path.push(this.pick(names));
            let def = this.meaning(site, &path, phase)?;
            fits(&this.program, def).then(|| (path.join("::"), def))
        })
    }

    pub(super) fn module_path(&mut self, site: Site, phase: Phase) -> Vec<Name> {
        let mut heads = vec!["$crate"];
        if site.callers.is_none() {
            let dependencies = &self.program[self.program[site.scope].krate].dependencies;
            let weight = if self.program.is_library(site.scope) {
                1
            } else {
                4
            };
            heads = Vec::from_iter(dependencies.iter().map(|dependency| dependency.name))
                .repeat(weight);
            heads.extend(["crate", "self", "super", "super"].iter().chain(MODULES));
            heads.retain(|&head| self.meaning(site, &[head], phase).is_some());
        }
        let mut path = vec![self.pick(&heads)];
        while self.chance(60) {
            path.push(self.pick(MODULES));
            if self.meaning(site, &path, phase).is_none() {
                path.pop();
            }
        }
        path
    }

    pub(super) fn meaning(&self, site: Site, path: &[Name], phase: Phase) -> Option<DefId> {
        let audience = site.callers.unwrap_or(Visibility::Within(site.scope));
        self.program
            .resolve(site.scope, audience, path, phase)?
            .last()?
            .def()
    }

    /// A path to a type that `fits`, and the type behind it.
    pub(super) fn find_type(
        &mut self,
        site: Site,
        fits: impl Fn(&Program, DefId) -> bool,
    ) -> Option<(String, DefId)> {
        if self.chance(10) && fits(&self.program, U64) {
            return Some(("u64".to_owned(), U64));
        }
        let (path, def) = self.find(site, TYPES, |program, def| {
            fits(program, program.behind_alias(def))
        })?;
        Some((path, self.program.behind_alias(def)))
    }
}
