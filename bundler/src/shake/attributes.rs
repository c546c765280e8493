//! Attributes that are procedural macros: rewritten if the table has them, else refused.

use proc_macro2::{Span, TokenTree};

use super::Shaker;
use crate::configure::{Attribute, Predicate};
use crate::procedural::{Application, Subject};
use crate::resolve::{DefId, Found, Kind, Namespace, Path, Site, Target, Trail};
use crate::tokens::{self, Peek, name_of};

impl<'a> Shaker<'a, '_> {
    pub(super) fn scan_attribute(&mut self, site: Site, tokens: &[TokenTree]) {
        if tokens.is_word(0, "cfg") || tokens.is_word(0, "cfg_attr") {
            self.kept.has_passed_cfg |= tokens::has_metavariable(tokens.iter().cloned().collect());
        }
        let mut attributes = Vec::new();
        let config = self.sources.config(self.program[site.scope].krate);
        config.open(tokens, Predicate::True, &mut attributes);
        for (def, span) in attributes
            .iter()
            .flat_map(|own| self.procedural_macros_in(site, own))
            .collect::<Vec<_>>()
        {
            self.refuse_procedural(def, site, span);
        }
    }

    /// The procedural macros that an attribute is, or derives. Keeps the imports of std's.
    fn procedural_macros_in(&mut self, site: Site, attribute: &Attribute) -> Vec<(DefId, Span)> {
        let paths: Vec<_> = match attribute.is("derive") {
            true => tokens::split_commas(&attribute.arguments).collect(),
            false => vec![&attribute.tokens[..]],
        };
        let mut macros = Vec::new();
        for tokens in paths {
            let length = (0..tokens.len())
                .take_while(|&at| tokens.ident(at).is_some() || tokens.is_punct(at, ':'));
            let segments = length
                .filter_map(|at| tokens.ident(at))
                .map(name_of)
                .collect();
            let path = Path {
                segments,
                ..Path::default()
            };
            let mut trail = Trail::default();
            let found = self
                .program
                .resolve(site, &path, Namespace::Macro, &mut trail);
            let is_foreign = |found: &Found| matches!(found.target, Target::Foreign(_));
            if attribute.is("derive") && found.iter().any(is_foreign) {
                self.follow(site, &path, trail, false);
            }
            for found in found {
                if let Target::Def(def) = found.target
                    && matches!(self.program[def].kind, Kind::Procedural)
                {
                    macros.push((def, tokens[0].span()));
                }
            }
        }
        macros
    }

    /// `subject` is what the attributes stand on, if the table could rewrite it.
    pub(super) fn use_attribute(
        &mut self,
        site: Site,
        syntax: &syn::Attribute,
        subject: Option<Subject<'a>>,
    ) {
        let program = self.program;
        let config = self.sources.config(program[site.scope].krate);
        for attribute in config.attributes(std::slice::from_ref(syntax)).0 {
            for (def, span) in self.procedural_macros_in(site, &attribute) {
                let package = &self.sources.plan[program.crate_of(def)].package.name;
                let is_plain = attribute.condition == Predicate::True;
                let application = subject.filter(|_| is_plain).and_then(|subject| {
                    Application::new(package, &program[def].name, subject, site, syntax)
                });
                let Some(application) = application else {
                    return self.refuse_procedural(def, site, span);
                };
                for needed in application.needs() {
                    let segments = needed.split("::").map(Into::into).collect();
                    let path = Path {
                        segments,
                        is_global: true,
                        head_bytes: None,
                    };
                    self.use_path(site, &path, Namespace::Type, false);
                    self.use_path(site, &path, Namespace::Value, false);
                }
                self.kept.procedural.push(application);
            }
        }
    }
}
