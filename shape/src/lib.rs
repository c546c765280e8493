//! Works out an input's format from samples, and drafts the code that reads and generates it.
//!
//! A format comes from the samples (`guess`) or from the way a solution reads (`source`). Reading
//! the samples by it gives each field's values (`columns`), which show what else holds, such as
//! that some pairs form a tree (`pairs`). `reading` and `generator` then write the code. The crate
//! touches no file, and its work is bounded whatever the samples hold.

mod answers;
mod code;
mod columns;
mod format;
mod generator;
mod guess;
mod length;
mod pairs;
mod reading;
mod sample;
mod source;

pub use answers::{Answer, counts_cases, dialogue_counts_cases};
pub use generator::Scale;
pub use sample::{MAX_SAMPLE_BYTES, Sample};

use columns::Columns;
use format::Format;
use reading::Doubt;
use sample::Text;

/// An input's format, with how it was found.
pub struct Shape {
    format: Format,
    doubt: Option<Doubt>,
    origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Solution,
    Samples,
    /// The samples, since they do not fit what the solution reads.
    SamplesAgainstSolution,
}

impl Shape {
    /// The likeliest format that fits every sample.
    ///
    /// ```
    /// use cpw_shape::{Sample, Shape};
    /// let input = "3\n4 1 7\n1 2\n3 2\n".to_owned();
    /// let shape = Shape::of_samples(&[Sample { input, answer: None }]).unwrap();
    /// assert_eq!(shape.input(), "n: usize, a: [i64; n], edges: [(Usize1, Usize1); n - 1]");
    /// ```
    pub fn of_samples(samples: &[Sample]) -> Option<Self> {
        let (format, doubt) = guess::likeliest(&Text::of(samples), None)?;
        let origin = Origin::Samples;
        Some(Self {
            format,
            doubt,
            origin,
        })
    }

    /// The format that a solution reads. Where its code cannot be followed, or does not fit the
    /// samples, they decide.
    pub fn of_solution(source: &str, samples: &[Sample]) -> Option<Self> {
        let texts = Text::of(samples);
        let read = source::read(source);
        let is_whole = read.is_whole && !read.format.nodes.is_empty();
        // One mistyped case among the samples does not overrule the solution.
        let fits = |text| Columns::read(&read.format, std::slice::from_ref(text)).is_some();
        if is_whole && (texts.is_empty() || texts.iter().any(fits)) {
            let (format, doubt, origin) = (read.format, None, Origin::Solution);
            return Some(Self {
                format,
                doubt,
                origin,
            });
        }
        let (format, doubt) = guess::likeliest(&texts, Some(&read.format))?;
        // A type of the solution's own may take any number of tokens.
        let origin = match is_whole
            && read
                .format
                .fields
                .iter()
                .all(|field| field.class().is_some())
        {
            true => Origin::SamplesAgainstSolution,
            false => Origin::Samples,
        };
        Some(Self {
            format,
            doubt,
            origin,
        })
    }

    pub fn origin(&self) -> Origin {
        self.origin
    }

    /// Whether a count of sub-cases comes first. The rest describes one of them.
    pub fn has_cases(&self) -> bool {
        self.format.has_cases
    }

    /// Why another likely format cannot be ruled out, as a sentence without its full stop.
    pub fn doubt(&self) -> Option<&str> {
        self.doubt.as_ref().map(|doubt| doubt.reason.as_str())
    }

    /// The body of an `input!`. It stops before rows that only a loop can read.
    pub fn input(&self) -> String {
        reading::declarations(&self.format, &self.format.nodes)
    }

    /// The statements that read the input, with any doubt as a comment on its line.
    pub fn reading(&self) -> String {
        reading::statements(&self.format, self.doubt.as_ref())
    }

    /// A whole program that prints random inputs like the samples.
    pub fn generator(&self, samples: &[Sample], scale: Scale) -> String {
        let mut texts = Text::of(samples);
        texts.retain(|text| Columns::read(&self.format, std::slice::from_ref(text)).is_some());
        generator::program(&self.format, &texts, scale, self.doubt())
    }
}

/// Whether a solution's reading begins with a loop over sub-cases.
pub fn reads_cases(source: &str) -> bool {
    source::read(source).format.has_cases
}
