//! The values that each field of a format has in the samples.

use crate::format::{Class, Format, Node};
use crate::length::FieldId;
use crate::sample::{Text, Token};

#[derive(Clone, Copy)]
pub struct Cell<'t> {
    pub token: &'t Token<'t>,
    /// Counts the tokens of all samples.
    pub position: usize,
    /// The cells that one reading of a list gave have the same run.
    run: usize,
}

pub struct Columns<'t>(Vec<Vec<Cell<'t>>>);

struct Reader<'t> {
    classes: Vec<Option<Class>>,
    columns: Columns<'t>,
    rest: &'t [Token<'t>],
    position: usize,
    runs: usize,
}

impl<'t> Columns<'t> {
    /// `None` unless the format reads each sample to its end.
    pub fn read(format: &Format, texts: &'t [Text<'t>]) -> Option<Self> {
        let mut reader = Reader {
            classes: format.fields.iter().map(|field| field.class()).collect(),
            columns: Self(vec![Vec::new(); format.fields.len()]),
            rest: &[],
            position: 0,
            runs: 0,
        };
        for text in texts {
            reader.rest = &text.tokens;
            let cases = match format.has_cases {
                true => usize::try_from(reader.token()?.integer?).ok()?,
                false => 1,
            };
            reader.repeat(cases, &format.nodes)?;
            reader.rest.is_empty().then_some(())?;
        }
        Some(reader.columns)
    }

    pub fn cells(&self, field: FieldId) -> &[Cell<'t>] {
        &self.0[field]
    }

    pub fn count(&self, field: FieldId) -> usize {
        self.0[field].len()
    }

    pub fn texts(&self, field: FieldId) -> impl Iterator<Item = &'t str> + Clone {
        self.0[field].iter().map(|cell| cell.token.text)
    }

    /// Those of the field's values that are integers.
    pub fn integers(&self, field: FieldId) -> impl Iterator<Item = i128> + Clone {
        self.0[field].iter().filter_map(|cell| cell.token.integer)
    }

    /// The field's cells, parted by each reading of its list.
    pub fn runs(&self, field: FieldId) -> impl Iterator<Item = &[Cell<'t>]> {
        self.0[field].chunk_by(|a, b| a.run == b.run)
    }

    /// The value that `field` had when `cell` was read.
    pub fn value_at(&self, field: FieldId, cell: &Cell) -> Option<i128> {
        let cells = &self.0[field];
        let read = cells.partition_point(|other| other.position <= cell.position);
        cells[..read].last()?.token.integer
    }

    /// Whether each value of `field` is an integer, and `holds` for it and the value of `earlier`.
    pub fn always(
        &self,
        field: FieldId,
        earlier: FieldId,
        holds: impl Fn(i128, i128) -> bool,
    ) -> bool {
        self.0[field].iter().all(|cell| {
            let both = cell.token.integer.zip(self.value_at(earlier, cell));
            both.is_some_and(|(value, other)| holds(value, other))
        })
    }

    pub fn ever(
        &self,
        field: FieldId,
        earlier: FieldId,
        holds: impl Fn(i128, i128) -> bool,
    ) -> bool {
        !self.always(field, earlier, |value, other| !holds(value, other))
    }

    /// Whether each value of `field` lies between 0 and that of `bound`.
    pub fn is_within(&self, field: FieldId, bound: FieldId) -> bool {
        self.always(field, bound, |value, bound| (0..=bound).contains(&value))
    }

    /// The last of `scope` that always gives the length of the word `field`. In a square grid, that
    /// is the width.
    pub fn length_of_word(&self, field: FieldId, scope: &[FieldId]) -> Option<FieldId> {
        let gives_length = |&other: &FieldId| {
            let length = |cell: &Cell| cell.token.text.chars().count() as i128;
            (self.0[field].iter()).all(|cell| self.value_at(other, cell) == Some(length(cell)))
        };
        scope
            .iter()
            .copied()
            .rfind(gives_length)
            .filter(|_| self.count(field) > 0)
    }
}

impl<'t> Reader<'t> {
    fn token(&mut self) -> Option<&'t Token<'t>> {
        self.position += 1;
        self.rest.split_off_first()
    }

    fn repeat(&mut self, count: usize, nodes: &[Node]) -> Option<()> {
        self.runs += 1;
        let run = self.runs;
        for _ in 0..count {
            let before = self.position;
            self.nodes(nodes, run)?;
            // Items that take no token could be repeated without end.
            if self.position == before {
                break;
            }
        }
        Some(())
    }

    fn nodes(&mut self, nodes: &[Node], run: usize) -> Option<()> {
        for node in nodes {
            match node {
                Node::Value(field) => {
                    let token = self.token()?;
                    let fits = match self.classes[*field] {
                        Some(Class::Integer) => token.integer.is_some(),
                        Some(Class::Real) => token.text.parse::<f64>().is_ok(),
                        Some(Class::Word) | None => true,
                    };
                    fits.then_some(())?;
                    let position = self.position;
                    self.columns.0[*field].push(Cell {
                        token,
                        position,
                        run,
                    });
                }
                Node::List(list) => {
                    let value = |field: FieldId| self.columns.0[field].last()?.token.integer;
                    self.repeat(list.length.evaluate(&value)?, &list.item)?;
                }
                Node::Choice { tag, arms } => {
                    let tag = self.columns.0[*tag].last()?.token.text;
                    let named = arms
                        .iter()
                        .find(|arm| arm.tags.iter().any(|text| text == tag));
                    let arm = named.or_else(|| arms.iter().find(|arm| arm.tags.is_empty()))?;
                    self.nodes(&arm.nodes, run)?;
                }
            }
        }
        Some(())
    }
}
