//! The two ends of a stream that may be endless.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

const END_BYTES: usize = 4096;

/// The first and the last few kilobytes of some output.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Excerpt {
    bytes: Vec<u8>,
    /// How many bytes are missing after the first `END_BYTES`.
    left_out: u64,
}

impl Excerpt {
    pub fn of_file(path: &Path) -> io::Result<Self> {
        let mut file = File::open(path)?;
        let end = END_BYTES as u64;
        let left_out = file.metadata()?.len().saturating_sub(2 * end);
        let mut bytes = Vec::new();
        file.by_ref().take(end).read_to_end(&mut bytes)?;
        file.seek(SeekFrom::Start(end + left_out))?;
        file.take(end).read_to_end(&mut bytes)?;
        Ok(Self { bytes, left_out })
    }

    pub(crate) fn push(&mut self, more: &[u8]) {
        self.bytes.extend_from_slice(more);
        let excess = self.bytes.len().saturating_sub(2 * END_BYTES);
        if excess > 0 {
            self.bytes.drain(END_BYTES..END_BYTES + excess);
            self.bytes.shrink_to_fit();
            self.left_out += excess as u64;
        }
    }

    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    /// The size of the whole stream.
    pub fn total_bytes(&self) -> u64 {
        self.bytes.len() as u64 + self.left_out
    }

    pub fn is_whole(&self) -> bool {
        self.left_out == 0
    }

    /// The text, with a line of `…` where the middle is missing.
    pub fn text(&self) -> String {
        if self.is_whole() {
            return String::from_utf8_lossy(&self.bytes).into_owned();
        }
        let (head, tail) = self.bytes.split_at(END_BYTES);
        let [head, tail] = [head, tail].map(String::from_utf8_lossy);
        format!("{head}\n…\n{tail}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stream_and_a_file_keep_the_same_two_ends() {
        let whole: String = (0..5000).map(|n| format!("{n}\n")).collect();
        let mut streamed = Excerpt::default();
        whole.as_bytes().chunks(777).for_each(|c| streamed.push(c));
        let (head, tail) = (&whole[..4096], &whole[whole.len() - 4096..]);
        assert_eq!(streamed.text(), format!("{head}\n…\n{tail}"));

        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, whole).unwrap();
        assert_eq!(Excerpt::of_file(file.path()).unwrap(), streamed);
    }
}
