//! Polygon's packages, as Codeforces' setters export them.

mod scoring;
mod test_set;
mod xml;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use cpw_judge::{Cancelled, MIB};
use roxmltree::{Document, Node};

use super::package::{CaseRules, Gap, Generation, Package, language_of};
use super::yaml::expect_one_of;
use crate::files;
use crate::programs::Language;
use crate::workspace::{MEMORY_LIMITS, Settings, is_time_limit};
use test_set::{Test, TestSet};
use xml::{below, named, source};

/// A source's `type` names its standard, but nearly all compile in the first of these.
const CPP_STANDARDS: &[&str] = &["gnu++20", "gnu++2b", "gnu++17", "gnu++14"];
const ATTRIBUTES: &str =
    "input-file output-file run-count treat-points-from-checker-as-percent cpu-name cpu-speed";

pub fn has_test_set(root: &Path, name: &str) -> bool {
    let text = files::read_text(&root.join("problem.xml")).unwrap_or_default();
    Document::parse(&text).is_ok_and(|document| {
        named(document.root(), "testset").any(|set| set.attribute("name") == Some(name))
    })
}

pub fn read(root: &Path, _: Cancelled) -> Result<Option<Package>> {
    let text = files::read_text(&root.join("problem.xml"))?;
    let document = Document::parse(text.trim_start())?;
    let problem = document.root_element();
    let Some(judging) = below(problem, &["judging"]) else {
        let is_polygons = |node: Node| node.has_tag_name("testset") || node.has_tag_name("assets");
        ensure!(
            !problem.descendants().any(is_polygons),
            "it has no <judging>"
        );
        return Ok(None);
    };
    refuse_unsupported(problem, judging)?;
    let real = root.canonicalize()?;
    let sets = named(judging, "testset").map(|set| TestSet::read(set, root));
    let sets: Vec<_> = sets.collect::<Result<_>>()?;
    let main = sets.iter().find(|set| set.name == "tests").or(sets.first());
    let main = main.context("it has no <testset>")?;

    let program = |role| {
        let Some(node) = below(problem, &["assets", role]) else {
            return Ok(None);
        };
        let path = source(node, root).with_context(|| format!("its <{role}> has no <source>"))?;
        // Standard checkers lie only under the name of their copy in some packages.
        let copy = below(node, &["copy"]).and_then(|copy| Some(root.join(copy.attribute("path")?)));
        anyhow::Ok(Some(
            copy.filter(|copy| copy.is_file() && !path.exists())
                .unwrap_or(path),
        ))
    };
    let file = |key| {
        let name = judging.attribute(key);
        name.filter(|name| !matches!(*name, "" | "stdin" | "stdout"))
            .map(str::to_owned)
    };
    let mut package = Package {
        settings: Settings {
            time_limit: main.millis.map(|millis| millis as f64 / 1000.0),
            memory_limit: main.bytes.map(|bytes| bytes.div_ceil(MIB)),
            checker: program("checker")?,
            interactor: program("interactor")?,
            input_file: file("input-file"),
            output_file: file("output-file"),
            ..Settings::default()
        },
        ..Package::default()
    };
    package.additions.headers = vec![real.join("files")];
    package.additions.cpp_standards = Some(CPP_STANDARDS);
    package.submissions.graders = graders(problem, &real)?;

    let mut recipes = Recipes::of(problem, real, &package);
    for set in &sets {
        let rules = CaseRules {
            time_limit: set
                .millis
                .filter(|_| set.millis != main.millis)
                .map(Duration::from_millis),
            memory_limit: set.bytes.filter(|_| set.bytes != main.bytes),
            ..CaseRules::default()
        };
        ensure!(
            rules
                .time_limit
                .is_none_or(|limit| is_time_limit(&limit.as_secs_f64()))
                && rules
                    .memory_limit
                    .is_none_or(|bytes| MEMORY_LIMITS.contains(&(bytes / MIB))),
            "the limits of the test set `{}` are out of range",
            set.name
        );
        for test in &set.tests {
            recipes.add(test, &mut package);
            let name = &test.case.name;
            package.case_rules.insert(name.clone(), rules.clone());
            if let Some(group) = test.group() {
                package
                    .subtasks
                    .insert(name.clone(), scoring::subtask(set, main, group));
            }
        }
    }
    package.generation = recipes.generation;
    // A <scorer> is a program that adds the points up in its own way. It changes no verdict.
    if below(problem, &["assets", "scorer"]).is_none() {
        let is_percent = judging.attribute("treat-points-from-checker-as-percent") == Some("true");
        scoring::add(&mut package, main, is_percent)?;
    }
    Ok(Some(package))
}

fn refuse_unsupported(problem: Node, judging: Node) -> Result<()> {
    for attribute in judging.attributes() {
        expect_one_of("attribute of <judging>", attribute.name(), ATTRIBUTES)?;
    }
    for child in judging.children().filter(Node::is_element) {
        expect_one_of("tag in <judging>", child.tag_name().name(), "testset")?;
    }
    for asset in below(problem, &["assets"])
        .iter()
        .flat_map(Node::children)
        .filter(Node::is_element)
    {
        let known = "checker interactor scorer validator validators solutions programs";
        expect_one_of("tag in <assets>", asset.tag_name().name(), known)?;
    }
    ensure!(
        judging
            .attribute("run-count")
            .is_none_or(|count| count == "1"),
        "its `run-count` has a solution run twice in Polygon's way, which cpw does not know"
    );
    let kind = below(problem, &["assets", "checker"]).and_then(|checker| checker.attribute("type"));
    expect_one_of("type of checker", kind.unwrap_or("testlib"), "testlib")
}

/// The C++ sources that are compiled into each solution. Headers are found in `files`.
fn graders(problem: Node, root: &Path) -> Result<Vec<PathBuf>> {
    let (mut graders, mut others) = (Vec::new(), Vec::new());
    for file in below(problem, &["files", "resources"])
        .into_iter()
        .flat_map(|all| named(all, "file"))
    {
        let has = |tag, name| named(file, tag).any(|node| node.attribute("name") == Some(name));
        let path = file.attribute("path").unwrap_or_default();
        if !has("asset", "solution") {
            continue;
        } else if has("stage", "run") {
            bail!("{path} must lie beside a running solution, which cpw does not arrange");
        } else if Language::of(path.as_ref()) == Some(Language::Cpp) {
            graders.push(root.join(path));
        } else if !path.ends_with(".h") && !path.ends_with(".hpp") {
            others.push(path);
        }
    }
    if let (None, Some(path)) = (graders.first(), others.first()) {
        bail!("{path} is added to each solution, and cpw can add only C++");
    }
    Ok(graders)
}

/// Decides for each test whether it is stored, can be made, or is missing.
struct Recipes {
    generators: Vec<PathBuf>,
    /// `None` if no right solution can be run.
    generation: Option<Generation>,
}

impl Recipes {
    fn of(problem: Node, root: PathBuf, package: &Package) -> Self {
        let right = ["main", "accepted"].into_iter().flat_map(|tag| {
            named(problem, "solution")
                .filter(move |solution| solution.attribute("tag") == Some(tag))
        });
        let can_run = |path: &PathBuf| {
            let is_admitted = |language| package.submissions.admit(language, false).is_ok();
            path.is_file() && language_of(path).is_some_and(is_admitted)
        };
        let solution = right
            .flat_map(|solution| source(solution, &root))
            .find(can_run);
        Self {
            generators: named(problem, "executable")
                .filter_map(|program| source(program, &root))
                .collect(),
            generation: solution.map(|solution| Generation {
                root,
                inputs: Vec::new(),
                solution,
            }),
        }
    }

    fn add(&mut self, test: &Test, package: &mut Package) {
        let mut case = test.case.clone();
        let has_answer = case.answer.as_ref().is_some_and(|file| file.is_file());
        let is_stored = case.input.is_file();
        let input = test.input(&self.generators);
        let reason = match (input, &mut self.generation) {
            _ if is_stored && has_answer => None,
            (Ok(input), Some(generation)) => {
                generation.inputs.push(input);
                None
            }
            // An interactor needs no answer, unless a checker follows it.
            _ if is_stored && package.settings.interactor.is_some() && package.settings.checker.is_none() => {
                case.answer = None;
                None
            }
            (Ok(_), None) => Some("its answer is missing, and no right solution in C, C++, Rust or Python can write it".to_owned()),
            (Err(reason), _) => Some(reason),
        };
        match reason {
            None => package.cases.push(case),
            Some(reason) => package.gaps.push(Gap {
                name: case.name,
                reason: format!("{reason}; Polygon's full package has it"),
            }),
        }
    }
}
