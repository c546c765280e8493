//! Expands a program's crates, and prints what it uses of them as one file. This crate runs no
//! program and opens no file: it asks its [`Environment`].
//!
//! It is a small compiler, built on four rules.
//!
//! - **Expand first.** The macros of bundled crates are expanded before anything is dropped, so the
//!   later passes read plain code and guess nothing about macros.
//! - **When in doubt, keep.** Dropping too much is harmless only if rustc notices. The price of
//!   this rule is some unused code.
//! - **Names are resolved; types are not inferred.** So methods are matched by name.
//! - **The solution stays its own text,** with its comments and line numbers. Libraries are printed
//!   anew.
//!
//! The passes are `expand`, `shake`, `review`, `relocate` and `emit`, in that order. They share the
//! `tree`. `abridge` shakes a finished bundle once more, with what rustc says of it.

pub mod abridge;
mod configure;
pub mod edit;
pub mod edition;
mod emit;
mod environment;
mod expand;
mod ids;
mod load;
mod print;
mod relocate;
mod review;
mod shake;
#[cfg(test)]
mod tests;
pub mod tokens;
mod tree;

use cpw_bundler_data::Result;

pub use configure::Config;
pub use emit::{Layout, module_sizes};
pub use environment::{Environment, Hygiene, Macro, MacroCall, MacroKind, Opened, Spans};
pub use ids::{CrateId, SOLUTION};
pub use review::Findings;
pub use shake::Granularity;
pub use tree::{Crate, Extern};

/// `crates` are indexed by [`CrateId`]. The layout is readable, and has no credits yet.
pub fn transform(
    crates: Vec<Crate>,
    environment: &mut dyn Environment,
    granularity: Granularity,
) -> Result<(Layout, Findings)> {
    let (mut tree, mut expander) = expand::expand(crates, environment)?;
    let kept = shake::shake(&mut tree, granularity, &mut |tree, defs| {
        expander.resume(tree, defs)
    })?;
    let findings = review::findings(&mut tree, &kept);
    let mut layout = relocate::relocate(&tree, &kept);
    layout.tidy();
    Ok((layout, findings))
}
