//! Plans neighbouring values that belong together: edges, ranges and the cells of a grid.

use std::collections::HashSet;

use super::plan::{Draw, End, Graph, Plan, Structure, indexes};
use super::values::Values;
use crate::columns::{Cell, Columns};
use crate::format::{Class, List};
use crate::length::{FieldId, Length};
use crate::pairs::Pairs;

/// The first two neighbouring fields of an item or an arm, after any tag, if both are indexes.
pub fn index_pair(plan: &Plan, values: &Values, second: FieldId) -> Option<([FieldId; 2], Pairs)> {
    let (format, columns) = (&plan.format, values.columns);
    let first = values.places[second].previous?;
    let place = &values.places[first];
    let is_tag =
        |field: FieldId| format.fields[field].kind == "u8" || format.arms_of(field).is_some();
    let is_free = |&field: &FieldId| {
        values.class(plan, field) == Class::Integer
            && !is_tag(field)
            && !plan.sizes.contains(&field)
    };
    if !place.previous.is_none_or(is_tag) || ![first, second].iter().all(is_free) {
        return None;
    }
    let mut pairs = Pairs::of(columns, [first, second], place)?;
    let is_index =
        |field: FieldId| matches!(format.fields[field].kind.as_str(), "Usize1" | "usize");
    let counts_itself = place.lists.last()?.length == Length::Field(pairs.bound);
    let is_told = match (is_index(first) && is_index(second), columns.count(first)) {
        _ if format.fields[first].counts_from_one() != format.fields[second].counts_from_one() => {
            false
        }
        _ if format.fields[first].counts_from_one() => true,
        (true, count) => count > 0 || !counts_itself,
        (false, count) => (pairs.is_tree && count > 1) || (count >= 4 && !counts_itself),
    };
    if format.fields[first].counts_from_one() {
        pairs.base = 1;
    }
    let is_plain = values.class(plan, pairs.bound) == Class::Integer && !is_tag(pairs.bound);
    (is_told && is_plain).then_some(([first, second], pairs))
}

/// The first two fields of the list's item and the two sizes that bound them, as in `h w k` and then
/// `k` cells. The edges of a bipartite graph are alike.
pub fn cells(plan: &Plan, values: &Values, list: &List) -> Option<([FieldId; 2], [FieldId; 2])> {
    let (pair, count) = (list.leading_pair()?, list.length.as_field()?);
    let (format, columns) = (&plan.format, values.columns);
    let width = values.places[count].previous?;
    let sides = [values.places[width].previous?, width];
    let fits = |(field, side): (FieldId, FieldId)| {
        let are_integers = [field, side].iter().all(|&field| {
            values.class(plan, field) == Class::Integer && format.arms_of(field).is_none()
        });
        are_integers
            && !plan.sizes.contains(&field)
            && columns.is_within(field, side)
            && columns.ever(field, side, |index, side| index >= side / 2)
    };
    let is_counted_once = format
        .lists()
        .filter(|other| other.length.fields().contains(&count))
        .count()
        == 1;
    (is_counted_once
        && !format.is_in_a_length(width)
        && columns.count(pair[0]) >= 2
        && pair.into_iter().zip(sides).all(fits))
    .then_some((pair, sides))
}

pub struct Indexes<'a> {
    pub plan: &'a mut Plan,
    pub values: &'a Values<'a>,
    pub columns: &'a Columns<'a>,
}

impl Indexes<'_> {
    fn name(&mut self, pair: [FieldId; 2], names: [&str; 2]) {
        for (field, name) in pair.into_iter().zip(names) {
            if self.plan.format.fields[field].is_anonymous {
                self.plan.format.fields[field].name = name.into();
            }
        }
    }

    pub fn pair(&mut self, pair @ [first, second]: [FieldId; 2], pairs: &Pairs) {
        let list = *self.values.places[first]
            .lists
            .last()
            .expect("a pair is in a list");
        let &Pairs { bound, base, .. } = pairs;
        let (count, first_name) = (
            self.columns.count(first),
            self.plan.format.fields[first].name.clone(),
        );
        let list_name = list.name.as_deref().unwrap_or_default();
        let is_called_edges =
            list_name.contains("edge") || list_name.contains("road") || first_name == "u";
        let is_graph = list.leading_pair() == Some(pair) && (pairs.is_tree || is_called_edges);
        let is_range = pairs.is_ordered
            && !is_graph
            && (count >= 2 || first_name == "l" || list_name == "ranges" || list_name == "lr");
        let reaches = |field| {
            self.columns
                .ever(field, bound, |value, bound| value == bound)
        };
        let high = End::Field(
            bound,
            if base == 1 || reaches(first) || reaches(second) {
                0
            } else {
                -1
            },
        );
        for field in pair {
            self.plan.limits.remove(&field);
            self.plan.draws.insert(
                field,
                Draw::Integer {
                    low: End::Number(base),
                    high,
                },
            );
        }
        if is_range {
            self.name(pair, ["l", "r"]);
            // From 1, a range of one place is nearly always allowed.
            let gap = i128::from(!pairs.has_loops && (base == 0 || count >= 8));
            return self.order(first, second, gap);
        }
        self.name(pair, ["u", "v"]);
        if high != End::Field(bound, base - 1) {
            return;
        }
        if let Some(kind) = self.graph(list, pairs).filter(|_| is_graph) {
            // Samples tend to give a tree's parents first even where the statement does not.
            let is_ordered = pairs.is_ordered && kind != Graph::Tree && count >= 6;
            self.plan.structures.insert(
                first,
                Structure::Graph {
                    kind,
                    vertices: bound,
                    base,
                    is_ordered,
                },
            );
            if let Some(edges) = list.length.as_field().filter(|_| kind != Graph::Tree) {
                let (is_connected, is_simple) =
                    (kind != Graph::Simple, kind != Graph::ConnectedWithLoops);
                let limit = self.plan.scale.pick(12, 200_000);
                self.plan.limits.insert(edges, limit);
                self.plan.draws.insert(
                    edges,
                    Draw::EdgeCount {
                        vertices: bound,
                        is_connected,
                        is_simple,
                    },
                );
            }
        } else if !pairs.has_loops && (is_graph || count >= 6) {
            self.plan.draws.insert(
                second,
                Draw::OtherIndex {
                    than: first,
                    bound,
                    base,
                },
            );
        }
    }

    pub fn cells(&mut self, pair: [FieldId; 2], sides: [FieldId; 2]) {
        let base = i128::from(
            pair.iter()
                .all(|&field| self.columns.integers(field).all(|index| index > 0)),
        );
        self.name(pair, ["row", "column"]);
        for (field, side) in pair.into_iter().zip(sides) {
            self.plan.limits.remove(&field);
            self.plan.draws.insert(field, indexes(side, base));
        }
        let cell = |cell: &Cell| (self.columns.value_at(pair[0], cell), cell.token.integer);
        if self
            .columns
            .runs(pair[1])
            .all(|run| HashSet::<_>::from_iter(run.iter().map(cell)).len() == run.len())
        {
            let list = self.values.places[pair[0]]
                .lists
                .last()
                .expect("a pair is in a list");
            let count = list.length.fields()[0];
            self.plan
                .structures
                .insert(pair[0], Structure::Cells { sides, base });
            self.plan
                .limits
                .insert(count, self.plan.scale.pick(8, 200_000));
            self.plan.draws.insert(count, Draw::CellCount { sides });
        }
    }

    /// `None` if each edge can be drawn by itself, or if the number of edges is not ours to choose.
    fn graph(&self, list: &List, pairs: &Pairs) -> Option<Graph> {
        let is_free = |edges: FieldId| {
            edges > pairs.bound && matches!(self.plan.draws[&edges], Draw::Integer { .. })
        };
        match (pairs.is_connected, pairs.has_loops) {
            _ if pairs.is_tree => Some(Graph::Tree),
            _ if !list.length.as_field().is_some_and(is_free) => None,
            (true, true) => Some(Graph::ConnectedWithLoops),
            (true, false) => Some(Graph::Connected),
            (false, false) if !pairs.has_repeats => Some(Graph::Simple),
            (false, _) => None,
        }
    }

    /// Makes `second` at least `gap` above `first`.
    fn order(&mut self, first: FieldId, second: FieldId, gap: i128) {
        if let (Draw::Integer { low, .. }, Draw::Integer { high, .. }) = (
            self.plan.draws[&first].clone(),
            self.plan.draws[&second].clone(),
        ) {
            let low = match (low, high) {
                (End::MinusLimit(_), End::Limit(owner, _)) => End::MinusLimit(owner),
                _ => low,
            };
            self.plan.draws.insert(
                first,
                Draw::Integer {
                    low,
                    high: high.plus(-gap),
                },
            );
            self.plan.draws.insert(
                second,
                Draw::Integer {
                    low: End::Field(first, gap),
                    high,
                },
            );
        }
    }

    /// Two values side by side that are no pair of a list's indexes.
    pub fn neighbours(&mut self, first: FieldId, second: FieldId) {
        let high = |field: FieldId| match self.plan.draws[&field] {
            Draw::Integer { low, high }
                if !self.plan.sizes.contains(&field)
                    && self.plan.format.arms_of(field).is_none() =>
            {
                Some((low, high))
            }
            _ => None,
        };
        let (Some((low, first_high)), Some((second_low, second_high))) =
            (high(first), high(second))
        else {
            return;
        };
        let count = self.columns.count(second);
        let names = [first, second].map(|field| self.plan.format.fields[field].name.as_str());
        let are_alike = match (first_high, second_high) {
            (End::Field(a, _), End::Field(b, _)) => a == b && !matches!(low, End::MinusLimit(_)),
            (End::Limit(..), End::Limit(..)) => true,
            _ => false,
        };
        let is_ordered = self.columns.always(second, first, |r, l| l <= r);
        let ever_equal = self.columns.ever(second, first, |a, b| a == b);
        let has_graph = self
            .plan
            .structures
            .values()
            .any(|structure| matches!(structure, Structure::Graph { .. }));
        // Any author may write `1 2`, `3 4` for want of other numbers.
        let is_told = count >= 5 && self.columns.ever(second, first, |r, l| r.abs_diff(l) != 1);
        if are_alike && is_ordered && (is_told || names == ["l", "r"]) {
            self.name([first, second], ["l", "r"]);
            self.order(first, second, i128::from(!ever_equal && count >= 5));
        } else if let (End::Number(base), End::Field(bound, offset)) = (low, first_high)
            && (second_low, second_high) == (low, first_high)
            && offset == base - 1
            && has_graph
            && !ever_equal
        {
            self.plan.draws.insert(
                second,
                Draw::OtherIndex {
                    than: first,
                    bound,
                    base,
                },
            );
        }
    }
}
