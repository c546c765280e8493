//! The syntax of `input!`: names, kinds and lengths.

use super::tokens::Tree::{self, Group, Mark, Word};
use crate::format::{Field, Format, List, Node};
use crate::length::{FieldId, Length, Operator};

const MAX_FIELDS: usize = 100;
const MAX_LENGTH_TOKENS: usize = 40;

/// Each method gives `None` on syntax that it does not know.
#[derive(Default)]
pub struct Declarations {
    pub format: Format,
    /// The fields that code can name here.
    pub scope: Vec<FieldId>,
}

impl Declarations {
    /// The body of an `input!`.
    pub fn input(&mut self, body: &[Tree], nodes: &mut Vec<Node>) -> Option<()> {
        for declaration in parts(body) {
            let [pattern, Mark(':'), kind @ ..] = without_mut(declaration) else {
                return None;
            };
            self.kind(Some(pattern), kind, nodes)?;
        }
        Some(())
    }

    /// A kind, and the pattern that it is bound to.
    pub fn kind(
        &mut self,
        pattern: Option<&Tree>,
        kind: &[Tree],
        nodes: &mut Vec<Node>,
    ) -> Option<()> {
        let name = match pattern {
            Some(Word(name)) => name.as_str(),
            _ => "",
        };
        (self.format.fields.len() < MAX_FIELDS).then_some(())?;
        match kind {
            [Group('(', kinds)] => {
                let mut patterns = match pattern {
                    Some(Group('(', patterns)) => parts(patterns),
                    _ => parts(&[]),
                };
                for kind in parts(kinds) {
                    let pattern = patterns
                        .next()
                        .and_then(|pattern| without_mut(pattern).first());
                    self.kind(pattern, kind, nodes)?;
                }
            }
            [Group('[', inner)] => self.list(name, inner, nodes)?,
            [Word(kind)] if kind == "Point" => {
                nodes.extend([(); 2].map(|()| Node::Value(self.format.add(Field::new("", "i64")))));
            }
            [Word(kind)] | [.., Mark(':'), Word(kind)] => {
                let field = self.format.add(Field::new(name, kind));
                self.scope.push(field);
                nodes.push(Node::Value(field));
            }
            _ => return None,
        }
        Some(())
    }

    fn list(&mut self, name: &str, inner: &[Tree], nodes: &mut Vec<Node>) -> Option<()> {
        let mut halves = inner.splitn(2, |tree| *tree == Mark(';'));
        let kind = halves.next()?;
        let length = match halves.next() {
            Some(length) => self.length(length)?,
            None => {
                let count = self.format.add(Field {
                    is_implicit: true,
                    ..Field::new("", "usize")
                });
                nodes.push(Node::Value(count));
                Length::Field(count)
            }
        };
        let (mut item, outer) = (Vec::new(), self.scope.len());
        self.kind(None, kind, &mut item)?;
        self.scope.truncate(outer);
        let name = Some(if name.is_empty() { "a" } else { name }.to_owned());
        (!item.is_empty()).then(|| nodes.push(Node::List(List { name, length, item })))
    }

    pub fn field(&self, name: &str) -> Option<FieldId> {
        self.scope
            .iter()
            .copied()
            .rfind(|&field| self.format.fields[field].name == name)
    }

    pub fn length(&self, trees: &[Tree]) -> Option<Length> {
        (trees.len() <= MAX_LENGTH_TOKENS).then_some(())?;
        let operator_at = |place: usize| match trees[place..] {
            [Mark('<'), Mark('<'), ..] => Some((place, Operator::Shift, 2)),
            [Mark('+'), ..] => Some((place, Operator::Plus, 1)),
            [Mark('-'), ..] => Some((place, Operator::Minus, 1)),
            [Mark('*'), ..] => Some((place, Operator::Times, 1)),
            [Mark('/'), ..] => Some((place, Operator::Over, 1)),
            _ => None,
        };
        // The last of the loosest operators is applied last.
        let operators = (0..trees.len()).rev().filter_map(operator_at);
        if let Some((place, operator, width)) =
            operators.min_by_key(|(_, operator, _)| operator.precedence())
        {
            return Some(
                self.length(&trees[..place])?
                    .with(operator, self.length(&trees[place + width..])?),
            );
        }
        match trees {
            [value @ .., cast, Word(_)] if cast.is("as") => self.length(value),
            [Group('(', inner)] => self.length(inner),
            [Word(word)] => match word
                .trim_end_matches("usize")
                .replace('_', "")
                .parse::<u32>()
            {
                Ok(number) => Some(Length::Number(number.into())),
                // Such a field's value is not the one in the input.
                Err(_) => self
                    .field(word)
                    .filter(|&field| !self.format.fields[field].counts_from_one())
                    .map(Length::Field),
            },
            _ => None,
        }
    }
}

/// What stands between commas.
pub fn parts(trees: &[Tree]) -> impl Iterator<Item = &[Tree]> {
    trees
        .split(|tree| *tree == Mark(','))
        .filter(|part| !part.is_empty())
}

fn without_mut(trees: &[Tree]) -> &[Tree] {
    match trees {
        [first, rest @ ..] if first.is("mut") => rest,
        _ => trees,
    }
}
