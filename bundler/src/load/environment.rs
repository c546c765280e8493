//! What expansion must ask of cargo and rustc, and only for the crates that some code names.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use proc_macro2::TokenStream;

use crate::configure::Config;
use crate::edition::{self, Edition, Migration};
use crate::error::{Error, Result};
use crate::macro_host::{Call, Host, Macro, Spans};
use crate::plan::{Builds, CrateId, SOLUTION, ScriptOutput};
use crate::tree::{Crate, Extern};

/// How one crate is compiled.
pub struct Opened {
    pub config: Config,
    pub migration: Migration,
    /// Its own, and the bundle's.
    pub editions: (Edition, Edition),
    /// Lints that rustc would deny in the bundle, and does not under cargo.
    pub allowed_lints: Vec<String>,
}

pub trait Environment {
    fn open(&mut self, krate: CrateId) -> Opened;
    /// Builds a crate of procedural macros.
    fn macros(&self, krate: CrateId) -> Result<Rc<[Macro]>>;
    fn run(&self, call: Call, spans: &mut dyn Spans) -> Result<TokenStream>;
}

pub struct Cargo<'c> {
    builds: &'c Builds<'c>,
    edition: Edition,
    host: Host<'c>,
    /// What the build scripts of the opened crates link.
    pub linked: BTreeMap<CrateId, String>,
    /// A crate that cargo or rustc fails on stops the bundle only if it is in it.
    pub failures: BTreeMap<CrateId, Error>,
    /// Crates that use what the bundle's edition lacks.
    pub unchecked: BTreeSet<CrateId>,
}

impl<'c> Cargo<'c> {
    pub fn new(builds: &'c Builds<'c>, edition: Edition) -> Self {
        Self {
            builds,
            edition,
            host: Host::new(builds),
            linked: BTreeMap::new(),
            failures: BTreeMap::new(),
            unchecked: BTreeSet::new(),
        }
    }

    /// Each crate of the plan, unread. Those that the judge offers stay outside the bundle.
    pub fn crates(&self) -> Vec<Crate> {
        let (plan, offered) = (self.builds.plan, &self.builds.conditions.offered);
        let outside = |name: &str| Extern::Outside(name.into());
        let unread = |krate: CrateId| {
            let own = &plan[krate];
            let dependencies = own.dependencies.iter().map(|edge| {
                let target = match offered.contains(&edge.krate) {
                    true => outside(&plan[edge.krate].name),
                    false => Extern::Bundled(edge.krate),
                };
                (edge.name.as_str().into(), target)
            });
            let standard = ["std", "core"].map(|name| (name.into(), outside(name)));
            let mut edges = plan[SOLUTION].dependencies.iter();
            Crate {
                name: own.name.as_str().into(),
                alias: (edges.find(|edge| edge.krate == krate))
                    .map(|edge| edge.name.as_str().into()),
                file: own.root.clone(),
                edition: own.edition,
                is_procedural: own.is_procedural,
                prelude: standard.into_iter().chain(dependencies).collect(),
                sees: plan.visible_from(krate),
                root: None,
                macro_use: Vec::new(),
                recursion_limit: None,
                allowed_lints: Vec::new(),
            }
        };
        plan.ids().map(unread).collect()
    }
}

impl Environment for Cargo<'_> {
    fn open(&mut self, krate: CrateId) -> Opened {
        let plan = self.builds.plan;
        let (mut script, mut migration) = (ScriptOutput::default(), Migration::default());
        let mut ask = || {
            script = self.builds.script_output(krate)?;
            migration = edition::migration(self.builds, krate, self.edition)?;
            Ok(())
        };
        if !plan[krate].is_procedural
            && let Err(error) = ask()
        {
            self.failures.insert(krate, error);
        }
        let linked = script.linked_libraries.first();
        self.linked.extend(linked.map(|name| (krate, name.clone())));
        self.unchecked
            .extend(migration.is_unchecked.then_some(krate));
        let mut allowed_lints = plan.lints_allowed_by_manifest(krate);
        allowed_lints.extend(migration.lints_to_allow.iter().cloned());
        Opened {
            config: Config::new(plan, krate, &script),
            migration,
            editions: (plan[krate].edition, self.edition),
            allowed_lints,
        }
    }

    fn macros(&self, krate: CrateId) -> Result<Rc<[Macro]>> {
        self.host.macros(krate)
    }

    fn run(&self, call: Call, spans: &mut dyn Spans) -> Result<TokenStream> {
        self.host.expand(call, spans)
    }
}
