//! What an input consists of: values, lists of them, and rows that depend on a tag.

use crate::length::{FieldId, Length};

#[derive(Clone, Debug, Default)]
pub struct Format {
    /// Whether a count comes first, and then `nodes` so many times.
    pub has_cases: bool,
    pub nodes: Vec<Node>,
    /// In the order in which `nodes` mention them.
    pub fields: Vec<Field>,
}

#[derive(Clone, Debug)]
pub enum Node {
    Value(FieldId),
    List(List),
    /// What follows depends on the value of `tag`, which has been read already.
    Choice {
        tag: FieldId,
        arms: Vec<Arm>,
    },
}

#[derive(Clone, Debug)]
pub struct List {
    /// `None` if a loop reads the items one by one.
    pub name: Option<String>,
    pub length: Length,
    pub item: Vec<Node>,
}

#[derive(Clone, Debug)]
pub struct Arm {
    /// None stands for every tag that no other arm has.
    pub tags: Vec<String>,
    pub nodes: Vec<Node>,
}

/// One token of the input, or of each item of a list.
#[derive(Clone, Debug)]
pub struct Field {
    /// Empty until it is named.
    pub name: String,
    /// Whether it has only a stock name, such as `x`, since no code refers to it.
    pub is_anonymous: bool,
    /// As `input!` spells it, such as `Usize1`.
    pub kind: String,
    /// Whether it is the length that `[kind]` reads by itself.
    pub is_implicit: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Integer,
    Real,
    Word,
}

/// Where a field stands.
#[derive(Clone, Default)]
pub struct Place<'f> {
    /// The fields that have been read before it and are still in scope, outermost first.
    pub scope: Vec<FieldId>,
    /// How many of those lie outside its innermost list.
    pub outer: usize,
    /// The lists around it, outermost first.
    pub lists: Vec<&'f List>,
    /// The value directly before it in the same item or arm.
    pub previous: Option<FieldId>,
}

impl Field {
    pub fn new(name: &str, kind: &str) -> Self {
        Self {
            name: name.into(),
            is_anonymous: false,
            kind: kind.into(),
            is_implicit: false,
        }
    }

    /// `None` for a type of the user's own.
    pub fn class(&self) -> Option<Class> {
        match self.kind.as_str() {
            "f32" | "f64" => Some(Class::Real),
            "String" | "Bytes" | "Chars" | "char" | "Byte" | "Line" => Some(Class::Word),
            "Usize1" | "Isize1" | "usize" | "isize" => Some(Class::Integer),
            kind => {
                let bits = kind.strip_prefix(['i', 'u'])?;
                bits.parse::<u8>().ok().map(|_| Class::Integer)
            }
        }
    }

    pub fn is_letter(&self) -> bool {
        matches!(self.kind.as_str(), "char" | "Byte")
    }

    pub fn counts_from_one(&self) -> bool {
        matches!(self.kind.as_str(), "Usize1" | "Isize1")
    }
}

impl List {
    /// The field, if each item is one value.
    pub fn only_field(&self) -> Option<FieldId> {
        match self.item[..] {
            [Node::Value(field)] => Some(field),
            _ => None,
        }
    }

    /// The first two fields of each item.
    pub fn leading_pair(&self) -> Option<[FieldId; 2]> {
        match self.item[..] {
            [Node::Value(first), Node::Value(second), ..] => Some([first, second]),
            _ => None,
        }
    }
}

impl Format {
    pub fn add(&mut self, field: Field) -> FieldId {
        self.fields.push(field);
        self.fields.len() - 1
    }

    pub fn code(&self, length: &Length) -> String {
        length.code(&|field| self.fields[field].name.clone())
    }

    /// Every node, each before those within it.
    pub fn all_nodes(&self) -> Vec<&Node> {
        let (mut all, mut waiting) = (Vec::new(), Vec::from_iter(self.nodes.iter().rev()));
        while let Some(node) = waiting.pop() {
            all.push(node);
            match node {
                Node::Value(_) => {}
                Node::List(list) => waiting.extend(list.item.iter().rev()),
                Node::Choice { arms, .. } => {
                    waiting.extend(arms.iter().flat_map(|arm| &arm.nodes).rev());
                }
            }
        }
        all
    }

    pub fn lists(&self) -> impl Iterator<Item = &List> {
        self.all_nodes().into_iter().filter_map(|node| match node {
            Node::List(list) => Some(list),
            _ => None,
        })
    }

    /// The arms that this field chooses between, if it is a tag.
    pub fn arms_of(&self, field: FieldId) -> Option<&[Arm]> {
        self.all_nodes().into_iter().find_map(|node| match node {
            Node::Choice { tag, arms } if *tag == field => Some(&arms[..]),
            _ => None,
        })
    }

    pub fn is_in_a_length(&self, field: FieldId) -> bool {
        self.lists()
            .any(|list| list.length.fields().contains(&field))
    }

    /// Each field's place.
    pub fn places(&self) -> Vec<Place<'_>> {
        fn visit<'f>(nodes: &'f [Node], mut here: Place<'f>, places: &mut [Place<'f>]) {
            for node in nodes {
                let previous = here.previous.take();
                match node {
                    Node::Value(field) => {
                        places[*field] = Place {
                            previous,
                            ..here.clone()
                        };
                        here.scope.push(*field);
                        here.previous = Some(*field);
                    }
                    Node::List(list) => {
                        let mut inner = here.clone();
                        inner.outer = inner.scope.len();
                        inner.lists.push(list);
                        visit(&list.item, inner, places);
                    }
                    Node::Choice { arms, .. } => {
                        for arm in arms {
                            visit(&arm.nodes, here.clone(), places);
                        }
                    }
                }
            }
        }
        let mut places = vec![Place::default(); self.fields.len()];
        visit(&self.nodes, Place::default(), &mut places);
        places
    }

    /// Names the fields that have no name, and renames any that would hide another or is reserved.
    pub fn settle_names(&mut self, reserved: &[&str]) {
        let scopes = Vec::from_iter(self.places().into_iter().map(|place| place.scope));
        for (field, scope) in scopes.iter().enumerate() {
            let given = Some(self.fields[field].name.clone())
                .filter(|name| !name.is_empty() && name != "_");
            self.fields[field].is_anonymous |= given.is_none();
            let stems = match given {
                Some(name) => vec![name],
                None if self.is_in_a_length(field) => ["n", "m", "len"].map(String::from).into(),
                None if self.arms_of(field).is_some() => vec!["kind".into()],
                None if self.fields[field].class() == Some(Class::Word) => {
                    ["s", "t"].map(String::from).into()
                }
                None => ["x", "y", "z", "w"].map(String::from).into(),
            };
            let is_free = |name: &String| {
                !reserved.contains(&name.as_str())
                    && scope.iter().all(|&other| self.fields[other].name != *name)
            };
            let numbered = (2..).map(|number| format!("{}{number}", stems[0]));
            let name = stems.iter().cloned().chain(numbered).find(is_free);
            self.fields[field].name = name.expect("the numbers never run out");
        }
    }

    /// What is read, in a form that is equal for two spellings of one format. For example, `t`
    /// sub-cases of two numbers read the same as a list of `n` pairs.
    pub fn outline(&self) -> String {
        let outline = self.node_outlines().concat();
        match self.has_cases {
            true => format!("Integer [v0: {outline}] "),
            false => outline,
        }
    }

    /// The outline of each of `nodes`.
    pub fn node_outlines(&self) -> Vec<String> {
        let places = self.places();
        let outline = |node| self.outline_of(std::slice::from_ref(node), &places);
        self.nodes.iter().map(outline).collect()
    }

    fn outline_of(&self, nodes: &[Node], places: &[Place]) -> String {
        let variable = |field: FieldId| {
            format!(
                "v{}",
                places[field].scope.len() + usize::from(self.has_cases)
            )
        };
        let outline = |node: &Node| match node {
            Node::Value(field) => {
                format!(
                    "{:?} ",
                    self.fields[*field].class().unwrap_or(Class::Integer)
                )
            }
            Node::List(list) => match (&list.length, self.outline_of(&list.item, places)) {
                (Length::Number(count @ 0..=100), item) if item.len() < 1000 => {
                    item.repeat(*count as usize)
                }
                (length, item) => format!("[{}: {item}] ", length.code(&variable)),
            },
            Node::Choice { arms, .. } => {
                let arms = arms.iter().map(|arm| self.outline_of(&arm.nodes, places));
                let mut arms = Vec::from_iter(arms);
                arms.dedup();
                arms.join("| ")
            }
        };
        nodes.iter().map(outline).collect()
    }
}
