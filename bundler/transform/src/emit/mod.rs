//! Lays the bundle out: the solution as written, the libraries tidied or minified, credits last.

mod tidy;

use proc_macro2::{Delimiter, TokenStream};

use crate::ids::CrateId;
use crate::print::minified;
use crate::tokens::{Peek, trees};

#[derive(Clone)]
pub struct Layout {
    pub solution: String,
    /// Each is one `mod`.
    pub libraries: Vec<(CrateId, String)>,
    pub credits: String,
}

impl Layout {
    pub(crate) fn tidy(&mut self) {
        for (_, text) in &mut self.libraries {
            *text = tidy::tidy(text);
        }
    }

    pub fn minify(&mut self) {
        for (_, text) in &mut self.libraries {
            *text = minified(text);
        }
    }

    pub fn text(&self) -> String {
        let heading = match self.libraries.is_empty() {
            true => "",
            false => " Below is what the code above needs of its libraries.",
        };
        let libraries = String::from_iter(self.libraries.iter().map(|(_, text)| text.as_str()));
        cpw_bundler_data::sealed(&self.solution, heading, &(libraries + &self.credits))
    }
}

/// The size of each module directly inside a library's own.
pub fn module_sizes(library: &str) -> Vec<(String, usize)> {
    let outer = trees(library.parse::<TokenStream>().unwrap_or_default());
    let tokens = trees(outer.inside(outer.len().wrapping_sub(1)));
    let module = |at: usize| {
        let body = tokens
            .group(at + 2, Delimiter::Brace)
            .filter(|_| tokens.is_word(at, "mod"))?;
        Some((tokens[at + 1].to_string(), body.span().byte_range().len()))
    };
    (0..tokens.len()).filter_map(module).collect()
}
