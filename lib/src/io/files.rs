//! Problems that name an input file and an output file.

use std::fs::File;
use std::io::BufReader;

use super::{reader, writer};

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
    writer::flush();
    let reads_file = reader::with_input(|input, _| input.file.is_some());
    let writes_file = writer::output().file.is_some();
    assert!(
        (input.is_empty() || !reads_file) && (output.is_empty() || !writes_file),
        "use_files can be called only once"
    );
    if !input.is_empty() {
        let file = BufReader::new(opened(input, File::open(input)));
        reader::with_input(|input, _| input.file = Some(Box::new(file)));
    }
    if !output.is_empty() {
        writer::output().file = Some(opened(output, File::create(output)));
    }
}

#[track_caller]
fn opened(name: &str, file: std::io::Result<File>) -> File {
    match file {
        Ok(file) => file,
        Err(error) => panic!("cannot open {name}: {error}"),
    }
}
