//! An impl counts everywhere, even one that a macro makes in the body of something unused.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::resolve::{DefId, Kind, Program};
use crate::tokens::{self, Name, Peek, name_of};

/// The functions, constants and statics whose bodies call a macro that may make such an impl.
pub fn holders(program: &Program) -> Vec<DefId> {
    let makers = makers(program);
    let may_make_one = |call: &syn::Macro| {
        let name = call.path.segments.last().map(|last| name_of(&last.ident));
        let mut names = name.into_iter().chain(tokens::words(call.tokens.clone()));
        names.any(|name| makers.contains(&name)) || has_outward_impl(call.tokens.clone())
    };
    let calls = program.calls_in_bodies.iter();
    calls
        .filter(|(_, call)| may_make_one(call))
        .map(|&(holder, _)| holder)
        .collect()
}

/// The names of the macros that make one, themselves or through others.
fn makers(program: &Program) -> FxHashSet<Name> {
    let mut unvisited = vec![Name::from("include")];
    let mut users: FxHashMap<Name, Vec<Name>> = FxHashMap::default();
    for def in &program.defs {
        let (name, used) = match (&def.kind, def.parent) {
            (Kind::Rule(rule), Some(parent)) => {
                let (name, body) = (&program[parent].name, rule.transcriber.stream());
                unvisited.extend(has_outward_impl(body.clone()).then(|| name.clone()));
                (name, tokens::words(body))
            }
            (Kind::Import(import), _) if import.is_renamed => {
                (&def.name, import.path.segments.clone())
            }
            _ => continue,
        };
        for word in used {
            users.entry(word).or_default().push(name.clone());
        }
    }
    let mut makers = FxHashSet::default();
    while let Some(name) = unvisited.pop() {
        unvisited.extend(users.remove(&name).unwrap_or_default());
        makers.insert(name);
    }
    makers
}

/// Whether there is an impl that is about nothing which the same tokens declare.
fn has_outward_impl(stream: TokenStream) -> bool {
    let (mut declared, mut headers) = (Vec::new(), Vec::new());
    tokens::walk(stream, &mut |tokens, at| {
        let is_keyword = |word| tokens.is_word(at, word) && !tokens.follows(at, '$');
        if ["struct", "enum", "trait"].into_iter().any(is_keyword) {
            let name = at + 1 + usize::from(tokens.is_punct(at + 1, '$'));
            declared.extend(tokens.ident(name).map(name_of));
        } else if is_keyword("impl") && may_start_item(tokens, at) {
            let header = (at..tokens.len())
                .take_while(|&at| tokens.group(at, Delimiter::Brace).is_none())
                .filter_map(|at| tokens.ident(at).map(name_of));
            headers.push(Vec::from_iter(header));
        }
    });
    let is_inward = |header: &Vec<Name>| header.iter().any(|name| declared.contains(name));
    !headers.iter().all(is_inward)
}

/// Not the `impl` of `x: impl Trait`, `&impl Trait`, `Box<impl Trait>` or `-> impl Trait`.
fn may_start_item(tokens: &[TokenTree], at: usize) -> bool {
    let is_type = [':', '&', '<'].iter().any(|&c| tokens.follows(at, c));
    !is_type && !tokens.is_operator(at.wrapping_sub(2), "->")
}
