//! Finds the layouts that fit every sample, cheapest first.
//!
//! A cost is the negative logarithm of how common a step is in contests, so costs add up. Steps are
//! tried on the first sub-case of each sample, and each layout so far is tried on all the rest.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::evidence::cost_of_cases;
use super::layout::{Cursor, Layout, MAX_WIDTH, Row, Step, Widths};
use crate::length::{FieldId, Length, Operator};
use crate::sample::Text;

/// Only so many of a sub-case's first values are tried as lengths.
const MAX_SIZES: usize = 10;
const MAX_COST: f64 = 23.0;
/// Evidence from the values cannot make up for more than this.
const MAX_COST_OVER_BEST: f64 = 6.5;
const MAX_FITS: usize = 24;
/// Of the layouts that end at one place, so many are taken further. With sub-cases it takes more,
/// since those that are alike on the first may differ on the rest.
const MAX_ALIKE: usize = 4;
const MAX_ALIKE_WITH_CASES: usize = 40;
/// A second list like the one before it is common, however unusual that one is.
const COST_OF_REPEATING: f64 = 1.8;
/// In lines read and lengths evaluated. It bounds the wait on samples that fit nothing.
const MAX_WORK: usize = 300_000;

pub struct Fit<'l, 't> {
    pub layout: Layout<'l>,
    pub widths: Vec<Widths<'t>>,
    pub cost: f64,
}

/// A length that the search may try, with the cost of its arithmetic.
pub struct Candidate {
    length: Length,
    fields: Vec<FieldId>,
    cost: f64,
}

/// Constants come first, and then the lengths by the last field that they need.
pub fn candidates() -> Vec<Candidate> {
    use Length::{Field, Number};
    use Operator::{Minus, Over, Plus, Shift, Times};
    let mut lengths = Vec::from_iter(
        (2..=MAX_WIDTH as i128).map(|count| (Number(count), if count < 5 { 5.0 } else { 6.0 })),
    );
    for field in 0..MAX_SIZES {
        let n = || Field(field);
        let twice = || Number(2).with(Times, n());
        let power = || Number(1).with(Shift, n());
        lengths.extend([
            (n(), 0.0),
            (n().plus(-1), 2.2),
            (twice(), 3.5),
            (n().plus(1), 4.0),
            (power(), 4.8),
            (n().plus(-2), 5.5),
            (n().with(Times, n()), 5.5),
            (Number(3).with(Times, n()), 6.0),
            (power().plus(-1), 6.0),
            (twice().plus(-1), 6.0),
            (n().with(Times, n().plus(-1)).with(Over, Number(2)), 6.0),
            (twice().plus(1), 6.5),
            (twice().plus(-2), 6.5),
            (n().with(Over, Number(2)), 7.0),
        ]);
        for earlier in field.saturating_sub(2)..field {
            let with = |operator| Field(earlier).with(operator, n());
            lengths.extend([
                (with(Times), 5.0),
                (with(Plus), 5.0),
                (with(Minus), 7.0),
                (with(Minus).plus(1), 7.0),
            ]);
        }
    }
    let candidate = |(length, cost): (Length, f64)| Candidate {
        fields: length.fields(),
        length,
        cost,
    };
    lengths.into_iter().map(candidate).collect()
}

pub fn fits<'l, 't>(texts: &'t [Text], candidates: &'l [Candidate]) -> Vec<Fit<'l, 't>> {
    let may_have_cases = texts.iter().all(|text| text.case_count().is_some());
    let starts = [false, true]
        .into_iter()
        .filter(|&has_cases| may_have_cases || !has_cases);
    let mut layouts = Vec::from_iter(starts.map(|has_cases| {
        (
            Layout {
                has_cases,
                steps: Vec::new(),
            },
            cost_of_cases(has_cases, texts),
        )
    }));
    // A layout is queued as its parent and its last step, since most are never looked at.
    let mut queued: Vec<(usize, Step, f64)> = Vec::new();
    let (mut queue, mut alike) = (BinaryHeap::new(), BTreeMap::<_, usize>::new());
    let (mut fits, mut work, mut limit, mut grown) = (Vec::new(), 0, MAX_COST, 0);
    while work < MAX_WORK && fits.len() < MAX_FITS {
        for (parent, (layout, cost)) in layouts.iter().enumerate().skip(grown) {
            let mut next = Next::after(layout, texts, limit - cost);
            let ends = Vec::from_iter(next.cursors.iter().map(|cursor| cursor.line));
            let count = alike
                .entry((layout.has_cases, next.cursors[0].values.len(), ends))
                .or_default();
            *count += 1;
            if *count
                <= if layout.has_cases {
                    MAX_ALIKE_WITH_CASES
                } else {
                    MAX_ALIKE
                }
            {
                next.propose(candidates);
            }
            work += next.work;
            for (step, step_cost) in next.steps {
                queue.push(Reverse((((cost + step_cost) * 100.0) as u32, queued.len())));
                queued.push((parent, step, cost + step_cost));
            }
        }
        grown = layouts.len();
        let cheapest = queue.pop().map(|Reverse((_, index))| queued[index]);
        let Some((parent, step, cost)) = cheapest.filter(|&(_, _, cost)| cost <= limit) else {
            break;
        };
        let mut layout = layouts[parent].0.clone();
        layout.steps.push(step);
        match layout.fit(texts, &mut work) {
            Some(widths) => {
                limit = limit.min(cost + MAX_COST_OVER_BEST);
                fits.push(Fit {
                    layout,
                    widths,
                    cost,
                });
            }
            None => layouts.push((layout, cost)),
        }
    }
    fits
}

/// The steps that may follow a layout.
struct Next<'a, 'l> {
    layout: &'a Layout<'l>,
    texts: &'a [Text<'a>],
    /// Where the layout ends in each text's first sub-case.
    cursors: Vec<Cursor>,
    max_cost: f64,
    steps: Vec<(Step<'l>, f64)>,
    work: usize,
}

impl<'a, 'l> Next<'a, 'l> {
    fn after(layout: &'a Layout<'l>, texts: &'a [Text<'a>], max_cost: f64) -> Self {
        let end_in = |text| {
            let mut cursor = Cursor {
                line: usize::from(layout.has_cases),
                values: Vec::new(),
            };
            for &step in &layout.steps {
                cursor
                    .take(step, text, &mut Widths::new())
                    .expect("each step was tried");
            }
            cursor
        };
        let cursors = Vec::from_iter(texts.iter().map(end_in));
        let work = 20 + cursors.iter().map(|cursor| cursor.line).sum::<usize>();
        Self {
            layout,
            texts,
            cursors,
            max_cost,
            steps: Vec::new(),
            work,
        }
    }

    fn propose(&mut self, candidates: &'l [Candidate]) {
        if let Some(&last @ (Step::Line(0, _) | Step::Rows(..))) = self.layout.steps.last() {
            self.offer(last, COST_OF_REPEATING);
        }
        let read = self.cursors[0].values.len();
        let width = self.texts[0]
            .line(self.cursors[0].line)
            .map_or(0, <[_]>::len);
        if (1..=MAX_WIDTH).contains(&width) {
            let cost = match (self.layout.steps.is_empty(), width) {
                (true, 1) => 0.7,
                (true, _) => 0.8 * width.min(8) as f64 - 0.6,
                (false, _) => 1.4 + 0.9 * width.min(8) as f64,
            };
            self.offer(Step::Line(width, None), cost);
        }
        let used = self.used_fields();
        let known = candidates
            .iter()
            .take_while(|candidate| candidate.fields.iter().all(|&field| field < read));
        let known = Vec::from_iter(known.filter(|candidate| candidate.cost <= self.max_cost));
        let fits_next_line = |count: &&Candidate| {
            !count.fields.is_empty()
                && self.cursors[0]
                    .evaluate(&count.length)
                    .is_some_and(|length| length == 0 || length == width)
        };
        let widths = Vec::from_iter(known.iter().copied().filter(fits_next_line));
        for &count in &known {
            let (length, cost) = (&count.length, self.cost_of(count, &used));
            self.work += 1;
            if cost + 1.0 > self.max_cost || !self.is_worth_trying(count) {
                continue;
            }
            if !count.fields.is_empty() {
                let is_one_line = self.offer(Step::Line(0, Some(length)), 1.0 + cost);
                self.propose_rows(count, cost, &widths, &used, is_one_line);
            } else {
                self.offer(Step::Rows(length, Row::Tuple), 1.5 + cost);
                for width in widths.iter().filter(|width| width.cost == 0.0) {
                    self.offer(Step::Rows(length, Row::List(&width.length)), cost);
                }
            }
        }
        // A line such as `k a1 … ak`.
        for head in 1..=width.min(3) {
            let is_in_head = |field| (read..read + head).contains(&field);
            for count in candidates
                .iter()
                .filter(|count| count.length.as_field().is_some_and(is_in_head))
            {
                self.offer(
                    Step::Line(head, Some(&count.length)),
                    3.0 + 1.5 * head as f64,
                );
            }
        }
    }

    fn propose_rows(
        &mut self,
        count: &'l Candidate,
        cost: f64,
        widths: &[&'l Candidate],
        used: &[FieldId],
        is_one_line: bool,
    ) {
        // Rows are seldom counted by more than `n` or `n - 1`.
        let (length, cost) = (
            &count.length,
            if count.cost > 3.0 { cost + 1.0 } else { cost },
        );
        let mut offer = |row, row_cost: f64| self.offer(Step::Rows(length, row), cost + row_cost);
        offer(Row::Tuple, 1.5);
        offer(Row::Tagged, 4.5);
        offer(Row::Counted(1), 4.2);
        offer(Row::Counted(2), 6.0);
        offer(Row::CountedBelow(1), 5.0);
        offer(Row::CountedBelow(2), 6.5);
        let used = [used, &count.fields].concat();
        for width in widths.iter().filter(|width| width.cost < 5.0) {
            let is_odd_square = width.fields == count.fields && count.fields != [0];
            let width_cost = self.cost_of(width, &used).min(width.cost + 1.5)
                + if is_odd_square { 1.5 } else { 0.0 };
            self.offer(
                Step::Rows(length, Row::List(&width.length)),
                1.7 + cost + width_cost,
            );
        }
        if !is_one_line {
            self.offer(Step::Wrapped(length), 7.0 + cost);
        }
    }

    /// A constant number of rows is tried only where the lines' width changes, or where the
    /// sub-case would end if all were as long.
    fn is_worth_trying(&self, count: &Candidate) -> bool {
        let (text, cursor) = (&self.texts[0], &self.cursors[0]);
        let Length::Number(rows) = count.length else {
            return cursor
                .evaluate(&count.length)
                .is_some_and(|count| count <= text.tokens.len());
        };
        let end = cursor.line + rows as usize;
        let width = |line| text.line(line).map(<[_]>::len);
        let cases = text.case_count().filter(|_| self.layout.has_cases);
        width(end) != width(end - 1)
            || cases.is_some_and(|cases| (end - 1) * cases == text.line_count() - 1)
    }

    fn used_fields(&self) -> Vec<FieldId> {
        let fields = |step: &Step| match *step {
            Step::Line(_, None) => Vec::new(),
            Step::Rows(count, Row::List(width)) => [count.fields(), width.fields()].concat(),
            Step::Line(_, Some(length)) | Step::Rows(length, _) | Step::Wrapped(length) => {
                length.fields()
            }
        };
        self.layout.steps.iter().flat_map(fields).collect()
    }

    /// Sizes tend to be used in the order in which they were read, or twice in a row.
    fn cost_of(&self, count: &Candidate, used: &[FieldId]) -> f64 {
        let Some(&field) = count.fields.first() else {
            return count.cost;
        };
        let values = &self.cursors[0].values;
        let widths = self.layout.steps.iter().rev().map(|step| match step {
            Step::Line(width, _) => *width,
            _ => 0,
        });
        let (steps_back, width) = widths
            .enumerate()
            .find(|&(_, width)| width > 0)
            .unwrap_or_default();
        let is_unused = |field: &FieldId| values[*field].is_some() && !used.contains(field);
        let expected = (values.len() - width..values.len()).find(is_unused);
        // Arithmetic is mostly done on the main size, which is the first to be used.
        let is_aside = count.cost > 0.0 && used.first().is_some_and(|&main| main != field);
        count.cost
            + if is_aside { 1.5 } else { 0.0 }
            + match expected {
                Some(expected) if field == expected => 0.0,
                _ if used.last() == Some(&field) && (steps_back > 0 || expected.is_none()) => 0.4,
                _ if used.contains(&field) => 1.5,
                _ if expected.is_none() && (0..values.len()).find(is_unused) == Some(field) => 0.4,
                _ => 2.2,
            }
    }

    /// Keeps the step if it fits each text's first sub-case, and says whether it does.
    fn offer(&mut self, step: Step<'l>, cost: f64) -> bool {
        let (mut widths, mut may_read) = (Widths::new(), false);
        if let Some((_, known)) = self.steps.first_mut().filter(|(first, _)| *first == step) {
            *known = known.min(cost);
            return true;
        }
        let fits = cost <= self.max_cost
            && self
                .texts
                .iter()
                .zip(&mut self.cursors)
                .all(|(text, cursor)| {
                    let (start, read) = (cursor.line, cursor.values.len());
                    let taken = cursor.take(step, text, &mut widths);
                    let end = std::mem::replace(&mut cursor.line, start);
                    cursor.values.truncate(read);
                    self.work += 1 + end - start;
                    let cases = text
                        .case_count()
                        .filter(|_| self.layout.has_cases)
                        .unwrap_or(1);
                    may_read |= end > start || cases > 1;
                    taken.is_some() && end + cases - 1 <= text.line_count()
                });
        self.steps
            .extend((fits && may_read).then_some((step, cost)));
        fits
    }
}
