//! Keeps what a path leads to, and every import on the way.

use rustc_hash::FxHashSet;

use super::Shaker;
use super::facts::Fact;
use super::headers::owners_behind;
use super::members::Access;
use crate::plan::CrateId;
use crate::resolve::{DefId, Found, Head, Namespace, Path, ScopeId, Site, Target, Trail};
use crate::tokens::{Name, is_listed};

#[derive(Default)]
pub struct Paths {
    searched_from: FxHashSet<ScopeId>,
    searched_globs: FxHashSet<usize>,
    loose_names: FxHashSet<(CrateId, Name)>,
}

/// Types that every module has without an import.
pub fn is_builtin_type(name: &str) -> bool {
    const TYPES: &str = "bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize \
        Box Option Result String Vec Clone Default From Into IntoIterator Iterator Ord PartialEq \
        PartialOrd FromIterator TryFrom TryInto AsRef AsMut Extend ToString ToOwned";
    is_listed(name, TYPES)
}

/// Any other name may be a type, as `c_int` and `__m256i` are.
fn is_std_module(name: &str) -> bool {
    const MODULES: &str = "alloc array cmp convert core env fmt hint io iter mem panic process ptr \
        slice std thread";
    is_listed(name, MODULES)
}

impl Shaker<'_, '_> {
    /// `is_editable` says that the path's own text is in the bundle, and is no macro's input.
    pub(super) fn follow(&mut self, site: Site, path: &Path, trail: Trail, is_editable: bool) {
        trail.defs.into_iter().for_each(|def| self.facts.keep(def));
        trail
            .searched
            .into_iter()
            .for_each(|scope| self.search(scope));
        let Some(head) = trail.head else {
            return;
        };
        match path.head_bytes.clone().filter(|_| is_editable) {
            Some(bytes) => self.kept.heads.push((site, bytes, head)),
            // A leading `::` is found among the tokens.
            None if path.is_global => {}
            None => {
                _ = self.kept.imports.insert((
                    self.program[site.scope].module,
                    path.segments[0].clone(),
                    head,
                ))
            }
        }
    }

    pub(super) fn search(&mut self, scope: ScopeId) {
        if self.paths.searched_from.insert(scope) {
            let globbed = self.program.globbed(scope);
            let is_new = self.paths.searched_globs.insert(globbed.id);
            let behind = if is_new { &globbed.in_order[..] } else { &[] };
            for &reached in behind.iter().chain([&scope]) {
                self.facts.establish(Fact::Searched(reached));
            }
        }
    }

    pub(super) fn use_path(
        &mut self,
        site: Site,
        path: &Path,
        namespace: Namespace,
        is_editable: bool,
    ) {
        let mut trail = Trail::default();
        let found = self.program.resolve(site, path, namespace, &mut trail);
        // A crate's name alone is no type: it is some variable among a macro's tokens.
        if path.segments.len() == 1 && matches!(trail.head, Some(Head::Crate(_))) {
            return;
        }
        self.follow(site, path, trail, is_editable);
        if found.is_empty() && path.segments.len() > 1 && !is_builtin_type(&path.segments[0]) {
            self.use_unknown_path(site, path, namespace);
        }
        if namespace == Namespace::Value {
            self.use_members_in(site.scope, path, &found);
        }
    }

    /// Its first segment is a name that a macro brings in, or that a foreign glob does.
    pub(super) fn use_unknown_path(&mut self, site: Site, path: &Path, namespace: Namespace) {
        let is_module = !path.segments[0].starts_with(char::is_uppercase);
        for name in &path.segments[1..] {
            if is_module {
                self.use_loose_name(site, name);
            }
            if namespace == Namespace::Value {
                self.use_member(site.scope, name.clone(), Access::Any);
            }
        }
    }

    fn use_members_in(&mut self, scope: ScopeId, path: &Path, found: &[Found]) {
        let [.., before_last, last] = &path.segments[..] else {
            return;
        };
        if path.segments.len() == 2
            && self.macros.may_declare(before_last)
            && !is_builtin_type(before_last)
        {
            self.use_member(scope, last.clone(), Access::Any);
        }
        let is_foreign = found
            .iter()
            .all(|found| matches!(found.target, Target::Foreign(_)));
        if is_foreign && !is_std_module(before_last) {
            self.use_member(scope, last.clone(), Access::ThroughTrait);
        }
        for found in found {
            match (&found.target, path.segments.len() - found.segments_used) {
                (Target::Foreign(_), _) if !is_foreign => {
                    self.use_member(scope, last.clone(), Access::ThroughTrait)
                }
                (Target::Foreign(_), _) | (_, 0) => {}
                (&Target::Def(def), 1) => {
                    self.use_member_of(scope, last, &owners_behind(self.program, def))
                }
                _ => self.use_member(scope, last.clone(), Access::Any),
            }
        }
    }

    /// No `owners` stands for an unknown type.
    pub(super) fn use_member_of(&mut self, scope: ScopeId, name: &Name, owners: &[DefId]) {
        if owners.is_empty() {
            self.use_member(scope, name.clone(), Access::Any);
        }
        for &owner in owners {
            self.use_member(scope, name.clone(), Access::Of(owner));
        }
    }

    /// Keeps whatever has this name, in any module that a site can see.
    pub(super) fn use_loose_name(&mut self, site: Site, name: &Name) {
        let program = self.program;
        let viewer = program[site.scope].krate;
        if !self.paths.loose_names.insert((viewer, name.clone())) {
            return;
        }
        for &scope in program.scopes_with_name(name) {
            if self.members.sees(viewer, program[scope].krate) {
                program
                    .bound(scope, name)
                    .for_each(|def| self.facts.keep(def));
                self.search_toward(scope);
            }
        }
    }

    /// Keeps the globs that may lead to a scope, when the way there is unknown.
    fn search_toward(&mut self, scope: ScopeId) {
        let program = self.program;
        for outer in program.ancestors(scope) {
            self.search(outer);
        }
    }

    /// Keeps all that a glob of this scope can bring in.
    pub(super) fn use_everything_in(&mut self, scope: ScopeId, site: Site) {
        let program = self.program;
        self.search(scope);
        for &holder in program.globbed(scope).in_order.iter().chain([&scope]) {
            for &def in &program[holder].named {
                self.facts.keep(def);
                self.call_once_named(def, site);
            }
        }
    }
}
