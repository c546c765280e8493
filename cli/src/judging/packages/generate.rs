//! Makes the cases of a package that ships only their generators, and keeps them in the cache.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, bail, ensure};
use cpw_judge::{
    Cancelled, Case, Jury, Limits, MIB, Program, Protocol, Rules, Runner, Verdict, cleaned,
};

use super::package::Package;
use crate::files::{self, short};
use crate::programs;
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
    /// A generator, or the input itself if there are no `arguments`.
    pub source: PathBuf,
    pub arguments: Option<Vec<String>>,
}

/// The cases of `inputs`, with `solution`'s answers. They are written in `cache`, unless they are
/// current there.
pub fn cases(
    cache: &Path,
    inputs: &[Input],
    solution: &Path,
    package: &Package,
    cancelled: Cancelled,
) -> Result<Vec<Case>> {
    let cases = Vec::from_iter(inputs.iter().map(|input| case_in(cache, &input.case)));
    let _turn = files::lock(cache, cancelled)?;
    let mark = cache.join("whole");
    let record = Record::of(&mark, ());
    let origin = (inputs, solution, package.settings.file_names());
    if record.is_current(origin) {
        return Ok(cases);
    }
    // An interrupted run must leave no mark.
    let _ = fs::remove_file(&mark);
    let started = SystemTime::now();
    say_err!(
        "the package's tests are not generated; making them once, in {}",
        cache.display()
    );
    let mut built = HashMap::<&Path, Program>::new();
    let generators = inputs.iter().filter(|input| input.arguments.is_some());
    let interactor = package.settings.interactor.as_deref();
    let others = interactor.into_iter().chain([solution]);
    for source in generators.map(|input| &*input.source).chain(others) {
        if !built.contains_key(source) {
            let additions = package.additions(source);
            built.insert(
                source,
                programs::helper_with(source, &additions, cancelled)?,
            );
        }
    }

    let rules = Rules {
        limits: LIMITS,
        interactor: interactor.map(|source| Jury {
            program: built[source].clone(),
            protocol: Protocol::Testlib,
        }),
        ..package.settings.plain_rules()
    };
    let mut runner = Runner::new()?;
    let mut make = |input: &Input, case: &Case| {
        write_input(
            &mut runner,
            input,
            built.get(&*input.source),
            &case.input,
            cancelled,
        )?;
        let unanswered = Case {
            answer: None,
            ..case.clone()
        };
        let judgement = runner.judge(&built[solution], &unanswered, &rules, cancelled)?;
        ensure!(
            matches!(judgement.verdict, Verdict::Ran | Verdict::Accepted),
            "{} failed: {}",
            short(solution).display(),
            judgement.reason
        );
        // In a dialogue, it is the interactor that writes this file.
        let answer = case.answer.as_ref().expect("each case has one");
        files::replace(answer, files::read(&runner.output())?)
    };
    let progress = Progress::counting("generating".to_owned(), Some(cases.len()));
    for (input, case) in inputs.iter().zip(&cases) {
        make(input, case).with_context(|| format!("cannot make the case `{}`", case.name))?;
        progress.advance();
    }
    let mut read: Vec<_> = inputs.iter().map(|input| input.source.clone()).collect();
    read.extend(
        built
            .keys()
            .flat_map(|source| programs::sources(source, &package.additions(source))),
    );
    files::replace(&mark, "")?;
    record.keep(origin, &read, |file| is_touched_since(file, started))?;
    Ok(cases)
}

/// As Library Checker lays its cases out.
pub fn case_in(folder: &Path, name: &str) -> Case {
    Case {
        name: name.to_owned(),
        input: folder.join("in").join(format!("{name}.in")),
        answer: Some(folder.join("out").join(format!("{name}.out"))),
    }
}

fn write_input(
    runner: &mut Runner,
    input: &Input,
    generator: Option<&Program>,
    file: &Path,
    cancelled: Cancelled,
) -> Result<()> {
    let Some((generator, arguments)) = generator.zip(input.arguments.as_ref()) else {
        let text = files::read(cleaned(&input.source, &runner.file("input"))?)?;
        return files::replace(file, text);
    };
    fs::create_dir_all(file.parent().expect("it is in the cache"))?;
    let generator = arguments.iter().fold(generator.clone(), Program::arg);
    match runner
        .run(&generator, None, file, &LIMITS, cancelled)?
        .fault
    {
        Some(fault) => bail!("{} failed: {fault}", short(&input.source).display()),
        None => Ok(()),
    }
}
