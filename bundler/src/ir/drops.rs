//! Edition 2024 drops some temporaries sooner. That cannot be seen when a drop only frees memory,
//! so this lists what a function does in order, without such drops.

use rustc_hash::{FxHashMap, FxHashSet};

use super::body::{Body, Token, tokens};
use super::program::{Program, Symbol};

/// The types whose own `Drop` only frees memory and drops what they hold. `Rc` is not one: its
/// count can be read.
const CONTAINERS: [&str; 9] = [
    "alloc::boxed::",
    "alloc::collections::",
    "alloc::raw_vec::",
    "alloc::string::",
    "alloc::vec::",
    "core::array::",
    "core::mem::",
    "hashbrown::",
    "std::collections::",
];

/// The symbols that a function uses when nothing panics, in the order of a walk through its blocks.
pub fn effects<'i>(program: &Program<'i>, function: Symbol<'i>) -> Body<'i> {
    let (mut blocks, mut current) = (FxHashMap::<_, Vec<_>>::default(), "");
    for line in program.definition(function).lines().skip(1) {
        match tokens(line)[..] {
            [Token::Local(label), Token::Other(":")] => current = label,
            ref line => blocks.entry(current).or_default().extend_from_slice(line),
        }
    }
    let (mut body, mut waiting) = (Body::default(), vec!["start"]);
    while let Some(label) = waiting.pop() {
        let block = blocks.remove(label).unwrap_or_default();
        body.symbols
            .extend(block.iter().filter_map(|token| match token {
                Token::Symbol(name) => Some(program.resolve(name, function.module?)),
                _ => None,
            }));
        let next = block.windows(3).rev().filter_map(|words| match words {
            [Token::Other("unwind"), ..] => None,
            [_, Token::Other("label"), Token::Local(label)] => Some(*label),
            _ => None,
        });
        waiting.extend(next);
    }
    body.symbols.retain(|&symbol| {
        !symbol.name.starts_with("llvm.mem") && !only_frees_memory(program, symbol)
    });
    body
}

fn only_frees_memory<'i>(program: &Program<'i>, symbol: Symbol<'i>) -> bool {
    if !symbol.name.contains("drop_") || !symbol.path().starts_with("core::ptr::drop_") {
        return false;
    }
    let (mut seen, mut waiting) = (FxHashSet::default(), vec![symbol]);
    while let Some(next) = waiting.pop() {
        let (path, definition) = (next.path(), program.definition(next));
        let is_own_drop = path.ends_with(" as core::ops::drop::Drop>::drop")
            && !(CONTAINERS.iter()).any(|name| path.trim_start_matches('<').starts_with(name));
        // What is behind `dyn`, or compiled into std, cannot be looked into.
        let is_hidden = path.starts_with("core::ptr::drop_")
            && (path.contains("dyn ") || definition.is_empty() && !is_plain(&path));
        if is_own_drop || is_hidden {
            return false;
        }
        let callees = Body::of(program, next).symbols.into_iter();
        waiting.extend(callees.filter(|&callee| seen.insert(callee)));
    }
    true
}

/// Whether every type in the path is a container or an `Option`.
fn is_plain(path: &str) -> bool {
    let mut types = path.split(['<', '>', ',', ' ', '(', '[', '&']).skip(1);
    types.all(|name| {
        let mut plain = CONTAINERS.iter().chain(&["core::option::"]);
        !name.contains("::") || plain.any(|start| name.starts_with(start))
    })
}
