//! Makes the cases of a package that ships only their generators, and keeps them in the cache.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, bail};
use cpw_judge::{Cancelled, Case, Limits, MIB, Program, Runner};

use crate::files::{self, short};
use crate::programs::{self, Additions};
use crate::progress::Progress;
use crate::sources::{Record, is_touched_since};

const LIMITS: Limits = Limits {
    time: Duration::from_secs(300),
    memory: 4096 * MIB,
    output: 1024 * MIB,
};

/// Where a case's input comes from.
#[derive(Hash)]
pub struct Input {
    pub case: String,
    /// A generator, or the input itself if there is no seed.
    pub source: PathBuf,
    pub seed: Option<u16>,
}

/// Writes the files of `cases`, which lie in `cache`, unless they are current. The answers are
/// `solution`'s.
pub fn cases(
    cache: &Path,
    inputs: &[Input],
    cases: &[Case],
    solution: &Path,
    additions: &Additions,
    cancelled: Cancelled,
) -> Result<()> {
    let _turn = files::lock(cache, cancelled)?;
    let mark = cache.join("whole");
    let record = Record::of(&mark, ());
    if record.is_current(inputs) {
        return Ok(());
    }
    // An interrupted run must leave no mark.
    let _ = fs::remove_file(&mark);
    let started = SystemTime::now();
    say_err!(
        "the package's tests are not generated; making them once, in {}",
        cache.display()
    );
    let mut built = HashMap::<&Path, Program>::new();
    let generators = inputs.iter().filter(|input| input.seed.is_some());
    for source in generators.map(|input| &*input.source).chain([solution]) {
        if !built.contains_key(source) {
            built.insert(source, programs::helper_with(source, additions, cancelled)?);
        }
    }

    let progress = Progress::counting("generating".to_owned(), Some(cases.len()));
    let mut runner = Runner::new()?;
    let mut run = |source: &Path, seed: Option<u16>, input: Option<&Path>, output: &Path| {
        let program = seed
            .iter()
            .map(u16::to_string)
            .fold(built[source].clone(), Program::arg);
        fs::create_dir_all(output.parent().unwrap_or(cache))?;
        match runner
            .run(&program, input, output, &LIMITS, cancelled)?
            .fault
        {
            Some(fault) => bail!("{} failed: {fault}", short(source).display()),
            None => Ok(()),
        }
    };
    for (Input { source, seed, .. }, case) in inputs.iter().zip(cases) {
        let mut make = || {
            match seed {
                Some(_) => run(source, *seed, None, &case.input)?,
                None => files::replace(&case.input, files::read(source)?)?,
            }
            (case.answer.iter())
                .try_for_each(|answer| run(solution, None, Some(&case.input), answer))
        };
        make().with_context(|| format!("cannot make the case `{}`", case.name))?;
        progress.advance();
    }
    let mut read: Vec<_> = inputs.iter().map(|input| input.source.clone()).collect();
    read.extend(
        built
            .keys()
            .flat_map(|source| programs::sources(source, additions)),
    );
    files::replace(&mark, "")?;
    record.keep(inputs, &read, |file| is_touched_since(file, started))
}
