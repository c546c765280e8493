//! What new programs start from: the workspace's own templates, else those that ship with `cpw`.

use anyhow::{Result, bail};

use crate::files;
use crate::terminal::safe;
use crate::workspace::{Name, Workspace, nearest, rust_file_stems};

pub const DEFAULT: &str = "default";

macro_rules! shipped {
    ($name:literal) => {
        ($name, include_str!(concat!("../templates/", $name, ".rs")))
    };
}

/// Each name is a path below the templates folder, without `.rs`.
pub const SHIPPED: &[(&str, &str)] = &[
    shipped!("default"),
    shipped!("files"),
    shipped!("heuristic"),
    shipped!("interactive"),
    shipped!("multi"),
    shipped!("side/brute"),
    shipped!("side/brute-files"),
    shipped!("side/checker"),
    shipped!("side/gen"),
    shipped!("side/gen-interactive"),
    shipped!("side/gen-large"),
    shipped!("side/interactor"),
    shipped!("side/scorer"),
];

/// The text of the template with exactly this name.
pub fn load(workspace: &Workspace, name: &str) -> Result<String> {
    let own = workspace.templates_dir().join(format!("{name}.rs"));
    match SHIPPED.iter().find(|(shipped, _)| *shipped == name) {
        Some((_, text)) if !own.exists() => Ok((*text).to_owned()),
        _ => files::read_text(&own),
    }
}

/// The templates that a solution can start from, sorted.
pub fn for_solutions(workspace: &Workspace) -> Result<Vec<String>> {
    let mut names = rust_file_stems(&workspace.templates_dir())?;
    let shipped = SHIPPED.iter().map(|(name, _)| (*name).to_owned());
    names.extend(shipped.filter(|name| !name.contains('/')));
    names.sort();
    names.dedup();
    Ok(names)
}

/// The template that the user means by `typed`, in any letter case and with or without `.rs`.
pub fn find(workspace: &Workspace, typed: &str) -> Result<String> {
    let names = for_solutions(workspace)?;
    let stem = typed.strip_suffix(".rs").unwrap_or(typed);
    let exact = names.iter().find(|name| *name == stem);
    if let Some(name) = exact.or_else(|| names.iter().find(|name| name.eq_ignore_ascii_case(stem)))
    {
        return Ok(name.clone());
    }
    let guess = nearest(stem, names.iter().map(String::as_str))
        .map(|name| format!("did you mean `{name}`? "))
        .unwrap_or_default();
    bail!(
        "no template named `{}`\n{guess}there are: {}\nany `.rs` file in {} is one",
        safe(typed),
        names.join(", "),
        workspace.show(&workspace.templates_dir())
    );
}

/// The `files` template for a problem's own input and output file. An empty name keeps the
/// standard stream.
pub fn with_file_names(template: &str, names: [Option<&str>; 2]) -> String {
    let [input, output] = names.map(|name| format!("{:?}", name.unwrap_or_default()));
    // In one pass, so that a name is never taken for the template's text.
    let parts = template.split("\"input.txt\"");
    let parts: Vec<_> = parts
        .map(|p| p.replace("\"output.txt\"", &output))
        .collect();
    parts.join(&input)
}

/// Tells a solution that is still its template, under at most a comment, from one that is begun.
pub struct Blanks(Vec<String>);

impl Blanks {
    /// A template that cannot be read matches nothing.
    pub fn of(workspace: &Workspace) -> Self {
        let names = for_solutions(workspace).unwrap_or_default();
        Self(
            names
                .iter()
                .flat_map(|name| load(workspace, name))
                .collect(),
        )
    }

    pub fn include(&self, workspace: &Workspace, name: &Name) -> bool {
        let Ok(source) = files::read_text(&workspace.source(name)) else {
            return false;
        };
        let settings = workspace.settings(name).unwrap_or_default();
        self.0.iter().any(|template| {
            let for_files = with_file_names(template, settings.file_names());
            [template, &for_files]
                .iter()
                .any(|text| code(text).eq(code(&source)))
        })
    }
}

fn code(source: &str) -> impl Iterator<Item = &str> {
    let is_heading = |line: &&str| line.is_empty() || line.starts_with("//");
    source.lines().skip_while(is_heading)
}
