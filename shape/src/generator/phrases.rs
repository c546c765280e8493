//! Spells a plan's parts twice: as expressions for the program, and as assumptions for its header.

use super::plan::{Draw, End, Graph, Plan, Scale, Structure};
use crate::format::List;
use crate::length::{FieldId, Length};

const DECIMALS: usize = 3;

impl Plan {
    pub fn name(&self, field: FieldId) -> &str {
        &self.format.fields[field].name
    }

    /// Fields of one name in different lists or arms share a constant, if their limits are equal.
    pub fn constant(&self, field: FieldId) -> String {
        let stem = |field| self.name(field).trim_matches('_').to_uppercase();
        let mut namesakes = self
            .limits
            .iter()
            .filter(|&(&other, _)| stem(other) == stem(field));
        match namesakes.position(|(_, limit)| *limit == self.limits[&field]) {
            None | Some(0) => format!("MAX_{}", stem(field)),
            Some(place) => format!("MAX_{}_{}", stem(field), place + 1),
        }
    }

    fn end(&self, end: End) -> String {
        let with = |text: String, offset| Length::Field(0).plus(offset).code(&|_| text.clone());
        match (end, self.scale) {
            (End::Number(number), _) => number.to_string(),
            (End::Field(field, offset), _) => with(self.name(field).into(), offset),
            (End::Limit(field, offset), Scale::Small) => (self.limits[&field] + offset).to_string(),
            (End::Limit(field, offset), Scale::Large) => with(self.constant(field), offset),
            (End::MinusLimit(field), _) => format!("-{}", self.end(End::Limit(field, 0))),
        }
    }

    fn range(&self, low: End, high: End) -> String {
        match high {
            End::Field(_, -1) => format!("{}..{}", self.end(low), self.end(high.plus(1))),
            _ => format!("{}..={}", self.end(low), self.end(high)),
        }
    }

    fn indexes(&self, bound: FieldId, base: i128) -> String {
        self.range(End::Number(base), End::Field(bound, base - 1))
    }

    /// A large input takes the largest size.
    fn size(&self, low: End, field: FieldId) -> String {
        let limit = End::Limit(field, 0);
        self.scale.pick(
            format!("rng.range({})", self.range(low, limit)),
            self.end(limit),
        )
    }

    pub fn expression(&self, field: FieldId) -> String {
        let limit = || self.end(End::Limit(field, 0));
        match self.draws[&field] {
            Draw::Integer {
                low,
                high: End::Limit(..),
            } if self.sizes.contains(&field) => self.size(low, field),
            Draw::Integer { low, high } => format!("rng.range({})", self.range(low, high)),
            Draw::OtherIndex { than, bound, base } => {
                match (self.name(than), self.name(bound), base) {
                    (u, n, 0) => format!("({u} + rng.range(1..{n})) % {n}"),
                    (u, n, _) => format!("({u} + rng.range(0..{n} - 1)) % {n} + 1"),
                }
            }
            Draw::EdgeCount {
                vertices,
                is_connected,
                is_simple,
            } => {
                let n = self.name(vertices);
                let low = if is_connected {
                    format!("{n} - 1")
                } else {
                    "1".into()
                };
                let high = if is_simple {
                    format!("({n} * ({n} - 1) / 2).min({})", limit())
                } else {
                    limit()
                };
                self.scale.pick(format!("rng.range({low}..={high})"), high)
            }
            Draw::CellCount {
                sides: [height, width],
            } => {
                let high = format!(
                    "({} * {}).min({})",
                    self.name(height),
                    self.name(width),
                    limit()
                );
                self.scale.pick(format!("rng.range(1..={high})"), high)
            }
            Draw::Real { low } => {
                let real = |end| match (end, self.scale) {
                    (End::Number(_), _) | (_, Scale::Small) => format!("{}.0", self.end(end)),
                    _ => self.end(end),
                };
                format!(
                    "fixed(rng.float({}..{}), {DECIMALS})",
                    real(low),
                    real(End::Limit(field, 0))
                )
            }
            Draw::Word {
                length,
                ref alphabet,
            } => {
                let length = length.map_or_else(
                    || self.size(End::Number(1), field),
                    |length| self.end(length),
                );
                format!("rng.string({length}, {alphabet:?})")
            }
            Draw::Keyword(ref words) => format!("rng.pick(&{words:?})"),
            Draw::OneOf(ref numbers) => format!("rng.pick(&{numbers:?})"),
        }
    }

    /// A vector of the list's values, or of its edges. It still has to be sorted, or given loops.
    pub fn list_expression(&self, list: &List, field: FieldId) -> String {
        let length = self.format.code(&list.length);
        let range = match self.draws[&field] {
            Draw::Integer { low, high } => self.range(low, high),
            _ => String::new(),
        };
        match self.structures.get(&field) {
            Some(Structure::Graph { kind, .. }) => match kind {
                Graph::Tree | Graph::ConnectedWithLoops => format!("rng.tree({range})"),
                Graph::Simple => format!("rng.graph({range}, {length})"),
                Graph::Connected => format!("rng.connected_graph({range}, {length})"),
            },
            Some(&Structure::Cells {
                sides: [height, width],
                ..
            }) => {
                format!(
                    "rng.distinct({length}, 0..{} * {})",
                    self.name(height),
                    self.name(width)
                )
            }
            Some(&Structure::Parents { vertices, base }) => {
                let children = self.range(End::Number(base + 1), End::Field(vertices, base - 1));
                format!("Vec::from_iter(({children}).map(|child| rng.range({base}..child)))")
            }
            Some(Structure::Maze { .. }) => format!(
                "rng.vec({length}, || {}.into_bytes())",
                self.expression(field)
            ),
            Some(Structure::Permutation) => format!("rng.permutation({range})"),
            Some(Structure::Distinct | Structure::Increasing) => {
                format!("rng.distinct({length}, {range})")
            }
            Some(Structure::Sorted) | None => {
                format!("rng.vec({length}, || {})", self.expression(field))
            }
        }
    }

    /// What is assumed of the field, or of its list if that has a structure.
    pub fn assumption(&self, field: FieldId, list: Option<&List>) -> String {
        let name = self.name(field);
        let limit = || self.end(End::Limit(field, 0));
        let values = match self.draws[&field] {
            Draw::Integer { low, high } => format!("in {}", self.range(low, high)),
            Draw::OtherIndex { than, bound, base } => format!(
                "in {}, and not {}",
                self.indexes(bound, base),
                self.name(than)
            ),
            Draw::EdgeCount { .. } | Draw::CellCount { .. } => format!("at most {}", limit()),
            Draw::Real { low } => format!("a real from {} to {}", self.end(low), limit()),
            Draw::Word {
                length,
                ref alphabet,
            } => {
                let length =
                    length.map_or_else(|| format!("up to {}", limit()), |length| self.end(length));
                format!("{length} of the letters {alphabet:?}")
            }
            Draw::Keyword(ref words) => format!("one of {words:?}"),
            Draw::OneOf(ref numbers) => format!("one of {numbers:?}"),
        };
        match (
            self.structures.get(&field),
            list.and_then(|list| list.name.as_deref()),
        ) {
            (
                Some(&Structure::Graph {
                    kind,
                    vertices,
                    base,
                    is_ordered,
                }),
                list,
            ) => {
                let kind = match kind {
                    Graph::Tree => "a tree",
                    Graph::Simple => "a graph with no loops or repeated edges",
                    Graph::Connected => "a connected graph with no loops or repeated edges",
                    Graph::ConnectedWithLoops => "a connected graph",
                };
                let order = if is_ordered { ", lower end first" } else { "" };
                format!(
                    "{}: {kind} on {}{order}",
                    list.unwrap_or("edges"),
                    self.indexes(vertices, base)
                )
            }
            (Some(&Structure::Cells { sides, base }), list) => {
                let [rows, columns] = sides.map(|side| self.indexes(side, base));
                format!(
                    "{}: distinct pairs, in {rows} and {columns}",
                    list.unwrap_or("cells")
                )
            }
            (Some(Structure::Parents { base, .. }), _) => {
                format!("{name}: a tree from root {base}, with each parent before its child")
            }
            (Some(Structure::Maze { marks, .. }), _) => {
                format!("{name}: rows of {values}, with each of {marks:?} once")
            }
            (Some(Structure::Permutation), _) => format!("{name}: a permutation, {values}"),
            (Some(Structure::Distinct), _) => format!("{name}: distinct, {values}"),
            (Some(Structure::Sorted), _) => format!("{name}: sorted, {values}"),
            (Some(Structure::Increasing), _) => format!("{name}: sorted and distinct, {values}"),
            (None, Some(list)) if list != name => format!("{name} of {list}: {values}"),
            (None, _) => format!("{name}: {values}"),
        }
    }
}
