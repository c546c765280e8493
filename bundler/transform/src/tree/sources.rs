//! The files that were read, and where each token comes from.
//!
//! syn carries nothing for a token but its span. So a token that a macro writes gets a fresh span,
//! and a table here says what that span stands for.

use std::fmt::{self, Write};
use std::ops::Range;
use std::path::PathBuf;

use proc_macro2::{Span, TokenStream};

use super::DefId;
use crate::edition::Difference;
use crate::ids::{CrateId, SOLUTION};
use cpw_bundler_data::Place;

const SPANS_AT_A_TIME: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SourceId(pub usize);

/// A file, once for each time that it is a module or is included.
pub struct Source {
    pub krate: CrateId,
    pub path: PathBuf,
    pub canonical_path: PathBuf,
    /// In the bundle's edition, with line feeds only.
    pub text: String,
    /// The source that asks for it.
    pub parent: Option<SourceId>,
    pub differences: Vec<Difference>,
    /// The lines under a cfg that a build script sets after looking at this machine's target.
    pub probed_lines: Vec<(CrateId, usize)>,
    /// For the solution: what to write in place of some bytes, so that the text keeps its meaning.
    pub changes: Vec<(Range<usize>, TokenStream)>,
}

/// Variables of one name are the same variable only if they have the same mark.
/// `None` marks what no macro wrote.
pub type Mark = Option<usize>;

/// What a mark stands for.
#[derive(Clone, Copy)]
pub struct Expansion {
    /// The mark that the token had in the macro's definition.
    pub outer: Mark,
    /// `None` for a procedural macro.
    pub definition: Option<DefId>,
    /// The outermost call, which no macro wrote.
    pub call_site: Span,
}

#[derive(Clone, Copy)]
enum Origin {
    /// A macro wrote the token, which is spelled at this span.
    Written(Span, usize),
    /// The invisible group around what `$x:expr` or its kin matched.
    Fragment(&'static str),
}

#[derive(Clone, Copy)]
enum Region {
    File(SourceId),
    /// The index of its first span's origin.
    Fresh(usize),
}

#[derive(Default)]
pub struct Sources {
    pub all: Vec<Source>,
    pub total_bytes: usize,
    /// Indexed by [`Mark`].
    pub expansions: Vec<Expansion>,
    regions: Vec<(Range<usize>, Region)>,
    origins: Vec<Origin>,
    unused: Vec<Span>,
}

/// proc-macro2 numbers the characters of all that it lexes in one sequence, which only `Debug` shows.
fn numbers(span: Span) -> Range<usize> {
    /// Reads `bytes(start..end)` as it is written, since this runs for most tokens.
    struct Digits(Range<usize>);

    impl Write for Digits {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            for byte in text.bytes() {
                match byte {
                    b'0'..=b'9' => self.0.end = self.0.end * 10 + usize::from(byte - b'0'),
                    b'.' if self.0.end > 0 => self.0 = self.0.end..0,
                    _ => {}
                }
            }
            Ok(())
        }
    }

    let mut digits = Digits(0..0);
    _ = write!(digits, "{span:?}");
    digits.0
}

impl Sources {
    /// Notes that `tokens` were just lexed from a source.
    pub fn lexed(&mut self, source: SourceId, tokens: &TokenStream) {
        self.add_region(tokens, Region::File(source));
    }

    fn add_region(&mut self, tokens: &TokenStream, region: Region) {
        let mut spans = tokens.clone().into_iter().map(|token| token.span());
        if let Some(first) = spans.next() {
            let last = spans.last().unwrap_or(first);
            let extent = numbers(first).start..numbers(last).end;
            self.regions.push((extent, region));
        }
    }

    fn fresh_span(&mut self, origin: Origin) -> Span {
        if self.unused.is_empty() {
            let tokens = ";".repeat(SPANS_AT_A_TIME).parse().unwrap_or_default();
            self.add_region(&tokens, Region::Fresh(self.origins.len()));
            self.unused = tokens.into_iter().map(|token| token.span()).collect();
            self.unused.reverse();
        }
        self.origins.push(origin);
        self.unused.pop().expect("spans were just made")
    }

    /// A span for a token that is spelled as at `span`, and has a mark of its own.
    pub fn marked(&mut self, span: Span, mark: Mark) -> Span {
        let (spelling, _) = self.unmarked(span);
        mark.map_or(spelling, |mark| {
            self.fresh_span(Origin::Written(spelling, mark))
        })
    }

    /// A span for the invisible group around a fragment of this kind.
    pub fn fragment_span(&mut self, kind: &'static str) -> Span {
        self.fresh_span(Origin::Fragment(kind))
    }

    /// A mark for the tokens that had `outer`, and that the call at `call` writes.
    pub fn new_mark(&mut self, outer: Mark, definition: Option<DefId>, call: Span) -> Mark {
        self.expansions.push(Expansion {
            outer,
            definition,
            call_site: self.call_site(call),
        });
        Some(self.expansions.len() - 1)
    }

    /// A span's region, and how far into it the span starts.
    fn region(&self, span: Span) -> Option<(Region, usize)> {
        let start = numbers(span).start;
        let before = (self.regions).partition_point(|(extent, _)| extent.end <= start);
        let (extent, region) = self.regions.get(before)?;
        Some((*region, start.checked_sub(extent.start)?))
    }

    fn origin(&self, span: Span) -> Option<Origin> {
        match self.region(span)? {
            (Region::Fresh(first), index) => Some(self.origins[first + index]),
            (Region::File(_), _) => None,
        }
    }

    /// Where a token is spelled, and its mark.
    pub fn unmarked(&self, span: Span) -> (Span, Mark) {
        match self.origin(span) {
            Some(Origin::Written(spelling, mark)) => (spelling, Some(mark)),
            _ => (span, None),
        }
    }

    pub fn mark(&self, span: Span) -> Mark {
        self.unmarked(span).1
    }

    pub fn fragment(&self, span: Span) -> Option<&'static str> {
        match self.origin(span)? {
            Origin::Fragment(kind) => Some(kind),
            _ => None,
        }
    }

    /// The source of a token that no macro wrote.
    pub fn source_of(&self, span: Span) -> Option<SourceId> {
        match self.region(span)? {
            (Region::File(source), _) => Some(source),
            (Region::Fresh(_), _) => None,
        }
    }

    /// The source and the bytes of a token that no macro wrote.
    pub fn extent(&self, span: Span) -> Option<(SourceId, Range<usize>)> {
        Some((self.source_of(span)?, span.byte_range()))
    }

    /// The crate whose text has a token that no macro wrote.
    pub fn crate_of(&self, span: Span) -> Option<CrateId> {
        Some(self[self.source_of(span)?].krate)
    }

    /// Has the solution's text take `tokens` for some bytes of the file that holds `span`.
    pub fn change(&mut self, span: Span, bytes: Range<usize>, tokens: TokenStream) {
        if let Some(source) = self.source_of(span)
            && self[source].krate == SOLUTION
        {
            self[source].changes.push((bytes, tokens));
        }
    }

    /// The token itself, or else the outermost call of the macro that wrote it.
    pub fn call_site(&self, span: Span) -> Span {
        (self.mark(span)).map_or(span, |mark| self.expansions[mark].call_site)
    }

    pub fn place(&self, source: SourceId, line: usize) -> Place {
        Place::new(&self[source].path, line)
    }

    /// The line that rustc would report for a token.
    pub fn place_of(&self, span: Span) -> Place {
        let span = self.call_site(span);
        let source = self.source_of(span).unwrap_or(SourceId(0));
        self.place(source, span.start().line)
    }
}
