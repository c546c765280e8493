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

type Line<'i> = Vec<Token<'i>>;

/// The symbols that a function uses when nothing panics, in order, and which place each drop is of.
pub fn effects<'i>(program: &Program<'i>, function: Symbol<'i>) -> Body<'i> {
    let (lines, mut body) = (walk(program.definition(function)), Body::default());
    // A variable is known by the line that first uses it, and a part of one by the way to it.
    let (mut first_use, mut parts) = (FxHashMap::default(), FxHashMap::default());
    let mut dropped = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        let symbols = line.iter().filter_map(|token| match token {
            Token::Symbol(name) => Some(program.resolve(name, function.module?)),
            _ => None,
        });
        let symbols = symbols.filter(|symbol| !symbol.name.starts_with("llvm.mem"));
        let (before, mut locals) = (body.symbols.len(), line.iter().filter_map(local));
        (body.symbols).extend(symbols.filter(|&own| !only_frees_memory(program, own)));
        let is_call =
            line.contains(&Token::Other("call")) || line.contains(&Token::Other("invoke"));
        if body.symbols[before..].iter().any(|&own| is_drop(own)) {
            dropped.extend(locals.next());
        } else if is_call && !line.iter().any(|token| matches!(token, Token::Symbol(_))) {
            // Through a pointer, so it has no symbol to stand for it.
            body.text += &format!("{before}* ");
        }
        match line[..] {
            [_, _, Token::Other("alloca"), ..] => {}
            [
                Token::Local(part),
                _,
                Token::Other("getelementptr" | "load"),
                ..,
            ] => {
                parts.insert(part, &line[2..]);
            }
            _ => locals.for_each(|name| _ = first_use.entry(name).or_insert(at)),
        }
    }
    let mut variables = Vec::new();
    for mut place in dropped {
        while let Some(way) = parts.get(place) {
            let offsets = way.iter().filter_map(|token| match token {
                Token::Other(word) if word.parse::<u64>().is_ok() => Some(*word),
                _ => None,
            });
            body.text.extend(offsets.flat_map(|offset| [offset, " "]));
            place = way.iter().rev().find_map(local).unwrap_or_default();
        }
        body.text += ";";
        variables.push(first_use.get(place));
    }
    for variable in &variables {
        let rank = variables.iter().filter(|&other| other < variable).count();
        body.text += &format!("{rank} ");
    }
    body
}

fn local<'i>(token: &Token<'i>) -> Option<&'i str> {
    match token {
        Token::Local(name) => Some(name),
        _ => None,
    }
}

/// The lines that run when nothing panics, in the order of a walk through the blocks.
fn walk(definition: &str) -> Vec<Line<'_>> {
    let (mut blocks, mut current) = (FxHashMap::<_, Vec<_>>::default(), "");
    let mut waiting = Vec::new();
    for line in definition.lines().skip(1).map(tokens) {
        match line[..] {
            [Token::Local(label), Token::Other(":")] => current = label,
            _ => blocks.entry(current).or_default().push(line),
        }
        if waiting.is_empty() {
            waiting.push(current);
        }
    }
    let mut lines = Vec::new();
    while let Some(label) = waiting.pop() {
        let block = blocks.remove(label).unwrap_or_default();
        let all = block.concat();
        waiting.extend(all.windows(3).rev().filter_map(|words| match words {
            [Token::Other("unwind"), ..] => None,
            [_, Token::Other("label"), Token::Local(label)] => Some(*label),
            _ => None,
        }));
        lines.extend(block);
    }
    lines
}

fn is_drop(symbol: Symbol) -> bool {
    symbol.name.contains("drop_") && symbol.path().starts_with("core::ptr::drop_")
}

fn only_frees_memory<'i>(program: &Program<'i>, symbol: Symbol<'i>) -> bool {
    if !is_drop(symbol) {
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
