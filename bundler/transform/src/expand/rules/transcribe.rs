//! Fills a rule's right-hand side with what its left-hand side matched, and marks all else.

use proc_macro2::{Delimiter, Ident, Punct, Spacing, Span, TokenStream, TokenTree};

use super::matcher::{Bindings, Bound, repetition};
use crate::ids::CrateId;
use crate::tokens::{self, Peek, name_of, trees, with_stream};
use crate::tree::{DefId, Extern, External, Mark, Sources};

pub struct Transcriber<'t> {
    pub sources: &'t mut Sources,
    pub bindings: &'t Bindings,
    /// What `$crate` means.
    pub home: CrateId,
    /// The macro, and its name in the call.
    pub definition: DefId,
    pub call: Span,
    /// How many more tokens may be written.
    pub room: usize,
    /// The current round of each repetition that we are inside.
    pub rounds: Vec<usize>,
    /// This expansion's mark for each mark that the rule's tokens have already.
    pub marks: Vec<(Mark, Mark)>,
}

impl<'t> Transcriber<'t> {
    pub fn transcribe(&mut self, template: TokenStream) -> Option<TokenStream> {
        let mut output = Vec::new();
        self.fill(&trees(template), &mut output)?;
        Some(output.into_iter().collect())
    }

    fn fill(&mut self, template: &[TokenTree], output: &mut Vec<TokenTree>) -> Option<()> {
        let mut at = 0;
        while at < template.len() {
            self.room = self.room.checked_sub(1)?;
            let variable = template.ident(at + 1);
            let variable = variable.filter(|_| template.is_punct(at, '$'));
            if let Some((body, separator, _)) = repetition(template, at) {
                let inner = trees(body.stream());
                for round in 0..self.round_count(body.stream())? {
                    if round > 0 {
                        append(output, separator);
                    }
                    self.rounds.push(round);
                    self.fill(&inner, output)?;
                    self.rounds.pop();
                }
                at += 3 + separator.len();
            } else if variable.is_some_and(|name| name == "crate") {
                let home = External::Crate(Extern::Bundled(self.home));
                output.push(self.marked(home.stand_in(template[at].span()).into()));
                at += 2;
            } else if let Some(bound) = variable.and_then(|name| self.current(name)) {
                match bound {
                    Bound::One(matched, None) => append(output, matched),
                    Bound::One(matched, Some(kind)) => {
                        let span = self.sources.fragment_span(kind);
                        self.room = self.room.saturating_sub(matched.len());
                        let inside = tokens::stream(matched);
                        output.push(tokens::group(Delimiter::None, inside, span));
                    }
                    Bound::Many(_) => return None,
                }
                at += 2;
            } else {
                let token = match &template[at] {
                    TokenTree::Group(group) => with_stream(group, self.transcribe(group.stream())?),
                    // The bar tells a closure's edition; no other punctuation needs a mark.
                    TokenTree::Punct(mark) if mark.as_char() != '|' => mark.clone().into(),
                    token => self.marked(token.clone()),
                };
                match template.is_punct(at + 1, '$') {
                    true => append(output, &[token]),
                    false => output.push(token),
                }
                at += 1;
            }
        }
        Some(())
    }

    fn marked(&mut self, mut token: TokenTree) -> TokenTree {
        let outer = self.sources.mark(token.span());
        let known = self.marks.iter().find(|(known, _)| *known == outer);
        let mark = known.map(|(_, mark)| *mark).unwrap_or_else(|| {
            let mark = self
                .sources
                .new_mark(outer, Some(self.definition), self.call);
            self.marks.push((outer, mark));
            mark
        });
        token.set_span(self.sources.marked(token.span(), mark));
        token
    }

    fn current(&self, variable: &Ident) -> Option<&'t Bound> {
        let name = name_of(variable);
        let mut bound = &self.bindings.iter().find(|(known, _)| *known == name)?.1;
        for &round in &self.rounds {
            if let Bound::Many(each) = bound {
                bound = each.get(round)?;
            }
        }
        Some(bound)
    }

    fn round_count(&self, body: TokenStream) -> Option<usize> {
        let mut count = None;
        tokens::walk(body, &mut |tokens, at| {
            let variable = tokens.ident(at).filter(|_| tokens.follows(at, '$'));
            if let Some(Bound::Many(each)) = variable.and_then(|name| self.current(name)) {
                count = Some(each.len());
            }
        });
        count
    }
}

/// Adds tokens so that the last does not join what comes next into another operator.
fn append(output: &mut Vec<TokenTree>, tokens: &[TokenTree]) {
    output.extend_from_slice(tokens);
    if let Some(TokenTree::Punct(last)) = output.last_mut().filter(|_| !tokens.is_empty()) {
        let span = last.span();
        *last = Punct::new(last.as_char(), Spacing::Alone);
        last.set_span(span);
    }
}
