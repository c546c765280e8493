//! Case files as an online judge would have them: no BOM, LF line ends, and a final newline.

use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter};
use std::path::Path;

use cpw_compare::{copy_with_clean_lines, has_clean_lines};

use crate::runner::fresh_file;
use crate::{Error, Result};

const BOM: &[u8] = b"\xef\xbb\xbf";
pub const BUFFER_BYTES: usize = 1 << 16;

/// Opens a file that a user saved, past its BOM. Also tells whether it had one.
pub fn open(path: &Path) -> Result<(BufReader<File>, bool)> {
    let file = File::open(path).map_err(Error::reading(path))?;
    let mut reader = BufReader::with_capacity(BUFFER_BYTES, file);
    let start = reader.fill_buf().map_err(Error::reading(path))?;
    if start.starts_with(b"\xff\xfe") || start.starts_with(b"\xfe\xff") {
        return Err(Error::Utf16(path.into()));
    }
    let has_bom = start.starts_with(BOM);
    reader.consume(if has_bom { BOM.len() } else { 0 });
    Ok((reader, has_bom))
}

/// `path` if it is clean already; else `spare`, which then holds a clean copy.
pub fn cleaned<'a>(path: &'a Path, spare: &'a Path) -> Result<&'a Path> {
    let (reader, has_bom) = open(path)?;
    if !has_bom && has_clean_lines(reader).map_err(Error::reading(path))? {
        return Ok(path);
    }
    let copy = BufWriter::with_capacity(BUFFER_BYTES, fresh_file(spare)?);
    copy_with_clean_lines(open(path)?.0, copy).map_err(Error::writing(spare))?;
    Ok(spare)
}
