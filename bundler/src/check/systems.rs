//! Asks rustc about a text, as this system and the judges' other systems would configure it.

use std::collections::BTreeSet;

use cpw_bundler_data::Result;
use cpw_bundler_transform::Config;
use cpw_bundler_transform::tokens::{self, Peek, is_listed};

use super::rustc::{Compilation, Compiler};
use crate::build::Product;
use crate::process::output_of;

/// Each is the cfg names that differ from ours, and their values there.
const OTHERS: [(&str, &str); 3] = [
    (
        "unix windows target_os target_family",
        r#"windows target_os="windows" target_family="windows""#,
    ),
    (
        "target_pointer_width target_arch target_feature",
        r#"target_pointer_width="32""#,
    ),
    ("debug_assertions", "debug_assertions"),
];

/// Another system is played on this one, which needs no second std: the cfg names that differ get
/// a capital letter, and so are ours to set. `debug_assert!` becomes `assert!`.
pub struct System<'s> {
    compiler: Compiler<'s>,
    changed: &'static str,
    cfgs: BTreeSet<String>,
}

impl<'s> System<'s> {
    /// This system, then each that the text can tell from it.
    pub fn all(compiler: Compiler<'s>, text: &str) -> Result<Vec<Self>> {
        let (mut rustc, flags) = (
            compiler.builds.toolchain.rustc(),
            &compiler.builds.conditions.flags,
        );
        let printed = output_of(rustc.args(flags).arg("--print=cfg"))?.stdout;
        let printed = String::from_utf8_lossy(&printed);
        let system = |(changed, values): (&'static str, &str)| {
            let same = printed.lines().filter(|cfg| !is_among(cfg, changed));
            let cfgs = same
                .chain(values.split_whitespace())
                .map(String::from)
                .collect();
            Self {
                compiler,
                changed,
                cfgs,
            }
        };
        let others = (OTHERS.into_iter()).filter(|(changed, _)| disguised(text, changed) != text);
        Ok([("", "")].into_iter().chain(others).map(system).collect())
    }

    pub fn config(&self) -> Config {
        Config::of_system(self.cfgs.iter().map(String::as_str))
    }

    pub fn compile(&self, text: &str, product: Product) -> Result<Compilation> {
        let rustc = || {
            let mut rustc = self.compiler.builds.toolchain.rustc();
            let ours = self.cfgs.iter().filter(|cfg| is_among(cfg, self.changed));
            rustc.args(ours.map(|cfg| format!("--cfg={}{}", cfg[..1].to_uppercase(), &cfg[1..])));
            rustc.arg("--cap-lints=allow");
            rustc
        };
        (self.compiler).compile_with(&rustc, &disguised(text, self.changed), product)
    }
}

/// The text for a system on which these cfg names differ. No byte moves.
fn disguised(text: &str, names: &str) -> String {
    let mut changed = text.to_owned();
    let searched = if names.is_empty() { "" } else { text };
    tokens::walk(searched.parse().unwrap_or_default(), &mut |tokens, at| {
        let word = tokens
            .ident(at)
            .map(ToString::to_string)
            .unwrap_or_default();
        if names == "debug_assertions"
            && is_listed(&word, "debug_assert debug_assert_eq debug_assert_ne")
        {
            let start = tokens.bytes(at, at).start;
            changed.replace_range(start..start + "debug_".len(), "      ");
        } else if is_listed(&word, "cfg cfg_attr")
            && let Some(predicate) = tokens.any_group(at + 1).or(tokens.call_arguments(at))
        {
            tokens::walk(predicate.stream(), &mut |inner, at| {
                if inner
                    .ident(at)
                    .is_some_and(|name| is_listed(&name.to_string(), names))
                {
                    let start = inner.bytes(at, at).start;
                    changed[start..=start].make_ascii_uppercase();
                }
            });
        }
    });
    changed
}

fn is_among(cfg: &str, names: &str) -> bool {
    is_listed(cfg.split('=').next().unwrap_or(cfg), names)
}
