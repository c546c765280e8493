//! Reads source files into text and tokens.

mod limits;
mod mentions;
mod module_files;

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use proc_macro2::{Span, TokenStream};

pub use limits::MAX_NESTING;
pub use module_files::ModuleFolder;

use crate::Edition;
use crate::configure::{Config, evaluate_string, prune};
use crate::edit::{Edit, Patch, line_breaks};
use crate::edition::{self, Difference, Migration};
use crate::error::{Error, Place, Result};
use crate::plan::{Builds, CrateId, Plan, SOLUTION, ScriptOutput};
use limits::{Excess, MAX_CHAIN, MAX_FILE_BYTES, MAX_TOTAL_BYTES};
use mentions::Mentions;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SourceId(pub usize);

/// A file, once for each time that it is a module or is included; or a macro call's expansion.
pub struct Source {
    pub krate: CrateId,
    pub path: PathBuf,
    /// In the bundle's edition, with line feeds only.
    pub text: String,
    pub tokens: TokenStream,
    /// Items that a cfg switches off.
    pub dropped: Vec<Range<usize>>,
    pub differences: Vec<Difference>,
    /// The source that it is put into.
    pub parent: Option<SourceId>,
    /// For an expansion, the line of the call.
    call_line: Option<usize>,
}

pub struct LoadedCrate {
    pub config: Config,
    pub script: ScriptOutput,
    pub migration: Migration,
    /// Why the crate's edition could not be dealt with. Reported only if nothing clearer is.
    pub failure: Option<Error>,
}

pub struct Sources<'a> {
    pub plan: &'a Plan,
    pub edition: Edition,
    builds: &'a Builds<'a>,
    pub all: Vec<Source>,
    pub crates: Vec<Option<LoadedCrate>>,
    pub mentions: Mentions<'a>,
    total_bytes: usize,
}

impl std::ops::Index<SourceId> for Sources<'_> {
    type Output = Source;

    fn index(&self, source: SourceId) -> &Source {
        &self.all[source.0]
    }
}

impl<'a> Sources<'a> {
    pub fn new(plan: &'a Plan, builds: &'a Builds<'a>, edition: Edition) -> Self {
        Self {
            plan,
            edition,
            builds,
            all: Vec::new(),
            crates: plan.ids().map(|_| None).collect(),
            mentions: Mentions::new(plan),
            total_bytes: 0,
        }
    }

    pub fn loaded(&self, krate: CrateId) -> &LoadedCrate {
        let loaded = self.crates[krate.0].as_ref();
        loaded.expect("a crate is opened before its code is looked at")
    }

    pub fn config(&self, krate: CrateId) -> &Config {
        &self.loaded(krate).config
    }

    /// Learns how a crate is compiled, and reads its root file.
    pub fn open_crate(&mut self, krate: CrateId) -> Result<SourceId> {
        let (plan, own) = (self.plan, &self.plan[krate]);
        let mut failure = None;
        let mut script = ScriptOutput::default();
        let mut migration = Migration::default();
        if !own.is_procedural {
            let mut ask_compiler = || {
                script = self.builds.script_output(krate)?;
                migration = edition::migration(self.builds, krate, self.edition)?;
                Ok(())
            };
            failure = ask_compiler().err();
        }
        let config = Config::new(plan, krate, &script);
        self.crates[krate.0] = Some(LoadedCrate {
            config,
            script,
            migration,
            failure,
        });
        self.read(
            krate,
            &own.root,
            None,
            Place::new(&own.package.manifest_path, 1),
        )
    }

    /// Reads a file that `wanted_at` asks for.
    pub fn read(
        &mut self,
        krate: CrateId,
        path: &Path,
        parent: Option<SourceId>,
        wanted_at: Place,
    ) -> Result<SourceId> {
        let raw = read_text(path, &wanted_at)?;
        let identity = fs::canonicalize(path).unwrap_or_default();
        self.refuse_cycle(&identity, parent, wanted_at)?;
        let migration = self.loaded(krate).migration.files.get(&identity);
        let mut migration = migration.cloned().unwrap_or_default();
        // A file saved since it was linted may no longer fit its edits.
        migration
            .edits
            .retain(|edit| raw.get(edit.range.clone()).is_some());
        migration.edits.extend(ignored_by_rustc(&raw));
        let patch = Patch::new(migration.edits);
        for difference in &mut migration.differences {
            difference.offset = patch.moved(&raw, raw.floor_char_boundary(difference.offset));
        }
        self.add(Source {
            krate,
            path: path.to_owned(),
            text: patch.apply(&raw, 0..raw.len()),
            tokens: TokenStream::new(),
            dropped: Vec::new(),
            differences: migration.differences,
            parent,
            call_line: None,
        })
    }

    /// Adds the text that the macro call at `call` of `parent` expands to.
    pub fn add_expansion(
        &mut self,
        parent: SourceId,
        call: Span,
        text: String,
    ) -> Result<SourceId> {
        self.add(Source {
            krate: self[parent].krate,
            path: self[parent].path.clone(),
            text,
            tokens: TokenStream::new(),
            dropped: Vec::new(),
            differences: Vec::new(),
            parent: Some(parent),
            call_line: self[parent].call_line.or(Some(call.start().line)),
        })
    }

    fn add(&mut self, source: Source) -> Result<SourceId> {
        let id = SourceId(self.all.len());
        self.total_bytes += source.text.len();
        let lexed = source.text.parse::<TokenStream>();
        self.all.push(source);
        if self.total_bytes > MAX_TOTAL_BYTES {
            let cause = format!(
                "the sources are over the limit of {} MiB",
                MAX_TOTAL_BYTES >> 20
            );
            return Err(self.place_at(id, 0).error(cause, "depend on less code"));
        }
        let tokens = lexed.map_err(|error| {
            let cause = "a bracket, quote or comment is not closed, or a character is stray";
            self.syntax_error(id, self.place(id, error.span()), cause)
        })?;
        self.check_limits(id, tokens.clone())?;
        self.all[id.0].tokens = tokens;
        Ok(id)
    }

    /// Returns how many words the tokens have, and notes the crates that they name.
    pub fn check_limits(&mut self, source: SourceId, tokens: TokenStream) -> Result<usize> {
        let (mut words, krate) = (0, self[source].krate);
        let checked = limits::check(tokens, &mut |tokens, at| {
            words += 1;
            self.mentions.note(krate, tokens, at);
        });
        checked.map(|()| words).map_err(|excess| match excess {
            Excess::Nesting(span) => self.place(source, span).error(
                format!("brackets nest deeper than the limit of {MAX_NESTING}"),
                "move the inner part into a function or a variable",
            ),
            Excess::Chain(span) => self.place(source, span).error(
                format!(
                    "an expression or type nests or runs on past the limit of {MAX_CHAIN} tokens"
                ),
                "split it into several statements",
            ),
        })
    }

    /// Parses what is left of a source once it is configured.
    pub fn parse<T>(
        &mut self,
        id: SourceId,
        parser: impl syn::parse::Parser<Output = T>,
    ) -> Result<T> {
        let mut dropped = Vec::new();
        let tokens = prune(
            self[id].tokens.clone(),
            self.config(self[id].krate),
            &mut dropped,
        );
        self.all[id.0].dropped = dropped;
        parser.parse2(tokens).map_err(|error| {
            let place = match error.span().byte_range() {
                Range { start: 0, end: 0 } => self.place_at(id, self[id].text.trim_end().len()),
                _ => self.place(id, error.span()),
            };
            self.syntax_error(id, place, &error.to_string())
        })
    }

    fn syntax_error(&self, source: SourceId, place: Place, cause: &str) -> Error {
        let error = place.error(
            format!("syntax error: {cause}"),
            "correct it, and bundle again",
        );
        match self[source].krate {
            SOLUTION => Error::DoesNotCompile(error.to_string()),
            _ => error,
        }
    }

    /// The file that `include!` or one of its kin, called in `caller`, names.
    pub fn included_path(
        &self,
        caller: SourceId,
        arguments: TokenStream,
        place: &Place,
    ) -> Result<PathBuf> {
        let caller = &self[caller];
        let relative = evaluate_string(arguments, self.config(caller.krate))
            .map_err(|error| error.at(place))?;
        Ok(caller.path.parent().unwrap_or(Path::new("")).join(relative))
    }

    fn refuse_cycle(
        &self,
        identity: &Path,
        parent: Option<SourceId>,
        wanted_at: Place,
    ) -> Result<()> {
        let ancestors = std::iter::successors(parent, |&source| self[source].parent);
        let files = ancestors.filter(|&source| self[source].call_line.is_none());
        for (depth, ancestor) in files.enumerate() {
            let path = &self[ancestor].path;
            if depth == MAX_NESTING {
                let cause = format!("files nest deeper than the limit of {MAX_NESTING}");
                return Err(wanted_at.error(cause, "declare the modules side by side"));
            }
            if path.file_name() == identity.file_name()
                && fs::canonicalize(path).is_ok_and(|p| p == identity)
            {
                let cause = format!("circular modules: {} contains itself", path.display());
                return Err(wanted_at.error(cause, "remove this line, or point it at another file"));
            }
        }
        Ok(())
    }

    pub fn place(&self, source: SourceId, span: Span) -> Place {
        let source = &self[source];
        Place::new(&source.path, source.call_line.unwrap_or(span.start().line))
    }

    pub fn place_at(&self, source: SourceId, offset: usize) -> Place {
        let source = &self[source];
        let before = &source.text[..source.text.floor_char_boundary(offset)];
        Place::new(
            &source.path,
            source.call_line.unwrap_or(1 + line_breaks(before)),
        )
    }
}

pub fn is_within_limits(tokens: TokenStream) -> bool {
    limits::check(tokens, &mut |_, _| {}).is_ok()
}

pub fn read_bytes(path: &Path, wanted_at: &Place) -> Result<Vec<u8>> {
    let shown = path.display();
    if fs::metadata(path).is_ok_and(|metadata| metadata.len() > MAX_FILE_BYTES) {
        let cause = format!(
            "{shown} is over the limit of {} MiB for one file",
            MAX_FILE_BYTES >> 20
        );
        return Err(wanted_at
            .clone()
            .error(cause, "no judge takes so much: make it smaller"));
    }
    fs::read(path).map_err(|error| {
        let cause = format!("cannot read {shown}: {error}");
        wanted_at
            .clone()
            .error(cause, "create the file, or correct the path")
    })
}

pub fn read_text(path: &Path, wanted_at: &Place) -> Result<String> {
    String::from_utf8(read_bytes(path, wanted_at)?).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = 1 + valid.iter().filter(|&&byte| byte == b'\n').count();
        Place::new(path, line).error(
            "the file is not UTF-8",
            "save it as UTF-8, which Rust requires",
        )
    })
}

/// A byte order mark, a shebang line, and the CR of each CRLF, in string literals too.
fn ignored_by_rustc(raw: &str) -> Vec<Edit> {
    let body = raw.trim_start_matches('\u{feff}');
    let is_shebang = body
        .strip_prefix("#!")
        .is_some_and(|rest| !rest.trim_start().starts_with('['));
    let shebang = body
        .lines()
        .next()
        .filter(|_| is_shebang)
        .unwrap_or_default();
    let preamble = Edit::delete(0..raw.len() - body.len() + shebang.len());
    let returns = raw
        .match_indices("\r\n")
        .map(|(at, _)| Edit::delete(at..at + 1));
    returns.chain([preamble]).collect()
}
