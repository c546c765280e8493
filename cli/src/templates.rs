//! What new programs start from: the workspace's own templates, else those that ship with `cpw`.

use std::cell::LazyCell;

use anyhow::{Result, bail};
use cpw_shape::Sample;

use crate::address::Address;
use crate::drafting::{self, Draft};
use crate::files;
use crate::terminal::safe;
use crate::workspace::{Name, Settings, Workspace, nearest, rust_file_stems};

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
    shipped!("side/gen-interactive-multi"),
    shipped!("side/gen-large"),
    shipped!("side/interactor"),
    shipped!("side/interactor-multi"),
    shipped!("side/scorer"),
];

/// The text of the template with exactly this name.
pub fn load(workspace: &Workspace, name: &str) -> Result<String> {
    let path = workspace.templates_dir().join(format!("{name}.rs"));
    match shipped(name) {
        Some(text) if !path.exists() => Ok(text.to_owned()),
        _ => files::read_text(&path),
    }
}

fn shipped(name: &str) -> Option<&'static str> {
    let found = SHIPPED.iter().find(|(shipped, _)| *shipped == name);
    found.map(|(_, text)| *text)
}

/// Whether `text` is the shipped template of that name, however its lines end.
pub fn is_as_shipped(name: &str, text: &str) -> bool {
    shipped(name).is_some_and(|shipped| shipped.trim_end().lines().eq(text.trim_end().lines()))
}

/// Whether the samples come in sub-cases. The answers may show it even where no format fits.
pub fn has_cases(draft: Option<&Draft>, samples: &[Sample]) -> bool {
    draft.map_or_else(
        || cpw_shape::counts_cases(samples),
        |draft| draft.shape.has_cases(),
    )
}

/// The template with this name, or else the one that fits the problem, with its file names and its
/// loop over sub-cases.
pub fn for_problem(
    workspace: &Workspace,
    name: Option<&str>,
    settings: &Settings,
    has_cases: bool,
) -> Result<String> {
    let has_files = settings.file_names() != [None; 2];
    let is_heuristic = settings
        .url
        .as_deref()
        .is_some_and(|url| Address::parse(url).is_heuristic());
    let text = load(
        workspace,
        name.unwrap_or(match () {
            () if is_heuristic => "heuristic",
            () if settings.interactive => "interactive",
            () if has_files => "files",
            () if has_cases => "multi",
            () => "default",
        }),
    )?;
    let text = if has_files {
        with_file_names(&text, settings.file_names())
    } else {
        text
    };
    let lacks_loop = has_cases && !cpw_shape::reads_cases(&text);
    Ok(lacks_loop
        .then(|| drafting::with_cases(&text))
        .flatten()
        .unwrap_or(text))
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

/// Tells a solution that is still its template or its draft, under at most a comment, from one that is begun.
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
        let draft = LazyCell::new(|| {
            Draft::of(
                workspace,
                &drafting::samples(&workspace.cases_dir(name)).ok()?,
            )
        });
        let is_source = |text: &str| {
            split_heading(text)
                .1
                .lines()
                .eq(split_heading(&source).1.lines())
        };
        let gives_source = |template: &str| {
            is_source(template)
                || drafting::with_cases(template).is_some_and(|text| is_source(&text))
                || (drafting::may_be_filled(template, &source)
                    && draft
                        .as_ref()
                        .and_then(|draft| draft.fill(template))
                        .is_some_and(|text| is_source(&text)))
        };
        self.0.iter().any(|template| {
            gives_source(template)
                || gives_source(&with_file_names(template, settings.file_names()))
        })
    }
}

/// The comments and blank lines at the top, and the rest.
pub fn split_heading(source: &str) -> (&str, &str) {
    let is_heading = |line: &&str| line.trim().is_empty() || line.starts_with("//");
    source.split_at(
        source
            .split_inclusive('\n')
            .take_while(is_heading)
            .map(str::len)
            .sum(),
    )
}
