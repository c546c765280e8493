//! Case files as an online judge would have them: no BOM, LF line ends, and a final newline.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::Path;

use crate::runner::fresh_file;
use crate::{Error, Result};

pub const BOM: &[u8] = b"\xef\xbb\xbf";
const BUFFER_BYTES: usize = 1 << 16;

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
    copy_lines(open(path)?.0, copy).map_err(Error::writing(spare))?;
    Ok(spare)
}

fn has_clean_lines(mut reader: impl BufRead) -> io::Result<bool> {
    let mut last = b'\n';
    while let chunk @ &[.., end] = reader.fill_buf()? {
        if chunk.contains(&b'\r') {
            return Ok(false);
        }
        let length = chunk.len();
        reader.consume(length);
        last = end;
    }
    Ok(last == b'\n')
}

fn copy_lines(reader: impl BufRead, mut writer: impl Write) -> io::Result<()> {
    let mut last = b'\n';
    for byte in reader.bytes() {
        match (last, byte?) {
            (b'\r', b'\n') => last = b'\n',
            (_, byte) => {
                writer.write_all(&[if byte == b'\r' { b'\n' } else { byte }])?;
                last = byte;
            }
        }
    }
    if !matches!(last, b'\r' | b'\n') {
        writer.write_all(b"\n")?;
    }
    writer.flush()
}
