//! Plans what ties values together: graphs, ranges, order and distinctness.

use std::collections::HashSet;

use super::plan::{Draw, End, Graph, Plan, Scale, Structure, indexes};
use super::values::Values;
use crate::columns::{Cell, Columns};
use crate::format::{Class, Format, List, Node};
use crate::length::{FieldId, Length};
use crate::pairs::{Pairs, base_of_parents};

/// A list is taken as sorted or distinct if the samples are so against these log-odds.
const SURPRISE: f64 = 3.0;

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
    let mut relations = Relations {
        plan,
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
    for list in format.lists() {
        relations.list(list);
    }
    relations.leave_no_range_empty(format, &fields);
    let mut plan = relations.plan;
    plan.format.settle_names();
    plan
}

/// The first two neighbouring fields of an item or an arm, after any tag, if both are indexes.
fn index_pair(plan: &Plan, values: &Values, second: FieldId) -> Option<([FieldId; 2], Pairs)> {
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
fn cells(plan: &Plan, values: &Values, list: &List) -> Option<([FieldId; 2], [FieldId; 2])> {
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

struct Relations<'a> {
    plan: Plan,
    values: &'a Values<'a>,
    columns: &'a Columns<'a>,
}

impl Relations<'_> {
    fn name(&mut self, pair: [FieldId; 2], names: [&str; 2]) {
        for (field, name) in pair.into_iter().zip(names) {
            if self.plan.format.fields[field].is_anonymous {
                self.plan.format.fields[field].name = name.into();
            }
        }
    }

    fn pair(&mut self, pair @ [first, second]: [FieldId; 2], pairs: &Pairs) {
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

    fn cells(&mut self, pair: [FieldId; 2], sides: [FieldId; 2]) {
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
    fn neighbours(&mut self, first: FieldId, second: FieldId) {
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

    fn list(&mut self, list: &List) {
        let Some(field) = list.only_field() else {
            return;
        };
        let Draw::Integer { high, .. } = self.plan.draws[&field] else {
            return;
        };
        let name = list.name.as_deref().unwrap_or_default();
        if self.plan.format.fields[field].is_anonymous {
            self.plan.format.fields[field].name = name.into();
        }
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

    /// Raises the least value of each field until whatever depends on it has a value to take.
    fn leave_no_range_empty(&mut self, format: &Format, fields: &[FieldId]) {
        for list in format.lists() {
            let [size] = list.length.fields()[..] else {
                continue;
            };
            let length = |value| list.length.evaluate(&|_| Some(value));
            let is_ever_empty = self
                .columns
                .integers(size)
                .any(|value| length(value) == Some(0));
            let least = (0..8).find(|&value| length(value) >= Some(usize::from(!is_ever_empty)));
            self.raise(size, least.unwrap_or_default());
        }
        for field in fields.iter().rev() {
            match self.plan.draws[field] {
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
        let Some(Draw::Integer { low, high }) = self.plan.draws.get_mut(&field) else {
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
                    .plan
                    .limits
                    .entry(owner)
                    .and_modify(|limit| *limit = (least - offset).max(*limit))
            }
            End::MinusLimit(_) => {}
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
