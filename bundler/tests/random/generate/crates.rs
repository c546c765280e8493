//! The crates, their editions, who depends on whom, and features.

use super::Generator;
use crate::model::*;

/// Each with the name that a dependent may give it instead.
const LIBRARIES: [(Name, Name); 3] = [("alpha", "first"), ("beta", "second"), ("gamma", "third")];

impl Generator<'_> {
    pub(super) fn add_crates(&mut self) {
        let u64 = self
            .program
            .add_def(ScopeId(0), "u64", Visibility::Public, Kind::Primitive);
        assert!(u64 == U64);
        let editions = self.pick(&[&[2018, 2021][..], &[2024], &[2018, 2021, 2024]]);
        let libraries = self.rng.usize(1..=LIBRARIES.len());
        for (name, _) in &LIBRARIES[..libraries] {
            let edition = self.pick(editions);
            self.add_crate(name, edition);
        }
        let edition = self.pick(editions).max(2021);
        self.add_crate("solution", edition);
        (0..libraries).for_each(|library| self.add_dependents(CrateId(library)));
        for krate in (1..=libraries).map(CrateId) {
            if self.chance(25) {
                self.program[krate].macro_use =
                    self.rng.choice(&self.program[krate].dependencies).cloned();
            }
        }
    }

    fn add_crate(&mut self, name: Name, edition: u32) {
        let krate = CrateId(self.program.crates.len());
        let root = DefId(self.program.defs.len());
        let scope = self.program.add_scope(ScopeKind::Module(root), krate, None);
        let kind = Kind::Module {
            scope,
            is_macro_use: false,
        };
        self.program.add_def(scope, name, Visibility::Public, kind);
        let default_features = self.some_of(FEATURES, 25);
        self.program.crates.push(Crate {
            name,
            edition,
            root,
            features: default_features.clone(),
            default_features,
            dependencies: Vec::new(),
            macro_use: None,
        });
    }

    fn add_dependents(&mut self, krate: CrateId) {
        let later = krate.0 + 1..self.program.crates.len();
        let surely = self.rng.usize(later.clone());
        for dependent in later {
            if dependent == surely || self.chance(70) {
                let (usual, other) = LIBRARIES[krate.0];
                let name = self.pick(&[usual, usual, usual, other]);
                let features = self.some_of(FEATURES, 25);
                self.program[krate].features.extend(&features);
                self.program[CrateId(dependent)]
                    .dependencies
                    .push(Dependency {
                        name,
                        krate,
                        features,
                    });
            }
        }
    }

    /// A cfg predicate that holds in a scope's crate.
    pub(super) fn true_predicate(&mut self, scope: ScopeId) -> String {
        let feature = self.pick(FEATURES);
        let is_on = self.program[self.program[scope].krate]
            .features
            .contains(&feature);
        let plain = match is_on {
            true => format!("feature = {feature:?}"),
            false => format!("not(feature = {feature:?})"),
        };
        match self.rng.u32(..4) {
            0 => format!("all({plain}, not(test))"),
            1 => format!("any(test, {plain})"),
            _ => plain,
        }
    }
}
