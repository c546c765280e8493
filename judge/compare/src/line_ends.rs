//! Lines are clean when each, the last included, ends in LF and none holds a CR.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

pub fn has_clean_lines(mut reader: BufReader<File>) -> io::Result<bool> {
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

pub fn copy_with_clean_lines(
    reader: BufReader<File>,
    mut writer: BufWriter<File>,
) -> io::Result<()> {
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
