//! `use` declarations. One that would change what an earlier one means is taken back, which rules
//! out both ambiguous imports and imports that rest on each other.

use super::Generator;
use crate::model::*;
use crate::resolve::{Binding, Phase};

pub struct Import {
    scope: ScopeId,
    path: Vec<Name>,
    steps: Vec<Binding>,
    visibility: Visibility,
}

impl Import {
    fn holds(&self, program: &Program) -> bool {
        let is_same = |(now, before): (&Binding, &Binding)| {
            now.def() == before.def() && now.route == before.route && !now.is_late
        };
        steps(program, self.scope, &self.path).is_some_and(|now| {
            now.iter().zip(&self.steps).all(is_same)
                && program.covers(now[now.len() - 1].visibility, self.visibility)
        })
    }
}

fn steps(program: &Program, scope: ScopeId, path: &[Name]) -> Option<Vec<Binding>> {
    program.resolve(scope, Visibility::Within(scope), path, Phase::Early)
}

impl Generator<'_> {
    pub(super) fn add_use(&mut self, scope: ScopeId) {
        let is_module = matches!(self.program[scope].kind, ScopeKind::Module(_));
        let visibility = match is_module && self.chance(60) {
            true => self.visibility(scope),
            false => Visibility::Within(scope),
        };
        let prefix = self.module_path(scope.into(), Phase::Early);
        let leaves: Vec<_> = (0..self.pick(&[1, 1, 2, 3]))
            .filter_map(|_| self.attempt(3, |this| this.leaf(scope, visibility, &prefix)))
            .collect();
        let tree = match &leaves[..] {
            [] => return,
            [only] if !only.starts_with("self") => only.clone(),
            _ => format!("{{{}}}", leaves.join(", ")),
        };
        let visibility = self.program.spell(visibility, scope);
        let text = format!("{visibility}use {}::{tree};", prefix.join("::"));
        self.add_item(scope, text);
    }

    /// Imports something under `prefix`, and returns the rest of its text.
    fn leaf(&mut self, scope: ScopeId, visibility: Visibility, prefix: &[Name]) -> Option<String> {
        let mut rest = Vec::from_iter(self.chance(15).then(|| self.pick(MODULES)));
        if self.chance(22) {
            self.add_glob(scope, visibility, [prefix, &rest].concat())?;
            rest.push("*");
            return Some(rest.join("::"));
        }
        let pool = self.pick(&[
            FUNCTIONS, FUNCTIONS, CONSTS, TYPES, TRAITS, TRAITS, MACROS, MODULES,
        ]);
        let is_self = pool == MODULES && rest.is_empty() && self.chance(60);
        if !is_self {
            rest.push(self.pick(pool));
        }
        let path = [prefix, &rest].concat();
        let last = path[path.len() - 1];
        let name = match self.rng.u32(..10) {
            _ if ["crate", "self", "super"].contains(&last) => return None,
            0..3 if pool == TRAITS => "_",
            0..7 if pool.contains(&last) => last,
            _ => self.pick(pool),
        };
        self.add_named(scope, visibility, path, name)?;
        let rest = if is_self {
            "self".to_owned()
        } else {
            rest.join("::")
        };
        Some(if name == last {
            rest
        } else {
            format!("{rest} as {name}")
        })
    }

    fn add_glob(&mut self, scope: ScopeId, visibility: Visibility, path: Vec<Name>) -> Option<()> {
        let steps = steps(&self.program, scope, &path)?;
        let source = self.program.inside(steps.last()?.def()?)?;
        let globs = &mut self.program[scope].globs;
        if source == scope || globs.len() == 2 || globs.iter().any(|glob| glob.source == source) {
            return None;
        }
        globs.push(Glob { source, visibility });
        // A public glob of a private module is fine.
        let visibility = Visibility::Within(scope);
        self.confirm(
            Import {
                scope,
                path,
                steps,
                visibility,
            },
            |scope| _ = scope.globs.pop(),
        )
    }

    fn add_named(
        &mut self,
        scope: ScopeId,
        visibility: Visibility,
        path: Vec<Name>,
        name: Name,
    ) -> Option<()> {
        let steps = steps(&self.program, scope, &path)?;
        let def = steps.last()?.def()?;
        let serial = match name {
            "_" => self.tag() as usize,
            _ if self.program.is_taken(scope, name) => return None,
            _ => 0,
        };
        self.program[scope].entries.push(Entry {
            name,
            serial,
            def,
            visibility,
            is_expanded: false,
        });
        self.confirm(
            Import {
                scope,
                path,
                steps,
                visibility,
            },
            |scope| _ = scope.entries.pop(),
        )
    }

    fn confirm(&mut self, import: Import, take_back: fn(&mut Scope)) -> Option<()> {
        // Nothing outside a block can import from it.
        let is_module = matches!(self.program[import.scope].kind, ScopeKind::Module(_));
        let mut affected = self
            .imports
            .iter()
            .filter(|other| is_module || other.scope == import.scope);
        if import.holds(&self.program) && affected.all(|other| other.holds(&self.program)) {
            self.imports.push(import);
            return Some(());
        }
        take_back(&mut self.program[import.scope]);
        None
    }
}
