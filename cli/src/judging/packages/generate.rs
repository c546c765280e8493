//! Makes the cases of a package that ships only their generators, and keeps them in the cache.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use cpw_judge::{
    Cancelled, Case, Jury, Limits, MIB, Program, Protocol, Rules, Runner, Verdict, cleaned,
};

use super::package::{Generation, Input, Package};
use crate::files::short;
use crate::progress::Progress;
use crate::{codecs, programs, sources};

const LIMITS: Limits = Limits {
    time: Duration::from_secs(300),
    memory: 4096 * MIB,
    output: 1024 * MIB,
};

/// Gives those of `cases` their files that the package has only a recipe for.
pub fn generate(package: &Package, cases: &mut [Case], cancelled: Cancelled) -> Result<()> {
    let Some(generation) = &package.generation else {
        return Ok(());
    };
    let inputs = generation.inputs.iter();
    let is_made: HashMap<_, _> = inputs.map(|input| (&input.case, input)).collect();
    let mut cases = Vec::from_iter(
        cases
            .iter_mut()
            .filter(|case| is_made.contains_key(&case.name)),
    );
    if cases.is_empty() {
        return Ok(());
    }
    codecs::require()?;
    let settings = &package.settings;
    let origin = (
        (
            &generation.inputs,
            &generation.solution,
            &settings.interactor,
        ),
        (
            &package.additions.headers,
            &package.submissions.graders,
            settings.file_names(),
        ),
    );
    let fill = |folder: &Path| make_all(package, generation, folder, cancelled);
    let folder = sources::cached_folder("packages", &generation.root, origin, cancelled, fill)?;
    for case in &mut cases {
        **case = case_in(&folder, &case.name);
    }
    Ok(())
}

/// As Library Checker lays its cases out.
pub fn case_in(folder: &Path, name: &str) -> Case {
    Case {
        name: name.to_owned(),
        input: folder.join("in").join(format!("{name}.in")),
        answer: Some(folder.join("out").join(format!("{name}.out"))),
    }
}

/// Returns the files that the cases depend on.
fn make_all(
    package: &Package,
    generation: &Generation,
    folder: &Path,
    cancelled: Cancelled,
) -> Result<Vec<PathBuf>> {
    let Generation {
        inputs, solution, ..
    } = generation;
    say_err!(
        "the package's tests are not generated; making them once, in {}",
        folder.display()
    );
    let mut read = Vec::from_iter(inputs.iter().map(|input| input.source.clone()));
    let mut build = |source: &Path, additions| {
        let program = programs::helper_with(source, &additions, cancelled)?;
        read.extend(programs::sources(source, &additions));
        anyhow::Ok(program)
    };
    let mut generators = HashMap::new();
    for input in inputs.iter().filter(|input| input.arguments.is_some()) {
        if !generators.contains_key(&input.source) {
            generators.insert(
                &input.source,
                build(&input.source, package.additions.clone())?,
            );
        }
    }
    let model = build(solution, package.solution_additions(solution))?;
    let mut rules = Rules {
        limits: LIMITS,
        ..package.settings.plain_rules()
    };
    if let Some(interactor) = &package.settings.interactor {
        rules.interactor = Some(Jury {
            program: build(interactor, package.additions.clone())?,
            protocol: Protocol::Testlib,
        });
    }

    let (mut writer, mut runner) = (InputWriter::new()?, Runner::new()?);
    let mut make = |input: &Input| {
        let mut case = case_in(folder, &input.case);
        writer.write(input, generators.get(&input.source), &case.input, cancelled)?;
        if let Some(expected) = &input.sha256 {
            ensure!(
                codecs::sha256(&case.input)? == *expected,
                "its input is not the one that hash.json records\n\
                 if the generators were changed on purpose, `generate.py --dev` records it anew"
            );
        }
        let answer = case.answer.take().expect("each case has one");
        let judgement = runner.judge(&model, &case, &rules, cancelled)?;
        let has_points = judgement.score.is_some();
        ensure!(
            has_points || matches!(judgement.verdict, Verdict::Ran | Verdict::Accepted),
            "{} failed: {}",
            short(solution).display(),
            judgement.reason
        );
        // In a dialogue, it is the interactor that writes this file.
        copy(&runner.output(), &answer)
    };
    let progress = Progress::counting("generating".to_owned(), Some(inputs.len()));
    for input in inputs {
        make(input).with_context(|| format!("cannot make the case `{}`", input.case))?;
        progress.advance();
    }
    Ok(read)
}

struct InputWriter {
    runner: Runner,
    /// The call whose files are in the runner's working folder. One call may write many tests.
    last_call: Option<Program>,
}

impl InputWriter {
    fn new() -> Result<Self> {
        Ok(Self {
            runner: Runner::new()?,
            last_call: None,
        })
    }

    fn write(
        &mut self,
        input: &Input,
        generator: Option<&Program>,
        target: &Path,
        cancelled: Cancelled,
    ) -> Result<()> {
        let [nothing, printed] = ["nothing", "printed"].map(|name| self.runner.file(name));
        let Some((generator, arguments)) = generator.zip(input.arguments.as_ref()) else {
            self.last_call = None;
            return copy(cleaned(&input.source, &printed)?, target);
        };
        let call = arguments.iter().fold(generator.clone(), Program::arg);
        let shown = short(&input.source).display();
        if self.last_call.as_ref() != Some(&call) {
            let rules = Rules {
                limits: LIMITS,
                working_files: Some(Vec::new()),
                ..Rules::default()
            };
            fs::write(&nothing, "")?;
            if let Some(fault) = self
                .runner
                .solve(&call, &nothing, &printed, &rules, cancelled)?
                .fault
            {
                bail!("{shown} failed: {fault}");
            }
            self.last_call = Some(call);
        }
        let Some(name) = &input.file else {
            return copy(&printed, target);
        };
        // Polygon's scripts allow up to two zeros before a test's number.
        let places = ["", "0", "00"]
            .map(|zeros| self.runner.working_folder().join(format!("{zeros}{name}")));
        let written = places.iter().find(|place| place.is_file());
        copy(
            written.with_context(|| format!("{shown} wrote no file `{name}`"))?,
            target,
        )
    }
}

fn copy(source: &Path, target: &Path) -> Result<()> {
    fs::create_dir_all(target.parent().expect("it is in the cache"))
        .and_then(|()| fs::copy(source, target).map(drop))
        .with_context(|| format!("cannot write {}", target.display()))
}
