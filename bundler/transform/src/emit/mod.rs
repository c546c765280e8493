//! Lays the bundle out: the solution as written, the libraries tidied or minified, credits last.

mod tidy;

use proc_macro2::{Delimiter, TokenStream};

use crate::ids::CrateId;
use crate::print::minified;
use crate::tokens::{Peek, trees};

#[derive(Clone)]
pub struct Layout {
    pub solution: String,
    pub libraries: Vec<(CrateId, String)>,
    pub credits: String,
}

impl Layout {
    pub fn readable(solution: String, libraries: &[(CrateId, String)]) -> Self {
        let tidied = |(krate, text): &(CrateId, String)| (*krate, tidy::tidy(text));
        Self {
            solution,
            libraries: libraries.iter().map(tidied).collect(),
            credits: String::new(),
        }
    }

    pub fn minify(&mut self) {
        for (_, text) in &mut self.libraries {
            *text = minified(text);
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
        cpw_bundler_data::sealed(&self.solution, heading, &(libraries + &self.credits))
    }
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
