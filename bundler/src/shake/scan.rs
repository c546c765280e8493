//! Reads tokens that are not parsed, and keeps all that they could name.

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};

use super::Shaker;
use super::macros::Splice;
use super::members::Access;
use super::paths::is_builtin_type;
use crate::expand::root_name;
use crate::plan::CrateId;
use crate::resolve::{Namespace, Path, Site, Target, Trail, imports_of};
use crate::tokens::{self, Name, Peek, flattened, is_keyword, name_of, string_value};

#[derive(Clone, Copy)]
pub struct Scan<'l> {
    pub site: Site,
    /// What `$crate` means.
    pub home: Option<CrateId>,
    /// Variables that surely hide any item of their name.
    pub locals: &'l [Name],
}

impl Shaker<'_, '_> {
    pub(super) fn scan(&mut self, scan: Scan, stream: TokenStream) {
        let tokens = flattened(stream);
        let mut at = 0;
        while at < tokens.len() {
            at = self.scan_at(scan, &tokens, at);
        }
    }

    /// Returns the position after what it has read.
    fn scan_at(&mut self, scan: Scan, tokens: &[TokenTree], at: usize) -> usize {
        let scope = scan.site.scope;
        if let Some((brackets, last)) = tokens.attribute(at) {
            self.scan_attribute(scan.site, &flattened(brackets.stream()));
            return last + 1;
        }
        if let Some(alias) = tokens.ident(at + 1)
            && (tokens.is_word(at, "type")
                || tokens.is_word(at, "as") && !is_builtin_type(&name_of(alias)))
        {
            self.declare(&name_of(alias));
        }
        let is_dot = tokens.is_punct(at, '.') && !tokens.follows(at, '.');
        let declares_member =
            tokens.is_word(at, "fn") || tokens.is_word(at, "const") && !tokens.follows(at, '*');
        if (is_dot || declares_member) && tokens.is_punct(at + 1, '$') {
            self.add_splice(Splice::Member(scope));
        } else if let Some(name) = tokens.ident(at + 1).filter(|_| is_dot) {
            match tokens.group(at + 2, Delimiter::Parenthesis) {
                Some(arguments) => {
                    let arity = arguments.stream().is_empty().then_some(0);
                    self.use_member(scope, name_of(name), Access::Method(arity));
                }
                None if tokens.is_operator(at + 2, "::") || tokens.is_punct(at + 2, '$') => {
                    self.use_member(scope, name_of(name), Access::Method(None));
                }
                None => {}
            }
            return at + 2;
        } else if let Some(name) = tokens
            .ident(at + 1)
            .filter(|_| declares_member && !tokens.is_word(at + 1, "fn"))
        {
            // It may stand in an impl, which needs the trait to still declare it.
            self.use_member(scope, name_of(name), Access::ThroughTrait);
            return at + 2;
        }
        match &tokens[at] {
            TokenTree::Group(group) => self.scan(scan, group.stream()),
            TokenTree::Literal(_) => self.scan_format_string(scan, &tokens[at]),
            TokenTree::Ident(word) if word == "use" => return self.scan_use(scan, tokens, at),
            TokenTree::Ident(word) if is_keyword(&word.to_string()) || tokens.follows(at, '\'') => {
            }
            TokenTree::Ident(_) => return self.scan_path(scan, tokens, at),
            TokenTree::Punct(_) if tokens.is_punct(at, '$') && tokens.is_word(at + 1, "crate") => {
                return self.scan_path(scan, tokens, at + 1);
            }
            TokenTree::Punct(_) if tokens.is_punct(at, '$') && tokens.ident(at + 1).is_some() => {
                return self.scan_metavariable(scan, tokens, at + 1);
            }
            TokenTree::Punct(_) if tokens.is_operator(at, "::") => {
                return self.scan_after_colons(scan, tokens, at);
            }
            TokenTree::Punct(_) => {}
        }
        at + 1
    }

    fn scan_metavariable(&mut self, scan: Scan, tokens: &[TokenTree], at: usize) -> usize {
        if let Some(arguments) = tokens
            .any_group(at + 2)
            .filter(|_| tokens.is_punct(at + 1, '!'))
        {
            self.add_splice(Splice::Macro(scan.site));
            self.pass_words(arguments.stream());
        }
        at + 1
    }

    /// A `::` after something that is no plain name: generic arguments, a metavariable, or nothing.
    fn scan_after_colons(&mut self, scan: Scan, tokens: &[TokenTree], at: usize) -> usize {
        let (site, next) = (scan.site, at + 2);
        let follows_argument = at >= 2 && tokens.is_punct(at - 2, '$')
            || ['*', '+', '?'].iter().any(|&c| tokens.follows(at, c));
        let Some(name) = tokens.ident(next).map(name_of) else {
            if tokens.is_punct(next, '*') && follows_argument {
                self.add_splice(Splice::Glob(site));
            }
            if tokens.is_punct(next, '$') {
                self.add_splice(Splice::Member(site.scope));
                if follows_argument {
                    self.add_splice(Splice::Anywhere(site));
                }
            }
            let listed = tokens
                .group(next, Delimiter::Brace)
                .map(|group| tokens::words(group.stream()));
            listed
                .iter()
                .flatten()
                .for_each(|name| self.use_loose_name(site, name));
            return next;
        };
        let program = self.program;
        let is_crate = program.preludes[&program[site.scope].krate]
            .crates
            .contains_key(&name);
        if is_crate && tokens.is_operator(next + 1, "::") {
            return self.scan_path(scan, tokens, next);
        }
        self.use_member(site.scope, name.clone(), Access::Any);
        if follows_argument {
            self.use_loose_name(site, &name);
            if let Some(arguments) = tokens.call_arguments(next) {
                self.add_splice(Splice::Macro(site));
                self.pass_words(TokenStream::from_iter([
                    tokens[next].clone(),
                    arguments.clone().into(),
                ]));
            }
        }
        next + 1
    }

    fn scan_path(&mut self, scan: Scan, tokens: &[TokenTree], first: usize) -> usize {
        let site = scan.site;
        let (mut path, mut last) = (Path::default(), first);
        path.is_global = tokens.is_operator(first.wrapping_sub(2), "::");
        path.segments
            .extend(match scan.home.filter(|_| tokens.follows(first, '$')) {
                Some(home) => Some(root_name(home)),
                None => tokens.ident(first).map(name_of),
            });
        while let Some(name) = tokens
            .ident(last + 3)
            .filter(|_| tokens.is_operator(last + 1, "::"))
        {
            path.segments.push(name_of(name));
            last += 3;
        }
        if tokens.is_word(last, "cfg") {
            let predicate = tokens.call_arguments(last);
            self.kept.has_passed_cfg |=
                predicate.is_some_and(|group| tokens::has_metavariable(group.stream()));
        }
        if let Some(arguments) = tokens.call_arguments(last) {
            self.call_macro(scan, &path, arguments.stream(), tokens[last].span(), false);
            return last + 3;
        }
        self.use_path(site, &path, Namespace::Type, false);
        if !matches!(&path.segments[..], [only] if scan.locals.contains(only)) {
            self.use_path(site, &path, Namespace::Value, false);
        }
        if !tokens.is_operator(last + 1, "::") {
            return last + 1;
        }
        // The path goes on with a metavariable, a group, a glob or generic arguments.
        let mut trail = Trail::default();
        let found = self
            .program
            .resolve(site, &path, Namespace::Type, &mut trail);
        self.follow(site, &path, trail, false);
        for found in found {
            let Target::Def(def) = found.target else {
                continue;
            };
            let Some(scope) = self.program.inside(def) else {
                continue;
            };
            if tokens.is_punct(last + 3, '*') {
                self.use_everything_in(scope, site);
            } else if !tokens.is_punct(last + 3, '<') {
                self.add_splice(Splice::Inside(scope, site));
            }
        }
        last + 1
    }

    fn scan_use(&mut self, scan: Scan, tokens: &[TokenTree], at: usize) -> usize {
        let Some(end) = (at..tokens.len()).find(|&at| tokens.is_punct(at, ';')) else {
            return at + 1;
        };
        let statement = with_root(tokens[at..=end].iter().cloned().collect(), scan.home);
        let Ok(item) = syn::parse2::<syn::ItemUse>(statement) else {
            return at + 1;
        };
        for (name, import) in imports_of(&item) {
            self.declare(&name);
            let targets = self.use_import(scan.site, &import.path);
            self.call_all(&targets, scan.site);
            for target in targets.iter().filter(|_| import.is_glob) {
                if let &Target::Def(def) = target {
                    self.program
                        .inside(def)
                        .into_iter()
                        .for_each(|scope| self.use_everything_in(scope, scan.site));
                }
            }
        }
        end + 1
    }

    fn use_import(&mut self, site: Site, path: &Path) -> Vec<Target> {
        path.segments.iter().for_each(|name| self.may_call(name));
        let mut targets = Vec::new();
        for &namespace in Namespace::ALL {
            let mut trail = Trail::default();
            let found = self.program.resolve(site, path, namespace, &mut trail);
            targets.extend(found.into_iter().map(|found| found.target));
            self.follow(site, path, trail, false);
        }
        if targets.is_empty() {
            path.segments
                .iter()
                .skip(1)
                .for_each(|name| self.use_loose_name(site, name));
        }
        targets
    }

    /// `{name}`, `{name:…}` and `{:name$}` read a variable, a constant or a static.
    fn scan_format_string(&mut self, scan: Scan, literal: &TokenTree) {
        let text = string_value(literal).unwrap_or_default();
        for placeholder in text
            .split('{')
            .skip(1)
            .filter_map(|rest| Some(rest.split_once('}')?.0))
        {
            let names = placeholder.split(|c: char| !(c.is_alphanumeric() || c == '_'));
            for name in names.map(|name| name.trim_start_matches(|c: char| c.is_ascii_digit())) {
                if !name.is_empty() && !scan.locals.iter().any(|local| &**local == name) {
                    self.use_path(
                        scan.site,
                        &Path::single(name.into()),
                        Namespace::Value,
                        false,
                    );
                }
            }
        }
    }
}

/// The tokens with `$crate` as one identifier, which syn can parse.
fn with_root(stream: TokenStream, home: Option<CrateId>) -> TokenStream {
    let tokens = flattened(stream);
    let rewritten = tokens
        .iter()
        .enumerate()
        .filter_map(|(at, token)| match (token, home) {
            (TokenTree::Group(group), _) => {
                Some(tokens::with_stream(group, with_root(group.stream(), home)))
            }
            (_, Some(_)) if tokens.is_punct(at, '$') && tokens.is_word(at + 1, "crate") => None,
            (_, Some(home)) if tokens.follows(at, '$') && tokens.is_word(at, "crate") => {
                Some(Ident::new(&root_name(home), Span::call_site()).into())
            }
            _ => Some(token.clone()),
        });
    rewritten.collect()
}
