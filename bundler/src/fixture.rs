//! A program of a few lines, expanded without cargo, for the tests of the passes.

use std::fs;
use std::rc::Rc;

use proc_macro2::TokenStream;

use crate::Edition;
use crate::configure::Config;
use crate::error::Result;
use crate::expand::expand;
use crate::load::{Environment, Opened};
use crate::macro_host::{Call, Macro, Spans};
use crate::plan::CrateId;
use crate::tree::{Crate, Extern, Tree};

/// A solution that depends on one crate, `lib`.
pub fn expanded(solution: &str, library: &str) -> Result<Tree> {
    let folder = tempfile::tempdir().unwrap();
    let unread = |name: &str, text: &str, sees: &[usize]| {
        let file = folder.path().join(format!("{name}.rs"));
        fs::write(&file, text).unwrap();
        let library = (sees.len() > 1).then(|| ("lib".into(), Extern::Bundled(CrateId(1))));
        let standard = ("std".into(), Extern::Outside("std".into()));
        Crate {
            name: name.into(),
            alias: library.is_none().then(|| name.into()),
            file,
            edition: Edition::E2021,
            is_procedural: false,
            prelude: library.into_iter().chain([standard]).collect(),
            sees: sees.iter().copied().map(CrateId).collect(),
            root: None,
            macro_use: Vec::new(),
            recursion_limit: None,
            allowed_lints: Vec::new(),
        }
    };
    let crates = vec![
        unread("main", solution, &[0, 1]),
        unread("lib", library, &[1]),
    ];
    expand(crates, &mut BareRustc)
}

/// The same tokens give the same text.
pub fn normal(code: &str) -> String {
    code.replace(char::is_whitespace, "")
}

struct BareRustc;

impl Environment for BareRustc {
    fn open(&mut self, _: CrateId) -> Opened {
        Opened {
            config: Config::bare(),
            migration: Default::default(),
            editions: (Edition::E2021, Edition::E2021),
            allowed_lints: Vec::new(),
        }
    }

    fn macros(&self, _: CrateId) -> Result<Rc<[Macro]>> {
        unreachable!("neither crate is procedural")
    }

    fn run(&self, _: Call, _: &mut dyn Spans) -> Result<TokenStream> {
        unreachable!("neither crate is procedural")
    }
}
