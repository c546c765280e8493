//! Gives a guessed format the names and the index types that a contestant would.

use super::evidence::answer_lines;
use crate::columns::Columns;
use crate::format::{Arm, Class, Format, List, Node, Place};
use crate::length::{FieldId, Length};
use crate::pairs::{Pairs, base_of_parents};
use crate::sample::Text;

pub fn named(plain: &Format, columns: &Columns, texts: &[Text]) -> Format {
    let mut namer = Namer {
        plain,
        columns,
        places: plain.places(),
        answer_lines: answer_lines(texts),
        format: plain.clone(),
        sizes: Vec::from_iter(plain.lists().flat_map(|list| list.length.fields())),
        base: 1,
        // The draft's own variable.
        taken: vec!["answer".into()],
    };
    namer.find_lengths_of_words();
    for (index, node) in plain.nodes.iter().enumerate() {
        if let Node::List(list) = node {
            let names = namer.list(list);
            let name = Some(namer.first_free(names));
            namer.format.nodes[index] = Node::List(List {
                name,
                ..list.clone()
            });
        }
    }
    for node in &plain.nodes {
        if let Node::Value(field) = node {
            namer.value(*field);
        }
    }
    namer.format.settle_names(&[]);
    namer.format
}

type Names = &'static [&'static str];

struct Namer<'a> {
    plain: &'a Format,
    columns: &'a Columns<'a>,
    places: Vec<Place<'a>>,
    answer_lines: usize,
    format: Format,
    /// The fields that give the length of a list or a word, or that bound indexes.
    sizes: Vec<FieldId>,
    /// The first index, 0 or 1.
    base: i128,
    taken: Vec<String>,
}

impl Namer<'_> {
    fn first_free(&mut self, names: &[&str]) -> String {
        let numbered = (2..).map(|number| format!("{}{number}", names[0]));
        let mut all = names.iter().map(|&name| name.to_owned()).chain(numbered);
        let name = all
            .find(|name| !self.taken.contains(name))
            .expect("the numbers never run out");
        self.taken.push(name.clone());
        name
    }

    fn is_word(&self, field: FieldId) -> bool {
        self.plain.fields[field].class() == Some(Class::Word)
    }

    fn find_lengths_of_words(&mut self) {
        for (field, place) in self.places.iter().enumerate() {
            if self.is_word(field) && !self.plain.fields[field].is_letter() {
                self.sizes
                    .extend(self.columns.length_of_word(field, &place.scope));
            }
        }
    }

    fn value(&mut self, field: FieldId) {
        let is_size =
            self.sizes.contains(&field) && self.plain.fields[field].class() == Some(Class::Integer);
        let counts_queries = self.format.lists().any(|list| {
            list.name.as_deref() == Some("queries") && list.length == Length::Field(field)
        });
        let names: Names = match self.plain.fields[field].class() {
            Some(Class::Word) => &["s", "t", "u"],
            _ if counts_queries && field > 0 => &["q"],
            _ if is_size => &["n", "m", "k", "l"],
            Some(Class::Integer) if self.sizes.is_empty() && self.plain.nodes.len() <= 3 => {
                &["n", "m", "k"]
            }
            _ if self.sizes.is_empty() => &["a", "b", "c", "d", "e", "f", "g", "h"],
            Some(Class::Integer) => &["k", "x", "y", "z", "w"],
            _ => &["x", "y", "z", "w"],
        };
        self.format.fields[field].name = self.first_free(names);
        if is_size {
            self.format.fields[field].kind = "usize".into();
        }
    }

    fn list(&mut self, list: &List) -> Names {
        if let Some(field) = list.only_field() {
            return self.list_of_values(list, field);
        }
        match &list.item[..] {
            [Node::Value(_), Node::Choice { arms, .. }] => {
                arms.iter().for_each(|arm| self.arm(arm));
                &["queries"]
            }
            [Node::List(_)] => &["grid", "other"],
            [.., Node::List(_)] => &["lists"],
            _ => list
                .leading_pair()
                .map_or(&["rows"], |pair| self.rows(list, pair)),
        }
    }

    fn list_of_values(&mut self, list: &List, field: FieldId) -> Names {
        if self.is_word(field) && !self.plain.fields[field].is_letter() {
            let width = |cell: &crate::columns::Cell| cell.token.text.len();
            let is_even = self
                .columns
                .runs(field)
                .all(|run| run.iter().all(|cell| width(cell) == width(&run[0])));
            return if is_even {
                &["grid", "other"]
            } else {
                &["words"]
            };
        }
        if let Some(base) = base_of_parents(self.columns, field, &list.length) {
            self.index(field, base);
            return &["parents"];
        }
        &["a", "b", "c", "d", "e"]
    }

    fn rows(&mut self, list: &List, pair: [FieldId; 2]) -> Names {
        let is_last =
            matches!(self.plain.nodes.last(), Some(Node::List(last)) if std::ptr::eq(last, list));
        let rows = self.columns.count(pair[0]);
        let are_queries =
            is_last && self.answer_lines == rows && rows > self.columns.runs(pair[0]).count();
        let pairs = self
            .pairs(pair)
            .filter(|pairs| pairs.is_tree || !list.length.fields().contains(&pairs.bound));
        let Some(pairs) = pairs else {
            return match list.item.len() {
                _ if are_queries && list.length.as_field() > Some(0) => &["queries"],
                2 => &["pairs"],
                _ => &["rows"],
            };
        };
        // A size that was read for the rows alone counts vertices. Else it may count a sequence.
        let indexes_sequence = self.sizes.contains(&pairs.bound);
        self.sizes.push(pairs.bound);
        pair.iter().for_each(|&field| self.index(field, pairs.base));
        if pairs.is_tree {
            &["edges"]
        } else if are_queries {
            &["queries"]
        } else if pairs.is_ordered && (pairs.has_loops || (indexes_sequence && !pairs.is_connected))
        {
            &["ranges"]
        } else {
            &["edges", "pairs"]
        }
    }

    /// A query's arguments: a range, two vertices or a place, and then values.
    fn arm(&mut self, arm: &Arm) {
        let [Node::Value(first), ..] = arm.nodes[..] else {
            return;
        };
        let bound = self.places[first].scope[0];
        let is_index = |field| self.is_integer(field) && self.columns.is_within(field, bound);
        let is_sized = self.sizes.contains(&bound)
            && self.places[first].lists[0].length != Length::Field(bound);
        if !is_sized || !is_index(first) {
            return;
        }
        let has_zero = |field| self.columns.integers(field).any(|value| value == 0);
        let tagged = self.places[first].scope.last().map_or(0, |tag| *tag);
        let base = i128::from(!has_zero(first) && !has_zero(tagged));
        match arm.nodes.get(1) {
            Some(&Node::Value(second))
                if is_index(second)
                    && self.columns.count(second) > 1
                    && self.columns.always(second, first, |r, l| l <= r) =>
            {
                for (field, name) in [(first, "l"), (second, "r")] {
                    self.index(field, base);
                    self.format.fields[field].name = name.into();
                }
            }
            _ => {
                self.index(first, base);
                self.format.fields[first].name = "i".into();
            }
        }
    }

    fn is_integer(&self, field: FieldId) -> bool {
        self.plain.fields[field].class() == Some(Class::Integer)
    }

    fn pairs(&self, pair: [FieldId; 2]) -> Option<Pairs> {
        let pairs = Pairs::of(self.columns, pair, &self.places[pair[0]])?;
        [pair[0], pair[1], pairs.bound]
            .iter()
            .all(|&field| self.is_integer(field))
            .then_some(pairs)
    }

    /// Once indexes have counted from 0, later ones do too.
    fn index(&mut self, field: FieldId, base: i128) {
        self.base = self.base.min(base);
        if self.is_integer(field) {
            self.format.fields[field].kind = if self.base == 1 { "Usize1" } else { "usize" }.into();
        }
    }
}
