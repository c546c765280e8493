//! Fills a rule's right-hand side with what its left-hand side matched.

use proc_macro2::{Ident, Punct, Spacing, TokenStream, TokenTree};

use super::matcher::{Bindings, Bound, repetition};
use crate::tokens::{self, Peek, name_of, trees, with_stream};

pub fn transcribe(template: TokenStream, bindings: &Bindings, root: &Ident) -> Option<TokenStream> {
    let mut output = Vec::new();
    let mut transcriber = Transcriber {
        bindings,
        root,
        rounds: Vec::new(),
    };
    transcriber.fill(&trees(template), &mut output)?;
    Some(output.into_iter().collect())
}

struct Transcriber<'a> {
    bindings: &'a Bindings,
    root: &'a Ident,
    /// The current round of each repetition that we are inside.
    rounds: Vec<usize>,
}

impl<'a> Transcriber<'a> {
    fn fill(&mut self, template: &[TokenTree], output: &mut Vec<TokenTree>) -> Option<()> {
        let mut at = 0;
        while at < template.len() {
            let variable = template
                .ident(at + 1)
                .filter(|_| template.is_punct(at, '$'));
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
                output.push(self.root.clone().into());
                at += 2;
            } else if let Some(bound) = variable.and_then(|name| self.current(name)) {
                let Bound::One(tokens) = bound else {
                    return None;
                };
                append(output, tokens);
                at += 2;
            } else {
                match &template[at] {
                    TokenTree::Group(group) => {
                        let mut inner = Vec::new();
                        self.fill(&trees(group.stream()), &mut inner)?;
                        output.push(with_stream(group, inner.into_iter().collect()));
                    }
                    _ if template.is_punct(at + 1, '$') => append(output, &template[at..=at]),
                    token => output.push(token.clone()),
                }
                at += 1;
            }
        }
        Some(())
    }

    fn current(&self, variable: &Ident) -> Option<&'a Bound> {
        let mut bound = self.bindings.get(&name_of(variable))?;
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
