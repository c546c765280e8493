//! std's macros that read what the judge does not have: cargo's settings, and files.

use proc_macro2::{Group, Literal, Span, TokenTree};

use super::tokens::{Caller, Pass, Setting};
use crate::configure::{BuiltinError, Config, Predicate, evaluate_string};
use crate::edit::Edit;
use crate::error::Result;
use crate::expand::cfg_select;
use crate::load::{read_bytes, read_text};
use crate::plan::SOLUTION;
use crate::tokens::{self, Peek, trees};

/// Their values are paths on this machine.
const LOCAL_PATHS: [&str; 3] = ["CARGO_MANIFEST_DIR", "CARGO_MANIFEST_PATH", "OUT_DIR"];

impl Pass<'_, '_, '_, '_> {
    /// Returns whether the call is of such a macro, and needs nothing more.
    pub fn adapt_builtin(
        &mut self,
        tokens: &[TokenTree],
        at: usize,
        arguments: &Group,
        setting: Setting,
    ) -> Result<bool> {
        let name = tokens[at].to_string();
        let Some(first) = self.builtin_start(tokens, at, &name) else {
            return Ok(false);
        };
        let span = tokens[at].span();
        if name == "cfg" && tokens::has_metavariable(arguments.stream()) {
            self.adapt_predicate(&trees(arguments.stream()), setting)?;
            return Ok(true);
        }
        if name == "cfg_select" {
            for (predicate, body) in cfg_select::arms(&trees(arguments.stream())) {
                if !predicate.is_word(0, "_") {
                    self.adapt_predicate(predicate, setting)?;
                }
                self.walk(body.iter().cloned().collect(), setting)?;
            }
            return Ok(true);
        }
        let mut values = Vec::new();
        for caller in setting.callers {
            let value = match &*name {
                "stringify" => return Ok(true),
                "cfg" => self.cfg(caller, arguments),
                "env" | "option_env" => self.variable(caller, name == "env", arguments, span)?,
                "include" | "include_str" | "include_bytes" => {
                    Some(self.file(caller, &name, arguments, span)?)
                }
                "module_path" => Some(self.module_path(caller)),
                "line" if self.krate != SOLUTION && !setting.is_in_body => {
                    Some(format!("{}u32", span.start().line))
                }
                _ => return Ok(false),
            };
            let as_written = || self.text(tokens.bytes(first, at + 2)).to_owned();
            values.push((*caller, value.unwrap_or_else(as_written)));
        }
        let text = match values.windows(2).all(|pair| pair[0].1 == pair[1].1) {
            true => values.swap_remove(0).1,
            false => match self.by_crate(values, setting) {
                Some(text) => text,
                None if name == "module_path" => return Ok(true),
                None => return Err(self.disagreement(span)),
            },
        };
        self.edit(Edit::replace(tokens.bytes(first, at + 2), text));
        Ok(true)
    }

    /// Where the path starts, if it leads to std.
    fn builtin_start(&self, tokens: &[TokenTree], at: usize, name: &str) -> Option<usize> {
        if tokens.follows(at, '$') {
            return None;
        }
        if !tokens.is_operator(at.wrapping_sub(2), "::") {
            return (!self
                .relocator
                .kept
                .own_macro_names
                .contains(&(self.krate, name.into())))
            .then_some(at);
        }
        let first = at
            .checked_sub(3)
            .filter(|&first| tokens.is_word(first, "std") || tokens.is_word(first, "core"))?;
        let is_global = tokens.is_operator(first.wrapping_sub(2), "::");
        let continues_path = is_global
            && tokens
                .ident(first.wrapping_sub(3))
                .is_some_and(|word| !tokens::is_keyword(&word.to_string()));
        (!continues_path).then_some(if is_global { first - 2 } else { first })
    }

    /// Each calling crate gets a macro of one name, with its own value.
    fn by_crate(&mut self, mut values: Vec<(Caller, String)>, setting: Setting) -> Option<String> {
        values.sort();
        values.dedup_by(|next, kept| next.0.krate == kept.0.krate && next.1 == kept.1);
        if values
            .windows(2)
            .any(|pair| pair[0].0.krate == pair[1].0.krate)
        {
            return None;
        }
        self.relocator.caller_macro_count += 1;
        let name = format!("__by_caller_{}", self.relocator.caller_macro_count);
        for (caller, value) in values {
            let root = self.relocator.program.roots[&caller.krate];
            self.relocator.add(
                root,
                format!("macro_rules! {name} {{ () => {{ {value} }} }} use {name};"),
            );
        }
        Some(format!("{}::{name}!()", self.callers_root(setting)))
    }

    fn cfg(&mut self, caller: &Caller, arguments: &Group) -> Option<String> {
        let predicate = trees(arguments.stream());
        let names = tokens::words(arguments.stream()).into_iter();
        self.relocator
            .findings
            .settings_read
            .extend(names.map(|name| (caller.krate, name)));
        let decided = self
            .relocator
            .sources
            .config(caller.krate)
            .predicate(&predicate);
        if self.krate == SOLUTION && decided == Config::bare().predicate(&predicate) {
            return None;
        }
        Some(match decided {
            Predicate::Open(text) => format!("cfg!({text})"),
            decided => (decided == Predicate::True).to_string(),
        })
    }

    fn variable(
        &mut self,
        caller: &Caller,
        is_required: bool,
        arguments: &Group,
        span: Span,
    ) -> Result<Option<String>> {
        let (place, config) = (
            self.place(span),
            self.relocator.sources.config(caller.krate),
        );
        let key = evaluate_string(arguments.stream(), config).map_err(|error| error.at(&place))?;
        let mut value = config.variables.get(&key).cloned();
        let mut folders = LOCAL_PATHS
            .iter()
            .filter_map(|key| config.variables.get(*key));
        if folders.any(|folder| value.as_ref().is_some_and(|value| value.contains(folder))) {
            self.relocator
                .findings
                .local_paths
                .insert((place.clone(), key.clone()));
            value = Some(".".to_owned());
        }
        self.relocator
            .findings
            .settings_read
            .insert((caller.krate, key.as_str().into()));
        Ok(
            match (value.map(|value| Literal::string(&value)), is_required) {
                (Some(literal), true) => Some(literal.to_string()),
                (Some(literal), false) => Some(format!("::std::option::Option::Some({literal})")),
                (None, false) if key.starts_with("CARGO") => {
                    Some("::std::option::Option::None::<&'static str>".to_owned())
                }
                (None, false) => None,
                (None, true) => return Err(BuiltinError::UnsetVariable(key).at(&place)),
            },
        )
    }

    fn file(
        &mut self,
        caller: &Caller,
        name: &str,
        arguments: &Group,
        span: Span,
    ) -> Result<String> {
        let (place, relocator) = (self.place(span), &mut *self.relocator);
        let path = relocator
            .sources
            .included_path(caller.source, arguments.stream(), &place)?;
        let names = tokens::any(arguments.stream(), |tokens, at| {
            tokens[at].to_string() == "\"OUT_DIR\""
        });
        relocator
            .findings
            .settings_read
            .extend(names.then(|| (caller.krate, "OUT_DIR".into())));
        match name {
            "include_str" => Ok(Literal::string(&read_text(&path, &place)?).to_string()),
            "include_bytes" => Ok(Literal::byte_string(&read_bytes(&path, &place)?).to_string()),
            _ => {
                let source =
                    relocator
                        .sources
                        .read(caller.krate, &path, Some(self.source), place)?;
                relocator.adapt_tokens(source, caller.module)?;
                let tokens = relocator.sources[source].tokens.clone();
                let needs_brackets =
                    trees(tokens.clone()).len() > 1 && syn::parse2::<syn::Expr>(tokens).is_ok();
                let text = crate::emit::on_one_line(&relocator.render(source));
                Ok(if needs_brackets {
                    format!("({text})")
                } else {
                    text
                })
            }
        }
    }

    fn module_path(&self, caller: &Caller) -> String {
        let mut names = self.relocator.program.module_names(caller.module);
        names.insert(
            0,
            self.relocator.sources.plan[caller.krate]
                .name
                .as_str()
                .into(),
        );
        Literal::string(&names.join("::")).to_string()
    }
}
