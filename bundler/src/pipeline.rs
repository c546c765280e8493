//! Makes a bundle and checks it. If the check fails, tries the judge's other editions, and then
//! bundles that keep more.

use std::path::Path;

use cpw_bundler_data::{Bundle, Edition, Error, Request, Result, SameCode, WarningKind};
use cpw_bundler_transform::{Granularity, SOLUTION};

use crate::build::{Builds, Conditions, Product};
use crate::candidate::Candidate;
use crate::check::{self, Comparison, Compilation, Compiler, OnJudge, Optimised};
use crate::edition::{self, Reference};
use crate::offers;
use crate::plan::Plan;
use crate::process::{join, speculate};

pub fn bundle(request: &Request) -> Result<Bundle> {
    with_compiler(request, |compiler| {
        let Compiler { builds, edition } = compiler;
        let first = |trusts_solution| {
            Candidate::new(request, compiler, Granularity::Members, trusts_solution)?
                .within_limit(request)
        };
        let Some(path) = &request.executable else {
            return Ok(first(false)?.finish(request, SameCode::NotAsked));
        };
        // Few solutions need translating, so the bundle is made while rustc finds that out.
        let needs_no_translation = || {
            let is_needless =
                edition::migration(builds, SOLUTION, edition).is_ok_and(|found| found.is_empty());
            // The comparison will wait for this build, and report its failure.
            _ = is_needless.then(|| builds.build(SOLUTION, &Reference::Translated(edition)));
            is_needless
        };
        let checked = |trusts_solution| check(request, first(trusts_solution)?, path);
        speculate(|| checked(true), needs_no_translation).unwrap_or_else(|| checked(false))
    })
}

pub fn verify(request: &Request, text: &str) -> Result<SameCode> {
    with_compiler(request, |usual| {
        let mut errors = None;
        for edition in request
            .judge
            .editions_for(usual.builds.plan[SOLUTION].edition)
        {
            let compiler = Compiler { edition, ..usual };
            let compiled = compiler.compile(text, Product::Ir)?;
            if compiled.is_failed {
                errors.get_or_insert(compiled.diagnostics.rendered());
                continue;
            }
            // Only a bundle of our own can tell which of the edition's changes are in kept code.
            let ours = Candidate::new(request, compiler, Granularity::Members, false);
            let lints_vouch = ours.is_ok_and(|ours| ours.lints_vouch());
            return Ok(check::compare(compiler, &compiled.ir()?, lints_vouch)?.same_code);
        }
        Err(Error::DoesNotCompile(errors.unwrap_or_default()))
    })
}

pub fn compile(request: &Request, text: &str, edition: u16) -> Result<()> {
    with_compiler(request, |usual| {
        let mut editions = request.judge.editions_for(usual.edition).into_iter();
        let edition = editions
            .find(|&known| known as u16 == edition)
            .unwrap_or(usual.edition);
        let built = OnJudge::build(&request.judge, Compiler { edition, ..usual }, text)?;
        (request.executable.iter()).try_for_each(|path| built.keep_executable(path))
    })
}

/// Builds every dependency of the package, since the program may come to use any.
pub fn prepare(request: &Request) -> Result<()> {
    with_compiler(request, |Compiler { builds, edition }| {
        let edges = &builds.plan[SOLUTION].dependencies;
        builds.build_macros(edges.iter().map(|edge| edge.krate))?;
        for krate in edges.iter().map(|edge| edge.krate) {
            builds.build(krate, &Reference::Translated(edition))?;
            if builds.conditions.offered.contains(&krate) {
                builds.build(krate, &Optimised)?;
            }
        }
        Ok(())
    })
}

fn with_compiler<T>(request: &Request, work: impl FnOnce(Compiler) -> Result<T>) -> Result<T> {
    let plan = &Plan::new(request)?;
    let builds = &Builds::new(
        plan,
        &plan.toolchain,
        offers::conditions(&request.judge, plan),
    );
    let edition = request.judge.editions_for(plan[SOLUTION].edition)[0];
    work(Compiler { builds, edition })
}

/// The first candidate nearly always stands, so all its checks run at once.
fn check(request: &Request, first: Candidate, path: &Path) -> Result<Bundle> {
    let Compiler { builds, edition } = first.compiler;
    let (compared, built) = join(
        || compare(&first),
        || OnJudge::build(&request.judge, first.compiler, first.text()),
    );
    let (built, compared) = (built?, compared?);
    let fault = match &compared {
        Ok(found) if found.blames_edition => Some(Fault::MovedDrop),
        Ok(found) => matches!(found.same_code, SameCode::No(_)).then_some(Fault::OtherCode),
        Err(failed) => {
            // If the program itself is at fault, its own errors are the answer.
            let build = |how: Reference| builds.build(SOLUTION, &how);
            build(Reference::Translated(edition))
                .or_else(|_| build(Reference::AsWritten(edition)))?;
            if failed.diagnostics.are_lints() {
                return Err(Error::DoesNotCompile(failed.diagnostics.rendered()));
            }
            Some(Fault::DoesNotCompile)
        }
    };
    if let Some(fault) = fault
        && let Some(bundle) = retry(request, &first, fault, path)?
    {
        return Ok(bundle);
    }
    match compared {
        Ok(comparison) => accept(request, first, built, comparison, path),
        Err(failed) => Err(first.does_not_compile(&failed.diagnostics.rendered())),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    DoesNotCompile,
    OtherCode,
    MovedDrop,
}

/// The inner error is a compilation that failed.
fn compare(candidate: &Candidate) -> Result<Result<Comparison, Compilation>> {
    let compiler = candidate.compiler;
    let (compiled, _) = join(
        || compiler.compile(candidate.text(), Product::Ir),
        || {
            compiler
                .builds
                .build(SOLUTION, &Reference::Translated(compiler.edition))
        },
    );
    match compiled? {
        failed if failed.is_failed => Ok(Err(failed)),
        compiled => check::compare(compiler, &compiled.ir()?, candidate.lints_vouch()).map(Ok),
    }
}

/// The first other bundle that is the same code; failing that, one that compiles if `first` does not.
fn retry(
    request: &Request,
    first: &Candidate,
    fault: Fault,
    path: &Path,
) -> Result<Option<Bundle>> {
    let usual @ Compiler { builds, edition } = first.compiler;
    let no_offers = Conditions {
        offered: Default::default(),
        ..builds.conditions.clone()
    };
    let builds = &Builds::new(builds.plan, builds.toolchain, no_offers);
    let what = match fault {
        Fault::DoesNotCompile => "did not compile",
        Fault::OtherCode | Fault::MovedDrop => "was not the same code",
    };
    let editions = request.judge.editions_for(builds.plan[SOLUTION].edition);
    let in_edition = |&other: &Edition| {
        let note = format!("it {what} in edition {edition}, so it is for {other}");
        (
            Compiler {
                edition: other,
                ..usual
            },
            Granularity::Members,
            note,
        )
    };
    let mut attempts = Vec::from_iter(
        editions[1..]
            .iter()
            .filter(|_| fault != Fault::OtherCode)
            .map(in_edition),
    );
    for (compiler, granularity, remedy) in [
        (usual, Granularity::Items, "keeps whole types and traits"),
        (usual, Granularity::Crates, "keeps whole crates"),
        (
            Compiler { builds, edition },
            Granularity::Members,
            "carries the offered crates too",
        ),
    ] {
        let note = format!("the smallest bundle {what}, so it {remedy}");
        attempts.extend((fault != Fault::MovedDrop).then_some((compiler, granularity, note)));
    }

    let (mut tried, mut best) = (vec![(edition, first.text().to_owned())], None);
    for (compiler, granularity, note) in attempts {
        let mut candidate = match Candidate::new(request, compiler, granularity, false) {
            Err(Error::Cancelled) => return Err(Error::Cancelled),
            Err(_) => continue,
            Ok(candidate) => candidate,
        };
        let attempt = (compiler.edition, candidate.text().to_owned());
        let has_fallback = fault != Fault::DoesNotCompile || best.is_some();
        let is_larger = granularity != Granularity::Members && candidate.is_too_large();
        if tried.contains(&attempt) || has_fallback && is_larger {
            continue;
        }
        tried.push(attempt);
        let Ok(comparison) = compare(&candidate)? else {
            continue;
        };
        candidate.note(note);
        let is_same = comparison.same_code == SameCode::Yes;
        if is_same || !has_fallback {
            best = Some((candidate.within_limit(request)?, comparison));
        }
        if is_same {
            break;
        }
    }
    let Some((candidate, comparison)) = best else {
        return Ok(None);
    };
    let built = OnJudge::build(&request.judge, candidate.compiler, candidate.text())?;
    accept(request, candidate, built, comparison, path).map(Some)
}

fn accept(
    request: &Request,
    mut candidate: Candidate,
    built: OnJudge,
    comparison: Comparison,
    path: &Path,
) -> Result<Bundle> {
    built.keep_executable(path)?;
    if built.used_judges_rust {
        candidate.lift_warnings(WarningKind::MayNotCompile);
    }
    if comparison.blames_edition {
        candidate.note(
            "edition 2024 drops the temporaries of a block's last expression sooner than older ones\n\
             end such a block with `let result = …; result`, which means the same in all"
                .to_owned(),
        );
    }
    let mut bundle = candidate.finish(request, comparison.same_code);
    bundle.warnings.extend(built.warning);
    Ok(bundle)
}
