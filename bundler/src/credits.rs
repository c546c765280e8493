//! Names each third-party crate, and carries each licence text that must travel with its code.

use std::collections::BTreeSet;
use std::fs;

use cargo_metadata::Package;
use cpw_bundler_transform::{CrateId, SOLUTION};

use crate::plan::{Crate, Plan};

/// They ask for no notice.
const NO_NOTICE: [&str; 5] = ["CC0-1.0", "Unlicense", "MIT-0", "0BSD", "WTFPL"];

/// The same for every crate, and some ship no copy of it.
const MIT: &str = "\
Permission is hereby granted, free of charge, to any person obtaining a copy of this software and
associated documentation files (the \"Software\"), to deal in the Software without restriction,
including without limitation the rights to use, copy, modify, merge, publish, distribute,
sublicense, and/or sell copies of the Software, and to permit persons to whom the Software is
furnished to do so, subject to the following conditions:
The above copyright notice and this permission notice shall be included in all copies or
substantial portions of the Software.
THE SOFTWARE IS PROVIDED \"AS IS\", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR IMPLIED, INCLUDING BUT
NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY, FITNESS FOR A PARTICULAR PURPOSE AND
NONINFRINGEMENT. IN NO EVENT SHALL THE AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM,
DAMAGES OR OTHER LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM, OUT
OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE SOFTWARE.";

/// Comment lines, or nothing if all the code is the user's own.
pub fn credits(plan: &Plan, crates: impl Iterator<Item = CrateId>) -> String {
    let (mut lines, mut texts) = (Vec::new(), Vec::<(String, String)>::new());
    for unit in crates.map(|krate| &plan[krate]) {
        let (package, files) = (&unit.package, licence_files(plan, unit));
        let needed = needed_licences(package);
        let asks_nothing = needed.is_empty() && (package.license.is_some() || files.is_empty());
        if package.id == plan[SOLUTION].package.id || unit.is_local() && asks_nothing {
            continue;
        }
        let licence = package.license.as_deref().unwrap_or(if files.is_empty() {
            "no licence stated"
        } else {
            "licence below"
        });
        lines.push(format!(
            "{} {} ({licence}){}",
            package.name,
            package.version,
            holders(package, &files)
        ));
        for (title, text) in licence_texts(package, &needed, &files) {
            if !texts
                .iter()
                .any(|(_, known)| known.split_whitespace().eq(text.split_whitespace()))
            {
                texts.push((title, text));
            }
        }
    }
    if lines.is_empty() {
        return String::new();
    }
    lines.insert(0, "Third-party code, abridged:".to_owned());
    for (title, text) in texts {
        lines.push(format!("{title}:"));
        lines.extend(
            text.lines()
                .map(|line| line.trim().to_owned())
                .filter(|line| !line.is_empty()),
        );
    }
    lines
        .iter()
        .map(|line| format!("// {}\n", printable(line)))
        .collect()
}

/// A crate's own words must not end the comment, nor hold what rustc refuses in one.
fn printable(line: &str) -> String {
    let turns_text = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    line.replace(|c: char| c.is_control() || turns_text(c), " ")
}

/// The name, in capitals, and the text of each file that looks like a licence.
fn licence_files(plan: &Plan, unit: &Crate) -> Vec<(String, String)> {
    let entries = fs::read_dir(unit.folder()).into_iter().flatten().flatten();
    let declared = unit.package.license_file.as_ref();
    let declared = declared.map(|file| unit.folder().join(file));
    let mut files = BTreeSet::new();
    for path in entries.map(|entry| entry.path()).chain(declared.clone()) {
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_uppercase();
        let starts = ["LICEN", "COPYING", "COPYRIGHT", "NOTICE"];
        if starts.iter().any(|start| name.starts_with(start)) || Some(&path) == declared.as_ref() {
            plan.note_files([&*path]);
            if let Ok(bytes) = fs::read(path) {
                let text = String::from_utf8_lossy(&bytes);
                files.insert((name, text.trim_start_matches('\u{feff}').to_owned()));
            }
        }
    }
    files.into_iter().collect()
}

/// Of each choice in the SPDX expression, the licence that asks least, if it asks anything.
fn needed_licences(package: &Package) -> Vec<&str> {
    let choices = package
        .license
        .iter()
        .flat_map(|expression| expression.split(" AND "));
    let chosen = choices.filter_map(|choice| {
        let options = choice.split(" OR ").flat_map(|option| option.split('/'));
        let options = options.map(|option| option.trim_matches(['(', ')', ' ']));
        options.min_by_key(|option| {
            (
                !NO_NOTICE.contains(option),
                *option != "MIT",
                option.starts_with("Apache"),
            )
        })
    });
    chosen
        .filter(|licence| !NO_NOTICE.contains(licence))
        .collect()
}

fn holders(package: &Package, files: &[(String, String)]) -> String {
    let lines = files
        .iter()
        .flat_map(|(_, text)| text.lines())
        .map(str::trim);
    let is_notice = |line: &&str| {
        let rest = line.strip_prefix("Copyright ").unwrap_or_default();
        let is_template = rest.contains("yyyy") || rest.contains("<year>");
        !is_template
            && (rest.contains(|c: char| c.is_ascii_digit()) || rest.starts_with(['(', '©']))
    };
    let mut notices: Vec<&str> = Vec::new();
    for notice in lines.filter(is_notice) {
        if !notices.contains(&notice) {
            notices.push(notice);
        }
    }
    let authors: Vec<_> = package
        .authors
        .iter()
        .filter_map(|author| author.split(" <").next())
        .collect();
    let names_nobody = notices
        .iter()
        .all(|notice| notice.ends_with(|c: char| c.is_ascii_digit()));
    let mut holders: String = notices.iter().map(|notice| format!(", {notice}")).collect();
    if names_nobody && !authors.is_empty() {
        holders += &format!(", by {}", authors.join(", "));
    }
    holders
}

fn licence_texts(
    package: &Package,
    needed: &[&str],
    files: &[(String, String)],
) -> Vec<(String, String)> {
    let text_of = |licence: &&str| {
        let family = licence.split('-').next().unwrap_or_default().to_uppercase();
        let named = files.iter().find(|(name, _)| name.contains(&family));
        let shipped = named.or(files.iter().find(|(name, _)| !name.starts_with("NOTICE")));
        let text = match (*licence, shipped) {
            ("MIT", _) => MIT.to_owned(),
            (_, Some((_, text))) => text
                .split("END OF TERMS AND CONDITIONS")
                .next()
                .unwrap_or_default()
                .to_owned(),
            (_, None) => format!("https://spdx.org/licenses/{licence}.html"),
        };
        (format!("The {licence} licence"), text)
    };
    let is_apache = needed.iter().any(|licence| licence.starts_with("Apache"));
    let others = files
        .iter()
        .filter(|(name, _)| package.license.is_none() || is_apache && name.starts_with("NOTICE"));
    let others = others.map(|(name, text)| (format!("{name} of {}", package.name), text.clone()));
    needed.iter().map(text_of).chain(others).collect()
}
