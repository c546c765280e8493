//! Polygon's packages, as Codeforces' setters export them.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cpw_judge::{Cancelled, CaseFolder, MIB};
use roxmltree::{Document, Node};

use super::generate::{self, Input};
use super::package::Package;
use crate::programs::is_source;
use crate::workspace::Settings;
use crate::{files, terminal};

pub fn read(root: &Path, folder: &Path, cancelled: Cancelled) -> Result<Option<Package>> {
    let text = files::read_text(&root.join("problem.xml"))?;
    let document = Document::parse(&text)?;
    let Some(judging) = below(document.root(), &["problem", "judging"]) else {
        return Ok(None);
    };
    ensure!(
        judging
            .attribute("run-count")
            .is_none_or(|count| count == "1"),
        "it runs a solution twice in Polygon's way, which cpw does not know"
    );
    let testsets = || {
        judging
            .children()
            .filter(|node| node.has_tag_name("testset"))
    };
    let main = testsets().find(|set| set.attribute("name") == Some("tests"));
    let testset = main.or(testsets().next()).context("it has no <testset>")?;
    let number = |tag| {
        let text = below(testset, &[tag]).map(|node| node.text().unwrap_or_default().trim());
        let number = text.map(str::parse::<u64>).transpose();
        number.with_context(|| format!("<{tag}> must be a whole number"))
    };
    let program = |role| source(below(document.root(), &["problem", "assets", role])?, root);
    let file = |key| {
        let name = judging
            .attribute(key)
            .filter(|name| !matches!(*name, "" | "stdin" | "stdout"));
        name.map(str::to_owned)
    };

    let mut package = Package {
        settings: Settings {
            time_limit: number("time-limit")?.map(|millis| millis as f64 / 1000.0),
            memory_limit: number("memory-limit")?.map(|bytes| bytes.div_ceil(MIB)),
            checker: program("checker"),
            interactor: program("interactor"),
            input_file: file("input-file"),
            output_file: file("output-file"),
            ..Settings::default()
        },
        headers: vec![std::path::absolute(root.join("files"))?],
        ..Package::default()
    };
    package.check()?;

    let name = testset.attribute("name").unwrap_or("tests");
    let own = root.join(name);
    let is_interactive = package.settings.interactor.is_some();
    package.cases = CaseFolder::read(folder)?.cases;
    // A checker that is handed no answer may say anything.
    (package.cases)
        .retain(|case| case.input.starts_with(&own) && (case.answer.is_some() || is_interactive));
    let tests = below(testset, &["tests"]).into_iter();
    let tests: Vec<_> = tests.flat_map(|tests| named(tests, "test")).collect();
    let answered = package.cases.iter().flat_map(|case| &case.answer).count();
    if answered < tests.len() {
        let real = root.canonicalize()?;
        let inputs = inputs(&document, &tests, &real, &real.join(name));
        let right = ["main", "accepted"].into_iter().flat_map(|tag| {
            named(document.root(), "solution").filter(move |one| one.attribute("tag") == Some(tag))
        });
        let main = right
            .flat_map(|one| source(one, &real))
            .find(|path| is_source(path));
        if let Some(main) = main.filter(|_| inputs.len() > answered) {
            let cache = files::cache_folder("packages", &real)?;
            package.cases = generate::cases(&cache, &inputs, &main, &package, cancelled)?;
        }
    }
    let (whole, count) = (package.cases.len(), tests.len());
    if whole < count {
        terminal::warning(format!(
            "only {whole} of the package's {count} tests are here or can be made, and the rest are left out\n\
             Polygon's full package has them all; in a standard one, `doall.sh` makes them"
        ));
    }
    for case in &package.cases {
        let place = case
            .name
            .rsplit('/')
            .next()
            .and_then(|name| name.parse::<usize>().ok());
        let test = place.and_then(|place| tests.get(place.checked_sub(1)?));
        if let Some(group) = test.and_then(|test| test.attribute("group")) {
            package
                .subtasks
                .insert(case.name.clone(), format!("group-{group}"));
        }
    }
    Ok(Some(package))
}

/// Of the tests that are in `folder`, or that a generator prints. One that writes several files
/// is not run.
fn inputs(document: &Document, tests: &[Node], root: &Path, folder: &Path) -> Vec<Input> {
    let programs = named(document.root(), "executable").filter_map(|program| source(program, root));
    let programs: Vec<_> = programs.filter(|program| is_source(program)).collect();
    let input = |(place, test): (usize, &Node)| {
        let stored = folder.join(format!("{place:02}"));
        let (source, arguments) = if stored.is_file() {
            (stored, None)
        } else {
            let command = test
                .attribute("cmd")
                .filter(|_| !test.has_attribute("from-file"))?;
            let mut words = command.split_whitespace();
            let name = words.next()?;
            let generator = programs
                .iter()
                .find(|path| path.file_stem() == Some(name.as_ref()))?;
            (generator.clone(), Some(words.map(str::to_owned).collect()))
        };
        Some(Input {
            case: format!("tests/{place:02}"),
            source,
            arguments,
        })
    };
    (1..).zip(tests).filter_map(input).collect()
}

fn source(program: Node, root: &Path) -> Option<PathBuf> {
    Some(root.join(below(program, &["source"])?.attribute("path")?))
}

fn named<'a, 'x>(node: Node<'a, 'x>, tag: &str) -> impl Iterator<Item = Node<'a, 'x>> {
    node.descendants()
        .filter(move |node| node.has_tag_name(tag))
}

fn below<'a, 'x>(node: Node<'a, 'x>, tags: &[&str]) -> Option<Node<'a, 'x>> {
    (tags.iter()).try_fold(node, |node, tag| {
        node.children().find(|child| child.has_tag_name(*tag))
    })
}
