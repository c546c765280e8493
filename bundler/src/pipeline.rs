//! Runs the passes in order, and keeps more when a cut bundle does not compile.

use std::collections::BTreeSet;
use std::path::Path;

use crate::draft::draft;
use crate::emit::{self, Layout};
use crate::error::{Error, Result};
use crate::plan::{Builds, CrateId, Plan, SOLUTION};
use crate::shake::Cut;
use crate::verify::Compiler;
use crate::{Bundle, BundledCrate, Edition, Place, Request};

const MAX_LISTED: usize = 12;
const HEAVIEST_LISTED: usize = 5;

pub fn run(request: &Request) -> Result<Bundle> {
    let plan = &Plan::new(&request.manifest, &request.target)?;
    let builds = &Builds::new(plan);
    let judge = &request.judge;
    let edition = judge.edition.unwrap_or(plan[SOLUTION].edition);
    let job = Job {
        request,
        compiler: Compiler {
            plan,
            builds,
            judge,
            edition,
        },
    };
    let offered = judge.offered(plan);
    let bundle = job.fit(job.attempt(&offered, Cut::AllUnused)?)?;
    let Some(executable) = &request.executable else {
        return Ok(bundle);
    };
    match job.compiler.compile(&bundle.text, &offered, executable)? {
        Ok(()) => Ok(bundle),
        Err(mut messages) => {
            // They may name the cause, where rustc only sees its effect.
            for warning in &bundle.warnings {
                messages += &format!("\nwarning: {warning}");
            }
            job.keep_more(&offered, executable)?
                .ok_or(Error::DoesNotCompile(messages))
        }
    }
}

struct Job<'j> {
    request: &'j Request,
    compiler: Compiler<'j>,
}

/// A bundle, and why the judge would not take it for its size.
type Attempt = (Bundle, Option<String>);

impl Job<'_> {
    fn attempt(&self, offered: &BTreeSet<CrateId>, cut: Cut) -> Result<Attempt> {
        let Compiler {
            plan,
            builds,
            judge,
            edition,
        } = self.compiler;
        let draft = draft(plan, builds, judge, edition, offered, cut)?;
        let mut layout = draft.layout;
        let mut notes = Vec::new();
        let excess = judge
            .excess(&layout.text())
            .filter(|_| !self.request.minify);
        if self.request.minify || excess.is_some() {
            layout.minify();
            notes.extend(excess.map(|excess| {
                format!("the readable bundle has {excess}, so its libraries are minified")
            }));
        }
        let text = layout.text();
        let refusal = judge
            .excess(&text)
            .map(|excess| weigh(plan, &layout, &excess));
        let listed = layout.libraries.iter().map(|(krate, text)| BundledCrate {
            name: plan[*krate].package.name.clone(),
            version: plan[*krate].package.version.to_string(),
            bytes: text.len(),
        });
        let bundle = Bundle {
            program: plan.program.clone(),
            text,
            crates: listed.collect(),
            files: draft.files,
            notes,
            warnings: (edition_warning(&draft.edition_differences, edition).into_iter())
                .chain(draft.warnings)
                .collect(),
        };
        Ok((bundle, refusal))
    }

    fn fit(&self, (bundle, refusal): Attempt) -> Result<Bundle> {
        refusal.map_or(Ok(bundle), |refusal| Err(Error::TooLarge(refusal)))
    }

    /// `None` if nothing helps, as when the program itself is at fault.
    fn keep_more(&self, offered: &BTreeSet<CrateId>, executable: &Path) -> Result<Option<Bundle>> {
        let none = BTreeSet::new();
        let mut steps = vec![
            (
                offered,
                Cut::WholeItems,
                "it keeps whole types, traits and macros",
            ),
            (offered, Cut::Nothing, "it keeps whole crates"),
        ];
        if !offered.is_empty() {
            steps.push((
                &none,
                Cut::AllUnused,
                "it also carries the crates that the judge offers",
            ));
        }
        for (offered, cut, remedy) in steps {
            let Ok(attempt) = self.attempt(offered, cut) else {
                continue;
            };
            if self
                .compiler
                .compile(&attempt.0.text, offered, executable)?
                .is_ok()
            {
                let mut bundle = self.fit(attempt)?;
                bundle
                    .notes
                    .push(format!("the smallest bundle did not compile, so {remedy}"));
                return Ok(Some(bundle));
            }
        }
        Ok(None)
    }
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

fn edition_warning(differences: &BTreeSet<(Place, String)>, edition: Edition) -> Option<String> {
    let count = differences.len();
    let listed = differences.iter().take(MAX_LISTED);
    let mut lines: Vec<_> = listed
        .map(|(place, what)| format!("{place}: {what}"))
        .collect();
    lines.extend((count > MAX_LISTED).then(|| format!("and {} more", count - MAX_LISTED)));
    (count > 0).then(|| {
        format!(
            "kept code may behave differently in edition {edition}, the bundle's\n{}",
            lines.join("\n")
        )
    })
}
