//! Problems that name an input file and an output file.

use std::fs::File;
use std::sync::OnceLock;

pub static INPUT: OnceLock<File> = OnceLock::new();
pub static OUTPUT: OnceLock<File> = OnceLock::new();

/// From now on cplib reads the file `input` and writes the file `output`, which it empties.
/// An empty name keeps the standard stream. Call it before any reading. std's and proconio's macros
/// are not redirected.
///
/// # Panics
/// If either cannot be opened, or is a file already.
///
/// ```no_run
/// use cplib::prelude::*;
/// use_files("gift1.in", "gift1.out");
/// outln!(read!(u32) + 1);
/// ```
#[track_caller]
pub fn use_files(input: &str, output: &str) {
    super::flush();
    for (stream, name, writes) in [(&INPUT, input, false), (&OUTPUT, output, true)] {
        if name.is_empty() {
            continue;
        }
        assert!(stream.get().is_none(), "use_files can be called only once");
        match if writes {
            File::create(name)
        } else {
            File::open(name)
        } {
            Ok(file) => stream.get_or_init(|| file),
            Err(error) => panic!("cannot open {name}: {error}"),
        };
    }
}
