//! Makes a program, a crate at a time: first its names, then its imports and impls, and only then,
//! when nothing can change what a name means, the code that uses them.

mod crates;
mod declarations;
mod editions;
mod expressions;
mod hygiene;
mod impls;
mod imports;
mod items;
mod macros;
mod paths;

use fastrand::Rng;

use crate::model::*;

pub fn program(rng: &mut Rng) -> Program {
    let mut generator = Generator {
        rng,
        program: Program::default(),
        last_tag: 1000,
        imports: Vec::new(),
    };
    generator.add_crates();
    for krate in (0..generator.program.crates.len()).map(CrateId) {
        generator.fill(krate);
    }
    generator.program
}

struct Generator<'r> {
    rng: &'r mut Rng,
    program: Program,
    last_tag: u64,
    /// Those of the present crate.
    imports: Vec<imports::Import>,
}

impl Generator<'_> {
    fn fill(&mut self, krate: CrateId) {
        let first_def = self.program.defs.len();
        let root = self.program.root(krate);
        let modules = self.declare_module(root);
        let defs = (first_def..self.program.defs.len()).map(DefId);
        self.imports.clear();
        for _ in 0..4 * modules.len() {
            let module = self.pick(&modules);
            self.add_use(module);
        }
        if !self.program.is_library(root) {
            (0..6).for_each(|_| self.add_use(root));
        }
        defs.clone().for_each(|def| self.aim_alias(def));
        let impls = self.plan_impls(&modules);
        defs.for_each(|def| self.write_item(def));
        impls
            .into_iter()
            .for_each(|planned| self.write_impl(planned));
        self.write_root_items(root);
    }

    fn chance(&mut self, percent: u32) -> bool {
        self.rng.u32(..100) < percent
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.rng.usize(..options.len())]
    }

    fn some_of(&mut self, names: &[Name], percent: u32) -> Vec<Name> {
        names
            .iter()
            .copied()
            .filter(|_| self.chance(percent))
            .collect()
    }

    /// A number that stands nowhere else, so that no two pieces of code give the same value.
    fn tag(&mut self) -> u64 {
        self.last_tag += 1;
        self.last_tag
    }

    /// Draws until something fits, within reason.
    fn attempt<T>(
        &mut self,
        tries: usize,
        mut draw: impl FnMut(&mut Self) -> Option<T>,
    ) -> Option<T> {
        (0..tries).find_map(|_| draw(self))
    }
}
