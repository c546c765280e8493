//! One bundle that may be the result: transformed, and brought within the judge's limit.

use cpw_bundler_data::{
    Bundle, BundledCrate, Edition, Error, Guess, Request, Result, SameCode, Warning, WarningKind,
};
use cpw_bundler_transform::{Granularity, Layout, SOLUTION, module_sizes, transform};

use crate::abridge::{Abridged, abridge};
use crate::check::Compiler;
use crate::credits::credits;
use crate::environment::Cargo;
use crate::plan::Plan;
use crate::{offers, review};

const HEAVIEST_LISTED: usize = 5;

pub struct Candidate<'c> {
    pub compiler: Compiler<'c>,
    bundle: Bundle,
    granularity: Granularity,
    trusts_solution: bool,
    /// Readable.
    layout: Layout,
    /// The editions whose changes the kept code has in it, untranslated.
    changed_by: Vec<Edition>,
    /// How far the readable text is over the limit, if that is why it is minified.
    minified_for: Option<String>,
    /// Why the judge would not take it for its size.
    excess: Option<String>,
}

impl<'c> Candidate<'c> {
    /// `trusts_solution` assumes that the solution needs no translation to the bundle's edition.
    pub fn new(
        request: &Request,
        compiler: Compiler<'c>,
        granularity: Granularity,
        trusts_solution: bool,
    ) -> Result<Self> {
        let Compiler { builds, edition } = compiler;
        let (plan, judge, mut cargo) = (builds.plan, &request.judge, Cargo::new(builds, edition));
        cargo.trusts_solution = trusts_solution;
        // Where cargo or rustc failed before us, theirs is the better account.
        let (mut layout, mut findings) = transform(cargo.crates(), &mut cargo, granularity)
            .map_err(|error| match error {
                Error::Cancelled => error,
                _ => cargo.failures.pop_first().map_or(error, |(_, first)| first),
            })?;
        let libraries = layout.libraries.iter().map(|(krate, _)| *krate);
        let crates = Vec::from_iter([SOLUTION].into_iter().chain(libraries));
        review::refuse_unbundlable(&mut cargo, &crates, &mut findings)?;
        layout.credits = credits(plan, crates.iter().copied());
        if !cargo.solutions_lints.is_empty() {
            // It shares the solution's first line, so that no line moves.
            let lints = cargo.solutions_lints.join(", ");
            (layout.solution).insert_str(0, &format!("#![allow({lints})] "));
        }
        let text = layout.text();
        let imported = builds.conditions.offered.iter().filter(|&&krate| {
            request.executable.is_some() && text.contains(&format!("{}::", plan[krate].name))
        });
        let notes = imported.filter_map(|&krate| offers::older_version(judge, plan, krate));
        let mut candidate = Self {
            bundle: Bundle {
                program: plan.program.clone(),
                edition: edition as u16,
                notes: notes.collect(),
                warnings: review::warnings(&cargo, &crates, &findings, judge),
                debug_prints: findings.debug_prints.into_iter().collect(),
                ..Bundle::default()
            },
            changed_by: findings
                .differences
                .iter()
                .map(|(_, change)| change.edition)
                .collect(),
            compiler,
            granularity,
            trusts_solution,
            layout,
            minified_for: None,
            excess: None,
        };
        candidate.print(request);
        Ok(candidate)
    }

    /// Readable if that fits and is wanted, else minified.
    fn print(&mut self, request: &Request) {
        let (judge, plan) = (&request.judge, self.compiler.builds.plan);
        let mut layout = self.layout.clone();
        self.minified_for = judge.excess(&layout.text()).filter(|_| !request.minify);
        if request.minify || self.minified_for.is_some() {
            layout.minify();
        }
        let listed = layout.libraries.iter().map(|(krate, text)| BundledCrate {
            name: plan[*krate].package.name.to_string(),
            version: plan[*krate].package.version.to_string(),
            bytes: text.len(),
        });
        (self.bundle.crates, self.bundle.text) = (listed.collect(), layout.text());
        self.excess =
            (judge.excess(self.text())).map(|excess| weigh(request, plan, &layout, &excess));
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

    /// Abridges it if that is asked for, or if nothing else fits the judge's limit.
    pub fn within_limit(mut self, request: &Request) -> Result<Self> {
        if (request.smallest || self.is_too_large()) && !self.layout.libraries.is_empty() {
            // Nothing can be dropped from inside a macro's call.
            let mut layout = match self.granularity {
                Granularity::Members => {
                    Self::new(
                        request,
                        self.compiler,
                        Granularity::ExpandedMembers,
                        self.trusts_solution,
                    )?
                    .layout
                }
                _ => self.layout.clone(),
            };
            let show = |text| *request.stage.lock().expect("no holder panics") = text;
            let abridged = abridge(self.compiler, &mut layout, &show);
            show(String::new());
            let failure = match abridged? {
                // The check will say why, or find an edition in which it does.
                Abridged::DoesNotCompile if request.executable.is_some() => return Ok(self),
                Abridged::DoesNotCompile => Some("the bundle does not compile"),
                Abridged::NotTheSame => Some("no shorter text was found to be the same code"),
                Abridged::Yes => None,
            };
            match (failure, &mut self.excess) {
                (Some(why), Some(excess)) => *excess += &format!("\nit was not abridged: {why}"),
                (Some(why), None) => self.note(format!("it was not abridged: {why}")),
                (None, _) if layout.text().len() >= self.layout.text().len() => {}
                (None, excess) => {
                    let note = "it was over the judge's limit, so its libraries are abridged to what the program runs";
                    (self.bundle.notes).extend(excess.is_some().then(|| note.to_owned()));
                    self.layout = layout;
                    self.print(request);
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
        self.changed_by
            .iter()
            .all(|&edition| edition > Edition::E2021)
    }

    pub fn lift_warnings(&mut self, kind: WarningKind) {
        self.bundle.warnings.retain(|warning| warning.kind != kind);
    }

    pub fn finish(mut self, request: &Request, same_code: SameCode) -> Bundle {
        if let Some(excess) = self.minified_for.take() {
            self.note(format!(
                "the readable bundle has {excess}, so its libraries are minified"
            ));
        }
        let guesses = request
            .judge
            .guessed
            .iter()
            .filter_map(|guess| match guess {
                Guess::Rust => Some((
                    "Rust version",
                    format!("Rust {}", request.judge.rust_version()?),
                )),
                Guess::Edition => Some(("edition", format!("edition {}", self.bundle.edition))),
            });
        let (unknown, assumed): (Vec<_>, Vec<_>) = guesses.unzip();
        if !unknown.is_empty() {
            let (unknown, assumed) = (unknown.join(" and "), assumed.join(" and "));
            self.note(format!(
                "cpw does not know the judge's {unknown}, and cautiously assumes {assumed}"
            ));
        }
        if same_code == SameCode::Yes {
            self.lift_warnings(WarningKind::MayDiffer);
        }
        let inputs = self.compiler.builds.plan.inputs().clone();
        Bundle {
            same_code,
            files: inputs.files.into_iter().collect(),
            variables: inputs.variables.into_iter().collect(),
            has_unknown_inputs: inputs.is_incomplete,
            ..self.bundle
        }
    }

    /// For a program that compiles by itself. Only the judge's edition can be the user's to mend.
    pub fn does_not_compile(&self, messages: &str) -> Error {
        let line = |warning: &Warning| format!("\nwarning: {warning}");
        let said = messages.to_owned() + &String::from_iter(self.bundle.warnings.iter().map(line));
        match self.changed_by.is_empty() {
            true => Error::BrokenBundle(said),
            false => Error::DoesNotCompile(said),
        }
    }
}

fn weigh(request: &Request, plan: &Plan, layout: &Layout, excess: &str) -> String {
    let mut parts = vec![(layout.solution.len(), "the solution", Vec::new())];
    for (krate, text) in &layout.libraries {
        parts.push((text.len(), &plan[*krate].package.name, module_sizes(text)));
    }
    parts.sort_by_key(|(size, ..)| usize::MAX - size);
    let mut lines = vec![format!("even minified, the bundle has {excess}")];
    for (size, name, modules) in &mut parts {
        lines.push(format!("{size:>8} B  {name}"));
        modules.sort_by_key(|(_, size)| usize::MAX - size);
        let heaviest = modules.iter().take(HEAVIEST_LISTED);
        lines.extend(heaviest.map(|(name, size)| format!("{size:>8} B    {name}")));
    }
    lines.push("do without what weighs most, or write the little that you need of it".to_owned());
    lines.extend(
        parts
            .iter()
            .filter_map(|(_, name, _)| request.size_advice.get(*name).cloned()),
    );
    lines.join("\n")
}
