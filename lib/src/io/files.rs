//! Problems that name an input file and an output file.

use std::fs::File;
use std::sync::OnceLock;

pub static INPUT: OnceLock<File> = OnceLock::new();
pub static OUTPUT: OnceLock<File> = OnceLock::new();

/// From now on cplib reads the file `input` and writes the file `output`, which it empties.
/// Call it before any reading. std's and proconio's macros are not redirected.
///
/// # Panics
/// If either cannot be opened, and on a second call.
///
/// ```no_run
/// use cplib::prelude::*;
/// use_files("gift1.in", "gift1.out");
/// outln!(read!(u32) + 1);
/// ```
#[track_caller]
pub fn use_files(input: &str, output: &str) {
    assert!(INPUT.get().is_none(), "use_files can be called only once");
    super::flush();
    match File::open(input) {
        Ok(file) => INPUT.get_or_init(|| file),
        Err(error) => panic!("cannot read {input}: {error}"),
    };
    match File::create(output) {
        Ok(file) => OUTPUT.get_or_init(|| file),
        Err(error) => panic!("cannot write {output}: {error}"),
    };
}
