//! Makes a bundle, checks it, and tries the bundles that keep more if the check fails.

use std::path::Path;

use crate::candidate::Candidate;
use crate::check::{self, Compilation, Compiler, Optimised, SameCode};
use crate::edition::Reference;
use crate::error::{Error, Result};
use crate::plan::{Builds, Conditions, Plan, Product, SOLUTION};
use crate::process::join;
use crate::shake::Cut;
use crate::{Bundle, Request};

pub fn bundle(request: &Request) -> Result<Bundle> {
    with_compiler(request, |compiler| {
        let first = Candidate::new(request, compiler, Cut::AllUnused)?;
        let first = first.within_limit(request, compiler)?;
        match &request.executable {
            Some(executable) => check(request, compiler, first, executable),
            None => Ok(first.finish(SameCode::Unknown("no check was asked for".to_owned()))),
        }
    })
}

pub fn verify(request: &Request, text: &str) -> Result<SameCode> {
    with_compiler(request, |usual| {
        let mut errors = None;
        for edition in request.judge.editions(usual.edition) {
            let compiler = Compiler { edition, ..usual };
            let compiled = compiler.compile(text, Product::Ir)?;
            if compiled.is_failed {
                errors.get_or_insert(compiled.diagnostics.rendered());
                continue;
            }
            // Only a bundle of our own can tell which of the edition's changes are in kept code.
            let own = Candidate::new(request, compiler, Cut::AllUnused);
            let lints_vouch = own.is_ok_and(|own| own.lints_vouch());
            return check::compare(compiler, &compiled.ir()?, lints_vouch);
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

fn with_compiler<T>(request: &Request, work: impl FnOnce(Compiler) -> Result<T>) -> Result<T> {
    let plan = &Plan::new(&request.manifest, &request.target)?;
    let builds = &Builds::new(plan, &plan.toolchain, request.judge.conditions(plan));
    let edition = request.judge.edition.unwrap_or(plan[SOLUTION].edition);
    work(Compiler { builds, edition })
}

/// The first candidate nearly always stands, so all its checks run at once.
fn check(request: &Request, usual: Compiler, first: Candidate, path: &Path) -> Result<Bundle> {
    let text = first.text();
    let (compared, built) = join(
        || compare(usual, &first),
        || build_on_judge(request, usual, text),
    );
    let (built, compared) = (built?, compared?);
    let stands = matches!(compared, Ok(SameCode::Yes | SameCode::Unknown(_)));
    if compared.is_err() {
        // If the program itself is at fault, its own errors are the answer.
        (usual.builds)
            .build(SOLUTION, &Reference::Translated(usual.edition))
            .map(drop)
            .or_else(|_| {
                (usual.builds)
                    .build(SOLUTION, &Reference::AsWritten(usual.edition))
                    .map(drop)
            })?;
    }
    let is_lints = compared
        .as_ref()
        .is_err_and(|failed| failed.diagnostics.are_lints());
    if !stands
        && !is_lints
        && let Some(bundle) = retry(request, usual, &first, compared.is_ok(), path)?
    {
        return Ok(bundle);
    }
    match compared {
        Ok(same_code) => built.accept(first, same_code, path),
        Err(failed) if is_lints => Err(Error::DoesNotCompile(failed.diagnostics.rendered())),
        Err(failed) => Err(first.does_not_compile(&failed.diagnostics.rendered())),
    }
}

/// The inner error is a compilation that failed.
fn compare(compiler: Compiler, candidate: &Candidate) -> Result<Result<SameCode, Compilation>> {
    let reference = Reference::Translated(compiler.edition);
    let (compiled, _) = join(
        || compiler.compile(candidate.text(), Product::Ir),
        || compiler.builds.build(SOLUTION, &reference),
    );
    match compiled? {
        failed if failed.is_failed => Ok(Err(failed)),
        compiled => check::compare(compiler, &compiled.ir()?, candidate.lints_vouch()).map(Ok),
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
    let alone = Conditions {
        offered: Default::default(),
        ..builds.conditions.clone()
    };
    let builds = &Builds::new(builds.plan, builds.toolchain, alone);
    let others = request
        .judge
        .editions(edition)
        .skip(1)
        .filter(|_| !first_compiles);
    let others = others.map(|edition| (Compiler { edition, ..usual }, Cut::AllUnused, None));
    let wider = [
        (
            usual,
            Cut::WholeItems,
            Some("it keeps whole types, traits and macros"),
        ),
        (usual, Cut::Nothing, Some("it keeps whole crates")),
        (
            Compiler { builds, edition },
            Cut::AllUnused,
            Some("it also carries the crates that the judge offers"),
        ),
    ];
    let fault = if first_compiles {
        "is not the same code"
    } else {
        "did not compile"
    };
    let (mut tried, mut best) = (vec![(edition, first.text().to_owned())], None);
    for (compiler, cut, remedy) in others.chain(wider) {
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
        let Ok(same_code) = compare(compiler, &candidate)? else {
            continue;
        };
        candidate.note(match remedy {
            Some(remedy) => format!("the smallest bundle {fault}, so {remedy}"),
            None => format!(
                "it does not compile in edition {edition}: pick the judge's Rust {} compiler",
                compiler.edition
            ),
        });
        let is_final = !matches!(same_code, SameCode::No(_));
        if is_final || !has_fallback {
            best = Some((
                compiler,
                candidate.within_limit(request, compiler)?,
                same_code,
            ));
        }
        if is_final {
            break;
        }
    }
    let accept = |(compiler, candidate, same_code): (_, Candidate, _)| {
        build_on_judge(request, compiler, candidate.text())?.accept(candidate, same_code, path)
    };
    best.map(accept).transpose()
}

/// What the judge would make of a bundle.
struct OnJudge {
    compilation: Compilation,
    /// Why its older Rust would refuse it.
    refusal: Option<String>,
    warning: Option<String>,
}

fn build_on_judge(request: &Request, ours: Compiler, text: &str) -> Result<OnJudge> {
    let (plan, toolchain) = (ours.builds.plan, ours.builds.toolchain);
    let (mut refusal, mut warning) = (None, None);
    let Some(version) = request.judge.rust_older_than(&toolchain.release) else {
        let compilation = ours.compile(text, Product::Linked)?;
        return Ok(OnJudge {
            compilation,
            refusal,
            warning,
        });
    };
    let too_old = |uses: String| {
        format!(
            "the judge has Rust {version}, and yours is {}\n{uses}\n\
             do without it, or correct the judge's `rust` in judges.toml",
            toolchain.release
        )
    };
    let compilation = match toolchain.installed(&version) {
        Some(theirs) => {
            let builds = &Builds::new(plan, &theirs, ours.builds.conditions.clone());
            let compilation = Compiler { builds, ..ours }.compile(text, Product::Linked)?;
            refusal = (compilation.is_failed).then(|| too_old(compilation.diagnostics.rendered()));
            compilation
        }
        None => {
            let (compilation, uses) = join(
                || ours.compile(text, Product::Linked),
                || check::too_new(ours, text, &version),
            );
            match uses? {
                Some(uses) => refusal = (!uses.is_empty()).then(|| too_old(uses.join("\n"))),
                None => {
                    warning = Some(format!(
                        "it was not checked against the judge's older Rust, {version}\n\
                     `rustup toolchain install {version}` or `rustup component add clippy` lets cpw check it"
                    ))
                }
            }
            compilation?
        }
    };
    Ok(OnJudge {
        compilation,
        refusal,
        warning,
    })
}

impl OnJudge {
    fn accept(self, candidate: Candidate, same_code: SameCode, path: &Path) -> Result<Bundle> {
        let failure = (self.compilation.is_failed).then(|| self.compilation.diagnostics.rendered());
        if let Some(why) = self.refusal.or(failure) {
            return Err(Error::DoesNotCompile(why));
        }
        self.compilation.keep_executable(path)?;
        let mut bundle = candidate.finish(same_code);
        bundle.warnings.extend(self.warning);
        Ok(bundle)
    }
}
