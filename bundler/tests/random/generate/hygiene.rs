//! Variables and labels of few names, inside macros and around their calls. Every name is bound at
//! the outset, so each expression compiles whichever binding hygiene picks.

use super::Generator;
use super::paths::Site;
use crate::model::*;

const VARIABLES: &[Name] = &["v", "w"];
const LABELS: &[Name] = &["'p", "'q"];
const PARAMETERS: &str = "$name:ident, $value:expr";

#[derive(Clone, Default)]
struct Surroundings {
    depth: usize,
    labels: Vec<Name>,
    /// How a call starts that gives a value, and one that binds variables; empty if there is none.
    value_call: String,
    binding_call: String,
    /// Whether this is a macro's body, and whether it has the `PARAMETERS`.
    is_in_macro: bool,
    has_parameters: bool,
}

impl Generator<'_> {
    /// For the crate's own exported macro.
    pub(super) fn hygiene_rules(&mut self, krate: Name) -> String {
        let mut around = Surroundings {
            depth: 2,
            is_in_macro: true,
            has_parameters: true,
            ..Surroundings::default()
        };
        let (outset, bound) = (self.outset(), self.scoped(&around));
        let binding = format!("{outset} let $name = {bound}; {}", self.outset());
        around.binding_call = format!("$crate::{krate}_item!(let ");
        let value = format!("{{ {} {} }}", self.outset(), self.scoped(&around));
        format!(
            "    (let {PARAMETERS}) => {{ {binding} }};\n    (of {PARAMETERS}) => {{ {value} }};\n"
        )
    }

    pub(super) fn hygiene(&mut self, site: Site) -> String {
        let path = match site.callers {
            Some(_) => format!(
                "$crate::{}_item",
                self.program[self.program[site.scope].krate].name
            ),
            None => self.item_macro(site.scope),
        };
        let around = Surroundings {
            depth: 3,
            value_call: format!("{path}!(of "),
            binding_call: format!("{path}!(let "),
            is_in_macro: site.callers.is_some(),
            ..Surroundings::default()
        };
        format!("({{ {} {} }})", self.outset(), self.scoped(&around))
    }

    fn outset(&mut self) -> String {
        format!("let (v, w): (u64, u64) = ({}, {});", self.tag(), self.tag())
    }

    fn variable(&mut self, around: &Surroundings) -> Name {
        match around.has_parameters && self.chance(35) {
            true => "$name",
            false => self.pick(VARIABLES),
        }
    }

    fn scoped(&mut self, around: &Surroundings) -> String {
        let (name, plain) = (self.variable(around), self.pick(VARIABLES));
        let Some(depth) = around.depth.checked_sub(1) else {
            return match self.rng.u32(..12) {
                0..5 if around.has_parameters => format!("($value * 2 + {name})"),
                5..7 if !around.labels.is_empty() => {
                    let label = self.pick(&around.labels);
                    format!("(if {name} % 2 == 0 {{ break {label} {plain} }} else {{ {name} }})")
                }
                7 => {
                    format!("({{ struct Field {{ {plain}: u64 }} (Field {{ {plain} }}).{plain} }})")
                }
                8 if self.chance(30) => format!("format!(\"{{{plain}}}\").parse::<u64>().unwrap()"),
                _ => name.to_owned(),
            };
        };
        let mut inner = Surroundings {
            depth,
            ..around.clone()
        };
        let first = self.scoped(&inner);
        let call = |start: &str| format!("{start}{name}, {first} + {plain})");
        let (open, close) = match self.rng.u32(..12) {
            0..3 if !around.value_call.is_empty() => {
                (format!("({}) % 9973 + ", call(&around.value_call)), "")
            }
            3..5 if !around.binding_call.is_empty() => {
                (format!("{{ {}; ", call(&around.binding_call)), " }")
            }
            5 => (format!("match {first} {{ {name} => "), " }"),
            6 => {
                inner.labels.clear();
                // What `$value` holds may jump to a label, which no closure lets through.
                inner.has_parameters = false;
                (
                    format!("{{ let first_value = {first}; (|{name}: u64| "),
                    ")(first_value) }",
                )
            }
            7 => {
                let label = self.pick(LABELS);
                inner.labels.push(label);
                (
                    format!("{first} + {label}: loop {{ break {label} 1 + "),
                    " }",
                )
            }
            8..10 => (self.local_macro(&mut inner), " }"),
            _ => (format!("{{ let {name} = {first}; "), " }"),
        };
        format!("({open}{}{close})", self.scoped(&inner))
    }

    /// Opens a block with a macro that sees the variables and labels of this place.
    fn local_macro(&mut self, around: &mut Surroundings) -> String {
        let name = format!("local{}", self.tag());
        // In another macro's body, a `$` is that macro's.
        let (pattern, has_parameters) = match around.is_in_macro {
            true => (
                format!("$a{name}:ident, $b{name}:expr"),
                around.has_parameters,
            ),
            false => (PARAMETERS.to_owned(), true),
        };
        let body = self.scoped(&Surroundings {
            is_in_macro: true,
            has_parameters,
            ..around.clone()
        });
        let call = format!("{name}!(");
        around.value_call = call.clone();
        let (shadowed, tag) = (self.pick(VARIABLES), self.tag());
        format!(
            "{{ macro_rules! {name} {{ ({pattern}) => {{ {body} }} }} let {shadowed} = {tag}u64; {call}v, w) + "
        )
    }
}
