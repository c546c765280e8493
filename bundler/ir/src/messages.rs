//! Takes out of a function what it says about its own source, which differs in every bundle: a
//! file's name, the place of a call, a quoted condition, a type's path.
//!
//! Such text is taken out only if it is shown to reach nothing but a panic's message or stderr.
//! So `dbg!(x)` and `panic!("{}", file!())` raise no alarm, and `println!("{}", file!())` does.

use std::path::Path;

use rustc_hash::FxHashSet;

use crate::line::Token::{self, Local, Word};
use crate::line::{Line, lines, locals, name_at, slots};
use crate::program::{Program, Symbol, bytes_of, path_of};

/// Functions that only show their arguments in a panic or on stderr.
const SINKS: [&str; 4] = [
    "core::panicking::",
    "std::panicking::",
    "std::io::stdio::_eprint",
    "core::ptr::drop_in_place::<alloc::string::String>",
];

/// Functions that only pass their arguments on to their results.
const CARRIERS: [&str; 7] = [
    "<core::fmt::rt::Argument>::new_",
    "<core::fmt::Arguments>::",
    "<core::panic::location::Location>::",
    "<alloc::string::String as core::ops::deref::Deref>::",
    "<alloc::string::String>::as_str",
    "alloc::fmt::format",
    "core::hint::must_use",
];

/// Through how many calls a value is followed.
const MAX_DEPTH: usize = 4;

/// As v0 mangles `Location::caller`.
const CALLER: &str = "8Location6caller";

/// Whether the program uses `Location::caller()` for more than a message.
pub fn reads_locations(program: &Program) -> bool {
    let askers = program
        .symbols()
        .filter(|&symbol| program.definition(symbol).contains(CALLER) && !program.is_std(symbol));
    { askers }.any(|function| {
        let lines = lines(program.definition(function));
        let asks = |line: &&Line| line.call().is_some_and(|(name, _)| name.contains(CALLER));
        let mut results = lines.iter().filter(asks).filter_map(Line::result);
        results.any(|result| !is_only_shown(program, function, &lines, Local(result), 0))
    })
}

/// `reads_locations` keeps the places that are handed to the program's own functions.
pub fn erase<'i>(
    program: &Program<'i>,
    function: Symbol<'i>,
    lines: &mut [Line<'i>],
    reads_locations: bool,
) {
    let resolve = |name| program.resolve_from(function, name);
    let is_shown = |lines: &[Line<'i>], value| is_only_shown(program, function, lines, value, 0);
    let mut erased = Vec::new();
    for (index, line) in lines.iter().enumerate().skip(1) {
        for (at, &token) in line.0.iter().enumerate() {
            let Token::Symbol(name) = token else { continue };
            let is_erased = if name.contains("type_name") {
                path_of(name).starts_with("core::any::type_name")
                    && (line.result()).is_some_and(|result| is_shown(lines, Local(result)))
            } else if is_location(program, resolve(name)) {
                let is_read = |(name, _)| !program.is_std(resolve(name)) || name.contains(CALLER);
                line.0.get(at + 1) == Some(&Word(")"))
                    && !(reads_locations && line.call().is_none_or(is_read))
            } else {
                describes_source(program, resolve(name)) && is_shown(lines, token)
            };
            erased.extend(is_erased.then_some((index, at, resolve(name))));
        }
    }
    for (index, at, text) in erased {
        lines[index].0[at] = Word("message");
        if !describes_source(program, text) {
            continue;
        }
        // The length follows the text: as the next argument, or in the next store but one.
        let length = last_string(program.definition(text)).len().to_string();
        let (next, from) = match lines[index].is(&["store"]) {
            true => (index + 2, 0),
            false => (index, at),
        };
        let mut rest = lines
            .get_mut(next)
            .into_iter()
            .flat_map(|line| &mut line.0[from..]);
        if let Some(token) = rest
            .nth(if from == 0 { 2 } else { 3 })
            .filter(|token| **token == Word(&length))
        {
            *token = Word("length");
        }
        // The length of a format string is part of this function's name.
        for token in &mut lines[index].0 {
            if matches!(token, Token::Symbol(name) if path_of(name).starts_with("<core::fmt::Arguments>::"))
            {
                *token = Word("arguments");
            }
        }
    }
}

/// The bytes that a constant ends with.
fn last_string(definition: &str) -> Vec<u8> {
    let start = definition.split_once("] c\"").unwrap_or_default().1;
    bytes_of(start.split('"').next().unwrap_or_default())
}

/// What an unnamed constant points to, if it is a pointer and then `rest` bytes.
fn pointee<'i>(program: &Program<'i>, constant: Symbol<'i>, rest: &str) -> Option<Symbol<'i>> {
    let (_, value) = program.constant(constant)?.split_once("<{ ptr, [")?;
    let name = value
        .strip_prefix(rest)?
        .strip_prefix(" x i8] }> <{ ptr @")?;
    Some(program.resolve_from(constant, name_at(name)))
}

/// A `Location` is a file's name, which has a NUL past its end, and two numbers.
fn is_location<'i>(program: &Program<'i>, constant: Symbol<'i>) -> bool {
    pointee(program, constant, "16").is_some_and(|file| {
        let file = last_string(program.definition(file));
        let name = file
            .strip_suffix(&[0])
            .and_then(|name| str::from_utf8(name).ok());
        name.is_some_and(|name| {
            let length = (name.len() as u64).to_le_bytes();
            Path::new(name).extension().is_some()
                && last_string(program.definition(constant)).starts_with(&length)
        })
    })
}

/// Whether it is a text, or a reference to one, that names a source file or quotes a condition.
fn describes_source<'i>(program: &Program<'i>, constant: Symbol<'i>) -> bool {
    let text = program.constant(pointee(program, constant, "8").unwrap_or(constant));
    text.is_some_and(|text| {
        text.starts_with('[') && (text.contains(".rs") || text.contains("c\"assertion failed: "))
    })
}

/// Whether a value, and all that is made of it, reaches nothing but [`SINKS`].
fn is_only_shown<'i>(
    program: &Program<'i>,
    function: Symbol<'i>,
    lines: &[Line<'i>],
    value: Token<'i>,
    depth: usize,
) -> bool {
    let (slots, mut holders) = (slots(lines), FxHashSet::default());
    loop {
        let known = holders.len();
        for line in &lines[1..] {
            let holds = |token: &Token| {
                *token == value || matches!(token, Local(name) if holders.contains(name))
            };
            let destination = line.destination();
            let mut read = (line.0.iter().enumerate()).skip(line.0.len() - line.operation().len());
            if !read.any(|(at, token)| Some(at) != destination && holds(token)) {
                continue;
            }
            let slot_of = |tokens: &[Token<'i>]| slots.get(locals(tokens).next()?).copied();
            let receiver = if let Some(at) = destination {
                slot_of(&line.0[at..])
            } else if let Some((name, arguments)) = line.call() {
                let (callee, path) = (program.resolve_from(function, name), path_of(name));
                let starts_with =
                    |starts: &[&str]| starts.iter().any(|start| path.starts_with(start));
                let held = (0..arguments.len()).filter(|&at| arguments[at].iter().any(holds));
                // `expect` takes its message just before its caller's place.
                let is_expect = path.starts_with("<core::") && path.ends_with(">::expect");
                let is_shown_inside = |at: usize| {
                    let inner = self::lines(program.definition(callee));
                    let parameters = inner.first().and_then(Line::call).map(|(_, all)| all);
                    let parameter = parameters.and_then(|all| all.get(at)?.last().copied());
                    parameter.is_some_and(|parameter| {
                        depth < MAX_DEPTH
                            && is_only_shown(program, callee, &inner, parameter, depth + 1)
                    })
                };
                if starts_with(&CARRIERS) {
                    line.result().or_else(|| slot_of(arguments[0]))
                } else if starts_with(&SINKS) || { held }
                    .all(|at| is_expect && at + 3 >= arguments.len() || is_shown_inside(at))
                {
                    continue;
                } else {
                    None
                }
            } else {
                let moves = ["getelementptr", "load", "extractvalue", "insertvalue"];
                line.result().filter(|_| line.is(&moves))
            };
            match receiver {
                Some(receiver) => holders.insert(receiver),
                None => return false,
            };
        }
        if holders.len() == known {
            return true;
        }
    }
}
