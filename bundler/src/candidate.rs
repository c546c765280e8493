//! One bundle that may be the result: drafted, and squeezed to the judge's limit.

use std::collections::BTreeSet;

use crate::check::{Compiler, SameCode};
use crate::draft::draft;
use crate::edition::{self, Change, Edition};
use crate::emit::{self, Layout};
use crate::error::{Error, Place, Result};
use crate::plan::{Plan, SOLUTION};
use crate::shake::Cut;
use crate::{Bundle, BundledCrate, Request};

const MAX_LISTED: usize = 12;
const HEAVIEST_LISTED: usize = 5;

pub struct Candidate {
    bundle: Bundle,
    edition_differences: BTreeSet<(Place, Change)>,
    /// Why the judge would not take it for its size.
    excess: Option<String>,
}

impl Candidate {
    pub fn new(request: &Request, compiler: Compiler, cut: Cut) -> Result<Self> {
        let Compiler { builds, edition } = compiler;
        let (plan, judge) = (builds.plan, &request.judge);
        let draft = draft(
            plan,
            builds,
            judge,
            edition,
            &builds.conditions.offered,
            cut,
        )?;
        let mut layout = draft.layout;
        layout.solution.insert_str(0, &allowed_lints(compiler)?);
        let mut notes = Vec::new();
        let excess = judge.excess(&layout.text()).filter(|_| !request.minify);
        if request.minify || excess.is_some() {
            layout.minify();
            notes.extend(excess.map(|excess| {
                format!("the readable bundle has {excess}, so its libraries are minified")
            }));
        }
        let text = layout.text();
        let imported = builds.conditions.offered.iter().map(|&krate| &plan[krate]);
        let imported = imported.filter(|own| {
            request.executable.is_some() && text.contains(&format!("{}::", own.name))
        });
        notes.extend(imported.filter_map(|own| judge.older_version(&own.package)));
        let listed = layout.libraries.iter().map(|(krate, text)| BundledCrate {
            name: plan[*krate].package.name.clone(),
            version: plan[*krate].package.version.to_string(),
            bytes: text.len(),
        });
        Ok(Self {
            excess: (judge.excess(&text)).map(|excess| weigh(plan, &layout, &excess)),
            edition_differences: draft.edition_differences,
            bundle: Bundle {
                program: plan.program.clone(),
                text,
                edition: edition as u16,
                crates: listed.collect(),
                files: draft.files,
                same_code: SameCode::Unknown(String::new()),
                notes,
                warnings: draft.warnings,
            },
        })
    }

    pub fn text(&self) -> &str {
        &self.bundle.text
    }

    pub fn note(&mut self, note: String) {
        self.bundle.notes.push(note);
    }

    pub fn is_too_large(&self) -> bool {
        self.excess.is_some()
    }

    pub fn within_limit(self) -> Result<Self> {
        match self.excess {
            Some(why) => Err(Error::TooLarge(why)),
            None => Ok(self),
        }
    }

    /// Whether all kept code that edition 2021 changes was translated.
    pub fn lints_vouch(&self) -> bool {
        let mut changes = self.edition_differences.iter();
        changes.all(|(_, change)| change.edition > Edition::E2021)
    }

    pub fn finish(mut self, same_code: SameCode) -> Bundle {
        if same_code != SameCode::Yes {
            self.bundle.warnings.splice(..0, self.edition_warning());
        }
        Bundle {
            same_code,
            ..self.bundle
        }
    }

    /// For a program that compiles by itself. Only the judge's edition can be the user's to mend.
    pub fn does_not_compile(&self, messages: &str) -> Error {
        let warnings = self
            .edition_warning()
            .into_iter()
            .chain(self.bundle.warnings.clone());
        let warnings = String::from_iter(warnings.map(|text| format!("\nwarning: {text}")));
        match self.edition_differences.is_empty() {
            false => Error::DoesNotCompile(format!("{messages}{warnings}")),
            true => Error::Setup(format!(
                "the program compiles, but cpw made a bundle of it that does not\n{messages}{warnings}\n\
                 `--no-check` writes the bundle, to look at or to mend by hand"
            )),
        }
    }

    fn edition_warning(&self) -> Option<String> {
        let (count, edition) = (self.edition_differences.len(), self.bundle.edition);
        let listed = self.edition_differences.iter().take(MAX_LISTED);
        let mut lines =
            Vec::from_iter(listed.map(|(place, change)| format!("{place}: {}", change.what)));
        lines.extend((count > MAX_LISTED).then(|| format!("and {} more", count - MAX_LISTED)));
        (count > 0).then(|| {
            format!(
                "kept code may behave differently in edition {edition}, the bundle's\n{}",
                lines.join("\n")
            )
        })
    }
}

/// What cargo lets the solution do and bare rustc would not. It shares the solution's first line.
fn allowed_lints(Compiler { builds, edition }: Compiler) -> Result<String> {
    let mut lints = edition::migration(builds, SOLUTION, edition)?.lints_to_allow;
    lints.extend(builds.plan.lints_allowed_by_manifest(SOLUTION));
    Ok(match lints.is_empty() {
        true => String::new(),
        false => format!("#![allow({})] ", Vec::from_iter(lints).join(", ")),
    })
}

fn weigh(plan: &Plan, layout: &Layout, excess: &str) -> String {
    let mut parts = vec![(layout.solution.len(), "the solution".to_owned(), Vec::new())];
    for (krate, text) in &layout.libraries {
        parts.push((
            text.len(),
            plan[*krate].package.name.clone(),
            emit::module_sizes(text),
        ));
    }
    parts.sort_by_key(|(size, ..)| usize::MAX - size);
    let mut lines = vec![format!("even minified, the bundle has {excess}")];
    for (size, name, mut modules) in parts {
        lines.push(format!("{size:>8} B  {name}"));
        modules.sort_by_key(|(_, size)| usize::MAX - size);
        lines.extend(
            modules
                .iter()
                .take(HEAVIEST_LISTED)
                .map(|(name, size)| format!("{size:>8} B    {name}")),
        );
    }
    lines.push("do without what weighs most, or write the little that you need of it".to_owned());
    lines.join("\n")
}
