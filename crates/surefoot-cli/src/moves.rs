//! Reads a moves file a line at a time, so that another program can steer through a pipe.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytes;

use crate::numbers::Numbers;

/// Anything longer is not a list of moves, and may have no end.
const MAX_LINE_BYTES: u64 = 4096;

pub struct Moves {
    name: String,
    line: u64,
    reader: BufReader<DecodeReaderBytes<Box<dyn Read>, Vec<u8>>>,
}

impl Moves {
    /// `-` is standard input.
    pub fn open(path: &Path) -> Result<Self> {
        let (name, source): (_, Box<dyn Read>) = if path == "-" {
            ("standard input".into(), Box::new(io::stdin()))
        } else {
            let name = path.display().to_string();
            let file = File::open(path).with_context(|| format!("{name}: cannot be read"))?;
            (name, Box::new(file))
        };
        Ok(Self {
            name,
            line: 0,
            reader: BufReader::new(DecodeReaderBytes::new(source)),
        })
    }

    /// The next move, past blank lines and `#` comments.
    pub fn next(&mut self) -> Result<Option<Numbers>> {
        loop {
            self.line += 1;
            let mut bytes = Vec::new();
            let mut limited = self.reader.by_ref().take(MAX_LINE_BYTES + 1);
            match limited.read_until(b'\n', &mut bytes)? as u64 {
                0 => return Ok(None),
                length => ensure!(
                    length <= MAX_LINE_BYTES,
                    "longer than {MAX_LINE_BYTES} bytes"
                ),
            }
            let line = String::from_utf8_lossy(&bytes);
            let numbers: Numbers = line.split('#').next().unwrap_or("").parse()?;
            if !numbers.0.is_empty() {
                return Ok(Some(numbers));
            }
        }
    }

    /// The file and the line that was read last.
    pub fn place(&self) -> String {
        format!("{}: line {}", self.name, self.line)
    }
}
