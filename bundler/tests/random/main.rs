//! Random libraries, full of shadowing, macros and editions, and a solution that uses a part of them: the bundle must
//! print what cargo's build prints, and be the same code.
//!
//! `CPW_SEEDS` picks other seeds, as one number or as a range:
//!
//! ```text
//! CPW_SEEDS=100..200 cargo test -p cpw-bundler --test random
//! ```

mod check;
mod generate;
mod model;
mod package;
mod resolve;

use std::ops::Range;
use std::{env, panic};

use fastrand::Rng;

use check::Outcome;

const DEFAULT_SEEDS: Range<u64> = 0..12;

#[test]
fn random_libraries_behave_the_same_when_bundled() {
    let (mut same, mut refused, mut failed) = (0, 0, Vec::new());
    for seed in seeds() {
        match outcome(seed) {
            Some(Outcome::Same) => same += 1,
            Some(Outcome::RefusedByCargo) => refused += 1,
            None => failed.push(seed),
        }
    }
    println!("{same} the same, {refused} refused by cargo");
    assert!(
        failed.is_empty(),
        "failed seeds: {failed:?}; run one again with CPW_SEEDS=N"
    );
    assert!(same > 4 * refused, "cargo refuses too many");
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

/// Says why if it fails, and leaves the package.
fn outcome(seed: u64) -> Option<Outcome> {
    let folder = tempfile::TempDir::with_prefix(format!("cpw-seed-{seed}-")).unwrap();
    let outcome = panic::catch_unwind(|| {
        let mut rng = Rng::with_seed(seed);
        let program = generate::program(&mut rng);
        package::write(&program, folder.path(), &mut rng);
        check::bundle_behaves_the_same(folder.path(), seed)
    });
    let outcome = outcome.unwrap_or_else(|_| Err("panicked".to_owned()));
    let report = |error| {
        eprintln!(
            "seed {seed}, left in {}: {error}\n",
            folder.keep().display()
        )
    };
    outcome.map_err(report).ok()
}
