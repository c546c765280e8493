//! Writes a generator on `cplib::random`. Each value is a draw of its own, so failures shrink.

mod indexes;
mod lists;
mod phrases;
mod plan;
mod planning;
mod values;

pub use plan::Scale;
use plan::{Draw, End, Graph, Plan, Structure};

use crate::code::{Code, WIDTH};
use crate::columns::Columns;
use crate::format::{Arm, Format, List, Node};
use crate::length::FieldId;
use crate::sample::Text;

const SMALL_HEADING: &str = "\
//! Prints one small input. Take every random choice from `rng`, and a failure can be shrunk.";
const LARGE_HEADING: &str = "\
//! Prints one input of the largest size, to see whether the solution fits its limits, or for a hack.
//! The constants are guesses: copy the statement's bounds into them.";
const LARGE_SEED: &str = "\
// With no argument, as in a hack, the seed is 1: a judge wants the same input each time.
let rng = match std::env::args().len() {
    1 => Rng::seeded(1),
    _ => Rng::from_args(),
};";

/// Every text must fit the format.
pub fn program(format: &Format, texts: &[Text], scale: Scale, doubt: Option<&str>) -> String {
    let columns = Columns::read(format, texts).expect("each text fits");
    let plan = planning::plan(format, &columns, scale);
    let mut writer = Writer {
        plan: &plan,
        columns: &columns,
        code: Code::default(),
        line: Vec::new(),
        assumptions: Vec::new(),
    };
    writer.main();

    let mut text = format!("{}\n//!\n", scale.pick(SMALL_HEADING, LARGE_HEADING));
    text += match texts.len() {
        0 => "//! Drafted with no sample. Check what it assumes against the statement:\n",
        _ => "//! Drafted to look like the samples. Check what it assumes against the statement:\n",
    };
    for assumption in writer.assumptions.iter().map(String::as_str).chain(doubt) {
        text += &format!("//! - {assumption}\n");
    }
    text += "use cplib::prelude::*;\nuse cplib::random::Rng;\n\n";
    if scale == Scale::Large {
        text += &constants(&plan);
    }
    text + &writer.code.text
}

fn constants(plan: &Plan) -> String {
    let counts = |field: FieldId| {
        plan.sizes.contains(&field) || matches!(plan.draws[&field], Draw::Word { .. })
    };
    let mut text = String::new();
    if plan.format.has_cases {
        // A statement bounds the sum of the sizes, which one sub-case then takes whole.
        let cases = if plan.limits.keys().copied().any(counts) {
            1
        } else {
            10_000
        };
        text += &format!("const CASES: usize = {};\n", grouped(cases));
    }
    for (&field, &limit) in &plan.limits {
        let is_its_limit = |draw: &Draw| matches!(draw, Draw::Integer { high: End::Limit(owner, _), .. } if *owner == field);
        let (kind, fraction) = match plan.draws[&field] {
            _ if plan
                .structures
                .get(&field)
                .is_some_and(|structure| matches!(structure, Structure::Parents { .. })) =>
            {
                continue;
            }
            Draw::Integer { .. } | Draw::OtherIndex { .. }
                if !plan.draws.values().any(is_its_limit) =>
            {
                continue;
            }
            Draw::Real { .. } => ("f64", ".0"),
            _ if counts(field) => ("usize", ""),
            _ => ("i64", ""),
        };
        let line = format!(
            "const {}: {kind} = {}{fraction};\n",
            plan.constant(field),
            grouped(limit)
        );
        if !text.contains(&line) {
            text += &line;
        }
    }
    if text.is_empty() { text } else { text + "\n" }
}

/// Such as `200_000`.
fn grouped(number: i128) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{}_{:03}", grouped(number / 1000), number % 1000),
    }
}

struct Writer<'a> {
    plan: &'a Plan,
    columns: &'a Columns<'a>,
    code: Code,
    /// The expressions that wait to be printed on one line of the input.
    line: Vec<String>,
    assumptions: Vec<String>,
}

impl Writer<'_> {
    fn main(&mut self) {
        let Plan { format, scale, .. } = self.plan;
        self.code.open("fn main()");
        for line in scale
            .pick("let rng = Rng::from_args();", LARGE_SEED)
            .lines()
        {
            self.code.line(line);
        }
        if format.has_cases {
            if *scale == Scale::Small {
                self.code.line("let cases = rng.range(1..=3);");
            }
            let cases = scale.pick("cases", "CASES");
            self.code.line(&format!("outln!({cases});"));
            self.code.open(&format!("for _ in 0..{cases}"));
        }
        self.nodes(&format.nodes, None);
        if format.has_cases {
            self.code.close();
        }
        self.code.close();
    }

    fn end_line(&mut self) {
        if !self.line.is_empty() {
            self.code
                .line(&format!("outln!({});", self.line.join(", ")));
            self.line.clear();
        }
    }

    /// Whether the samples have the field's first value on a new line, if they have one.
    fn starts_line(&self, field: FieldId) -> Option<bool> {
        self.columns
            .cells(field)
            .first()
            .map(|cell| cell.token.starts_line)
    }

    fn assume(&mut self, field: FieldId, list: Option<&List>) {
        let assumption = self.plan.assumption(field, list);
        if !self.assumptions.contains(&assumption) {
            self.assumptions.push(assumption);
        }
    }

    fn nodes(&mut self, nodes: &[Node], list: Option<&List>) {
        for node in nodes {
            match node {
                Node::Value(field) => self.value(*field, list),
                Node::List(inner) => self.list(inner),
                Node::Choice { tag, arms } => self.choice(*tag, arms, list),
            }
        }
        self.end_line();
    }

    fn value(&mut self, field: FieldId, list: Option<&List>) {
        let plan = self.plan;
        if self.starts_line(field) == Some(true) {
            self.end_line();
        }
        self.assume(field, list);
        let (name, expression) = (plan.name(field), plan.expression(field));
        let is_size = plan.sizes.contains(&field);
        let is_needed = plan
            .draws
            .values()
            .any(|draw| draw.needs().contains(&field));
        let width = self.line.iter().map(String::len).sum::<usize>() + expression.len();
        if list.is_some()
            && !is_size
            && !is_needed
            && plan.format.arms_of(field).is_none()
            && width < WIDTH - 30
        {
            return self.line.push(expression);
        }
        let kind = if is_size && plan.scale == Scale::Small {
            ": usize"
        } else {
            ""
        };
        self.code.line(&format!("let {name}{kind} = {expression};"));
        self.line.push(name.into());
    }

    fn list(&mut self, list: &List) {
        let plan = self.plan;
        if let Some(field) = list.only_field() {
            return self.list_of_values(list, field);
        }
        self.end_line();
        let structure = list
            .leading_pair()
            .and_then(|pair| Some((pair, plan.structures.get(&pair[0])?.clone())));
        let in_structure = if structure.is_some() { 2 } else { 0 };
        match structure {
            Some((
                pair,
                Structure::Graph {
                    kind, is_ordered, ..
                },
            )) => self.open_edges(list, pair, kind, is_ordered),
            Some((
                [row, _],
                Structure::Cells {
                    sides: [_, width],
                    base,
                },
            )) => {
                self.assume(row, Some(list));
                self.code
                    .open(&format!("for cell in {}", plan.list_expression(list, row)));
                let (width, from) = (plan.name(width), if base == 1 { " + 1" } else { "" });
                self.line
                    .push(format!("cell / {width}{from}, cell % {width}{from}"));
            }
            _ => self
                .code
                .open(&format!("for _ in 0..{}", plan.format.code(&list.length))),
        }
        self.nodes(&list.item[in_structure..], Some(list));
        self.code.close();
    }

    fn open_edges(
        &mut self,
        list: &List,
        [first, second]: [FieldId; 2],
        kind: Graph,
        is_ordered: bool,
    ) {
        let plan = self.plan;
        self.assume(first, Some(list));
        let mut edges = plan.list_expression(list, first);
        if kind == Graph::ConnectedWithLoops {
            let (length, end) = (plan.format.code(&list.length), plan.expression(first));
            self.code.line(&format!("let mut all_edges = {edges};"));
            self.code.line(&format!(
                "all_edges.resize_with({length}, || ({end}, {end}));"
            ));
            edges = "all_edges".into();
        }
        let (u, v) = (plan.name(first), plan.name(second));
        self.code.open(&format!("for ({u}, {v}) in {edges}"));
        self.line.push(if is_ordered {
            format!("{u}.min({v}), {u}.max({v})")
        } else {
            format!("{u}, {v}")
        });
    }

    fn list_of_values(&mut self, list: &List, field: FieldId) {
        let plan = self.plan;
        let structure = plan.structures.get(&field);
        let has_own_lines = match self.columns.runs(field).find(|run| run.len() > 1) {
            Some(run) => run[1].token.starts_line,
            None => matches!(plan.draws[&field], Draw::Word { .. }),
        };
        if has_own_lines || self.starts_line(field) != Some(false) {
            self.end_line();
        }
        self.assume(field, Some(list));
        if has_own_lines && structure.is_none() {
            self.code
                .open(&format!("for _ in 0..{}", plan.format.code(&list.length)));
            self.code
                .line(&format!("outln!({});", plan.expression(field)));
            return self.code.close();
        }
        let mut values = plan.list_expression(list, field);
        if let Some(Structure::Maze { sides, marks }) = structure {
            let (name, [height, width]) = (plan.name(field), sides.map(|side| plan.name(side)));
            let cells = format!("rng.distinct({}, 0..{height} * {width})", marks.len());
            self.code.line(&format!("let mut {name} = {values};"));
            self.code.open(&format!(
                "for (cell, mark) in {cells}.into_iter().zip({marks:?}.bytes())"
            ));
            self.code
                .line(&format!("{name}[cell / {width}][cell % {width}] = mark;"));
            self.code.close();
            return self
                .code
                .line(&format!("outln!(lines({name}.iter().map(text)));"));
        }
        if let Some(Structure::Sorted | Structure::Increasing) = structure {
            let name = plan.name(field);
            self.code.line(&format!("let mut {name} = {values};"));
            self.code.line(&format!("{name}.sort();"));
            values = name.into();
        }
        self.line.push(if has_own_lines {
            format!("lines({values})")
        } else {
            values
        });
        self.end_line();
    }

    fn choice(&mut self, tag: FieldId, arms: &[Arm], list: Option<&List>) {
        let is_word = matches!(self.plan.draws[&tag], Draw::Keyword(_));
        let begun = std::mem::take(&mut self.line);
        self.code.open(&format!("match {}", self.plan.name(tag)));
        for (index, arm) in arms.iter().enumerate() {
            let literal = |text: &String| {
                if is_word {
                    format!("{text:?}")
                } else {
                    text.clone()
                }
            };
            let pattern = match arm.tags.is_empty() || index + 1 == arms.len() {
                true => "_".into(),
                false => Vec::from_iter(arm.tags.iter().map(literal)).join(" | "),
            };
            self.code.open(&format!("{pattern} =>"));
            self.line.clone_from(&begun);
            self.nodes(&arm.nodes, list);
            self.code.close_arm();
        }
        self.code.close();
    }
}
