//! Runs inside rustc, as part of the copy of a macro's crate, and answers calls until its input
//! ends. It must compile in every edition, and under `#![no_std]`.

extern crate std;

use self::std::collections::HashMap;
use self::std::prelude::v1::*;
use self::std::{format, io, panic, process, sync, thread, vec};
use super::api::{Span, TokenStream, TokenTree};
use super::wire;

/// Calls the macro of a name, with an attribute's arguments and the input.
type Dispatch = fn(&str, TokenStream, TokenStream) -> TokenStream;

/// A macro cannot make spans, so each call's tokens borrow theirs from `stock`: a group of tokens
/// with a place each, then tokens with a context each.
pub fn serve(stock: TokenStream, dispatch: Dispatch) -> ! {
    let (sender, requests) = sync::mpsc::channel();
    // On a thread of its own, so that a macro that hangs does not outlive the bundler.
    thread::spawn(move || {
        while let Some(request) = wire::receive(&mut io::stdin().lock()) {
            sender.send(request).ok();
        }
        process::exit(0)
    });
    let mut places = vec![Span::call_site()];
    let mut contexts = vec![Span::call_site(), Span::mixed_site()];
    for token in stock {
        match token {
            TokenTree::Group(group) => places.extend(group.stream().into_iter().map(|p| p.span())),
            token => contexts.push(token.span()),
        }
    }
    let place_of = numbering(&places, |span| span.resolved_at(Span::call_site()));
    let context_of = numbering(&contexts, |span| span.located_at(Span::call_site()));
    for request in requests {
        let answer = panic::AssertUnwindSafe(|| {
            let (name, mut rest) = request.split_once(' ').unwrap();
            let mut span = |(at, context): wire::Halves| places[at].resolved_at(contexts[context]);
            let mut stream = || wire::decode(&mut rest, &mut span).unwrap();
            let (output, mut reply) = (dispatch(name, stream(), stream()), String::new());
            wire::encode(output, &mut reply, &mut |at| (place_of(at), context_of(at)));
            reply
        });
        let reply = panic::catch_unwind(answer).unwrap_or_else(|payload| {
            let formatted = payload.downcast_ref::<String>().map(String::as_str);
            let message = formatted.or(payload.downcast_ref::<&str>().copied());
            format!("{}{}", wire::PANIC, message.unwrap_or("no message"))
        });
        wire::send(&mut io::stdout().lock(), &reply);
    }
    process::exit(0)
}

/// Spans cannot be compared, but different ones print differently.
fn numbering(spans: &[Span], half: fn(Span) -> Span) -> impl Fn(Span) -> usize {
    let key = move |span| format!("{:?}", half(span));
    let numbers: HashMap<_, _> = spans.iter().copied().map(key).zip(0..).collect();
    move |span| *numbers.get(&key(span)).unwrap_or(&0)
}
