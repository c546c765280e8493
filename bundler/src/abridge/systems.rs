//! Asks rustc about a text, as this system and the judges' other systems would configure it.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::{Meta, Token};

use super::words::{Word, lex, names_in, words};
use crate::check::{Compilation, Compiler};
use crate::error::Result;
use crate::ir::{self, Ir};
use crate::plan::Product;
use crate::process::output_of;

/// Each is the cfg names that differ from ours, and their values there.
const OTHERS: [(&[&str], &[&str]); 3] = [
    (
        &["unix", "windows", "target_os", "target_family"],
        &[
            "windows",
            "target_os=\"windows\"",
            "target_family=\"windows\"",
        ],
    ),
    (
        &["target_pointer_width", "target_arch", "target_feature"],
        &["target_pointer_width=\"32\""],
    ),
    (&["debug_assertions"], &["debug_assertions"]),
];

/// Another system is played on this one, which needs no second std: the cfg names that differ get
/// a capital letter, and so are ours to set. `debug_assert!` becomes `assert!`.
pub struct System<'s> {
    compiler: Compiler<'s>,
    changed: &'static [&'static str],
    cfgs: BTreeSet<String>,
}

impl<'s> System<'s> {
    /// This system, then each that the text can tell from it.
    pub fn all(compiler: Compiler<'s>, words: &[Word]) -> Result<Vec<Self>> {
        let (mut rustc, flags) = (
            compiler.builds.toolchain.rustc(),
            &compiler.builds.conditions.flags,
        );
        let printed = output_of(rustc.args(flags).arg("--print=cfg"))?.stdout;
        let printed = String::from_utf8_lossy(&printed);
        let system = |(changed, values): (&'static [&'static str], &[&str])| {
            let same = printed.lines().filter(|cfg| !is_among(cfg, changed));
            let cfgs = same
                .chain(values.iter().copied())
                .map(String::from)
                .collect();
            Self {
                compiler,
                changed,
                cfgs,
            }
        };
        let is_asked = |(changed, _): &(&[&str], _)| words.iter().any(|word| tells(word, changed));
        let others = OTHERS.into_iter().filter(is_asked);
        Ok([(&[][..], &[][..])]
            .into_iter()
            .chain(others)
            .map(system)
            .collect())
    }

    pub fn holds(&self, predicate: &Meta) -> bool {
        let name = predicate.path().to_token_stream().to_string();
        match predicate {
            Meta::Path(_) => self.cfgs.contains(&name),
            Meta::NameValue(pair) => {
                (self.cfgs).contains(&format!("{name}={}", pair.value.to_token_stream()))
            }
            Meta::List(list) => {
                let parts = list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated);
                parts.is_ok_and(|parts| match &*name {
                    "any" => parts.iter().any(|part| self.holds(part)),
                    "not" => !parts.iter().all(|part| self.holds(part)),
                    _ => parts.iter().all(|part| self.holds(part)),
                })
            }
        }
    }

    pub fn compile(&self, text: &str, product: Product) -> Result<Compilation> {
        let mut text = text.to_owned();
        if !self.changed.is_empty() {
            for word in words(lex(&text))
                .iter()
                .filter(|word| tells(word, self.changed))
            {
                match word.is_in_cfg {
                    true => text[word.at..=word.at].make_ascii_uppercase(),
                    false => text.replace_range(word.at..word.at + "debug_".len(), "      "),
                }
            }
        }
        let rustc = || {
            let mut rustc = self.compiler.builds.toolchain.rustc();
            let ours = self.cfgs.iter().filter(|cfg| is_among(cfg, self.changed));
            rustc.args(ours.map(|cfg| format!("--cfg={}{}", cfg[..1].to_uppercase(), &cfg[1..])));
            rustc.arg("--cap-lints=allow");
            rustc
        };
        self.compiler.compile_with(&rustc, &text, product)
    }
}

/// Whether the code at a word depends on one of these cfg names.
fn tells(word: &Word, names: &[&str]) -> bool {
    match &*word.text {
        "debug_assert" | "debug_assert_eq" | "debug_assert_ne" => names == ["debug_assertions"],
        name => word.is_in_cfg && names.contains(&name),
    }
}

fn is_among(cfg: &str, names: &[&str]) -> bool {
    names.contains(&cfg.split('=').next().unwrap_or(cfg))
}

/// The bytes of `text` at which the debug information starts a function or places an instruction.
pub fn generated(ir: &Ir, file: &Path, text: &str) -> Vec<usize> {
    fn field<'n>(node: &'n str, key: &str) -> Option<&'n str> {
        node.rsplit_once(key)?.1.split([',', ')']).next()
    }
    let nodes = ir.0[0].lines().filter(|line| line.starts_with('!'));
    let nodes: HashMap<_, _> = nodes.filter_map(|line| line.split_once(" = ")).collect();
    let is_ours = |node: &str| {
        let name = node
            .strip_prefix("!DIFile(filename: \"")
            .and_then(|rest| rest.split('"').next());
        name.is_some_and(|name| file.ends_with(ir::unescape(name)))
    };
    let mut starts = vec![0];
    starts.extend(text.match_indices('\n').map(|(at, _)| at + 1));
    let positions = |node: &&str| {
        let scope = match node.split_once('(')?.0.trim_start_matches("distinct ") {
            "!DILocation" => nodes.get(field(node, " scope: ")?)?,
            "!DISubprogram" => node,
            _ => return None,
        };
        let file = nodes.get(field(scope, " file: ")?);
        file.filter(|file| is_ours(file))?;
        let line = field(node, "(line: ").or(field(node, " line: "))?;
        let start = *starts.get(line.parse::<usize>().ok()?.checked_sub(1)?)?;
        if let Some(column) = field(node, " column: ") {
            return Some(vec![start + column.parse::<usize>().ok()? - 1]);
        }
        // A function has only a line. If a derive wrote it, its symbol holds the trait's name.
        let (line, symbol) = (text[start..].lines().next()?, field(node, " linkageName: "));
        let is_held =
            |name: &&str| symbol.is_some_and(|own| own.contains(&format!("{}{name}", name.len())));
        let parts = names_in(line).filter(is_held).chain([line.trim_start()]);
        Some(Vec::from_iter(
            parts.map(|part| part.as_ptr().addr() - text.as_ptr().addr()),
        ))
    };
    nodes.values().filter_map(positions).flatten().collect()
}
