//! Makes a bundle, checks it, and tries the bundles that keep more if the check fails.

use std::path::Path;

use crate::candidate::Candidate;
use crate::check::{self, Comparison, Compilation, Compiler, OnJudge, Optimised};
use crate::edition::Reference;
use crate::error::{Error, Result};
use crate::plan::{Builds, Conditions, Plan, Product, SOLUTION};
use crate::process::join;
use crate::shake::Cut;
use crate::{Bundle, Request, SameCode};

pub fn bundle(request: &Request) -> Result<Bundle> {
    with_compiler(request, |compiler| {
        let first = Candidate::new(request, compiler, Cut::AllUnused)?;
        let first = first.within_limit(request, compiler)?;
        match &request.executable {
            Some(executable) => check(request, compiler, first, executable),
            None => Ok(first.finish(SameCode::NotAsked)),
        }
    })
}

pub fn verify(request: &Request, text: &str) -> Result<SameCode> {
    with_compiler(request, |usual| {
        let mut errors = None;
        for edition in editions(request, usual.builds.plan) {
            let compiler = Compiler { edition, ..usual };
            let compiled = compiler.compile(text, Product::Ir)?;
            if compiled.is_failed {
                errors.get_or_insert(compiled.diagnostics.rendered());
                continue;
            }
            // Only a bundle of our own can tell which of the edition's changes are in kept code.
            let own = Candidate::new(request, compiler, Cut::AllUnused);
            let lints_vouch = own.is_ok_and(|own| own.lints_vouch());
            return Ok(check::compare(compiler, text, &compiled.ir()?, lints_vouch)?.same_code);
        }
        Err(Error::DoesNotCompile(errors.unwrap_or_default()))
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

fn editions(request: &Request, plan: &Plan) -> impl Iterator<Item = crate::Edition> {
    request
        .judge
        .editions_for(plan[SOLUTION].edition)
        .into_iter()
}

fn with_compiler<T>(request: &Request, work: impl FnOnce(Compiler) -> Result<T>) -> Result<T> {
    let plan = &Plan::new(&request.manifest, &request.target)?;
    let builds = &Builds::new(
        plan,
        &plan.toolchain,
        crate::offers::conditions(&request.judge, plan),
    );
    let edition = request.judge.editions_for(plan[SOLUTION].edition)[0];
    work(Compiler { builds, edition })
}

/// The first candidate nearly always stands, so all its checks run at once.
fn check(request: &Request, usual: Compiler, first: Candidate, path: &Path) -> Result<Bundle> {
    let text = first.text();
    let (compared, built) = join(
        || compare(usual, &first),
        || OnJudge::build(&request.judge, usual, text),
    );
    let (built, compared) = (built?, compared?);
    let may_improve = match &compared {
        Ok(comparison) => comparison.blames_cut,
        Err(failed) => {
            // If the program itself is at fault, its own errors are the answer.
            let build = |how: Reference| usual.builds.build(SOLUTION, &how);
            build(Reference::Translated(usual.edition))
                .or_else(|_| build(Reference::AsWritten(usual.edition)))?;
            if failed.diagnostics.are_lints() {
                return Err(Error::DoesNotCompile(failed.diagnostics.rendered()));
            }
            true
        }
    };
    if may_improve && let Some(bundle) = retry(request, usual, &first, compared.is_ok(), path)? {
        return Ok(bundle);
    }
    match compared {
        Ok(comparison) => accept(first, built, comparison.same_code, path),
        Err(failed) => Err(first.does_not_compile(&failed.diagnostics.rendered())),
    }
}

/// The inner error is a compilation that failed.
fn compare(compiler: Compiler, candidate: &Candidate) -> Result<Result<Comparison, Compilation>> {
    let reference = Reference::Translated(compiler.edition);
    let (compiled, _) = join(
        || compiler.compile(candidate.text(), Product::Ir),
        || compiler.builds.build(SOLUTION, &reference),
    );
    match compiled? {
        failed if failed.is_failed => Ok(Err(failed)),
        compiled => check::compare(
            compiler,
            candidate.text(),
            &compiled.ir()?,
            candidate.lints_vouch(),
        )
        .map(Ok),
    }
}

/// The first other bundle that is the same code; failing that, one that compiles if `first` does not.
fn retry(
    request: &Request,
    usual: Compiler,
    first: &Candidate,
    first_compiles: bool,
    path: &Path,
) -> Result<Option<Bundle>> {
    let Compiler { builds, edition } = usual;
    let no_offers = Conditions {
        offered: Default::default(),
        ..builds.conditions.clone()
    };
    let builds = &Builds::new(builds.plan, builds.toolchain, no_offers);
    let mut attempts = Vec::new();
    let fault = match first_compiles {
        true => "the smallest bundle is not the same code",
        false => "the smallest bundle did not compile",
    };
    for other in (editions(request, builds.plan).skip(1)).filter(|_| !first_compiles) {
        let note = format!("it does not compile in edition {edition}, so it is for {other}");
        let compiler = Compiler {
            edition: other,
            ..usual
        };
        attempts.push((compiler, Cut::AllUnused, note));
    }
    let alone = Compiler { builds, edition };
    for (compiler, cut, remedy) in [
        (usual, Cut::WholeItems, "keeps whole types and traits"),
        (usual, Cut::Nothing, "keeps whole crates"),
        (alone, Cut::AllUnused, "carries the offered crates too"),
    ] {
        attempts.push((compiler, cut, format!("{fault}, so it {remedy}")));
    }

    let (mut tried, mut best) = (vec![(edition, first.text().to_owned())], None);
    for (compiler, cut, note) in attempts {
        let mut candidate = match Candidate::new(request, compiler, cut) {
            Err(Error::Cancelled) => return Err(Error::Cancelled),
            Err(_) => continue,
            Ok(candidate) => candidate,
        };
        let attempt = (compiler.edition, candidate.text().to_owned());
        let has_fallback = first_compiles || best.is_some();
        if tried.contains(&attempt) || has_fallback && candidate.is_too_large() {
            continue;
        }
        tried.push(attempt);
        let Ok(comparison) = compare(compiler, &candidate)? else {
            continue;
        };
        candidate.note(note);
        let is_final = !comparison.blames_cut;
        if is_final || !has_fallback {
            let candidate = candidate.within_limit(request, compiler)?;
            best = Some((compiler, candidate, comparison.same_code));
        }
        if is_final {
            break;
        }
    }
    let Some((compiler, candidate, same_code)) = best else {
        return Ok(None);
    };
    let built = OnJudge::build(&request.judge, compiler, candidate.text())?;
    accept(candidate, built, same_code, path).map(Some)
}

fn accept(mut candidate: Candidate, built: OnJudge, code: SameCode, path: &Path) -> Result<Bundle> {
    built.keep_executable(path)?;
    if built.used_judges_rust {
        candidate.lift_warnings(crate::WarningKind::MayNotCompile);
    }
    let mut bundle = candidate.finish(code);
    bundle
        .warnings
        .extend(built.warning.map(|text| crate::Warning {
            kind: crate::WarningKind::MayNotCompile,
            place: None,
            text,
        }));
    Ok(bundle)
}
