//! Refuses input that would take too long, or overflow the parser's stack.

use proc_macro2::{Delimiter, Span, TokenStream};

use crate::tokens::{Peek, trees};

pub const MAX_FILE_BYTES: u64 = 16 << 20;
pub const MAX_TOTAL_BYTES: usize = 64 << 20;
pub const MAX_NESTING: usize = 256;
/// Tokens with no `,` or `;` between them. Each can be one more level of the syntax tree.
pub const MAX_CHAIN: usize = 10_000;

pub enum Excess {
    Nesting(Span),
    Chain(Span),
    Tokens,
}

/// Takes each token out of `budget`.
pub fn check(stream: TokenStream, budget: &mut usize) -> Result<(), Excess> {
    check_group(stream, 0, Some(0), budget)
}

/// `outer_chain` is `None` in a macro's input, which is not parsed.
fn check_group(
    stream: TokenStream,
    depth: usize,
    outer_chain: Option<usize>,
    budget: &mut usize,
) -> Result<(), Excess> {
    let tokens = trees(stream);
    *budget = budget.checked_sub(tokens.len()).ok_or(Excess::Tokens)?;
    let (mut chain, mut open_angles, mut closure_bars) = (0, 0usize, 0);
    for at in 0..tokens.len() {
        let ends_item = tokens.group(at.wrapping_sub(1), Delimiter::Brace).is_some()
            && !(tokens.is_word(at, "else") || tokens.is_word(at, "as"))
            && tokens.ident(at).is_some();
        if tokens.is_punct(at, ';') || ends_item || tokens.is_punct(at, '#') && open_angles == 0 {
            (chain, open_angles, closure_bars) = (0, 0, 0);
        } else if tokens.is_punct(at, ',') {
            // Generic arguments and closures' parameters nest across commas.
            chain = open_angles + closure_bars;
        } else if tokens.is_punct(at, '<')
            && !tokens.is_punct(at + 1, '<')
            && tokens.ident(at + 1).is_some()
        {
            open_angles += 1;
        } else if tokens.is_punct(at, '>') {
            open_angles = open_angles.saturating_sub(1);
        } else if tokens.is_punct(at, '|') && tokens.follows(at, '|') {
            closure_bars += 1;
        }
        chain += 1;
        let total = outer_chain.map(|outer| outer + chain);
        if total > Some(MAX_CHAIN) {
            return Err(Excess::Chain(tokens[at].span()));
        }
        if let Some(group) = tokens.any_group(at) {
            if depth == MAX_NESTING {
                return Err(Excess::Nesting(group.span_open()));
            }
            let is_code = at < 2 || tokens.call_arguments(at - 2).is_none();
            check_group(group.stream(), depth + 1, total.filter(|_| is_code), budget)?;
        }
    }
    Ok(())
}
