//! Impls, in any module that can name their type. All are planned before any is written, since
//! each may change what a method call means.

use super::Generator;
use super::expressions::value_of;
use super::paths::Site;
use crate::model::*;

pub struct Impl {
    scope: ScopeId,
    path: String,
    ty: DefId,
    subject: Subject,
}

enum Subject {
    Inherent(Vec<(Name, Visibility)>),
    Trait(String, DefId),
    Deref(String, DefId),
    Drop,
}

impl Generator<'_> {
    pub(super) fn plan_impls(&mut self, modules: &[ScopeId]) -> Vec<Impl> {
        let per_module = if self.program.is_library(modules[0]) {
            6
        } else {
            2
        };
        let mut with_drop = Vec::new();
        let plan = |_| {
            let scope = self.pick(modules);
            let (path, ty, subject) = match self.rng.u32(..10) {
                0..3 => self.plan_inherent(scope)?,
                3..7 => self.plan_trait_impl(scope)?,
                7..9 => self.plan_deref(scope)?,
                _ if self.mixes_in_2024() => return None,
                _ => {
                    let fits = |program: &Program, ty| {
                        program.is_local(ty, scope) && !with_drop.contains(&ty)
                    };
                    let (path, ty) = self.find_type(scope.into(), fits)?;
                    with_drop.push(ty);
                    (path, ty, Subject::Drop)
                }
            };
            Some(Impl {
                scope,
                path,
                ty,
                subject,
            })
        };
        (0..per_module * modules.len()).filter_map(plan).collect()
    }

    fn plan_inherent(&mut self, scope: ScopeId) -> Option<(String, DefId, Subject)> {
        let (path, ty) = self.find_type(scope.into(), |program, ty| program.is_local(ty, scope))?;
        let mut members = Vec::new();
        for name in self.some_of(MEMBERS, 35) {
            if !self.program.inherent.contains_key(&(ty, name)) {
                let visibility = self.visibility(scope);
                self.program.inherent.insert((ty, name), visibility);
                members.push((name, visibility));
            }
        }
        Some((path, ty, Subject::Inherent(members)))
    }

    fn plan_trait_impl(&mut self, scope: ScopeId) -> Option<(String, DefId, Subject)> {
        let (trait_path, def) = self.find(scope.into(), TRAITS, |_, _| true)?;
        let (path, ty) = self.find_type(scope.into(), |program, ty| {
            (program.is_local(def, scope) || program.is_local(ty, scope))
                && !program.trait_impls.contains(&(def, ty))
        })?;
        self.program.trait_impls.push((def, ty));
        Some((path, ty, Subject::Trait(trait_path, def)))
    }

    fn plan_deref(&mut self, scope: ScopeId) -> Option<(String, DefId, Subject)> {
        let (path, ty) = self.find_type(scope.into(), |program, ty| {
            program.is_local(ty, scope) && !program.deref_targets.contains_key(&ty)
        })?;
        // An earlier type, so that the chain ends.
        let (target_path, target) = self.find_type(scope.into(), |program, target| {
            target < ty && program[target].visibility == Visibility::Public
        })?;
        self.program.deref_targets.insert(ty, target);
        Some((path, ty, Subject::Deref(target_path, target)))
    }

    pub(super) fn write_impl(
        &mut self,
        Impl {
            scope,
            path: self_type,
            ty,
            subject,
        }: Impl,
    ) {
        let site = Site {
            receiver: Some(ty),
            ..scope.into()
        };
        let (implemented, members) = match subject {
            Subject::Inherent(members) => {
                let write = |(name, visibility)| {
                    self.program.spell(visibility, scope) + &self.member(site, name)
                };
                let members: String = members.into_iter().map(write).collect();
                return self.add_item(scope, format!("impl {self_type} {{\n{members}}}"));
            }
            Subject::Trait(path, def) => (path, self.trait_impl_members(site, def)),
            Subject::Deref(path, target) => {
                let value = value_of(&path, target);
                let body = format!("Box::leak(Box::new({value}))");
                let members = format!(
                    "type Target = {path};\nfn deref(&self) -> &Self::Target {{ {body} }}\n"
                );
                ("std::ops::Deref".to_owned(), members)
            }
            Subject::Drop => {
                // Of level 1, it makes no value that would need dropping in turn.
                let value = self.expression(Site {
                    level: 1,
                    ..scope.into()
                });
                let members =
                    format!("fn drop(&mut self) {{ println!(\"drop {{}}\", {value}); }}\n");
                ("Drop".to_owned(), members)
            }
        };
        let text = match self.chance(20) {
            true => format!(
                "{}!(impl [{implemented}] {self_type} {{\n{members}}});",
                self.item_macro(scope)
            ),
            false => format!("impl {implemented} for {self_type} {{\n{members}}}"),
        };
        self.add_item(scope, text);
    }

    fn trait_impl_members(&mut self, site: Site, def: DefId) -> String {
        let site = Site {
            implemented: Some(def),
            ..site
        };
        let mut text = String::new();
        for member in self.program.members(def).to_vec() {
            if !member.is_provided || self.chance(50) {
                text += &self.member(site, member.name);
            }
        }
        text
    }

    pub(super) fn member(&mut self, site: Site, name: Name) -> String {
        if name == ASSOCIATED_CONST {
            return format!("const {name}: u64 = {};\n", self.tag());
        }
        let body = self.expression(Site {
            level: level_of_member(name),
            ..site
        });
        format!("fn {name}(&self) -> u64 {{ {body} }}\n")
    }
}
