//! Makes a generator's plan: first each field by itself, then what ties fields together.

use super::indexes::{Indexes, cells, index_pair};
use super::lists::Lists;
use super::plan::{Draw, End, Plan, Scale, Structure};
use super::values::Values;
use crate::columns::Columns;
use crate::format::{Format, Node};
use crate::length::FieldId;

/// What the generator's own code calls things.
const RESERVED: [&str; 7] = ["rng", "cell", "mark", "all_edges", "fixed", "lines", "text"];

pub fn plan(format: &Format, columns: &Columns, scale: Scale) -> Plan {
    let places = format.places();
    let fields = Vec::from_iter(
        format
            .all_nodes()
            .into_iter()
            .filter_map(|node| match node {
                Node::Value(field) => Some(*field),
                _ => None,
            }),
    );
    let mut values = Values {
        columns,
        places: &places,
        base: 1,
    };
    let mut plan = Plan {
        format: format.clone(),
        scale,
        draws: Default::default(),
        structures: Default::default(),
        sizes: format
            .lists()
            .flat_map(|list| list.length.fields())
            .collect(),
        limits: Default::default(),
    };
    // Sizes come first, since they get small ranges and other fields are bounded by them.
    let grids = Vec::from_iter(
        format
            .lists()
            .filter_map(|list| cells(&plan, &values, list)),
    );
    let is_in_grid = |second: &&FieldId| grids.iter().any(|(pair, _)| pair[1] == **second);
    let seconds = fields.iter().filter(|second| !is_in_grid(second));
    let mut pairs =
        Vec::from_iter(seconds.filter_map(|&second| index_pair(&plan, &values, second)));
    let lengths = Vec::from_iter(
        fields
            .iter()
            .filter_map(|&field| values.length_of_word(&plan, field)),
    );
    plan.sizes.extend(
        lengths
            .into_iter()
            .chain(pairs.iter().map(|(_, pairs)| pairs.bound)),
    );
    plan.sizes
        .extend(grids.iter().flat_map(|(_, sides)| *sides));
    let is_index = |field: &&FieldId| {
        !places[**field].lists.is_empty()
            && matches!(format.fields[**field].kind.as_str(), "usize" | "Usize1")
            && !plan.sizes.contains(field)
    };
    let indexes = Vec::from_iter(
        fields
            .iter()
            .filter(is_index)
            .filter_map(|&field| Some((field, values.bound(&plan, field)?))),
    );
    plan.sizes.extend(indexes.iter().map(|&(_, bound)| bound));

    // Where some indexes start at 0, all do, unless they show otherwise.
    let has_zero = indexes
        .iter()
        .any(|&(field, _)| columns.integers(field).any(|index| index == 0));
    values.base = i128::from(!has_zero && pairs.iter().all(|(_, pairs)| pairs.base == 1));
    for (pair, pairs) in &mut pairs {
        let is_from_one = |&field: &FieldId| {
            format.fields[field].counts_from_one()
                || columns.ever(field, pairs.bound, |index, bound| index == bound)
        };
        if !pair.iter().any(is_from_one) {
            pairs.base = values.base;
        }
    }

    for &field in &fields {
        let draw = values.draw(&mut plan, field);
        plan.draws.insert(field, draw);
    }
    // A relation replaces the independent draws of the fields that it ties.
    let mut relations = Indexes {
        plan: &mut plan,
        values: &values,
        columns,
    };
    for (pair, pairs) in &pairs {
        relations.pair(*pair, pairs);
    }
    for &(pair, sides) in &grids {
        relations.cells(pair, sides);
    }
    for &second in fields.iter().rev() {
        let paired = pairs
            .iter()
            .map(|(pair, _)| pair)
            .chain(grids.iter().map(|(pair, _)| pair));
        let paired = Vec::from_iter(paired.flatten().copied());
        let is_paired = |field| paired.contains(&field);
        if let Some(first) = places[second]
            .previous
            .filter(|&first| !is_paired(first) && !is_paired(second))
        {
            relations.neighbours(first, second);
        }
    }
    let mut lists = Lists {
        plan: &mut plan,
        places: &places,
        columns,
    };
    format.lists().for_each(|list| lists.list(list));
    plan.leave_no_range_empty(format, &fields, columns);
    plan.format.settle_names(&RESERVED);
    plan
}

impl Plan {
    /// Raises the least value of each field until whatever depends on it has a value to take.
    fn leave_no_range_empty(&mut self, format: &Format, fields: &[FieldId], columns: &Columns) {
        for structure in self.structures.clone().values() {
            if let Structure::Maze {
                sides: [_, width],
                marks,
            } = structure
            {
                self.raise(*width, marks.len() as i128);
            }
        }
        for list in format.lists() {
            let [size] = list.length.fields()[..] else {
                continue;
            };
            let length = |value| list.length.evaluate(&|_| Some(value));
            let is_ever_empty = columns.integers(size).any(|value| length(value) == Some(0));
            let least = (0..8).find(|&value| length(value) >= Some(usize::from(!is_ever_empty)));
            self.raise(size, least.unwrap_or_default());
        }
        for field in fields.iter().rev() {
            match self.draws[field] {
                Draw::Integer {
                    low: End::Number(low),
                    high: End::Field(bound, offset),
                } => self.raise(bound, low - offset),
                Draw::OtherIndex { bound, .. } => self.raise(bound, 2),
                Draw::CellCount { sides } => sides.into_iter().for_each(|side| self.raise(side, 1)),
                Draw::EdgeCount {
                    vertices,
                    is_simple,
                    ..
                } => self.raise(vertices, 1 + i128::from(is_simple)),
                _ => {}
            }
        }
    }

    fn raise(&mut self, field: FieldId, least: i128) {
        let Some(Draw::Integer { low, high }) = self.draws.get_mut(&field) else {
            return;
        };
        match *low {
            End::Number(old) => *low = End::Number(old.max(least)),
            End::Field(lower, gap) => return self.raise(lower, least - gap),
            End::Limit(..) | End::MinusLimit(_) => *low = End::Number(least),
        }
        match *high {
            End::Number(old) => *high = End::Number(old.max(least)),
            End::Field(bound, offset) => self.raise(bound, least - offset),
            End::Limit(owner, offset) => {
                _ = self
                    .limits
                    .entry(owner)
                    .and_modify(|limit| *limit = (least - offset).max(*limit))
            }
            End::MinusLimit(_) => {}
        }
    }
}
