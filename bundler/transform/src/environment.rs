//! All that the passes ask of the world: files, what cargo and rustc know, and procedural macros.

use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use cpw_bundler_data::{Edition, Place, Result};
use proc_macro2::{Span, TokenStream};
use serde::{Deserialize, Serialize};

use crate::configure::Config;
use crate::edition::Migration;
use crate::ids::CrateId;

pub trait Environment {
    /// Is called once for each crate that some code names, and for no other.
    fn open(&mut self, krate: CrateId) -> Opened;
    /// The start of a file, up to `limit` bytes.
    fn read(&mut self, path: &Path, limit: u64) -> io::Result<Vec<u8>>;
    /// A file's canonical path. `None` if there is no such file.
    fn locate(&mut self, path: &Path) -> Option<PathBuf>;
    /// Builds a crate of procedural macros.
    fn macros(&self, krate: CrateId) -> Result<Rc<[Macro]>>;
    fn run(&self, call: MacroCall, spans: &mut dyn Spans) -> Result<TokenStream>;
}

/// How one crate is compiled.
pub struct Opened {
    pub config: Config,
    pub migration: Migration,
    /// The crate's, and the bundle's.
    pub editions: (Edition, Edition),
    /// Lints that rustc would deny in the bundle, and does not under cargo.
    pub allowed_lints: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Macro {
    pub name: String,
    pub kind: MacroKind,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MacroKind {
    Function,
    Attribute,
    Derive { helpers: Vec<String> },
}

pub struct MacroCall<'c> {
    /// The macro's crate.
    pub krate: CrateId,
    pub name: &'c str,
    /// The crate whose cargo variables the macro sees.
    pub caller: CrateId,
    pub place: Place,
    /// What an attribute has between its brackets.
    pub arguments: TokenStream,
    pub input: TokenStream,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hygiene {
    /// That of the input tokens with this mark.
    Of(Option<usize>),
    /// As if written where the macro is called.
    CallSite,
    /// As if written in a `macro_rules!`: its locals and labels are its own.
    MixedSite,
}

/// What spans mean to the caller. An input token that comes back unchanged keeps its span.
pub trait Spans {
    fn mark(&self, span: Span) -> Option<usize>;
    /// For a token that stands at an input token, or else at the call.
    fn span(&mut self, at: Option<Span>, hygiene: Hygiene) -> Span;
}

/// Crates that are one text each, as bare rustc sees them. Each text's path is its index.
pub struct Texts<'t>(pub &'t [&'t str], pub Edition);

impl Environment for Texts<'_> {
    fn open(&mut self, _: CrateId) -> Opened {
        Opened {
            config: Config::bare(),
            migration: Migration::default(),
            editions: (self.1, self.1),
            allowed_lints: Vec::new(),
        }
    }

    fn read(&mut self, path: &Path, _: u64) -> io::Result<Vec<u8>> {
        let text = (path.to_string_lossy().parse().ok()).and_then(|index: usize| self.0.get(index));
        Ok(text.ok_or(io::ErrorKind::NotFound)?.as_bytes().to_vec())
    }

    fn locate(&mut self, _: &Path) -> Option<PathBuf> {
        None
    }

    fn macros(&self, _: CrateId) -> Result<Rc<[Macro]>> {
        unreachable!("no text is procedural")
    }

    fn run(&self, _: MacroCall, _: &mut dyn Spans) -> Result<TokenStream> {
        unreachable!("no text is procedural")
    }
}
