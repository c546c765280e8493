//! The text of functions, consts, structs, traits and `main`.

use super::Generator;
use super::paths::Site;
use crate::model::*;

impl Generator<'_> {
    pub(super) fn write_item(&mut self, def: DefId) {
        let Def {
            name,
            home,
            visibility,
            is_expanded,
            ..
        } = self.program[def];
        let visibility = self.program.spell(visibility, home);
        let maker = self.item_macro(home);
        let text = match self.program[def].kind.clone() {
            Kind::Function(level) => {
                let body = self.expression(Site {
                    level,
                    ..home.into()
                });
                match is_expanded {
                    true => format!("{maker}!(fn [{visibility}] {name} = {body});"),
                    false => format!("{visibility}fn {name}() -> u64 {{ {body} }}"),
                }
            }
            Kind::Const(value) if is_expanded => {
                format!("{maker}!(const [{visibility}] {name} = {value});")
            }
            Kind::Const(value) => format!("{visibility}const {name}: u64 = {value};"),
            Kind::Struct if is_expanded => format!("{maker}!(struct [{visibility}] {name});"),
            Kind::Struct => format!("{visibility}struct {name} {{ pub v: u64 }}"),
            Kind::Trait(members) => format!(
                "{visibility}trait {name} {{\n{}}}",
                self.trait_members(def, &members)
            ),
            Kind::Macro(definition) => return self.write_macro(def, definition),
            Kind::Module { .. } | Kind::Alias(_) | Kind::Primitive => return,
        };
        self.add_item(home, text);
    }

    fn trait_members(&mut self, def: DefId, members: &[TraitMember]) -> String {
        let home = self.program[def].home;
        let site = Site {
            implemented: Some(def),
            ..home.into()
        };
        let write = |&TraitMember { name, is_provided }| match name {
            _ if is_provided => self.member(site, name),
            ASSOCIATED_CONST => format!("const {name}: u64;\n"),
            _ => format!("fn {name}(&self) -> u64;\n"),
        };
        let mut text: String = members.iter().map(write).collect();
        // A `dyn` trait's table holds every method, called or not.
        let is_dyn_compatible = members.iter().all(|member| member.name != ASSOCIATED_CONST);
        if self.program.is_library(home) && !is_dyn_compatible {
            text += &format!("fn {UNCALLED}(&self) {{}}\n");
        }
        text
    }

    /// Some items go behind a feature, with a twin of other numbers for when it is the other way.
    pub(super) fn add_item(&mut self, scope: ScopeId, mut text: String) {
        if self.chance(12) {
            let predicate = self.true_predicate(scope);
            let twin = text.replace(" 1", " 91");
            self.program[scope]
                .items
                .push(format!("#[cfg(not({predicate}))]\n{twin}"));
            text = format!("#[cfg({predicate})]\n{text}");
        }
        self.program[scope].items.push(text);
    }

    pub(super) fn write_root_items(&mut self, root: ScopeId) {
        let salt = format!("pub fn salt() -> u64 {{ {} }}", self.tag());
        let last = match self.program.is_library(root) {
            true => format!("pub mod spare {{ pub fn {UNCALLED}() {{}} }}"),
            false => {
                let site = Site {
                    level: MAIN_LEVEL,
                    ..root.into()
                };
                let lines: String = (0..self.rng.usize(6..20))
                    .map(|line| self.print(site, line))
                    .collect();
                format!("fn main() {{\n{lines}}}")
            }
        };
        self.program[root].items.extend([salt, last]);
        self.write_item_macro(root);
    }

    /// Mostly outside `println!`, since the bundler keeps more for what it sees only as tokens.
    fn print(&mut self, site: Site, line: usize) -> String {
        let term = self.term(site);
        match self.chance(15) {
            true => format!("    println!(\"{line}: {{}}\", {term});\n"),
            false => format!("    let value: u64 = {term}; println!(\"{line}: {{value}}\");\n"),
        }
    }
}
