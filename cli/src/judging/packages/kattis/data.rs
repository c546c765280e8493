//! The tree of cases in `data`, with the settings of each folder and case.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cpw_judge::Case;
use serde::Deserialize;

use crate::judging::packages::package::Gap;
use crate::judging::packages::yaml::{self, OtherKeys, Words};
use crate::programs::Constants;
use crate::workspace::entry_names;
use crate::{files, terminal};

const MAX_DEPTH: usize = 16;
const KEYS: &str = "args output_validator_args output_validator_flags max_score score_aggregation \
    require_pass on_reject grading grader_flags accept_score reject_score range scoring \
    input_validator_args input_validator_flags input_visualizer_args output_visualizer_args \
    static_validation_score static_validator_args full_feedback hint description";

/// Scripts whose presence says that the secret cases are generated.
const GENERATORS: [&str; 3] = [
    "generators/generators.yaml",
    "data/generator.sh",
    "generators/generate.sh",
];

/// `testdata.yaml`, `test_group.yaml` or a case's `NAME.yaml`.
#[derive(Clone, Default, Deserialize)]
pub struct Config {
    args: Option<Words>,
    #[serde(alias = "output_validator_flags")]
    output_validator_args: Option<Words>,

    pub on_reject: Option<String>,
    pub grading: Option<String>,
    pub grader_flags: Option<Words>,
    pub accept_score: Option<f64>,
    pub reject_score: Option<f64>,
    pub range: Option<Words>,

    // These three are not inherited.
    pub max_score: Option<String>,
    pub score_aggregation: Option<String>,
    pub require_pass: Option<Words>,

    #[serde(flatten)]
    other: OtherKeys,
}

pub struct Folder {
    /// Its path from the package's root, such as `data/secret`.
    pub name: String,
    pub config: Config,
    /// Whether it has a file of settings.
    pub is_configured: bool,
    /// In the order in which Kattis judges them.
    pub entries: Vec<Entry>,
}

pub enum Entry {
    Test(Test),
    Folder(Folder),
}

pub struct Test {
    pub case: Case,
    pub config: Config,
    /// The folder `NAME.files`, whose contents the solution finds in its working folder.
    pub files: Option<PathBuf>,
}

impl Config {
    pub fn arguments(&self) -> Vec<String> {
        self.args.clone().unwrap_or_default().0
    }

    pub fn validator_flags(&self) -> Vec<String> {
        self.output_validator_args.clone().unwrap_or_default().0
    }

    fn inheriting(self, parent: &Self) -> Self {
        let parent = parent.clone();
        Self {
            args: self.args.or(parent.args),
            output_validator_args: self.output_validator_args.or(parent.output_validator_args),
            on_reject: self.on_reject.or(parent.on_reject),
            grading: self.grading.or(parent.grading),
            grader_flags: self.grader_flags.or(parent.grader_flags),
            accept_score: self.accept_score.or(parent.accept_score),
            reject_score: self.reject_score.or(parent.reject_score),
            range: self.range.or(parent.range),
            ..self
        }
    }
}

impl Folder {
    pub fn subfolders(&self) -> impl Iterator<Item = &Self> {
        self.entries.iter().filter_map(|entry| match entry {
            Entry::Folder(folder) => Some(folder),
            Entry::Test(_) => None,
        })
    }

    /// This one and all below it.
    pub fn folders(&self) -> Box<dyn Iterator<Item = &Self> + '_> {
        Box::new(std::iter::once(self).chain(self.subfolders().flat_map(Self::folders)))
    }

    /// Those in it and below it.
    pub fn tests(&self) -> impl Iterator<Item = &Test> {
        let entries = self.folders().flat_map(|folder| &folder.entries);
        entries.filter_map(|entry| match entry {
            Entry::Test(test) => Some(test),
            Entry::Folder(_) => None,
        })
    }
}

/// Adds to `gaps` each case that lacks a file, and each group that lacks its cases.
pub fn read(
    root: &Path,
    constants: &Constants,
    is_interactive: bool,
    gaps: &mut Vec<Gap>,
) -> Result<Folder> {
    let mut reader = Reader {
        root,
        constants,
        is_interactive,
        gaps,
    };
    let data = reader.folder("data".to_owned(), &Config::default())?;
    if !root.join("data/secret").exists() {
        match GENERATORS.iter().find(|script| root.join(script).is_file()) {
            Some(script) => reader.gap("data/secret", format!("it is missing; {script} makes it")),
            None => {
                terminal::warning("the package has no `data/secret`, so these are only its samples")
            }
        }
    }
    Ok(data)
}

struct Reader<'a> {
    root: &'a Path,
    constants: &'a Constants,
    is_interactive: bool,
    gaps: &'a mut Vec<Gap>,
}

impl Reader<'_> {
    fn folder(&mut self, name: String, parent: &Config) -> Result<Folder> {
        let path = self.root.join(&name);
        let depth = name.matches('/').count();
        ensure!(
            depth <= MAX_DEPTH,
            "{name} lies more than {MAX_DEPTH} folders deep"
        );
        let files = ["test_group.yaml", "testdata.yaml"].map(|file| path.join(file));
        let mut config = Config::default().inheriting(parent);
        for file in files.iter().rev().filter(|file| file.is_file()) {
            config = self.config(file, &config)?;
        }
        let mut names = entry_names(&path)?;
        names.retain(|entry| !entry.starts_with('-'));
        names.sort();
        // The letter case of an extension does not matter.
        let by_extension = |entry: &'_ String| {
            let (stem, extension) = entry.rsplit_once('.')?;
            Some((
                (stem.to_owned(), extension.to_ascii_lowercase()),
                path.join(entry),
            ))
        };
        let parts: BTreeMap<_, _> = names.iter().filter_map(by_extension).collect();
        let part =
            |stem: &str, extension: &str| parts.get(&(stem.to_owned(), extension.to_owned()));

        let (mut entries, known_gaps) = (Vec::new(), self.gaps.len());
        for entry in &names {
            let (stem, extension) = entry.rsplit_once('.').unwrap_or((entry, ""));
            let (case, extension) = (format!("{name}/{stem}"), extension.to_ascii_lowercase());
            let is_wanted = depth > 0 || matches!(entry.as_str(), "sample" | "secret");
            if !is_wanted || extension == "files" && part(stem, "in").is_some() {
                continue;
            } else if path.join(entry).is_dir() {
                entries.push(Entry::Folder(
                    self.folder(format!("{name}/{entry}"), &config)?,
                ));
            } else if extension == "in" {
                let answer = part(stem, "ans").filter(|file| file.is_file());
                if !path.join(entry).is_file() {
                    self.gap(&case, format!("{entry} is a link that leads nowhere"));
                } else if answer.is_none() && !self.is_interactive {
                    self.gap(&case, format!("its answer {stem}.ans is missing"));
                } else {
                    entries.push(Entry::Test(Test {
                        config: match part(stem, "yaml") {
                            Some(file) => self.config(file, &config)?,
                            None => config.clone(),
                        },
                        files: part(stem, "files").cloned(),
                        case: Case {
                            name: case,
                            input: path.join(entry),
                            answer: answer.cloned(),
                        },
                    }));
                }
            } else if extension == "ans" && part(stem, "in").or(part(stem, "interaction")).is_none()
            {
                self.gap(&case, format!("its input {stem}.in is missing"));
            } else if !path.join(entry).exists() && extension.is_empty() {
                self.gap(&case, format!("{entry} is a link that leads nowhere"));
            }
        }
        let is_configured = files.iter().any(|file| file.is_file());
        let is_needed = name == "data/secret" || is_configured && name.starts_with("data/secret");
        if is_needed && entries.is_empty() && self.gaps.len() == known_gaps {
            self.gap(
                &name,
                "it has no cases; they may have to be generated".to_owned(),
            );
        }
        Ok(Folder {
            name,
            config,
            is_configured,
            entries,
        })
    }

    fn config(&self, file: &Path, parent: &Config) -> Result<Config> {
        let read = || {
            let config: Config =
                yaml::parse(&self.constants.replaced_in(&files::read_text(file)?))?;
            config.other.check(KEYS).map(|()| config.inheriting(parent))
        };
        read().with_context(|| file.display().to_string())
    }

    fn gap(&mut self, name: &str, reason: String) {
        let name = name.to_owned();
        self.gaps.push(Gap { name, reason });
    }
}
