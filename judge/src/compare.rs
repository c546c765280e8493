//! Compares the files of an answer and an output.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use cpw_compare::{Comparison, Difference, Finding};

use crate::{Cancelled, Error, Result, clean};

/// The first difference between the files, if they do not match.
pub fn compare(by: &Comparison, answer: &Path, output: &Path) -> Result<Option<Difference>> {
    Ok(match examine(by, answer, output, &|| false)? {
        Finding::Differs(at) => Some(at),
        Finding::Same | Finding::Doubtful(_) => None,
    })
}

/// A BOM is skipped in the answer, which a user saved, but not in the output.
pub fn examine(
    by: &Comparison,
    answer: &Path,
    output: &Path,
    cancelled: Cancelled,
) -> Result<Finding> {
    let expected = clean::open(answer)?.0;
    let got = File::open(output).map_err(Error::reading(output))?;
    let got = BufReader::with_capacity(clean::BUFFER_BYTES, got);
    by.examine(expected, got, cancelled)
        .map_err(|error| match error {
            cpw_compare::Error::ReadingAnswer(cause) => Error::reading(answer)(cause),
            cpw_compare::Error::ReadingOutput(cause) => Error::reading(output)(cause),
            cpw_compare::Error::Cancelled => Error::Cancelled,
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_comparison_can_be_cancelled() {
        let folder = tempfile::tempdir().unwrap();
        let [answer, output] = ["answer", "output"].map(|name| folder.path().join(name));
        std::fs::write(&answer, "1\n".repeat(10_000)).unwrap();
        std::fs::write(&output, "1 ".repeat(10_000)).unwrap();
        let result = examine(&Comparison::default(), &answer, &output, &|| true);
        assert!(matches!(result, Err(Error::Cancelled)));
    }
}
