//! One test case.

use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}
