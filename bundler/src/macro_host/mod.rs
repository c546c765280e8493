//! Runs procedural macros on stable Rust. Only rustc can host one, so a copy of the macro's crate
//! gains a server, and a rustc that expands the server answers our calls.
//!
//! The copy is built once, under `target/`. A macro cannot read its input's true line numbers or
//! source text there; the comparison finds output that depends on them.

mod copy;
#[cfg(test)]
#[allow(dead_code, reason = "it is compiled here only to be linted")]
mod server;
mod session;
#[cfg(test)]
mod tests;
mod wire;

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use cpw_builds::digest;
use cpw_bundler_data::{Error, Result, failed_to};
use cpw_bundler_transform::tokens::{Peek, trees};
use cpw_bundler_transform::{CrateId, Hygiene, Macro, MacroCall, Spans};
use proc_macro2::{self as api, TokenStream};

use crate::build::Builds;
use crate::cache;
use session::Session;

/// Real macros take milliseconds.
const PATIENCE: Duration = Duration::from_secs(10);

/// Builds and starts nothing until it is asked.
pub struct Host<'h> {
    builds: &'h Builds<'h>,
    patience: Duration,
    listed: RefCell<BTreeMap<CrateId, Rc<[Macro]>>>,
    /// By the macro's crate and the caller.
    sessions: RefCell<BTreeMap<(CrateId, CrateId), Session>>,
}

impl<'h> Host<'h> {
    pub fn new(builds: &'h Builds<'h>) -> Self {
        Self {
            builds,
            patience: PATIENCE,
            listed: RefCell::default(),
            sessions: RefCell::default(),
        }
    }

    pub fn macros(&self, krate: CrateId) -> Result<Rc<[Macro]>> {
        if let Some(macros) = self.listed.borrow().get(&krate) {
            return Ok(macros.clone());
        }
        let macros: Rc<[_]> = self.build(krate)?.into();
        self.listed.borrow_mut().insert(krate, macros.clone());
        Ok(macros)
    }

    pub fn expand(&self, call: MacroCall, spans: &mut dyn Spans) -> Result<TokenStream> {
        self.macros(call.krate)?;
        let mut request = format!("{} ", call.name);
        let (mut places, mut numbers) = (vec![None], HashMap::new());
        let mut contexts = vec![Hygiene::CallSite, Hygiene::MixedSite];
        for stream in [&call.arguments, &call.input] {
            wire::encode(stream.clone(), &mut request, &mut |span| {
                let context = *numbers.entry(spans.mark(span)).or_insert_with_key(|&mark| {
                    contexts.push(Hygiene::Of(mark));
                    contexts.len() - 1
                });
                places.push(Some((span, context)));
                (places.len() - 1, context)
            });
        }
        let reply = self.ask(&call, &request, (places.len(), contexts.len()))?;
        // A macro that keeps a span from an earlier call may give any numbers.
        let output = wire::decode(&mut &*reply, &mut |(place, context)| {
            let hygiene = *contexts.get(context).unwrap_or(&Hygiene::CallSite);
            match places.get(place).copied().flatten() {
                Some((span, its_context)) if its_context == context => span,
                at => spans.span(at.map(|(span, _)| span), hygiene),
            }
        });
        let output = output.ok_or_else(|| self.failure(&call, "wrote a token that is not Rust"))?;
        match reported_error(output.clone()) {
            Some(message) => Err(self.failure(&call, &format!("reports: {message}"))),
            None => Ok(output),
        }
    }

    fn ask(&self, call: &MacroCall, request: &str, needed: wire::Halves) -> Result<String> {
        let (builds, key) = (self.builds, (call.krate, call.caller));
        // A session is put back only after an answer, so one that hangs is ended here.
        let known = self.sessions.borrow_mut().remove(&key);
        let mut session = match known.filter(|session| session.has_room_for(needed)) {
            Some(session) => session,
            None => {
                let (mut rustc, script) =
                    (builds.toolchain.rustc(), builds.script_output(call.caller)?);
                rustc.envs(builds.plan.environment(call.caller, &script.variables));
                rustc.envs(&builds.conditions.environment);
                Session::start(rustc, &self.library(call.krate), needed)
                    .map_err(failed_to("start rustc for a procedural macro"))?
            }
        };
        let reply = session.ask(request, self.patience);
        let reply = reply.map_err(|what| self.failure(call, &what))?;
        self.sessions.borrow_mut().insert(key, session);
        Ok(reply)
    }

    fn failure(&self, call: &MacroCall, what: &str) -> Error {
        let (name, package) = (call.name, &self.builds.plan[call.krate].package.name);
        let what = what.replace(|c: char| c.is_control() && c != '\n', " ");
        call.place.clone().error(
            format!("the macro `{name}` of {package} {what}"),
            "check the call against the macro's documentation, or write out the code that it makes",
        )
    }

    fn library(&self, krate: CrateId) -> PathBuf {
        let (plan, unit) = (self.builds.plan, &self.builds.plan[krate]);
        let key = (&unit.package.id, &unit.features, self.builds.toolchain);
        let key = cache::key(&(key, copy::WIRE, copy::SERVER));
        let file = format!("{DLL_PREFIX}{}-{key}{DLL_SUFFIX}", unit.name);
        plan.cache.join("macros").join(file)
    }

    /// The copy is as fresh as the library that cargo builds.
    fn build(&self, krate: CrateId) -> Result<Vec<Macro>> {
        let (library, original) = (self.library(krate), self.builds.procedural(krate)?.library);
        let built_at = original.metadata().and_then(|file| file.modified());
        let stamp = digest(&(original, built_at.ok()));
        let record = library.with_extension("json");
        if let Some(macros) = cache::read_stamped(&record, stamp)
            && library.is_file()
        {
            return Ok(macros);
        }
        let macros = copy::build(self.builds, krate, &library)?;
        cache::write(&record, &(stamp, &macros));
        Ok(macros)
    }
}

/// The message of a `compile_error!` that stands outside all brackets and under no attribute.
fn reported_error(output: TokenStream) -> Option<String> {
    let tokens = trees(output);
    let mut plain = (0..tokens.len()).take_while(|&at| !tokens.is_punct(at, '#'));
    let call = plain.find(|&at| tokens.is_word(at, "compile_error"))?;
    let message = syn::parse2::<syn::LitStr>(tokens.call_arguments(call)?.stream());
    Some(message.ok()?.value())
}
