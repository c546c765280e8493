//! A problem as Competitive Companion posts it, and the settings that follow from it.

use anyhow::{Result, anyhow, ensure};
use cpw_shape::Sample;
use serde::Deserialize;

use crate::files;
use crate::workspace::{MEMORY_LIMITS, Settings, is_file_name, is_time_limit};

const MAX_SAMPLES: usize = 1000;
const MAX_TEXT_BYTES: usize = 4096;
/// Fewer places are usually meant exactly, as in prices.
const INEXACT_PLACES: usize = 5;

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a problem")]
pub struct Post {
    #[serde(rename = "name")]
    pub title: String,
    #[serde(rename = "group")]
    contest: Option<String>,
    url: Option<String>,
    interactive: Option<bool>,
    /// MB.
    memory_limit: Option<f64>,
    /// Milliseconds.
    time_limit: Option<f64>,
    tests: Vec<Test>,
    test_type: Option<String>,
    input: Option<Stream>,
    output: Option<Stream>,
}

#[derive(Debug, Deserialize)]
struct Test {
    input: String,
    output: Option<String>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    #[serde(rename = "type")]
    kind: String,
    file_name: Option<String>,
}

impl Post {
    pub fn parse(body: &[u8]) -> Result<Self> {
        files::refuse_utf16("the post".as_ref(), body)?;
        let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body);
        let post: Self = serde_json::from_slice(body)
            .map_err(|error| anyhow!("it is not a problem in JSON: {:.200}", error.to_string()))?;
        ensure!(
            post.tests.len() <= MAX_SAMPLES,
            "it has more than {MAX_SAMPLES} tests"
        );
        let texts = [Some(&post.title), post.contest.as_ref(), post.url.as_ref()];
        ensure!(
            texts.iter().flatten().all(|t| t.len() <= MAX_TEXT_BYTES),
            "its name, group or url is longer than {MAX_TEXT_BYTES} bytes"
        );
        Ok(post)
    }

    /// An interactive problem's are dialogues, which cannot be run.
    pub fn samples(&self) -> Vec<Sample> {
        let sample = |test: &Test| Sample {
            input: test.input.clone(),
            answer: test.output.clone(),
        };
        self.tests.iter().map(sample).collect()
    }

    /// The extension knows of sub-cases only on a few sites.
    pub fn declares_cases(&self) -> bool {
        self.test_type.as_deref() == Some("multiNumber")
    }

    /// The files that the problem reads and writes, as posted.
    pub fn file_names(&self) -> [Option<&str>; 2] {
        // Input by a pattern is a download that the contestant pipes in, as in Hacker Cup.
        if self.input.as_ref().is_some_and(|s| s.kind == "regex") {
            return [None, None];
        }
        [&self.input, &self.output].map(|stream| {
            let file = stream.as_ref().filter(|stream| stream.kind == "file")?;
            file.file_name.as_deref()
        })
    }

    /// Values that `problem.toml` would refuse are left out.
    pub fn settings(&self) -> Settings {
        let text = |text: Option<&String>| {
            let text = text.map(|text| text.trim().to_owned());
            text.filter(|text| !text.is_empty())
        };
        let [input_file, output_file] = self
            .file_names()
            .map(|name| name.filter(|name| is_file_name(name)).map(str::to_owned));
        let interactive = self.interactive == Some(true);
        let mut answers = self.tests.iter().flat_map(|test| &test.output);
        let inexact =
            !interactive && answers.any(|answer| answer.split_whitespace().any(is_long_decimal));
        Settings {
            title: text(Some(&self.title)),
            contest: text(self.contest.as_ref()),
            url: text(self.url.as_ref()),
            time_limit: (self.time_limit.map(|ms| ms / 1000.0)).filter(is_time_limit),
            memory_limit: (self.memory_limit.map(|mb| mb.ceil() as u64))
                .filter(|mib| MEMORY_LIMITS.contains(mib)),
            tolerance: inexact.then_some(Settings::GUESSED_TOLERANCE),
            interactive,
            input_file,
            output_file,
            ..Settings::default()
        }
    }
}

fn is_long_decimal(token: &str) -> bool {
    let places = token.split_once('.').map_or(0, |(_, places)| places.len());
    places >= INEXACT_PLACES && token.parse::<f64>().is_ok()
}
