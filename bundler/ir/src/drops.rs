//! Edition 2024 drops the temporaries of a block's last expression sooner than older editions do.
//! This rewrites a function so that both editions give the same lines, if the move is harmless.
//!
//! ```text
//! let n = { text.to_string().len() } + 1;   // harmless: the drop only frees memory
//! let n = { cell.borrow().len() } + 1;      // harmless: the drop moves past arithmetic alone
//! match { cell.borrow().len() } { … }       // a difference: the arms run under the borrow, or not
//! ```
//!
//! Drops that only free memory are deleted, along with the flags and branches that served them.
//! Every other drop keeps its place among the calls, the branches, and the reads and writes that
//! its destructor could see. The paths that unwind after a panic are left out.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::line::Token::{self, Local, Word};
use crate::line::{Line, lines, locals, slots};
use crate::program::{Program, Symbol, path_of};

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

/// Instructions with a result that still matter where they stand.
const ORDERED: [&str; 6] = ["atomicrmw", "call", "cmpxchg", "load", "phi", "tail"];

type Blocks<'i> = FxHashMap<&'i str, Vec<Line<'i>>>;

pub fn is_drop(name: &str) -> bool {
    name.contains("drop") && {
        let path = path_of(name);
        path.starts_with("core::ptr::drop_") || path.ends_with(" as core::ops::drop::Drop>::drop")
    }
}

/// Whether a drop runs only the destructors of [`CONTAINERS`], and none of the program's own code.
pub fn only_frees_memory<'i>(program: &Program<'i>, drop: Symbol<'i>) -> bool {
    let is_container = |name: &str| CONTAINERS.iter().any(|start| name.starts_with(start));
    let (mut seen, mut waiting) = (FxHashSet::default(), vec![drop]);
    while let Some(next) = waiting.pop() {
        let (path, definition) = (next.path(), program.definition(next));
        let mut types = path.split(['<', '>', ',', ' ', '(', '[', '&']).skip(1);
        let is_harmless = match path.starts_with("core::ptr::drop_") {
            _ if path.starts_with("__rustc::") => continue,
            // It is compiled into std, so only its name can tell.
            true if definition.is_empty() => types.all(|name| {
                !name.contains("::") || is_container(name) || name.starts_with("core::option::")
            }),
            true => true,
            false if is_drop(next.name) => is_container(path.trim_start_matches('<')),
            false => program.is_std(next),
        };
        let lines = lines(definition);
        let mut calls = lines.iter().filter(|line| line.is(&["call", "invoke"]));
        if !is_harmless || calls.clone().any(|call| call.call().is_none()) {
            return false;
        }
        let callees = calls.by_ref().filter_map(Line::call);
        let callees = callees.map(|(name, _)| program.resolve_from(next, name));
        waiting.extend(callees.filter(|&callee| seen.insert(callee)));
    }
    true
}

/// A function's lines in a form that does not depend on where the drops that `deletes` stood.
pub fn without<'i>(lines: &[Line<'i>], deletes: &mut dyn FnMut(&'i str) -> bool) -> Vec<Line<'i>> {
    let (mut blocks, mut label) = (Blocks::default(), "");
    for mut line in lines[1..].iter().cloned() {
        if let [Local(next), Word(":")] = line.0[..] {
            label = next;
            continue;
        }
        let block = blocks.entry(label).or_default();
        let jump = line.is(&["invoke"]).then(|| {
            let opcode = line.0.len() - line.operation().len();
            let tail = line
                .0
                .split_off(line.0.len() - "to label A unwind label B".split(' ').count());
            line.0[opcode] = Word("call");
            jump_to(tail[2])
        });
        if line.is(&["phi"]) {
            // The blocks that it names may be merged away. The order of its values tells as much.
            let tokens = line.0.clone();
            let mut next = tokens.iter().skip(1);
            line.0.retain(|_| next.next() != Some(&Word("]")));
        }
        let is_deleted = line
            .call()
            .is_some_and(|(name, _)| is_drop(name) && deletes(name));
        block.extend((!is_deleted).then_some(line).into_iter().chain(jump));
    }
    let entry = locals(&lines[1].0).next().unwrap_or_default();
    let mut function = in_order(blocks, entry);
    loop {
        let size = function.iter().map(|line| line.0.len()).sum::<usize>();
        forward_stores(&mut function);
        function = simplified(&live(function), entry);
        if function.iter().map(|line| line.0.len()).sum::<usize>() == size {
            break;
        }
    }
    scheduled(&lines[0], function)
}

fn jump_to(label: Token) -> Line {
    Line(vec![Word("br"), Word("label"), label])
}

fn targets<'i>(line: &Line<'i>) -> Vec<&'i str> {
    let labels = line.0.windows(2).filter(|pair| pair[0] == Word("label"));
    labels.flat_map(locals).collect()
}

/// The blocks that `entry` reaches, depth first. A block that only one jump leads to is merged
/// into the block of that jump.
fn in_order<'i>(mut blocks: Blocks<'i>, entry: &'i str) -> Vec<Line<'i>> {
    let (mut arrivals, mut waiting) = (FxHashMap::<_, usize>::default(), vec![entry]);
    while let Some(label) = waiting.pop() {
        let count = arrivals.entry(label).or_default();
        *count += 1;
        if *count == 1 {
            waiting.extend(blocks[label].last().into_iter().flat_map(targets));
        }
    }
    let (mut lines, mut waiting) = (Vec::<Line>::new(), vec![entry]);
    while let Some(label) = waiting.pop() {
        let Some(block) = blocks.remove(label) else {
            continue;
        };
        let is_only_way =
            |last: &mut Line| arrivals[label] == 1 && last.0 == jump_to(Local(label)).0;
        if lines.pop_if(is_only_way).is_none() {
            lines.push(Line(vec![Local(label), Word(":")]));
        }
        waiting.extend(block.last().into_iter().flat_map(targets).rev());
        lines.extend(block);
    }
    lines
}

/// Skips empty blocks, and turns a branch whose ways all lead to one block into a jump.
fn simplified<'i>(lines: &[Line<'i>], entry: &'i str) -> Vec<Line<'i>> {
    let split = lines.chunk_by(|_, next| !matches!(next.0[..], [Local(_), Word(":")]));
    let split = split.flat_map(|block| locals(&block[0].0).map(|label| (label, &block[1..])));
    let blocks = FxHashMap::from_iter(split);
    let onward = |label: &&'i str| match blocks[label] {
        [Line(only)] if let [Word("br"), Word("label"), Local(next)] = only[..] => Some(next),
        _ => None,
    };
    let rewritten = blocks.iter().map(|(&label, block)| {
        let mut block = block.to_vec();
        let last = block.last_mut().expect("a block ends with a jump");
        for at in 1..last.0.len() {
            if let [Word("label"), Local(target)] = last.0[at - 1..=at] {
                let way = std::iter::successors(Some(target), onward).take(blocks.len());
                last.0[at] = Local(way.last().unwrap_or(target));
            }
        }
        let mut ways = targets(last);
        ways.retain(|way| !blocks[way][0].is(&["unreachable"]));
        ways.dedup();
        match (&ways[..], last.is(&["br", "switch"])) {
            ([], true) => *last = Line(vec![Word("unreachable")]),
            ([only], true) => *last = jump_to(Local(only)),
            _ => {}
        }
        (label, block)
    });
    in_order(rewritten.collect(), entry)
}

/// The stack slots whose addresses go nowhere: they are only loaded from and stored to.
fn private_slots<'i>(lines: &[Line<'i>]) -> FxHashMap<&'i str, &'i str> {
    let (mut slots, mut escaped) = (slots(lines), FxHashSet::default());
    for line in lines
        .iter()
        .filter(|line| !line.is(&["getelementptr", "load"]))
    {
        let end = line.destination().filter(|_| line.is(&["store"]));
        let operands = end.map_or(line.operation(), |end| &line.0[..end]);
        escaped.extend(locals(operands).filter_map(|name| slots.get(name).copied()));
    }
    slots.retain(|_, slot| !escaped.contains(slot));
    slots
}

/// A value lives in a slot in one edition alone if only that one may drop it while unwinding. So
/// each load from a private slot that is written once is replaced by the value written.
fn forward_stores<'i>(lines: &mut Vec<Line<'i>>) {
    let slots = private_slots(lines);
    let mut places = FxHashMap::default();
    let (mut stored, mut is_opaque) = (FxHashMap::default(), FxHashSet::default());
    for line in lines.iter() {
        let slot = locals(&line.0).find_map(|name| slots.get(name).copied());
        match (line.result(), line.operation(), slot) {
            (Some(result), [Word("alloca"), ..], Some(slot)) => {
                _ = places.insert(result, (slot, "0"))
            }
            (
                Some(result),
                [
                    Word("getelementptr"),
                    ..,
                    Word("i8"),
                    _,
                    _,
                    Local(base),
                    _,
                    _,
                    Word(offset),
                ],
                Some(slot),
            ) if *base == slot => {
                places.insert(result, (slot, *offset));
            }
            (_, [Word("getelementptr"), ..], Some(slot)) => _ = is_opaque.insert(slot),
            (_, &[Word("store"), kind, value, _, _, Local(to), ..], Some(slot))
                if let Some(&place) = places.get(to) =>
            {
                is_opaque.extend(stored.insert(place, (kind, value)).map(|_| slot));
            }
            (_, [Word("store"), ..], Some(slot)) => _ = is_opaque.insert(slot),
            _ => {}
        }
    }
    let mut values = FxHashMap::default();
    lines.retain(|line| match line.0[..] {
        [Local(result), _, Word("load"), kind, _, _, Local(from), ..]
            if let Some(place) = places
                .get(from)
                .filter(|place| !is_opaque.contains(place.0))
                && let Some(&(_, value)) = stored.get(place).filter(|known| known.0 == kind) =>
        {
            values.insert(result, value);
            false
        }
        _ => true,
    });
    for token in lines.iter_mut().flat_map(|line| &mut line.0) {
        let onward = |token: &Token<'i>| values.get(locals(&[*token]).next()?).copied();
        let chain = std::iter::successors(Some(*token), onward).take(values.len() + 1);
        *token = chain.last().unwrap_or(*token);
    }
}

/// Without the values that nothing uses, and the writes to slots that nothing reads.
fn live<'i>(mut lines: Vec<Line<'i>>) -> Vec<Line<'i>> {
    let slots = slots(&lines);
    // The value or slot that a line exists for. `None` if it has an effect of its own.
    let purpose = |line: &Line<'i>| match line.destination() {
        Some(at) => slots.get(locals(&line.0[at..]).next()?).copied(),
        None if line.0.contains(&Word("volatile")) || line.0.contains(&Word("atomic")) => None,
        None => line
            .result()
            .filter(|_| line.is(&["load"]) || !line.is(&ORDERED)),
    };
    let mut by_purpose = FxHashMap::<_, Vec<_>>::default();
    (lines.iter()).for_each(|line| by_purpose.entry(purpose(line)).or_default().push(line));
    let (mut needed, mut waiting) = (FxHashSet::from_iter([None]), vec![None]);
    while let Some(next) = waiting.pop() {
        let operands = by_purpose.get(&next).into_iter().flatten();
        let operands = operands.flat_map(|line| locals(line.operation()).map(Some));
        waiting.extend(operands.filter(|&operand| needed.insert(operand)));
    }
    lines.retain(|line| needed.contains(&purpose(line)));
    lines
}

/// Puts each pure instruction just before its first use, and each drop before the private loads
/// and stores that precede it. No destructor can tell.
fn scheduled<'i>(header: &Line<'i>, lines: Vec<Line<'i>>) -> Vec<Line<'i>> {
    fn emit<'i>(
        line: Line<'i>,
        pure: &mut FxHashMap<&'i str, Line<'i>>,
        output: &mut Vec<Line<'i>>,
    ) {
        for operand in locals(line.operation()) {
            if let Some(definition) = pure.remove(operand) {
                emit(definition, pure, output);
            }
        }
        output.push(line);
    }
    let slots = private_slots(&lines);
    let is_private = |line: &&Line| {
        let address = locals(&line.0).next_back();
        line.is(&["load", "store"]) && address.is_some_and(|name| slots.contains_key(name))
    };
    let (mut pure, mut ordered) = (FxHashMap::default(), Vec::new());
    for line in lines {
        match line.result().filter(|_| !line.is(&ORDERED)) {
            Some(result) => _ = pure.insert(result, line),
            None if line.call().is_some_and(|(name, _)| is_drop(name)) => {
                let passed = ordered.iter().rev().take_while(is_private).count();
                ordered.insert(ordered.len() - passed, line);
            }
            None => ordered.push(line),
        }
    }
    // Only a function that unwinds has a personality.
    let header = header.0.split(|token| *token == Word("personality")).next();
    let mut output = vec![Line(header.unwrap_or_default().to_vec())];
    let is_brace = |token: &mut Token| *token == Word("{");
    output[0].0.pop_if(is_brace);
    (ordered.into_iter()).for_each(|line| emit(line, &mut pure, &mut output));
    output
}
