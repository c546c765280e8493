//! What the search needs of the program that it examines.

pub trait Solution {
    /// `None` ends the search, as when its time is used up or it is cancelled.
    fn run(&mut self, input: &[u8]) -> Option<Run>;

    /// How many tokens match before the first difference, or `None` if `output` is right.
    fn first_difference(&mut self, answer: &[u8], output: &[u8]) -> Option<usize>;
}

#[derive(Clone, Debug, Default)]
pub struct Run {
    pub stdout: Vec<u8>,
    /// It may lack its middle.
    pub stderr: String,
    /// The length of all that went to stderr.
    pub stderr_bytes: u64,
    /// A crash or a broken limit. The same failure has the same text.
    pub failure: Option<String>,
}

impl Run {
    /// A run that fails may lose buffered output, so only its failure counts.
    pub(crate) fn ends_like(&self, other: &Self) -> bool {
        self.failure == other.failure && (self.failure.is_some() || self.stdout == other.stdout)
    }

    /// Its output, if it did not fail.
    pub(crate) fn output(&self) -> Option<&[u8]> {
        self.failure.is_none().then_some(&self.stdout)
    }
}
