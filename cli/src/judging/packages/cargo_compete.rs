//! cargo-compete's test suites: a YAML file with the cases in it, or with patterns for their files.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use cpw_judge::{Cancelled, Case, Comparison, Jury, Program, Protocol, Tolerance};
use serde::Deserialize;
use serde_json::Value;
use wildmatch::WildMatch;

use super::package::{CaseRules, Gap, Package};
use super::yaml::{self, OtherKeys};
use crate::workspace::{Settings, files_below, is_time_limit};
use crate::{files, sources};

/// Calls a suite's checker as cargo-compete does, and answers as a testlib checker.
const CHECKER: &str = r#"export INPUT=$1 ACTUAL_OUTPUT=$2 EXPECTED_OUTPUT=$3
bash -c "$0"; code=$?; [ $code = 0 ] || exit $((code < 126 ? 1 : code))"#;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Suite {
    #[serde(rename = "type")]
    kind: String,
    timelimit: Option<String>,
    r#match: Option<Value>,
    cases: Option<Vec<Entry>>,
    extend: Option<Vec<Entry>>,
    #[serde(flatten)]
    other: OtherKeys,
}

/// A case or, under `extend`, the patterns of many cases' files.
#[derive(Deserialize)]
struct Entry {
    name: Option<String>,
    #[serde(rename = "type")]
    kind: Option<String>,
    path: Option<PathBuf>,
    r#in: Option<String>,
    out: Option<String>,
    timelimit: Option<String>,
    r#match: Option<Value>,
    #[serde(flatten)]
    other: OtherKeys,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
enum Match {
    Exact,
    SplitWhitespace,
    Lines,
    Float {
        relative_error: Option<f64>,
        absolute_error: Option<f64>,
    },
    Checker {
        cmd: String,
        #[serde(rename = "shell")]
        _shell: Shell,
    },
}

#[derive(Deserialize)]
enum Shell {
    Bash,
}

pub fn is_suite(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    (extension.eq_ignore_ascii_case("yml") || extension.eq_ignore_ascii_case("yaml"))
        && path.is_file()
}

/// Tells a suite from other YAML without reading it in full.
pub fn has_suite_type(path: &Path) -> bool {
    let has_type = |text: String| text.lines().any(|line| line.trim_end() == "type: Batch");
    is_suite(path) && files::read_text(path).is_ok_and(has_type)
}

pub fn read(file: &Path, cancelled: Cancelled) -> Result<Package> {
    let text = files::read_text(file)?;
    let suite: Suite = yaml::parse(&text)?;
    match suite.kind.as_str() {
        "Batch" => suite.other.check("type timelimit match cases extend")?,
        "Interactive" | "Unsubmittable" => {
            bail!("a suite of the type `{}` has no cases", suite.kind)
        }
        _ => bail!("a cargo-compete suite has `type: Batch`\nfor a package, name its folder"),
    }
    let real = file.canonicalize()?;
    let beside = real.parent().expect("a file lies in a folder");
    let (listed, extensions) = (
        suite.cases.unwrap_or_default(),
        suite.extend.unwrap_or_default(),
    );
    let folder = sources::cached_folder("suites", &real, &text, cancelled, |folder| {
        for (number, entry) in (1..).zip(&listed) {
            let input = entry.r#in.as_ref();
            let input = input.with_context(|| format!("case {number} has no `in`"))?;
            files::replace(&folder.join(format!("{number}.in")), input)?;
            if let Some(answer) = &entry.out {
                files::replace(&folder.join(format!("{number}.out")), answer)?;
            }
        }
        Ok(Vec::new())
    })?;

    let time_limit = suite.timelimit.as_deref().map(duration).transpose()?;
    let mut package = Package {
        folder: file.into(),
        file: Some(file.into()),
        settings: Settings {
            time_limit: time_limit.map(|limit| limit.as_secs_f64()),
            ..Settings::default()
        },
        usual_rules: matching(suite.r#match.as_ref().context("it has no `match`")?, beside)?,
        ..Package::default()
    };
    let mut cases = Vec::new();
    for (number, entry) in (1..).zip(&listed) {
        let case = Case {
            name: entry.name.clone().unwrap_or_else(|| format!("{number}")),
            input: folder.join(format!("{number}.in")),
            answer: (entry.out.as_ref()).map(|_| folder.join(format!("{number}.out"))),
        };
        cases.push((case, entry));
    }
    for entry in &extensions {
        match entry.kind.as_deref() {
            Some("Text") => cases.extend(
                extended(entry, beside)?
                    .into_iter()
                    .map(|case| (case, entry)),
            ),
            Some("SystemTestCases") => package.gaps.push(Gap {
                name: "SystemTestCases".to_owned(),
                reason: "cargo-compete has to download them".to_owned(),
            }),
            _ => bail!("each entry of `extend` has `type: Text` or `type: SystemTestCases`"),
        }
    }
    let mut names = HashSet::new();
    for (mut case, entry) in cases {
        entry
            .other
            .check("name type path in out timelimit match problem")?;
        if !names.insert(case.name.clone()) {
            case.name = format!("{}-{}", case.name, package.cases.len() + 1);
        }
        let mut rules = match &entry.r#match {
            Some(how) => matching(how, beside)?,
            None => package.usual_rules.clone(),
        };
        rules.time_limit = entry.timelimit.as_deref().map(duration).transpose()?;
        package.case_rules.insert(case.name.clone(), rules);
        package.cases.push(case);
    }
    Ok(package)
}

/// `folder` holds the suite.
fn matching(how: &Value, folder: &Path) -> Result<CaseRules> {
    let (mut rules, mut comparison) = (CaseRules::default(), Comparison::default());
    match Match::deserialize(how).context("cannot read `match`")? {
        Match::SplitWhitespace => {}
        Match::Lines => comparison.exact_lines = true,
        Match::Exact => (comparison.exact_lines, comparison.exact_end) = (true, true),
        Match::Float {
            relative_error,
            absolute_error,
        } => {
            let [relative, absolute] =
                [relative_error, absolute_error].map(Option::unwrap_or_default);
            ensure!(
                [relative, absolute]
                    .iter()
                    .all(|error| (0.0..1.0).contains(error)),
                "a tolerance is 0 or more and below 1, such as 1e-6"
            );
            comparison.tolerance = Some(Tolerance { absolute, relative });
        }
        Match::Checker { cmd, .. } => {
            let package = folder
                .ancestors()
                .find(|above| above.join("Cargo.toml").is_file());
            let program = Program::new("bash").arg("-c").arg(CHECKER).arg(cmd);
            rules.checker = Some(Jury {
                program: program.in_folder(package.unwrap_or(folder).into()),
                protocol: Protocol::Testlib,
            });
        }
    }
    rules.comparison = Some(comparison);
    Ok(rules)
}

/// The cases whose files match an entry's patterns. Its folder may be missing, since git keeps no
/// empty one.
fn extended(entry: &Entry, beside: &Path) -> Result<Vec<Case>> {
    let (Some(path), Some(inputs), Some(answers)) = (&entry.path, &entry.r#in, &entry.out) else {
        bail!("`type: Text` needs `path`, `in` and `out`");
    };
    let folder: PathBuf = beside.join(path).components().collect();
    let names = files_below(&folder)?;
    let by_stem = |pattern: &str| {
        ensure!(
            !pattern.contains(['[', '{', '!']),
            "cannot read the pattern `{pattern}`\nuse only `*` and `?`"
        );
        let mut found = BTreeMap::new();
        for name in names.iter().filter(|name| is_match(pattern, name)) {
            let stem = Path::new(name)
                .file_stem()
                .unwrap_or_default()
                .display()
                .to_string();
            let earlier = found.insert(stem.clone(), folder.join(name));
            ensure!(
                earlier.is_none(),
                "`{pattern}` matches two files of the case `{stem}`"
            );
        }
        Ok(found)
    };
    let (inputs, mut answers) = (by_stem(inputs)?, by_stem(answers)?);
    let mut cases = Vec::from_iter(inputs.into_iter().map(|(name, input)| Case {
        answer: answers.remove(&name),
        name,
        input,
    }));
    if let Some(answer) = answers.values().next() {
        bail!(
            "{} is an answer with no input",
            files::short(answer).display()
        );
    }
    Case::sort(&mut cases);
    Ok(cases)
}

/// As in `.gitignore`, a pattern with no `/` is for a file's name in any folder.
fn is_match(pattern: &str, path: &str) -> bool {
    let (whole, name) = (
        pattern.trim_start_matches('/'),
        path.rsplit('/').next().unwrap_or(path),
    );
    if !pattern.contains('/') {
        WildMatch::new(pattern).matches(name)
    } else {
        let is_as_deep = whole.matches('/').count() == path.matches('/').count();
        (is_as_deep || whole.contains("**"))
            && WildMatch::new(&whole.replace("**/", "*")).matches(path)
    }
}

/// Such as `2s 500ms`.
fn duration(text: &str) -> Result<Duration> {
    let seconds = |part: &str| {
        let (number, unit) = part.split_at(part.find(char::is_alphabetic)?);
        let unit = match unit {
            "m" | "min" => 60.0,
            "s" | "sec" => 1.0,
            "ms" => 1e-3,
            "us" => 1e-6,
            "ns" => 1e-9,
            _ => return None,
        };
        Some(number.parse::<f64>().ok()? * unit)
    };
    let total = text.split_whitespace().map(seconds).sum::<Option<f64>>();
    let total = total.filter(is_time_limit).map(Duration::from_secs_f64);
    total.with_context(|| format!("`timelimit: {text}` is no time such as `2s 500ms`"))
}
