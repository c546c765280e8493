//! Macros and their calls.

use super::Generator;
use super::editions::FRAGMENT_RULES;
use super::paths::Site;
use crate::model::*;

/// One per crate, under a name of its own, so that no glob makes a call of it ambiguous.
const ITEM_RULES: &str = "
    (fn [$($vis:tt)*] $name:ident = $body:expr) => { $($vis)* fn $name() -> u64 { $crate::salt() + $body } };
    (const [$($vis:tt)*] $name:ident = $value:expr) => { $($vis)* const $name: u64 = $value; };
    (struct [$($vis:tt)*] $name:ident) => { $($vis)* struct $name { pub v: u64 } };
    (impl [$implemented:path] $ty:ty { $($members:tt)* }) => { impl $implemented for $ty { $($members)* } };
";

impl Generator<'_> {
    pub(super) fn write_item_macro(&mut self, root: ScopeId) {
        let Crate { name, root, .. } = self.program[self.program[root].krate];
        let rules = [ITEM_RULES, FRAGMENT_RULES, &self.hygiene_rules(name)].concat();
        let text = format!("#[macro_export]\nmacro_rules! {name}_item {{{rules}}}");
        self.program.macro_texts.insert(root, text);
    }

    /// The path of the crate's own macro for items, or of a dependency's.
    pub(super) fn item_macro(&mut self, scope: ScopeId) -> String {
        let krate = &self.program[self.program[scope].krate];
        match krate
            .dependencies
            .get(self.rng.usize(..=krate.dependencies.len()))
        {
            Some(dependency) => format!(
                "::{}::{}_item",
                dependency.name, self.program[dependency.krate].name
            ),
            None => format!("{}_item", krate.name),
        }
    }

    pub(super) fn write_macro(
        &mut self,
        def: DefId,
        Macro {
            level,
            export,
            callee,
        }: Macro,
    ) {
        let Def {
            name,
            home,
            visibility,
            ..
        } = self.program[def];
        let site = Site {
            level,
            callers: Some(visibility),
            ..home.into()
        };
        let rules = [
            ("", self.term(site)),
            ("here", format!("{callee}()")),
            ("call $function:path", "$function()".to_owned()),
            (
                "on $value:expr, $method:ident",
                "$value.$method()".to_owned(),
            ),
            ("$value:expr", format!("$value + {}", self.term(site))),
        ];
        let rules = rules
            .map(|(pattern, body)| format!("    ({pattern}) => {{ {} + {body} }};\n", self.tag()));
        let text = format!("macro_rules! {name} {{\n{}}}", rules.concat());
        let text = match export {
            Export::None => text,
            Export::Use => format!("{text}\npub(crate) use {name};"),
            Export::Attribute => format!("#[macro_export]\n{text}"),
        };
        self.program.macro_texts.insert(def, text);
    }

    pub(super) fn macro_call(&mut self, site: Site) -> Option<String> {
        let (path, def) = if site.callers.is_none() && self.chance(70) {
            let name = self.pick(&[MACROS, &FUNCTIONS[..1]].concat());
            (name.to_owned(), self.program.plain_macro(site.scope, name)?)
        } else {
            self.find(site, MACROS, |_, _| true)?
        };
        let Kind::Macro(Macro { level, callee, .. }) = self.program[def].kind else {
            unreachable!("only macros have these names");
        };
        if level >= site.level {
            return None;
        }
        let arguments = match self.rng.u32(..5) {
            0 if site.callers.is_none() => {
                let callee = self.program.past_locals(site.scope, callee)?;
                site.can_call(&self.program, callee)
                    .then(|| "here".to_owned())?
            }
            1 => format!("call {}", self.function(site)?),
            2 => self
                .receiver_and_method(site)
                .map(|(value, method)| format!("on {value}, {method}"))?,
            3 => self.term(site),
            _ => String::new(),
        };
        Some(format!("{path}!({arguments})"))
    }
}
