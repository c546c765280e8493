//! A format as the search sees it: steps that each take whole lines.

use crate::format::{Arm, Field, Format, List, Node};
use crate::length::{FieldId, Length};
use crate::sample::{Text, Token};

const MAX_TAGS: usize = 8;
const MAX_TAG_BYTES: usize = 20;
pub const MAX_WIDTH: usize = 30;

/// A length's fields count the values that `Line` steps have read.
#[derive(Clone, Copy, PartialEq)]
pub enum Step<'l> {
    /// So many values, and then perhaps a list, on one line.
    Line(usize, Option<&'l Length>),
    Rows(&'l Length, Row<'l>),
    /// A list over several lines of any widths.
    Wrapped(&'l Length),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Row<'l> {
    /// As wide as the first one that is met.
    Tuple,
    List(&'l Length),
    /// So many values, of which the last is the length of the rest of the line.
    Counted(usize),
    /// The same, with the list on the next line.
    CountedBelow(usize),
    /// As wide as the first one that is met with the same first token.
    Tagged,
}

/// How far one sub-case has been read.
#[derive(Clone, Default)]
pub struct Cursor {
    pub line: usize,
    pub values: Vec<Option<i128>>,
}

/// The widths of one step's rows by their tags. A tuple's tag is empty.
pub type Widths<'t> = Vec<(&'t str, usize)>;

#[derive(Clone)]
pub struct Layout<'l> {
    pub has_cases: bool,
    pub steps: Vec<Step<'l>>,
}

impl Cursor {
    pub fn evaluate(&self, length: &Length) -> Option<usize> {
        length.evaluate(&|field| *self.values.get(field)?)
    }

    /// Takes the step, or gives `None` if the text does not fit it.
    pub fn take<'t>(&mut self, step: Step, text: &'t Text, widths: &mut Widths<'t>) -> Option<()> {
        match step {
            Step::Line(values, list) => {
                if values > 0 {
                    let head = text.line(self.line)?.get(..values)?;
                    self.values.extend(head.iter().map(|token| token.integer));
                }
                let length = list.map_or(Some(0), |length| self.evaluate(length))?;
                self.skip_line(text, values.checked_add(length)?)
            }
            Step::Rows(count, row) => {
                let count = self
                    .evaluate(count)
                    .filter(|&count| count <= text.line_count() - self.line)?;
                (0..count).try_for_each(|_| self.take_row(row, text, widths))
            }
            Step::Wrapped(length) => {
                let mut left = self.evaluate(length)?;
                while left > 0 {
                    left = left.checked_sub(text.line(self.line)?.len())?;
                    self.line += 1;
                }
                Some(())
            }
        }
    }

    fn take_row<'t>(&mut self, row: Row, text: &'t Text, widths: &mut Widths<'t>) -> Option<()> {
        let count_at =
            |line: &[Token], place: usize| usize::try_from(line.get(place - 1)?.integer?).ok();
        let line = text.line(self.line);
        let width = match row {
            Row::Tuple => width_for("", line?, widths)?,
            Row::Tagged => {
                let tag = &line?[0];
                let is_digit = tag.text.len() == 1;
                (is_digit || (tag.integer.is_none() && tag.text.len() <= MAX_TAG_BYTES))
                    .then_some(())?;
                width_for(tag.text, line?, widths)?
            }
            Row::List(length) => self.evaluate(length)?,
            Row::Counted(head) => count_at(line?, head)?.checked_add(head)?,
            Row::CountedBelow(head) => {
                self.skip_line(text, head)?;
                count_at(line?, head)?
            }
        };
        self.skip_line(text, width)
    }

    /// An empty list has no line.
    fn skip_line(&mut self, text: &Text, width: usize) -> Option<()> {
        if width > 0 {
            (text.line(self.line)?.len() == width).then_some(())?;
            self.line += 1;
        }
        Some(())
    }
}

fn width_for<'t>(tag: &'t str, line: &[Token], widths: &mut Widths<'t>) -> Option<usize> {
    if let Some(&(_, width)) = widths.iter().find(|(known, _)| *known == tag) {
        return Some(width);
    }
    widths.push((tag, line.len()));
    (widths.len() <= MAX_TAGS && line.len() <= MAX_WIDTH).then_some(line.len())
}

impl Layout<'_> {
    /// Each step's widths, if the steps read every sample to its end. Adds the lines that it has
    /// read to `work`.
    pub fn fit<'t>(&self, texts: &'t [Text], work: &mut usize) -> Option<Vec<Widths<'t>>> {
        let mut widths = vec![Widths::new(); self.steps.len()];
        let mut is_used = vec![false; self.steps.len()];
        let mut cursor = Cursor::default();
        for text in texts {
            cursor.line = usize::from(self.has_cases);
            for _ in 0..if self.has_cases {
                text.case_count()?
            } else {
                1
            } {
                cursor.values.clear();
                for (index, &step) in self.steps.iter().enumerate() {
                    let before = cursor.line;
                    let taken = cursor.take(step, text, &mut widths[index]);
                    *work += 1 + cursor.line - before;
                    taken?;
                    is_used[index] |= cursor.line > before;
                }
            }
            (cursor.line == text.line_count()).then_some(())?;
        }
        let needs_tags = |(step, widths): (&Step, &Widths)| {
            !matches!(step, Step::Rows(_, Row::Tagged))
                || widths.iter().any(|(_, width)| *width != widths[0].1)
        };
        (!is_used.contains(&false) && self.steps.iter().zip(&widths).all(needs_tags))
            .then_some(widths)
    }

    /// The format, with no names or types yet. Rows with tags in `widths` get an arm for each.
    pub fn format(&self, widths: &[Widths]) -> Format {
        let mut format = Format {
            has_cases: self.has_cases,
            ..Format::default()
        };
        let mut values: Vec<FieldId> = Vec::new();
        for (&step, widths) in self.steps.iter().zip(widths) {
            let (length, item) = match step {
                Step::Line(count, list) => {
                    values.extend(format.fields.len()..format.fields.len() + count);
                    let line = new_values(&mut format, count);
                    format.nodes.extend(line);
                    let Some(length) = list else { continue };
                    (length, new_values(&mut format, 1))
                }
                Step::Wrapped(length) => (length, new_values(&mut format, 1)),
                Step::Rows(count, row) => (count, new_row(&mut format, row, widths, &values)),
            };
            format
                .nodes
                .push(new_list(length.renumbered(&values), item));
        }
        format
    }
}

fn new_values(format: &mut Format, count: usize) -> Vec<Node> {
    (0..count)
        .map(|_| Node::Value(format.add(Field::new("", ""))))
        .collect()
}

fn new_list(length: Length, item: Vec<Node>) -> Node {
    Node::List(List {
        name: None,
        length,
        item,
    })
}

fn new_row(format: &mut Format, row: Row, widths: &Widths, values: &[FieldId]) -> Vec<Node> {
    match (row, &widths[..]) {
        (Row::List(length), _) => vec![new_list(length.renumbered(values), new_values(format, 1))],
        (Row::Counted(head) | Row::CountedBelow(head), _) => {
            let mut item = new_values(format, head);
            let count = format.fields.len() - 1;
            format.fields[count].is_implicit = true;
            item.push(new_list(Length::Field(count), new_values(format, 1)));
            item
        }
        (Row::Tuple, &[("", width)]) => new_values(format, width),
        (Row::Tuple | Row::Tagged, _) => {
            let tag = format.add(Field::new("", ""));
            let mut widths = widths.clone();
            widths.sort_unstable();
            let arm = |&(tag, width): &(&str, usize)| Arm {
                tags: vec![tag.to_owned()],
                nodes: new_values(format, width - 1),
            };
            let arms = widths.iter().map(arm).collect();
            vec![Node::Value(tag), Node::Choice { tag, arms }]
        }
    }
}
