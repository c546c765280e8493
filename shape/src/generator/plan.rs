//! What a generator is to draw for each field, and which structure each list has.

use std::collections::BTreeMap;

use crate::format::Format;
use crate::length::FieldId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// For finding and shrinking a wrong answer.
    Small,
    /// The largest input, with its bounds as named constants.
    Large,
}

impl Scale {
    pub(crate) fn pick<T>(self, small: T, large: T) -> T {
        match self {
            Self::Small => small,
            Self::Large => large,
        }
    }
}

pub struct Plan {
    /// With each field named for its role, unless it had a name.
    pub format: Format,
    pub scale: Scale,
    pub draws: BTreeMap<FieldId, Draw>,
    /// By the first field of the list's item.
    pub structures: BTreeMap<FieldId, Structure>,
    /// The fields that count something, and so are `usize`.
    pub sizes: Vec<FieldId>,
    /// Each field's largest value or length, where no other field gives it.
    pub limits: BTreeMap<FieldId, i128>,
}

/// One end of a range. The range includes it.
#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Number(i128),
    /// A field's value, plus a number.
    Field(FieldId, i128),
    /// A field's limit, plus a number.
    Limit(FieldId, i128),
    MinusLimit(FieldId),
}

#[derive(Clone)]
pub enum Draw {
    Integer {
        low: End,
        high: End,
    },
    /// An index from `base` among `bound` things, which differs from the index `than`.
    OtherIndex {
        than: FieldId,
        bound: FieldId,
        base: i128,
    },
    /// As many edges as a graph on so many vertices may have.
    EdgeCount {
        vertices: FieldId,
        is_connected: bool,
        is_simple: bool,
    },
    /// At most as many as a grid has cells.
    CellCount {
        sides: [FieldId; 2],
    },
    Real {
        low: End,
    },
    /// With no length, it has any up to its limit.
    Word {
        length: Option<End>,
        alphabet: String,
    },
    Keyword(Vec<String>),
    OneOf(Vec<i32>),
}

#[derive(Clone)]
pub enum Structure {
    /// The item's first two fields are an edge's ends, and `base` is the first vertex.
    Graph {
        kind: Graph,
        vertices: FieldId,
        base: i128,
        is_ordered: bool,
    },
    /// The item's first two fields are a row and a column from `base`, and no cell comes twice.
    Cells {
        sides: [FieldId; 2],
        base: i128,
    },
    /// Each vertex but `base` has a parent before it.
    Parents {
        vertices: FieldId,
        base: i128,
    },
    /// A grid of words in which each mark occurs once.
    Maze {
        sides: [FieldId; 2],
        marks: String,
    },
    Permutation,
    Distinct,
    Sorted,
    Increasing,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Graph {
    Tree,
    Simple,
    Connected,
    ConnectedWithLoops,
}

impl End {
    pub fn plus(self, number: i128) -> Self {
        match self {
            Self::Number(value) => Self::Number(value + number),
            Self::Field(field, offset) => Self::Field(field, offset + number),
            Self::Limit(field, offset) => Self::Limit(field, offset + number),
            Self::MinusLimit(_) => self,
        }
    }
}

impl Draw {
    /// The fields whose values it needs.
    pub fn needs(&self) -> Vec<FieldId> {
        let field = |end: &End| match *end {
            End::Field(field, _) => Some(field),
            _ => None,
        };
        match self {
            Self::Integer { low, high } => [low, high].into_iter().filter_map(field).collect(),
            Self::OtherIndex { than, bound, .. } => vec![*than, *bound],
            Self::EdgeCount { vertices, .. } => vec![*vertices],
            Self::CellCount { sides } => sides.to_vec(),
            Self::Word { length, .. } => length.iter().filter_map(field).collect(),
            Self::Real { .. } | Self::Keyword(_) | Self::OneOf(_) => Vec::new(),
        }
    }
}

/// The range of the indexes from `base` among `bound` things.
pub fn indexes(bound: FieldId, base: i128) -> Draw {
    Draw::Integer {
        low: End::Number(base),
        high: End::Field(bound, base - 1),
    }
}
