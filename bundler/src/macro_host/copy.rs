//! Builds a copy of a macro's crate with one more macro: the server, which calls the others as
//! the plain functions that they are inside their crate.

use std::path::{Component, Path, PathBuf};
use std::process::Output;
use std::{fs, io};

use cpw_builds::DepInfo;
use cpw_bundler_data::{Error, Result, failed_to};
use cpw_bundler_transform::{CrateId, Macro, MacroKind, edition};
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::quote;

use crate::build::{Builds, Diagnostics};
use crate::process::output_of;

pub const WIRE: &str = include_str!("wire.rs");
pub const SERVER: &str = include_str!("server.rs");

const ENTRY_ATTRIBUTES: [&str; 3] = ["proc_macro", "proc_macro_attribute", "proc_macro_derive"];
const ENTRY_MARK: &str = "cpw entry ";

/// Writes the copy's library to `library`.
pub fn build(builds: &Builds, krate: CrateId, library: &Path) -> Result<Vec<Macro>> {
    let root = &builds.plan[krate].root;
    let folder = library.parent().unwrap_or(Path::new(""));
    let scratch = fs::create_dir_all(folder).and_then(|()| tempfile::tempdir_in(folder));
    let scratch = scratch.map_err(failed_to(format!("write in {}", folder.display())))?;
    let result = scratch.path().join("result");
    let run = |source: &Path, emit: &str| {
        let mut rustc = builds.procedural_rustc(krate)?;
        rustc.arg("--error-format=json");
        output_of(rustc.arg(emit).arg(source).arg("-o").arg(&result))
    };
    let copying = || failed_to(format!("copy the crate of {}", root.display()));

    succeeded(run(root, "--emit=dep-info")?)?;
    let files = DepInfo::parse(&fs::read_to_string(&result).map_err(copying())?).files;
    let mirrored = |path: &Path| {
        let is_inner =
            |part: &Component| matches!(part, Component::Normal(_) | Component::ParentDir);
        let inner: PathBuf = path.components().filter(is_inner).collect();
        scratch.path().join("sources").join(inner)
    };
    let copy_all = |change: &dyn Fn(&Path, Vec<u8>) -> Vec<u8>| -> io::Result<()> {
        for file in files.iter().filter(|file| file.is_file()) {
            let copy = mirrored(file);
            fs::create_dir_all(copy.parent().unwrap_or(Path::new("")))?;
            fs::write(copy, change(file, fs::read(file)?))?;
        }
        Ok(())
    };

    // An entry point may come out of a `macro_rules!` or stand under a cfg, so rustc lists them.
    copy_all(&|file, bytes| with_marks(file, &bytes).unwrap_or(bytes)).map_err(copying())?;
    let listing = run(&mirrored(root), "--emit=dep-info")?;
    let said = Diagnostics::parse(&listing.stderr);
    let entries = Vec::from_iter(said.errors().filter_map(|error| entry(&error.message)));

    let server = server(&entries);
    copy_all(&|file, bytes| match file == root {
        true => [&bytes, server.as_bytes()].concat(),
        false => bytes,
    })
    .map_err(copying())?;
    succeeded(run(&mirrored(root), "--emit=link")?)?;
    fs::rename(&result, library).map_err(failed_to(format!("write {}", library.display())))?;
    Ok(entries.into_iter().map(|(declared, _)| declared).collect())
}

fn succeeded(output: Output) -> Result<()> {
    let said = Diagnostics::of(&output)?;
    let succeeded = output.status.success().then_some(());
    succeeded.ok_or_else(|| Error::DoesNotCompile(said.rendered()))
}

fn with_marks(file: &Path, bytes: &[u8]) -> Option<Vec<u8>> {
    let text = str::from_utf8(bytes).ok()?;
    let may_declare = file.extension()? == "rs" && text.contains(ENTRY_ATTRIBUTES[0]);
    let tokens = may_declare.then(|| edition::lex(&mut text.into(), &mut []).ok())??;
    Some(marked(tokens, &[]).to_string().into_bytes())
}

/// Makes each entry point raise an error that holds its attribute and its function's name.
/// Inside an attribute, `function` is the name after the next `fn`.
fn marked(tokens: TokenStream, function: &[TokenTree]) -> TokenStream {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let is_parenthesised = |token: &&TokenTree| matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Parenthesis);
    let (mut result, mut rest) = (TokenStream::new(), &tokens[..]);
    while let [token, after @ ..] = rest {
        rest = after;
        match token {
            TokenTree::Ident(name)
                if !function.is_empty() && ENTRY_ATTRIBUTES.iter().any(|entry| name == entry) =>
            {
                let arguments = rest.first().filter(is_parenthesised);
                rest = &rest[usize::from(arguments.is_some())..];
                let entry = quote!(stringify!(#(#function)* #name #arguments));
                let error = quote!(compile_error!(concat!(#ENTRY_MARK, #entry)));
                result.extend(quote!(cfg_attr(all(), #name #arguments, doc = #error)));
            }
            TokenTree::Group(group) => {
                let is_fn =
                    |token: &TokenTree| matches!(token, TokenTree::Ident(word) if word == "fn");
                let function = match group.delimiter() {
                    Delimiter::Bracket => {
                        let signature = rest.split(is_fn).nth(1).unwrap_or_default();
                        let mut parts = signature.split(|token| is_parenthesised(&token));
                        parts.next().unwrap_or_default()
                    }
                    _ => function,
                };
                let inside = marked(group.stream(), function);
                result.extend([TokenTree::from(Group::new(group.delimiter(), inside))]);
            }
            _ => result.extend([token.clone()]),
        }
    }
    result
}

/// Reads `function proc_macro_derive(Name, attributes(helper))` and its like.
fn entry(message: &str) -> Option<(Macro, String)> {
    let text = message.strip_prefix(ENTRY_MARK)?;
    let words = text.split(|c: char| c.is_whitespace() || "(),".contains(c));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let bare = |word: &&str| word.trim_start_matches("r#").to_owned();
    let (name, kind) = match &words[..] {
        [name, "proc_macro"] => (name, MacroKind::Function),
        [name, "proc_macro_attribute"] => (name, MacroKind::Attribute),
        [_, _, name, rest @ ..] => {
            let helpers = rest.iter().skip(1).map(bare).collect();
            (name, MacroKind::Derive { helpers })
        }
        _ => return None,
    };
    let name = bare(name);
    Some((Macro { name, kind }, words[0].to_owned()))
}

/// What the copy's root ends with.
fn server(entries: &[(Macro, String)]) -> String {
    let arm = |(Macro { name, kind }, function): &(Macro, String)| match kind {
        MacroKind::Attribute => format!("{name:?} => crate::{function}(__arguments, __input),"),
        _ => format!("{name:?} => crate::{function}(__input),"),
    };
    let arms: String = entries.iter().map(arm).collect();
    format!(
        "
        mod __cpw {{
            pub extern crate proc_macro as api;
            mod wire {{ {WIRE} }}
            pub mod server {{ {SERVER} }}
        }}
        #[proc_macro]
        pub fn __cpw_serve(__stock: __cpw::api::TokenStream) -> __cpw::api::TokenStream {{
            __cpw::server::serve(__stock, |__name, __arguments, __input| match __name {{
                {arms} _ => unreachable!()
            }})
        }}"
    )
}
