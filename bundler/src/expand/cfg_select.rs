//! std's `cfg_select!`, which is newer than most judges' compilers.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::quote;

use crate::tokens::{Peek, trees};

/// Each arm's predicate, which is `_` for the last resort, and what follows its `=>`.
pub fn arms(tokens: &[TokenTree]) -> Vec<(&[TokenTree], &[TokenTree])> {
    let arrows: Vec<_> = (0..tokens.len())
        .filter(|&at| tokens.is_operator(at, "=>"))
        .collect();
    let start = |arrow: usize| {
        let is_edge =
            |&at: &usize| tokens.is_punct(at, ',') || tokens.group(at, Delimiter::Brace).is_some();
        (0..arrow).rfind(is_edge).map_or(0, |edge| edge + 1)
    };
    let arm = |(index, &arrow): (usize, &usize)| {
        let end = arrows
            .get(index + 1)
            .map_or(tokens.len(), |&next| start(next));
        Some((&tokens[start(arrow)..arrow], tokens.get(arrow + 2..end)?))
    };
    arrows.iter().enumerate().filter_map(arm).collect()
}

/// The items of all arms, each under the `#[cfg]` that chooses it.
pub fn items(input: TokenStream) -> Option<TokenStream> {
    let tokens = trees(input);
    let (mut earlier, mut output) = (Vec::new(), TokenStream::new());
    for (predicate, body) in arms(&tokens) {
        let own = if predicate.is_word(0, "_") {
            quote!(all())
        } else {
            quote!(#(#predicate)*)
        };
        let file: syn::File = syn::parse2(body.group(0, Delimiter::Brace)?.stream()).ok()?;
        for item in file.items {
            output.extend(quote!(#[cfg(all(#own, not(any(#(#earlier),*))))] #item));
        }
        earlier.push(own);
    }
    Some(output)
}
