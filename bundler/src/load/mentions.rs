//! Which dependencies each crate may name. The others are never read.

use proc_macro2::TokenTree;

use crate::plan::{CrateId, Plan};
use crate::tokens::{self, Peek};

pub struct Mentions<'a> {
    /// For each crate, the names of the dependencies that nothing has spelled for it yet.
    unspelled: Vec<Vec<&'a str>>,
    plan: &'a Plan,
}

impl<'a> Mentions<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let names = |krate: CrateId| plan[krate].dependencies.iter().map(|own| &*own.name);
        Self {
            unspelled: plan.ids().map(|krate| names(krate).collect()).collect(),
            plan,
        }
    }

    pub fn has(&self, krate: CrateId, dependency: &str) -> bool {
        !self.unspelled[krate.0].contains(&dependency)
    }

    /// Looks at the identifier at a position of a crate's source.
    pub fn note(&mut self, krate: CrateId, tokens: &[TokenTree], at: usize) {
        self.strike(krate, tokens, at);
        // A macro's names are looked up in the crate that calls it.
        if let Some((body, _)) = tokens.macro_definition(at) {
            let users = self.plan.ids().filter(|&user| user != krate);
            let users: Vec<_> = users
                .filter(|user| !self.unspelled[user.0].is_empty())
                .collect();
            tokens::walk(body.stream(), &mut |tokens, at| {
                users.iter().for_each(|&user| self.strike(user, tokens, at));
            });
        }
    }

    fn strike(&mut self, krate: CrateId, tokens: &[TokenTree], at: usize) {
        let Some(ident) = tokens.ident(at) else {
            return;
        };
        let names = &mut self.unspelled[krate.0];
        if let Some(index) = names.iter().position(|name| ident == name)
            && may_be_a_crate(tokens, at)
        {
            names.swap_remove(index);
        }
    }
}

/// Not `std::num`, `a.num` or `$num`.
fn may_be_a_crate(tokens: &[TokenTree], at: usize) -> bool {
    let is_in_std = tokens.is_operator(at.wrapping_sub(2), "::")
        && ["std", "core", "alloc"]
            .iter()
            .any(|root| tokens.is_word(at.wrapping_sub(3), root));
    let is_member = tokens.follows(at, '.') && !tokens.is_operator(at.wrapping_sub(2), "..");
    !is_in_std && !is_member && !tokens.follows(at, '$')
}
