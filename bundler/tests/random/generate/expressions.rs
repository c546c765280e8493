//! Expressions. Each is a `u64` that depends on every item that it reaches.

use super::Generator;
use super::paths::Site;
use crate::model::*;

impl Site {
    pub fn can_call(self, program: &Program, def: DefId) -> bool {
        matches!(program[def].kind, Kind::Function(level) if level < self.level)
    }

    fn can_use(self, member: Name) -> bool {
        level_of_member(member) < self.level
    }
}

pub fn value_of(path: &str, ty: DefId) -> String {
    match ty {
        U64 => format!("(0 as {path})"),
        _ => format!("({path} {{ v: 0 }})"),
    }
}

impl Generator<'_> {
    pub(super) fn expression(&mut self, site: Site) -> String {
        let mut sum = self.tag().to_string();
        for factor in &[3, 7][..self.pick(&[0, 1, 1, 1, 2])] {
            sum += &format!(" + {factor} * {}", self.term(site));
        }
        format!("( {sum}) % 999_983")
    }

    pub(super) fn term(&mut self, site: Site) -> String {
        let term = self.attempt(8, |this| match this.rng.u32(..35) {
            0..5 => Some(format!("{}()", this.function(site)?)),
            5 => Some(this.find(site, CONSTS, |_, _| true)?.0),
            6..8 => this.pattern(site),
            8..14 => this
                .receiver_and_method(site)
                .map(|(value, method)| format!("{value}.{method}()")),
            14..16 => this.member_by_type(site),
            16..19 => this.member_by_trait(site),
            19..21 => this.member_of_self(site),
            21..25 => this.macro_call(site),
            25 => this.feature_test(site),
            26..29 => this.block(site),
            29..32 => Some(this.hygiene(site)),
            32..34 => this.edition_probe(site),
            _ => this.local(site),
        });
        term.unwrap_or_else(|| self.tag().to_string())
    }

    pub(super) fn function(&mut self, site: Site) -> Option<String> {
        Some(
            self.find(site, FUNCTIONS, |program, def| site.can_call(program, def))?
                .0,
        )
    }

    /// Without its const, a plain name becomes a binding and matches anything.
    fn pattern(&mut self, site: Site) -> Option<String> {
        let (path, def) = self.find(site, CONSTS, |_, _| true)?;
        let Kind::Const(value) = self.program[def].kind else {
            unreachable!("only consts have these names");
        };
        let (tested, yes, no) = (self.pick(&[value, 0]), self.tag(), self.tag());
        Some(format!(
            "(match {tested}u64 {{ {path} => {yes}, _ => {no} }})"
        ))
    }

    /// In an exported macro this asks about the features of whichever crate calls it.
    fn feature_test(&mut self, site: Site) -> Option<String> {
        let (predicate, yes, no) = (self.true_predicate(site.scope), self.tag(), self.tag());
        self.chance(40)
            .then(|| format!("(if cfg!({predicate}) {{ {yes} }} else {{ {no} }})"))
    }

    /// Not in a macro's body, where the traits in scope are the caller's.
    pub(super) fn receiver_and_method(&mut self, site: Site) -> Option<(String, Name)> {
        let method = self.pick(METHODS);
        if site.callers.is_some() || !site.can_use(method) {
            return None;
        }
        let (path, ty) = self.find_type(site, |program, ty| {
            program.has_method(site.scope, site.implemented, ty, method)
        })?;
        Some((value_of(&path, ty), method))
    }

    fn member_by_type(&mut self, site: Site) -> Option<String> {
        let name = self.pick(MEMBERS);
        if site.callers.is_some() || !site.can_use(name) {
            return None;
        }
        let (path, ty) = self.find_type(site, |program, ty| {
            program.has_member(site.scope, site.implemented, ty, name) == Some(true)
        })?;
        Some(match name {
            ASSOCIATED_CONST => format!("{path}::{name}"),
            _ => format!("{path}::{name}(&{})", value_of(&path, ty)),
        })
    }

    fn member_by_trait(&mut self, site: Site) -> Option<String> {
        let (bound, def) = self.find(site, TRAITS, |_, _| true)?;
        let members = self.program.members(def);
        let is_dyn_compatible = members.iter().all(|member| member.name != ASSOCIATED_CONST);
        let name = self
            .rng
            .choice(members)
            .filter(|member| site.can_use(member.name))?
            .name;
        let (path, ty) =
            self.find_type(site, |program, ty| program.trait_impls.contains(&(def, ty)))?;
        let value = value_of(&path, ty);
        Some(match self.rng.u32(..4) {
            _ if name == ASSOCIATED_CONST => format!("<{path} as {bound}>::{name}"),
            0 if is_dyn_compatible => format!("(&{value} as &dyn {bound}).{name}()"),
            // The parameter hides any struct of its name.
            1 => {
                format!("({{ fn via<S: {bound}>(it: &S) -> u64 {{ it.{name}() }} via(&{value}) }})")
            }
            2 => format!("{bound}::{name}(&{value})"),
            _ => format!("<{path} as {bound}>::{name}(&{value})"),
        })
    }

    fn member_of_self(&mut self, site: Site) -> Option<String> {
        let name = self.pick(MEMBERS);
        let compiles = match site.receiver {
            Some(ty) if name == ASSOCIATED_CONST => {
                self.program
                    .has_member(site.scope, site.implemented, ty, name)?
            }
            Some(ty) => self
                .program
                .has_method(site.scope, site.implemented, ty, name),
            None => self
                .program
                .members(site.implemented?)
                .iter()
                .any(|member| member.name == name),
        };
        (compiles && site.can_use(name)).then(|| match name {
            ASSOCIATED_CONST => format!("Self::{name}"),
            _ => format!("self.{name}()"),
        })
    }

    /// A block whose imports and function hide the names outside it.
    fn block(&mut self, site: Site) -> Option<String> {
        let scope = self.open(site, ScopeKind::Block)?;
        if self.chance(30) {
            let (name, tag) = (self.declare_inner_function(scope), self.tag());
            self.add_item(scope, format!("fn {name}() -> u64 {{ {tag} }}"));
        }
        (0..2).for_each(|_| self.add_use(scope));
        let term = self.term(Site { scope, ..site });
        Some(format!(
            "({{ {} {term} }})",
            self.program[scope].items.join(" ")
        ))
    }

    /// A closure with a function's name, which is still the function's in its own `let`.
    fn local(&mut self, site: Site) -> Option<String> {
        let scope = self.open(site, ScopeKind::Let)?;
        let name = self.declare_inner_function(scope);
        if self.program.is_ambiguous(site.scope, name) {
            return None;
        }
        let (before, after) = (self.term(site), self.term(Site { scope, ..site }));
        Some(format!(
            "({{ let {name} = || -> u64 {{ {before} }}; {name}() + {after} }})"
        ))
    }

    fn open(&mut self, site: Site, kind: ScopeKind) -> Option<ScopeId> {
        let krate = self.program[site.scope].krate;
        let is_shallow = self.program.lineage(site.scope).count()
            < self.program.modules_around(site.scope).count() + 2;
        (is_shallow && site.callers.is_none())
            .then(|| self.program.add_scope(kind, krate, Some(site.scope)))
    }

    fn declare_inner_function(&mut self, scope: ScopeId) -> Name {
        let name = self.pick(FUNCTIONS);
        let def = self
            .program
            .add_def(scope, name, Visibility::Within(scope), Kind::Function(0));
        self.program.bind(scope, def);
        name
    }
}
