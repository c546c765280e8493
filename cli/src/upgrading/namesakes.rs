//! New modules of `lib` whose names the user has given to modules of their own.
//!
//! The user's module keeps its name, so that their solutions still compile. At the top of `lib`, ours
//! takes another. Further down, ours is re-exported among the user's items, so no name would do.

use std::collections::BTreeSet;
use std::path::Path;

use crate::skeleton::record::Files;

const SOURCES: &str = "lib/src/";
const CRATE_ROOT: &str = "lib/src/lib.rs";
/// Lists every file of `lib`.
const INDEX: &str = "lib/src/sources.rs";

#[derive(Default)]
pub struct Namesakes {
    /// The modules at the top that arrive under their [`spare_name`] in this upgrade.
    pub renamed: BTreeSet<String>,
    /// Those further down, such as `modular/matrix`, which the user has to rename first.
    pub blocking: BTreeSet<String>,
}

pub fn spare_name(module: &str) -> String {
    format!("cpw_{module}")
}

/// Renames modules in `ours`, which ships now. `before` shipped last time, and `yours` gives the
/// text of one of the workspace's files.
pub fn settle(
    ours: &mut Files,
    before: &Files,
    yours: impl Fn(&str) -> Option<String>,
) -> Namesakes {
    let (known, mut found) = (modules(before), Namesakes::default());
    for module in modules(ours).difference(&known) {
        let (parent, name) = module.rsplit_once('/').unwrap_or(("", module));
        if known.contains(&spare_name(module)) {
            // Solutions may have come to use that name.
            rename(ours, module);
            continue;
        } else if !(parent.is_empty() || known.contains(parent)) {
            continue;
        }
        let users_texts = Vec::from_iter(files_of(module).iter().flat_map(|file| yours(file)));
        // An upgrade that was interrupted may have declared ours, and not yet written it.
        let is_declared = files_of(parent).iter().any(|file| {
            let texts = [yours(file), before.get(file).cloned()];
            texts.map(|text| text.is_some_and(|text| declares(&text, name))) == [true, false]
        });
        let is_taken = is_declared || !users_texts.is_empty();
        // A workspace that has lost its record has ours already.
        if !is_taken || ours.values().any(|text| users_texts.contains(text)) {
            continue;
        } else if parent.is_empty() {
            rename(ours, module);
            found.renamed.insert(module.clone());
        } else {
            found.blocking.insert(module.clone());
        }
    }
    found
}

/// Such as `graph` and `graph/paths`, for the file `lib/src/graph/paths.rs`.
fn modules(files: &Files) -> BTreeSet<String> {
    let paths = files.keys().filter(|path| *path != CRATE_ROOT);
    let paths = paths.filter_map(|path| path.strip_prefix(SOURCES)?.strip_suffix(".rs"));
    let modules = paths.flat_map(|path| Path::new(path.trim_end_matches("/mod")).ancestors());
    let modules = modules.filter_map(Path::to_str);
    (modules.filter(|path| !path.is_empty()).map(String::from)).collect()
}

/// Where the text of a module may be.
fn files_of(module: &str) -> Vec<String> {
    match module {
        "" => vec![CRATE_ROOT.into()],
        _ => vec![
            format!("{SOURCES}{module}.rs"),
            format!("{SOURCES}{module}/mod.rs"),
        ],
    }
}

/// Whether a `mod` or a `use` at the top of `source` brings in `name`.
fn declares(source: &str, name: &str) -> bool {
    let code = source.lines().flat_map(|line| line.split("//").next());
    let code = Vec::from_iter(code).join("\n");
    code.split(';').any(|statement| {
        let words = statement.split(|c: char| !is_in_word(c) && c != ':');
        let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
        let mut imports = words.iter().skip_while(|word| **word != "use");
        words.windows(2).any(|pair| pair == ["mod", name])
            || imports.any(|path| path.rsplit(':').next() == Some(name))
    })
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn rename(files: &mut Files, module: &str) {
    let spare = spare_name(module);
    let after = |text: &str, lead: &str| {
        let old = format!("{lead}{module}");
        let mut parts = text.split(&old);
        let mut renamed = parts.next().unwrap_or_default().to_owned();
        for rest in parts {
            let is_longer = rest.starts_with(is_in_word);
            renamed.extend([lead, if is_longer { module } else { &spare }, rest]);
        }
        renamed
    };
    let file = |(path, text): (String, String)| {
        let text = after(&after(&text, "crate::"), "cplib::");
        let text = match path.as_str() {
            CRATE_ROOT => after(&text, "mod "),
            INDEX => after(&text, "\""),
            _ => text,
        };
        (after(&path, SOURCES), text)
    };
    *files = std::mem::take(files).into_iter().map(file).collect();
}

#[cfg(test)]
mod tests {
    use super::declares;

    #[test]
    fn a_name_is_taken_by_a_module_or_an_import() {
        for (source, is_taken) in [
            ("#[path = \"x.rs\"] pub(crate) mod tree;", true),
            ("pub mod\ntree{}", true),
            ("pub use mine::{\n a,\n tree,\n};", true),
            ("pub use mine::trees as tree;", true),
            ("pub use mine::tree::Node; mod trees;", false),
            ("// mod tree;\nfn f(tree: u8) {}", false),
        ] {
            assert_eq!(declares(source, "tree"), is_taken, "{source}");
        }
    }
}
