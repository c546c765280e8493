//! One `<testset>`: its limits, and where each of its tests lies or comes from.

use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cpw_judge::Case;
use roxmltree::Node;

use super::xml::{below, named, number, text};
use crate::files::short;
use crate::judging::packages::package::Input;
use crate::judging::packages::yaml::expect_one_of;
use crate::programs::is_source;
use crate::workspace::is_file_name;

const MAX_TESTS: usize = 100_000;
const TAGS: &str = "time-limit memory-limit test-count input-path-pattern answer-path-pattern \
    output-path-pattern tests groups";

pub struct TestSet<'a> {
    pub node: Node<'a, 'a>,
    pub name: &'a str,
    pub millis: Option<u64>,
    pub bytes: Option<u64>,
    pub tests: Vec<Test<'a>>,
}

pub struct Test<'a> {
    /// Its files may be missing.
    pub case: Case,
    /// `None` if only `<test-count>` tells of it.
    node: Option<Node<'a, 'a>>,
}

impl<'a> TestSet<'a> {
    pub fn read(node: Node<'a, 'a>, root: &Path) -> Result<Self> {
        for child in node.children().filter(Node::is_element) {
            expect_one_of("tag in <testset>", child.tag_name().name(), TAGS)?;
        }
        let name = node.attribute("name").unwrap_or("tests");
        let listed = below(node, &["tests"])
            .into_iter()
            .flat_map(|tests| named(tests, "test"));
        let listed: Vec<_> = listed.collect();
        let usual = [format!("{name}/%02d"), format!("{name}/%02d.a")];
        let inputs = text(node, "input-path-pattern").unwrap_or(&usual[0]);
        let answers = text(node, "answer-path-pattern").unwrap_or(&usual[1]);
        let stated = number(node, "test-count")?.map_or(0, |count| count as usize);
        let mut count = stated.max(listed.len());
        ensure!(
            count <= MAX_TESTS,
            "the test set `{name}` has more than {MAX_TESTS} tests"
        );
        // A test that was put there by hand counts too.
        while count < MAX_TESTS && root.join(numbered(inputs, count + 1)?).is_file() {
            count += 1;
        }
        let test = |place: usize| {
            let input = numbered(inputs, place)?;
            anyhow::Ok(Test {
                case: Case {
                    input: root.join(&input),
                    answer: Some(root.join(numbered(answers, place)?)),
                    name: input.strip_suffix(".in").unwrap_or(&input).to_owned(),
                },
                node: listed.get(place - 1).copied(),
            })
        };
        Ok(Self {
            node,
            name,
            millis: number(node, "time-limit")?,
            bytes: number(node, "memory-limit")?,
            tests: (1..=count).map(test).collect::<Result<_>>()?,
        })
    }
}

impl<'a> Test<'a> {
    pub fn attribute(&self, name: &str) -> Option<&'a str> {
        self.node?.attribute(name)
    }

    pub fn group(&self) -> Option<&'a str> {
        self.attribute("group").filter(|name| !name.is_empty())
    }

    /// Its stored input, or the call that makes it. The error says why there is neither.
    pub fn input(&self, generators: &[PathBuf]) -> Result<Input, String> {
        let mut input = Input {
            case: self.case.name.clone(),
            source: std::path::absolute(&self.case.input).map_err(|error| error.to_string())?,
            arguments: None,
            file: None,
            sha256: None,
        };
        if self.case.input.is_file() {
            return Ok(input);
        }
        let command = self.attribute("cmd").ok_or("its input is missing")?;
        let words = shlex::split(command).unwrap_or_default();
        let (name, arguments) = words.split_first().ok_or("its `cmd` cannot be read")?;
        let generator = (generators.iter())
            .find(|path| path.file_stem() == Some(name.as_ref()) || path.ends_with(name))
            .filter(|path| path.is_file())
            .ok_or_else(|| format!("its generator `{name}` is missing"))?;
        if !is_source(generator) {
            return Err(format!(
                "its generator {} is in a language that cpw does not run",
                short(generator).display()
            ));
        }
        input.file = self.attribute("from-file").map(str::to_owned);
        if !input.file.as_deref().is_none_or(is_file_name) {
            return Err("its `from-file` is no plain file name".to_owned());
        }
        input.source.clone_from(generator);
        input.arguments = Some(arguments.to_vec());
        Ok(input)
    }
}

/// Fills in a pattern such as `tests/%02d.a`.
fn numbered(pattern: &str, number: usize) -> Result<String> {
    let filled = || {
        let (before, rest) = pattern.split_once('%')?;
        let (width, after) = rest.split_once('d')?;
        let width = if width.is_empty() {
            0
        } else {
            width.parse::<u8>().ok()?.into()
        };
        let path = format!("{before}{number:0width$}{after}").replace('\\', "/");
        let stays_inside = Path::new(&path)
            .components()
            .all(|part| matches!(part, Component::Normal(_)));
        stays_inside.then_some(path)
    };
    filled().with_context(|| format!("`{pattern}` is no path pattern such as `tests/%02d`"))
}
