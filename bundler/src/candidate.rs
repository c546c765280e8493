//! One bundle that may be the result: drafted, and squeezed to the judge's limit.

use std::collections::BTreeSet;

use crate::abridge::{Abridged, abridge};
use crate::check::Compiler;
use crate::draft::{Draft, draft};
use crate::edition::{self, Change, Edition};
use crate::emit::{self, Layout};
use crate::error::{Error, Place, Result};
use crate::plan::{Plan, SOLUTION};
use crate::shake::Cut;
use crate::{Bundle, BundledCrate, Request, SameCode, Warning, WarningKind};

const MAX_LISTED: usize = 12;
const HEAVIEST_LISTED: usize = 5;

const ABRIDGED: &str =
    "it was over the judge's limit, so its libraries are abridged to what the program runs";

pub struct Candidate {
    bundle: Bundle,
    cut: Cut,
    warnings: Vec<Warning>,
    /// Readable.
    layout: Layout,
    edition_differences: BTreeSet<(Place, Change)>,
    /// How far the readable text is over the limit, if that is why it is minified.
    squeezed_for: Option<String>,
    /// Why the judge would not take it for its size.
    excess: Option<String>,
}

impl Candidate {
    pub fn new(request: &Request, compiler: Compiler, cut: Cut) -> Result<Self> {
        let Compiler { builds, edition } = compiler;
        let (plan, judge) = (builds.plan, &request.judge);
        let draft = laid_out(request, compiler, cut)?;
        let text = draft.layout.text();
        let imported = builds.conditions.offered.iter().filter(|&&krate| {
            request.executable.is_some() && text.contains(&format!("{}::", plan[krate].name))
        });
        let notes = imported.filter_map(|&krate| crate::offers::older_version(judge, plan, krate));
        let mut candidate = Self {
            bundle: Bundle {
                program: plan.program.clone(),
                notes: notes.collect(),
                text,
                edition: edition as u16,
                files: draft.files,
                has_unknown_inputs: true,
                ..Bundle::default()
            },
            warnings: draft.warnings,
            cut,
            layout: draft.layout,
            edition_differences: draft.edition_differences,
            squeezed_for: None,
            excess: None,
        };
        candidate.print(request, plan);
        Ok(candidate)
    }

    /// Readable if that fits and is wanted, else minified.
    fn print(&mut self, request: &Request, plan: &Plan) {
        let (judge, mut layout) = (&request.judge, self.layout.clone());
        self.squeezed_for = judge.excess(&layout.text()).filter(|_| !request.minify);
        if request.minify || self.squeezed_for.is_some() {
            layout.minify();
        }
        let listed = layout.libraries.iter().map(|(krate, text)| BundledCrate {
            name: plan[*krate].package.name.clone(),
            version: plan[*krate].package.version.to_string(),
            bytes: text.len(),
        });
        (self.bundle.crates, self.bundle.text) = (listed.collect(), layout.text());
        self.excess = (judge.excess(self.text())).map(|excess| weigh(plan, &layout, &excess));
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

    /// Makes the compiler's cut if it is asked for, or if nothing else fits the judge's limit.
    pub fn within_limit(mut self, request: &Request, compiler: Compiler) -> Result<Self> {
        if (request.smallest || self.is_too_large()) && !self.layout.libraries.is_empty() {
            // The cut cannot look into a macro's call.
            let mut layout = match self.cut {
                Cut::AllUnused => laid_out(request, compiler, Cut::Expanded)?.layout,
                _ => self.layout.clone(),
            };
            let failure = match abridge(compiler, &mut layout, &request.stage)? {
                // The check will say why, or find an edition in which it does.
                Abridged::DoesNotCompile if request.executable.is_some() => return Ok(self),
                Abridged::DoesNotCompile => Some("the bundle does not compile"),
                Abridged::NotTheSame => Some("no cut was found to be the same code"),
                Abridged::Yes => None,
            };
            match (failure, &mut self.excess) {
                (Some(why), Some(excess)) => *excess += &format!("\nit was not abridged: {why}"),
                (Some(why), None) => self.note(format!("it was not abridged: {why}")),
                (None, _) if layout.text().len() >= self.layout.text().len() => {}
                (None, excess) => {
                    (self.bundle.notes).extend(excess.is_some().then(|| ABRIDGED.to_owned()));
                    self.layout = layout;
                    self.print(request, compiler.builds.plan);
                }
            }
        }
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

    pub fn lift_warnings(&mut self, kind: WarningKind) {
        self.warnings.retain(|own| own.kind != kind);
        if kind == WarningKind::MayDiffer {
            self.edition_differences.clear();
        }
    }

    fn warnings(&self) -> Vec<Warning> {
        let others = self.warnings.iter().cloned();
        self.edition_warning()
            .map(|text| Warning {
                kind: WarningKind::MayDiffer,
                place: None,
                text,
            })
            .into_iter()
            .chain(others)
            .collect()
    }

    pub fn finish(mut self, same_code: SameCode) -> Bundle {
        self.bundle
            .notes
            .extend(self.squeezed_for.take().map(|excess| {
                format!("the readable bundle has {excess}, so its libraries are minified")
            }));
        if same_code == SameCode::Yes {
            self.lift_warnings(WarningKind::MayDiffer);
        }
        Bundle {
            same_code,
            warnings: self.warnings(),
            ..self.bundle
        }
    }

    /// For a program that compiles by itself. Only the judge's edition can be the user's to mend.
    pub fn does_not_compile(&self, messages: &str) -> Error {
        let warnings = self.warnings().into_iter();
        let warnings = String::from_iter(warnings.map(|text| format!("\nwarning: {text}")));
        match self.edition_differences.is_empty() {
            false => Error::DoesNotCompile(format!("{messages}{warnings}")),
            true => Error::BrokenBundle(format!("{messages}{warnings}")),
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

fn laid_out(request: &Request, compiler: Compiler, cut: Cut) -> Result<Draft> {
    let mut draft = draft(compiler.builds, &request.judge, compiler.edition, cut)?;
    (draft.layout.solution).insert_str(0, &allowed_lints(compiler)?);
    Ok(draft)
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
