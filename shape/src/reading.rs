//! Writes the code that reads a format.

use crate::code::{Code, WIDTH};
use crate::format::{Arm, Class, Format, List, Node};
use crate::length::FieldId;

/// Why the format may be wrong, and at which of its outermost nodes.
pub struct Doubt {
    pub node: usize,
    pub reason: String,
}

/// The body of one `input!` for as many of the nodes as it can read.
pub fn declarations(format: &Format, nodes: &[Node]) -> String {
    let writer = Writer {
        format,
        merges_arms: true,
    };
    let declared = nodes.iter().filter(|node| !writer.is_implicit(node));
    Vec::from_iter(declared.map_while(|node| writer.declaration(node))).join(", ")
}

pub fn statements(format: &Format, doubt: Option<&Doubt>) -> String {
    let mut code = Code::default();
    Writer {
        format,
        merges_arms: false,
    }
    .block(&format.nodes, doubt, &mut code);
    code.text
}

struct Writer<'f> {
    format: &'f Format,
    /// Whether arms that are all alike are read as one tuple, and not by a `match`.
    merges_arms: bool,
}

/// A declaration, and the comment that ends its line.
type Declared = (String, Option<String>);

impl Writer<'_> {
    fn block(&self, nodes: &[Node], doubt: Option<&Doubt>, code: &mut Code) {
        let mut waiting = Vec::new();
        for (index, node) in nodes.iter().enumerate() {
            let comment = doubt.filter(|doubt| doubt.node == index);
            let comment = comment.map(|doubt| format!("// Unsure: {}.", doubt.reason));
            if self.is_implicit(node) {
                continue;
            }
            if let Some(declaration) = self.declaration(node) {
                waiting.push((declaration, comment));
                continue;
            }
            write_input(&std::mem::take(&mut waiting), code);
            comment.inspect(|comment| code.line(comment));
            match node {
                Node::List(list) => {
                    code.open(&format!(
                        "for _ in 0..{}",
                        self.length(list).unwrap_or("read!(usize)".into())
                    ));
                    self.block(&list.item, None, code);
                    code.close();
                }
                Node::Choice { tag, arms } => self.choice(*tag, arms, code),
                Node::Value(_) => unreachable!("every value can be declared"),
            }
        }
        write_input(&waiting, code);
    }

    fn choice(&self, tag: FieldId, arms: &[Arm], code: &mut Code) {
        let (name, kind) = (&self.format.fields[tag].name, self.kind(tag));
        let literal = |text: &String| match (kind, text.chars().next()) {
            ("char", Some(letter)) => format!("{letter:?}"),
            ("String", _) => format!("{text:?}"),
            _ => text.clone(),
        };
        let suffix = if kind == "String" { ".as_str()" } else { "" };
        code.open(&format!("match {name}{suffix}"));
        for arm in arms {
            let pattern = Vec::from_iter(arm.tags.iter().map(literal)).join(" | ");
            code.open(&format!(
                "{} =>",
                if arm.tags.is_empty() { "_" } else { &pattern }
            ));
            self.block(&arm.nodes, None, code);
            code.close();
        }
        if arms.iter().all(|arm| !arm.tags.is_empty()) {
            code.line("_ => unreachable!(),");
        }
        code.close();
    }

    fn is_implicit(&self, node: &Node) -> bool {
        matches!(node, Node::Value(field) if self.format.fields[*field].is_implicit)
    }

    /// `None` if only a loop or a `match` can read it.
    fn declaration(&self, node: &Node) -> Option<String> {
        match node {
            Node::Value(field) => Some(format!(
                "{}: {}",
                self.format.fields[*field].name,
                self.kind(*field)
            )),
            Node::List(list) => Some(format!("{}: {}", list.name.as_ref()?, self.list(list)?)),
            Node::Choice { .. } => None,
        }
    }

    /// A type of the solution's own is not at hand in another program.
    fn kind(&self, id: FieldId) -> &str {
        let field = &self.format.fields[id];
        let is_tag = self.format.arms_of(id).is_some();
        match field.class() {
            _ if self.format.is_in_a_length(id) => "usize",
            Some(Class::Word) if is_tag && field.is_letter() => "char",
            Some(Class::Word) if is_tag => "String",
            Some(_) => &field.kind,
            None => "i64",
        }
    }

    /// `None` if the list's length comes with it.
    fn length(&self, list: &List) -> Option<String> {
        match list.length.as_field() {
            Some(field) if self.format.fields[field].is_implicit => None,
            _ => Some(self.format.code(&list.length)),
        }
    }

    fn list(&self, list: &List) -> Option<String> {
        let item = match &self.parts(&list.item)?[..] {
            [only] => only.clone(),
            parts => format!("({})", parts.join(", ")),
        };
        Some(match self.length(list) {
            Some(length) => format!("[{item}; {length}]"),
            None => format!("[{item}]"),
        })
    }

    fn parts(&self, nodes: &[Node]) -> Option<Vec<String>> {
        let mut parts = Vec::new();
        for node in nodes.iter().filter(|node| !self.is_implicit(node)) {
            match node {
                Node::Value(field) if self.format.is_in_a_length(*field) => return None,
                Node::Value(field) => parts.push(self.kind(*field).to_owned()),
                Node::List(list) => parts.push(self.list(list)?),
                Node::Choice { .. } if !self.merges_arms => return None,
                Node::Choice { arms, .. } => {
                    let widened = |arm: &Arm| {
                        let kinds = self.parts(&arm.nodes)?.into_iter();
                        let wide =
                            |kind: String| kind.replace("Usize1", "i64").replace("usize", "i64");
                        Some(Vec::from_iter(kinds.map(wide)))
                    };
                    let mut arms = arms.iter().map(widened).collect::<Option<Vec<_>>>()?;
                    arms.dedup();
                    parts.extend(arms.pop().filter(|_| arms.is_empty())?);
                }
            }
        }
        Some(parts)
    }
}

fn write_input(declared: &[Declared], code: &mut Code) {
    let joined = |declared: &[Declared]| {
        Vec::from_iter(declared.iter().map(|(text, _)| text.as_str())).join(", ")
    };
    if declared.is_empty() {
        return;
    }
    let line = format!("input! {{ {} }}", joined(declared));
    if line.len() + 4 <= WIDTH && declared.iter().all(|(_, comment)| comment.is_none()) {
        return code.line(&line);
    }
    let is_plain = |(text, comment): &Declared| !text.contains('[') && comment.is_none();
    code.open("input!");
    for line in declared.chunk_by(|a, b| is_plain(a) && is_plain(b)) {
        match &line[0].1 {
            Some(comment) => code.line(&format!("{}, {comment}", joined(line))),
            None => code.line(&format!("{},", joined(line))),
        }
    }
    code.close();
}
