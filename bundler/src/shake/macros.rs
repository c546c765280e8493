//! Macro calls that are not expanded. Each rule that may match is read as tokens, in the scope of
//! each call, since that is where its names are looked up.

use std::path::PathBuf;

use proc_macro2::{Span, TokenStream};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Shaker;
use super::awaited::Awaited;
use super::facts::Fact;
use super::members::Access;
use super::scan::Scan;
use crate::load::read_text;
use crate::plan::SOLUTION;
use crate::procedural;
use crate::resolve::{DefId, Kind, Namespace, Path, ScopeId, Site, Target, Trail};
use crate::tokens::{self, Name};

/// A place where a macro's body makes a name of one of its arguments.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Splice {
    /// `value.$name`, `Type::$name`, `fn $name`
    Member(ScopeId),
    /// `module::$name`
    Inside(ScopeId, Site),
    /// `$module::$name`
    Anywhere(Site),
    /// `use $module::*`
    Glob(Site),
    /// `$name!(…)`
    Macro(Site),
}

#[derive(Default)]
pub struct Macros {
    scanned_at: FxHashMap<DefId, Vec<Site>>,
    /// For each rule, at how many of its macro's sites it has been read.
    sites_done: FxHashMap<DefId, usize>,
    known_calls: FxHashSet<(DefId, Site)>,
    /// The words passed to macros whose calls are not expanded.
    words: Vec<Name>,
    known_words: FxHashSet<Name>,
    /// The names that unparsed tokens import, or make an alias. Paths beside a statement's macro
    /// wait for their first segment.
    declared: Awaited<(Site, Path, Namespace)>,
    splices: Vec<Splice>,
    known_splices: FxHashSet<Splice>,
    included: FxHashSet<(PathBuf, Site)>,
    /// The names that some kept code may call as a macro. What a glob among a macro's tokens
    /// brings to a site waits for its own.
    callable: Awaited<(DefId, Site)>,
}

impl Macros {
    /// Whether a statement's macro may have given this name to a type of its own.
    pub fn may_declare(&self, name: &Name) -> bool {
        self.known_words.contains(name) || self.declared.has(name)
    }
}

/// They make no names of their arguments.
pub fn is_plain_std_macro(name: &str) -> bool {
    const MACROS: &str = "assert assert_eq assert_ne concat dbg debug_assert debug_assert_eq \
        debug_assert_ne eprint eprintln format format_args matches panic print println thread_local \
        todo unimplemented unreachable vec write writeln";
    tokens::is_listed(name, MACROS)
}

impl Shaker<'_, '_> {
    /// Keeps the macros that a path may mean, and returns them.
    fn use_macro_path(
        &mut self,
        site: Site,
        path: &Path,
        span: Span,
        is_editable: bool,
    ) -> Vec<DefId> {
        path.segments.iter().for_each(|name| self.may_call(name));
        let (program, mut trail) = (self.program, Trail::default());
        let found = program.resolve(site, path, Namespace::Macro, &mut trail);
        let mut macros = Vec::new();
        for found in found
            .iter()
            .filter(|found| found.segments_used == path.segments.len())
        {
            let Target::Def(def) = found.target else {
                continue;
            };
            match program[def].kind {
                Kind::Macro(_) => macros.push(def),
                Kind::Procedural => self.refuse_procedural(def, site, span),
                _ => {}
            }
        }
        let is_plain = path.segments.len() == 1;
        if is_plain && !trail.is_textual && program[site.scope].krate != SOLUTION {
            let module = program[site.scope].module;
            self.kept
                .unshadowed_calls
                .insert((module, path.segments[0].clone(), found.is_empty()));
        }
        self.follow(site, path, trail, is_editable && !is_plain);
        for &def in &macros {
            self.kept.callers.entry(def).or_default().insert(site);
        }
        if is_plain && !macros.is_empty() {
            let name = (program[site.scope].krate, path.segments[0].clone());
            self.kept.own_macro_names.insert(name);
        }
        macros
    }

    pub(super) fn refuse_procedural(&mut self, def: DefId, site: Site, span: Span) {
        let package = &self.sources.plan[self.program.crate_of(def)].package.name;
        let place = self.sources.place(site.source, span);
        self.fail(procedural::unsupported(
            place,
            package,
            &self.program[def].name,
        ));
    }

    /// What the call makes is known, so only its macro's rules are left to keep.
    pub(super) fn note_expanded_call(&mut self, def: DefId, call: &syn::Macro) {
        let own = &self.program[def];
        self.use_macro_path(
            own.site,
            &Path::of(&call.path),
            call.bang_token.span,
            !own.is_expanded,
        );
        for word in tokens::words(call.tokens.clone()) {
            self.facts.establish(Fact::Passed(word));
        }
    }

    /// `is_editable` is about the path; the arguments never are.
    pub(super) fn call_macro(
        &mut self,
        scan: Scan,
        path: &Path,
        arguments: TokenStream,
        span: Span,
        is_editable: bool,
    ) {
        let macros = self.use_macro_path(scan.site, path, span, is_editable);
        let name = path.segments.last().map_or("", |name| name);
        match (macros.is_empty(), name) {
            (
                true,
                "stringify" | "cfg" | "env" | "option_env" | "include_str" | "include_bytes",
            ) => return,
            (true, "include") => return self.scan_included(scan, arguments, span),
            (true, "write" | "writeln") => {
                self.use_member(scan.site.scope, "write_fmt".into(), Access::Method(Some(1)))
            }
            (true, name) if is_plain_std_macro(name) => {}
            _ => self.pass_words(arguments.clone()),
        }
        macros
            .into_iter()
            .for_each(|def| self.scan_rules_at(def, scan.site));
        self.scan(scan, arguments);
    }

    /// A file that cannot be read is reported when the call is rewritten.
    fn scan_included(&mut self, scan: Scan, arguments: TokenStream, span: Span) {
        let place = self.sources.place(scan.site.source, span);
        if let Ok(path) = self
            .sources
            .included_path(scan.site.source, arguments, &place)
            && self.macros.included.insert((path.clone(), scan.site))
            && let Ok(tokens) = read_text(&path, &place)
                .unwrap_or_default()
                .parse::<TokenStream>()
            && crate::load::is_within_limits(tokens.clone())
        {
            self.scan(
                Scan {
                    locals: &[],
                    ..scan
                },
                tokens,
            );
        }
    }

    fn scan_rules_at(&mut self, def: DefId, site: Site) {
        if self.macros.known_calls.insert((def, site)) {
            self.macros.scanned_at.entry(def).or_default().push(site);
            self.facts
                .revisit(self.program[def].children.iter().copied());
        }
    }

    pub(super) fn scan_new_rule(&mut self, def: DefId) {
        let own = &self.program[def];
        let (Kind::Rule(rule), Some(parent)) = (&own.kind, own.parent) else {
            return;
        };
        let home = Some(self.program.crate_of(def));
        let mut next = self.macros.sites_done.get(&def).copied().unwrap_or(0);
        while let Some(&site) = self
            .macros
            .scanned_at
            .get(&parent)
            .and_then(|sites| sites.get(next))
        {
            next += 1;
            self.scan(
                Scan {
                    site,
                    home,
                    locals: &[],
                },
                rule.transcriber.stream(),
            );
        }
        self.macros.sites_done.insert(def, next);
    }

    pub(super) fn pass_words(&mut self, arguments: TokenStream) {
        for word in tokens::words(arguments) {
            if self.macros.known_words.insert(word.clone()) {
                self.facts.establish(Fact::Passed(word.clone()));
                self.macros.words.push(word.clone());
                self.may_call(&word);
                for splice in self.macros.splices.clone() {
                    self.fill(splice, &word);
                }
            }
        }
    }

    pub(super) fn add_splice(&mut self, splice: Splice) {
        if self.macros.known_splices.insert(splice) {
            self.macros.splices.push(splice);
            for word in self.macros.words.clone() {
                self.fill(splice, &word);
            }
        }
    }

    fn fill(&mut self, splice: Splice, word: &Name) {
        let program = self.program;
        match splice {
            Splice::Member(scope) => self.use_member(scope, word.clone(), Access::Any),
            Splice::Anywhere(site) => self.use_loose_name(site, word),
            Splice::Glob(site) => {
                let named = program
                    .scopes_with_name(word)
                    .iter()
                    .flat_map(|&scope| program.bound(scope, word));
                for scope in named.filter_map(|def| program.inside(def)) {
                    self.use_everything_in(scope, site);
                }
                self.use_loose_name(site, word);
            }
            Splice::Inside(scope, site) => {
                for &namespace in Namespace::ALL {
                    self.use_name_in(scope, word, namespace, site);
                }
            }
            Splice::Macro(site) => {
                let (path, mut trail) = (Path::single(word.clone()), Trail::default());
                let found = program.resolve(site, &path, Namespace::Macro, &mut trail);
                let targets: Vec<_> = found.into_iter().map(|found| found.target).collect();
                if self.call_all(&targets, site) {
                    self.follow(site, &path, trail, false);
                }
                // The argument may be a path.
                for &scope in program.scopes_with_name(word) {
                    self.use_name_in(scope, word, Namespace::Macro, site);
                }
            }
        }
    }

    fn use_name_in(&mut self, scope: ScopeId, name: &Name, namespace: Namespace, site: Site) {
        let (mut targets, mut trail) = (Vec::new(), Trail::default());
        self.program
            .look_in(scope, name, namespace, &mut targets, &mut trail);
        if self.call_all(&targets, site) || namespace != Namespace::Macro {
            self.follow(site, &Path::single(name.clone()), trail, false);
        }
    }

    pub(super) fn declare(&mut self, name: &Name) {
        for (site, path, namespace) in self.macros.declared.note(name) {
            self.use_unknown_path(site, &path, namespace);
        }
    }

    /// A statement's macro may give the first segment of a path in its block another meaning.
    pub(super) fn expose(&mut self, site: Site, path: Path, namespace: Namespace) {
        let head = path.segments[0].clone();
        if let Some((_, path, _)) = self.macros.declared.defer(head, (site, path, namespace)) {
            self.use_unknown_path(site, &path, namespace);
        }
    }

    pub(super) fn may_call(&mut self, name: &Name) {
        for (def, site) in self.macros.callable.note(name) {
            self.call_once_named(def, site);
        }
    }

    /// Takes what a definition leads to as called at a site, as soon as anything names it.
    pub(super) fn call_once_named(&mut self, def: DefId, site: Site) {
        let name = self.program[def].name.clone();
        if self.macros.callable.defer(name, (def, site)).is_some() {
            self.call_all(&self.program.targets(def, Namespace::Macro), site);
        }
    }

    /// Takes each macro among the targets as called at a site. Returns whether there is one.
    pub(super) fn call_all(&mut self, targets: &[Target], site: Site) -> bool {
        let mut has_macro = false;
        for target in targets {
            if let &Target::Def(def) = target
                && matches!(self.program[def].kind, Kind::Macro(_))
            {
                self.kept.callers.entry(def).or_default().insert(site);
                self.scan_rules_at(def, site);
                has_macro = true;
            }
        }
        has_macro
    }
}
