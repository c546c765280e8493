//! Lays the bundle out: the solution as written, the libraries tidied or squeezed, credits last.

mod credits;
mod leaves;
mod spacing;
mod tidy;

use std::collections::BTreeSet;

use proc_macro2::{Delimiter, TokenStream};

pub use credits::credits;
pub use spacing::on_one_line;

use crate::SIGNATURE;
use crate::plan::CrateId;
use crate::relocate::Relocated;
use crate::resolve::{DefId, Kind, Program};
use crate::shake::Kept;
use crate::tokens::{self, Name, Peek, trees};

#[derive(Clone)]
pub struct Layout {
    pub solution: String,
    pub libraries: Vec<(CrateId, String)>,
    pub credits: String,
    quoting_macros: BTreeSet<Name>,
}

impl Layout {
    pub fn readable(
        relocated: &Relocated,
        credits: String,
        program: &Program,
        kept: &Kept,
    ) -> Self {
        let libraries = relocated
            .libraries
            .iter()
            .map(|(krate, text)| (*krate, tidy::tidy(text)));
        Self {
            solution: relocated.solution.clone(),
            libraries: libraries.collect(),
            credits,
            quoting_macros: quoting_macros(program, kept),
        }
    }

    pub fn minify(&mut self) {
        for (_, text) in &mut self.libraries {
            *text = spacing::minified(text, &self.quoting_macros);
        }
    }

    pub fn text(&self) -> String {
        let heading = if self.libraries.is_empty() {
            ""
        } else {
            " Below is what the code above needs of its libraries."
        };
        let libraries: String = self
            .libraries
            .iter()
            .map(|(_, text)| text.as_str())
            .collect();
        format!(
            "{}\n{SIGNATURE}{heading}\n{libraries}{}",
            self.solution, self.credits
        )
    }
}

/// The macros that may turn their input into a string, spaces and all.
fn quoting_macros(program: &Program, kept: &Kept) -> BTreeSet<Name> {
    let calls = |def: DefId| match &program[def].kind {
        Kind::Macro(own) if kept.has(def) => Some((
            &program[def].name,
            tokens::called_macros(own.syntax.mac.tokens.clone()),
        )),
        _ => None,
    };
    let macros: Vec<_> = program.ids().filter_map(calls).collect();
    let mut quoting = BTreeSet::from(["stringify".into(), "dbg".into()]);
    let mut count = 0;
    while count < quoting.len() {
        count = quoting.len();
        for (name, called) in &macros {
            if called.iter().any(|name| quoting.contains(name)) {
                quoting.insert(Name::clone(name));
            }
        }
    }
    quoting
}

/// The size of each module directly inside a library's own.
pub fn module_sizes(library: &str) -> Vec<(String, usize)> {
    let outer = trees(library.parse::<TokenStream>().unwrap_or_default());
    let body = outer.any_group(outer.len().wrapping_sub(1));
    let tokens = body.map_or(Vec::new(), |body| trees(body.stream()));
    let module = |at: usize| {
        let body = tokens
            .group(at + 2, Delimiter::Brace)
            .filter(|_| tokens.is_word(at, "mod"))?;
        Some((tokens[at + 1].to_string(), body.span().byte_range().len()))
    };
    (0..tokens.len()).filter_map(module).collect()
}
