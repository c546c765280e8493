//! Plans lists of single values: permutations, parents, order, distinctness and mazes.

use std::collections::HashSet;

use super::plan::{Draw, End, Plan, Structure, indexes};
use crate::columns::{Cell, Columns};
use crate::format::{List, Place};
use crate::length::{FieldId, Length};
use crate::pairs::base_of_parents;

/// A list is taken as sorted or distinct if the samples are so against these log-odds.
const SURPRISE: f64 = 3.0;

pub struct Lists<'a> {
    pub plan: &'a mut Plan,
    pub places: &'a [Place<'a>],
    pub columns: &'a Columns<'a>,
}

impl Lists<'_> {
    pub fn list(&mut self, list: &List) {
        let Some(field) = list.only_field() else {
            return;
        };
        let name = self.places[field]
            .lists
            .iter()
            .rev()
            .find_map(|list| list.name.as_deref());
        let name = name.unwrap_or_default();
        if self.plan.format.fields[field].is_anonymous
            && self.places[field].lists[0].leading_pair().is_none()
        {
            self.plan.format.fields[field].name = name.into();
        }
        let high = match self.plan.draws[&field] {
            Draw::Integer { high, .. } => high,
            Draw::Word {
                length: Some(End::Field(width, 0)),
                ..
            } => return self.grid(list, field, width),
            _ => return,
        };
        let unseen_parents = self.columns.count(field) == 0
            && name.starts_with("par")
            && list
                .length
                .fields()
                .first()
                .is_some_and(|&n| list.length == Length::Field(n).plus(-1));
        let structure = if let Some(base) =
            base_of_parents(self.columns, field, &list.length).or(unseen_parents.then_some(1))
        {
            Structure::Parents {
                vertices: list.length.fields()[0],
                base,
            }
        } else if let Some(base) = self.base_of_permutation(list, field) {
            self.plan
                .draws
                .insert(field, indexes(list.length.fields()[0], base));
            Structure::Permutation
        } else {
            let runs = Vec::from_iter(self.columns.runs(field).map(integers));
            let is_sorted = surprise_of_order(&runs) > SURPRISE;
            let has_repeats = runs
                .iter()
                .any(|run| HashSet::<_>::from_iter(run).len() < run.len());
            let is_distinct =
                !has_repeats && (is_sorted || surprise_of_no_repeats(&runs) > SURPRISE);
            match (
                is_sorted,
                is_distinct && self.make_room(&list.length, field, high),
            ) {
                (true, true) => Structure::Increasing,
                (true, false) => Structure::Sorted,
                (false, true) => Structure::Distinct,
                (false, false) => return,
            }
        };
        self.plan.structures.insert(field, structure);
    }

    fn base_of_permutation(&self, list: &List, field: FieldId) -> Option<i128> {
        list.length.as_field()?;
        let base = self.columns.integers(field).min().unwrap_or(1);
        let is_permutation = |run: &[Cell]| {
            let mut values = integers(run);
            values.sort_unstable();
            values.into_iter().eq(base..base + run.len() as i128)
        };
        let is_called_so = list
            .name
            .as_deref()
            .is_some_and(|name| name == "p" || name.starts_with("perm"));
        // Any author may write `1 2 3` for want of other numbers.
        let shuffled = self
            .columns
            .runs(field)
            .filter(|run| !integers(run).is_sorted());
        let is_told = is_called_so || shuffled.map(<[_]>::len).sum::<usize>() >= 4;
        ((0..=1).contains(&base) && is_told && self.columns.runs(field).all(is_permutation))
            .then_some(base)
    }

    /// Sees that the field's range holds `length` different values, and says whether it could.
    fn make_room(&mut self, length: &Length, field: FieldId, high: End) -> bool {
        let Some(count) = length.as_field() else {
            return false;
        };
        match (high, self.plan.draws[&count].clone()) {
            (End::Limit(..), _) => {
                let limit = self.plan.limits.entry(field).or_default();
                *limit = self.plan.scale.pick(20, *limit);
                *limit >= self.plan.scale.pick(20, 200_000)
            }
            (End::Field(bound, _), Draw::Integer { low, .. })
                if bound < count && self.plan.sizes.contains(&bound) =>
            {
                self.plan.draws.insert(
                    count,
                    Draw::Integer {
                        low,
                        high: End::Field(bound, 0),
                    },
                );
                true
            }
            _ => false,
        }
    }

    /// A maze has letters that occur once, such as its start and its goal.
    fn grid(&mut self, list: &List, field: FieldId, width: FieldId) {
        let (Some(height), Some(Draw::Word { alphabet, .. })) =
            (list.length.as_field(), self.plan.draws.get_mut(&field))
        else {
            return;
        };
        let count = |letter: char, run: &[Cell]| {
            run.iter()
                .map(|cell| cell.token.text.matches(letter).count())
                .sum::<usize>()
        };
        let is_mark = |&letter: &char| self.columns.runs(field).all(|run| count(letter, run) == 1);
        let (marks, others): (String, String) = alphabet.chars().partition(is_mark);
        let cells = self.columns.texts(field).map(str::len).sum::<usize>();
        if (1..=3).contains(&marks.len())
            && (1..=3).contains(&others.len())
            && cells >= 9
            && alphabet.is_ascii()
            && !alphabet.contains(char::is_numeric)
        {
            *alphabet = others;
            let sides = [height, width];
            self.plan
                .structures
                .insert(field, Structure::Maze { sides, marks });
        }
    }
}

fn integers(run: &[Cell]) -> Vec<i128> {
    run.iter().filter_map(|cell| cell.token.integer).collect()
}

/// The log-odds against so many values coming in order by chance.
fn surprise_of_order(runs: &[Vec<i128>]) -> f64 {
    if !runs.iter().all(|run| run.is_sorted()) {
        return 0.0;
    }
    let rises = |run: &Vec<i128>| run.windows(2).filter(|pair| pair[0] < pair[1]).count();
    let of_run = |run| {
        (2..=rises(run) + 1)
            .map(|count| (count as f64).ln())
            .sum::<f64>()
    };
    runs.iter().filter(|run| !counts_up(run)).map(of_run).sum()
}

/// The log-odds against no value coming twice by chance.
fn surprise_of_no_repeats(runs: &[Vec<i128>]) -> f64 {
    let of_run = |run: &Vec<i128>| {
        let (least, most) = (
            run.iter().min().unwrap_or(&0),
            run.iter().max().unwrap_or(&0),
        );
        let span = (most.abs_diff(*least) as f64 + 1.0).max(10.0);
        (0..run.len())
            .map(|taken| -(1.0 - taken as f64 / span).ln())
            .sum::<f64>()
    };
    runs.iter().filter(|run| !counts_up(run)).map(of_run).sum()
}

/// Any author may write `1 2 3` for want of other numbers, so that shows nothing.
fn counts_up(run: &[i128]) -> bool {
    run.windows(2)
        .all(|pair| pair[0].checked_add(1) == Some(pair[1]))
}
