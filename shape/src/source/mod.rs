//! Follows a solution from `main`, and notes what `input!` and `read!` take on the way.
//!
//! It enters the functions that read, loops and `map`s over a range, and a `match` or an `if` on a value
//! that was read. At any other code that reads, it stops.

mod declarations;
mod tokens;

use std::collections::{BTreeMap, BTreeSet};

use declarations::{Declarations, parts};
use tokens::Tree::{self, Group, Mark, Quoted, Word};

use crate::format::{Arm, Class, Format, List, Node};
use crate::length::{FieldId, Length, Operator};

const MAX_SOURCE_BYTES: usize = 1 << 20;
const MAX_CALLS: usize = 32;

pub struct Read {
    pub format: Format,
    /// Whether `format` is all that the solution reads, and not only how it begins.
    pub is_whole: bool,
}

pub fn read(source: &str) -> Read {
    let trees = tokens::parse(if source.len() <= MAX_SOURCE_BYTES {
        source
    } else {
        ""
    });
    let mut walker = Walker::default();
    walker.find_functions(&trees);
    walker.find_readers();
    let mut nodes = Vec::new();
    let is_whole = walker.call("main", &mut nodes).is_some();
    let mut format = Format {
        nodes,
        ..walker.declared.format
    };
    lift_cases(&mut format);
    // A loop that could not be followed says nothing of how the input begins.
    while !is_whole
        && matches!(
            format.nodes.last(),
            Some(Node::List(List { name: None, .. }) | Node::Choice { .. })
        )
    {
        format.nodes.pop();
    }
    format.settle_names(&[]);
    Read { format, is_whole }
}

/// Takes a count and one loop for sub-cases, unless the loop reads only the rows of one list.
fn lift_cases(format: &mut Format) {
    let [
        Node::Value(count),
        Node::List(List {
            name: None,
            length,
            item,
        }),
    ] = &format.nodes[..]
    else {
        return;
    };
    let name = format.fields[*count].name.to_lowercase();
    let is_named_so = name.is_empty() || name.starts_with('t') || name.contains("case");
    let has_lists = item.iter().any(|node| matches!(node, Node::List(_)));
    let is_used_again = format
        .lists()
        .skip(1)
        .any(|list| list.length.fields().contains(count));
    let has_choice = item.iter().any(|node| matches!(node, Node::Choice { .. }));
    if *length == Length::Field(*count)
        && !is_used_again
        && !has_choice
        && (is_named_so || has_lists)
    {
        format.nodes = item.clone();
        format.has_cases = true;
    }
}

/// Each method that walks gives `None` where it cannot follow.
#[derive(Default)]
struct Walker<'t> {
    functions: BTreeMap<&'t str, &'t [Tree]>,
    /// The functions that read, themselves or through others.
    readers: BTreeSet<&'t str>,
    calls: usize,
    declared: Declarations,
}

impl<'t> Walker<'t> {
    fn find_functions(&mut self, trees: &'t [Tree]) {
        for (place, tree) in trees.iter().enumerate() {
            if let (true, [Word(name), rest @ ..]) = (tree.is("fn"), &trees[place + 1..])
                && let Some((_, body, _)) = up_to_block(rest)
            {
                self.functions.entry(name).or_insert(body);
            } else if let Group('{', inner) = tree {
                self.find_functions(inner);
            }
        }
    }

    fn find_readers(&mut self) {
        for _ in 0..MAX_CALLS {
            let readers = self.functions.iter().filter(|(_, body)| self.reads(body));
            let readers = BTreeSet::from_iter(readers.map(|(name, _)| *name));
            if std::mem::replace(&mut self.readers, readers).len() == self.readers.len() {
                break;
            }
        }
    }

    fn reads(&self, trees: &[Tree]) -> bool {
        (0..trees.len()).any(|place| match &trees[place..] {
            [Word(name), Mark('!'), Group(..), ..] => name == "input" || name == "read",
            [Word(name), ..] => {
                is_other_reader(&trees[place..]) || self.readers.contains(name.as_str())
            }
            [Group(_, inner), ..] => self.reads(inner),
            _ => false,
        })
    }

    fn call(&mut self, name: &str, nodes: &mut Vec<Node>) -> Option<()> {
        self.calls += 1;
        let body = self
            .functions
            .get(name)
            .filter(|_| self.calls <= MAX_CALLS)?;
        self.block(body, nodes)
    }

    fn block(&mut self, mut trees: &[Tree], nodes: &mut Vec<Node>) -> Option<()> {
        while let [first, rest @ ..] = trees {
            trees = match (first, rest) {
                (Word(word), [Mark('!'), Group(_, body), rest @ ..]) if word == "input" => {
                    self.declared.input(body, nodes).map(|()| rest)?
                }
                (Word(word), [Mark('!'), Group(_, kind), rest @ ..]) if word == "read" => {
                    self.declared.kind(None, kind, nodes).map(|()| rest)?
                }
                (pattern, [Mark('='), read, Mark('!'), Group(_, kind), rest @ ..])
                    if read.is("read") && matches!(rest, [Mark(';'), ..]) =>
                {
                    let is_name = |word: &str| !is_type(word);
                    let pattern =
                        Some(pattern).filter(|tree| !matches!(tree, Word(word) if !is_name(word)));
                    self.declared.kind(pattern, kind, nodes).map(|()| rest)?
                }
                _ if is_other_reader(trees) => return None,
                (Group('(', range), [Mark('.'), method, Group('(', closure), rest @ ..])
                    if (method.is("map") || method.is("for_each")) && self.reads(closure) =>
                {
                    self.repeat(range, closure, nodes).map(|()| rest)?
                }
                // Such a closure is called any number of times.
                (Mark('='), [Mark('|'), ..])
                    if self.reads(rest.split(|tree| *tree == Mark(';')).next()?) =>
                {
                    return None;
                }
                (method, [Group('(', closure), ..]) if method.is("then") && self.reads(closure) => {
                    return None;
                }
                (Word(word), _) => self.keyword(word, rest, nodes)?,
                // So is one with parameters.
                (Group('(', inner), _)
                    if matches!(inner[..], [Mark('|'), Word(_) | Group(..), ..]) =>
                {
                    (!self.reads(inner)).then_some(rest)?
                }
                (Group(_, inner), _) => self.block(inner, nodes).map(|()| rest)?,
                _ => rest,
            };
        }
        Some(())
    }

    /// Walks what `word` begins, and gives what follows that.
    fn keyword<'r>(
        &mut self,
        word: &str,
        rest: &'r [Tree],
        nodes: &mut Vec<Node>,
    ) -> Option<&'r [Tree]> {
        if !matches!(
            word,
            "fn" | "macro_rules" | "impl" | "for" | "while" | "loop" | "match" | "if"
        ) {
            if self.readers.contains(word) {
                self.call(word, nodes)?;
            }
            return Some(rest);
        }
        let Some((head, body, after)) = up_to_block(rest) else {
            return Some(rest);
        };
        match word {
            "fn" | "macro_rules" | "impl" => {}
            "if" => return self.branches(rest, nodes),
            "while" | "loop" => (!self.reads(head) && !self.reads(body)).then_some(())?,
            _ if !self.reads(body) => self.block(head, nodes)?,
            "for" => self.repeat(
                &head[head.iter().position(|tree| tree.is("in"))? + 1..],
                body,
                nodes,
            )?,
            _ => self.arms(head, body, nodes)?,
        }
        Some(after)
    }

    fn repeat(&mut self, range: &[Tree], body: &[Tree], nodes: &mut Vec<Node>) -> Option<()> {
        let dots = range
            .windows(2)
            .position(|pair| pair == [Mark('.'), Mark('.')])?;
        let (end, extra) = match &range[dots + 2..] {
            [Mark('='), end @ ..] => (end, 1),
            end => (end, 0),
        };
        let end = match end {
            [_, Mark('!'), Group(..)] => Length::Field(self.subject(end, nodes)?),
            _ => self.declared.length(end)?,
        };
        let length = match self.declared.length(&range[..dots])? {
            Length::Number(start) => end.plus(extra - start),
            start => end.plus(extra).with(Operator::Minus, start),
        };
        let mut item = Vec::new();
        let followed = self.inner_block(body, &mut item);
        nodes.push(Node::List(List {
            name: None,
            length,
            item,
        }));
        followed
    }

    fn inner_block(&mut self, trees: &[Tree], nodes: &mut Vec<Node>) -> Option<()> {
        let outer = self.declared.scope.len();
        let followed = self.block(trees, nodes);
        self.declared.scope.truncate(outer);
        followed
    }

    /// The first field that the expression reads, or else the one that it begins with.
    fn subject(&mut self, trees: &[Tree], nodes: &mut Vec<Node>) -> Option<FieldId> {
        let next = self.declared.format.fields.len();
        self.block(trees, nodes)?;
        match trees {
            _ if self.declared.format.fields.len() > next => Some(next),
            [Word(name)] | [Word(name), Mark('.'), ..] | [Mark('&' | '*'), Word(name), ..] => {
                self.declared.field(name)
            }
            _ => None,
        }
    }

    fn arms(&mut self, head: &[Tree], mut body: &[Tree], nodes: &mut Vec<Node>) -> Option<()> {
        let tag = self.subject(head, nodes)?;
        let mut arms = Vec::new();
        while let Some(arrow) = body
            .windows(2)
            .position(|pair| pair == [Mark('='), Mark('>')])
        {
            let (pattern, rest) = (&body[..arrow], &body[arrow + 2..]);
            let end = match rest {
                [Group('{', _), ..] => 1,
                _ => rest
                    .iter()
                    .position(|tree| *tree == Mark(','))
                    .unwrap_or(rest.len()),
            };
            let pattern = match pattern.strip_prefix(&[Mark(',')]).unwrap_or(pattern) {
                [Group('(', tuple), ..] => parts(tuple).next()?,
                pattern => pattern,
            };
            let is_refusal = |tree: &Tree| tree.is("unreachable") || tree.is("panic");
            if !rest.first().is_some_and(is_refusal) {
                arms.push(self.arm(tag, pattern, &rest[..end])?);
            }
            body = &rest[end..];
        }
        (!arms.is_empty()).then(|| nodes.push(Node::Choice { tag, arms }))
    }

    /// Walks an `if` with all its `else`s, and gives what follows them.
    fn branches<'r>(&mut self, mut rest: &'r [Tree], nodes: &mut Vec<Node>) -> Option<&'r [Tree]> {
        let mut branches = Vec::new();
        loop {
            let (condition, body, after) = up_to_block(rest)?;
            branches.push((condition, body));
            rest = match after {
                [otherwise, next, rest @ ..] if otherwise.is("else") && next.is("if") => rest,
                [otherwise, rest @ ..] if otherwise.is("else") => rest,
                _ => break rest = after,
            };
        }
        if !branches.iter().any(|(_, body)| self.reads(body)) {
            return (!branches.iter().any(|(condition, _)| self.reads(condition))).then_some(rest);
        }
        let (mut tag, mut arms) = (None, Vec::new());
        for (condition, body) in branches {
            let (field, literal) = match condition {
                [] => (tag?, condition),
                [subject @ .., Mark('='), Mark('='), _]
                    if !subject.contains(&Mark('|')) && !subject.contains(&Mark('&')) =>
                {
                    (
                        self.subject(subject, nodes)?,
                        &condition[condition.len() - 1..],
                    )
                }
                _ => return None,
            };
            (*tag.get_or_insert(field) == field).then_some(())?;
            let arm = self.arm(field, literal, body)?;
            (arm.tags.len() == literal.len()).then(|| arms.push(arm))?;
        }
        if arms.iter().all(|arm| !arm.tags.is_empty()) {
            arms.push(Arm {
                tags: Vec::new(),
                nodes: Vec::new(),
            });
        }
        nodes.push(Node::Choice { tag: tag?, arms });
        Some(rest)
    }

    fn arm(&mut self, tag: FieldId, pattern: &[Tree], body: &[Tree]) -> Option<Arm> {
        let field = &self.declared.format.fields[tag];
        let is_word = field.class() == Some(Class::Word);
        (!field.counts_from_one() && !self.declared.format.fields[tag].is_implicit).then_some(())?;
        let mut tags = Vec::new();
        for tree in pattern {
            match tree {
                Quoted(text) if is_word && !text.is_empty() => tags.push(text.clone()),
                Word(number) if !is_word && number.parse::<u8>().is_ok() => {
                    tags.push(number.clone())
                }
                Word(name) if pattern.len() == 1 && !name.starts_with(char::is_numeric) => {}
                Mark('|') => {}
                _ => return None,
            }
        }
        let mut nodes = Vec::new();
        self.inner_block(body, &mut nodes)?;
        Some(Arm { tags, nodes })
    }
}

/// Whether the word before `= read!(…)` is the variable's type, and so not its name.
fn is_type(word: &str) -> bool {
    word.starts_with(char::is_uppercase) || crate::format::Field::new("", word).class().is_some()
}

/// Whether the code begins to read by some other means than `input!` and `read!`.
fn is_other_reader(trees: &[Tree]) -> bool {
    match trees {
        [module, Mark(':'), Mark(':'), function, ..] if module.is("bulk") => !function.is("joined"),
        [function, Group('(', _), ..] => function.is("stdin"),
        _ => false,
    }
}

/// What stands before the first block of this statement, in it, and after it.
fn up_to_block(trees: &[Tree]) -> Option<(&[Tree], &[Tree], &[Tree])> {
    let place = trees
        .iter()
        .position(|tree| matches!(tree, Group('{', _) | Mark(';')))?;
    let Group(_, body) = &trees[place] else {
        return None;
    };
    Some((&trees[..place], body, &trees[place + 1..]))
}
