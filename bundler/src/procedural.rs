//! The table of procedural macros that are rewritten: the only place that knows a crate by name.
//! Each rewrite stays on the lines of what it replaces.

use std::ops::Range;

use syn::spanned::Spanned;

use crate::edit::Edit;
use crate::error::{Error, Place};
use crate::resolve::Site;

/// What an attribute stands on.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Function(&'a syn::Block),
    Struct(&'a syn::ItemStruct),
}

/// One use of a macro of the table.
pub struct Application<'a> {
    pub site: Site,
    attribute: Range<usize>,
    subject: Subject<'a>,
}

pub fn unsupported(place: Place, package: &str, name: &str) -> Error {
    place.error(
        format!("`{name}` is a procedural macro of {package}, which cannot be bundled here"),
        "write out the code that it makes, or choose a judge that offers the crate\n\
         only proconio's #[fastout] on a function and #[derive_readable] on a struct are rewritten",
    )
}

impl<'a> Application<'a> {
    pub fn new(
        package: &str,
        name: &str,
        subject: Subject<'a>,
        site: Site,
        attribute: &syn::Attribute,
    ) -> Option<Self> {
        let is_known = matches!(
            (package, name, subject),
            ("proconio-derive", "fastout", Subject::Function(_))
                | ("proconio-derive", "derive_readable", Subject::Struct(_))
        );
        is_known.then(|| Self {
            site,
            attribute: attribute.span().byte_range(),
            subject,
        })
    }

    /// The paths that the rewritten code uses, each from a crate's name.
    pub fn needs(&self) -> &'static [&'static str] {
        match self.subject {
            Subject::Function(_) => &[],
            Subject::Struct(_) => &[
                "proconio::source::Readable::read",
                "proconio::source::Source",
            ],
        }
    }

    /// `crate_path` gives the bundle's path to a crate, and `text` the bundle's text for some bytes.
    pub fn edits(
        &self,
        crate_path: impl Fn(&str) -> String,
        text: impl Fn(Range<usize>) -> String,
    ) -> Vec<Edit> {
        let mut edits = match self.subject {
            Subject::Function(body) => fastout(body),
            Subject::Struct(item) => derive_readable(item, &crate_path("proconio"), text),
        };
        edits.push(Edit::delete(self.attribute.clone()));
        edits
    }
}

/// `print!` and `println!` write to a buffer, which is flushed when the function ends.
fn fastout(body: &syn::Block) -> Vec<Edit> {
    let shadow = |name, writer| {
        format!(
            "#[allow(unused_macros)] macro_rules! {name} {{ ($($t:tt)*) => {{{{ use ::std::io::Write as _; \
             ::std::{writer}!(__fastout, $($t)*).unwrap(); }}}} }}"
        )
    };
    let (print, println) = (shadow("print", "write"), shadow("println", "writeln"));
    let opening = format!(
        "{{ let mut __fastout = ::std::io::BufWriter::new(::std::io::stdout().lock()); {print} {println} let result = "
    );
    let closing = "; #[allow(unreachable_code)] { ::std::io::Write::flush(&mut __fastout).unwrap(); result } }";
    let braces = body.brace_token.span.join().byte_range();
    vec![
        Edit::insert(braces.start, opening),
        Edit::insert(braces.end, closing),
    ]
}

/// Each field becomes what its marker type reads, and the struct reads them in order.
fn derive_readable(
    item: &syn::ItemStruct,
    proconio: &str,
    text: impl Fn(Range<usize>) -> String,
) -> Vec<Edit> {
    let readable = format!("{proconio}::source::Readable");
    let (mut edits, mut fields) = (Vec::new(), Vec::new());
    for (field, member) in item.fields.iter().zip(item.fields.members()) {
        let bytes = field.ty.span().byte_range();
        let (member, ty) = (
            quote::ToTokens::to_token_stream(&member),
            text(bytes.clone()),
        );
        fields.push(format!("{member}: <{ty} as {readable}>::read(source)"));
        edits.push(Edit::insert(bytes.start, "<"));
        edits.push(Edit::insert(bytes.end, format!(" as {readable}>::Output")));
    }
    let (name, fields) = (&item.ident, fields.join(", "));
    let implementation = format!(
        " impl {readable} for {name} {{ type Output = Self; #[allow(unused_variables)] \
         fn read<__R: ::std::io::BufRead, __S: {proconio}::source::Source<__R>>(source: &mut __S) -> Self \
         {{ Self {{ {fields} }} }} }}"
    );
    edits.push(Edit::insert(item.span().byte_range().end, implementation));
    edits
}
