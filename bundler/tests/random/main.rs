//! Random libraries, full of shadowing, and a solution that uses a part of them: the bundle must
//! print what cargo's build prints.
//!
//! `CPW_SEEDS` picks other seeds, as one number or as a range:
//!
//! ```text
//! CPW_SEEDS=100..200 cargo test -p cpw-bundler --test random
//! ```
//!
//! About one seed in sixty gives a package that rustc finds ambiguous, and one in ninety a bundle
//! that does not compile, mostly for a macro's name (see "What cannot be bundled"). No seed is
//! known whose bundle compiles and prints something else.

mod check;
mod generate;
mod model;
mod package;
mod resolve;

use std::ops::Range;
use std::{env, panic};

use fastrand::Rng;

const DEFAULT_SEEDS: Range<u64> = 0..12;

#[test]
fn random_libraries_behave_the_same_when_bundled() {
    let failed: Vec<_> = seeds().filter(|&seed| !holds(seed)).collect();
    assert!(
        failed.is_empty(),
        "failed seeds: {failed:?}; run one again with CPW_SEEDS=N"
    );
}

fn seeds() -> Range<u64> {
    let Ok(text) = env::var("CPW_SEEDS") else {
        return DEFAULT_SEEDS;
    };
    let seeds = || match text.split_once("..") {
        Some((start, end)) => Some(start.parse().ok()?..end.parse().ok()?),
        None => text.parse().ok().map(|seed| seed..seed + 1),
    };
    seeds()
        .filter(|seeds| !seeds.is_empty())
        .expect("CPW_SEEDS should be like 7 or 100..200")
}

/// Says why if it does not, and leaves the package.
fn holds(seed: u64) -> bool {
    let folder = tempfile::TempDir::with_prefix(format!("cpw-seed-{seed}-")).unwrap();
    let outcome = panic::catch_unwind(|| {
        let mut rng = Rng::with_seed(seed);
        let program = generate::program(&mut rng);
        package::write(&program, folder.path(), &mut rng);
        check::bundles_behave_the_same(folder.path(), program.crates.last().unwrap().edition)
    });
    let Err(error) = outcome.unwrap_or_else(|_| Err("panicked".to_owned())) else {
        return true;
    };
    eprintln!(
        "seed {seed}, left in {}: {error}\n",
        folder.keep().display()
    );
    false
}
