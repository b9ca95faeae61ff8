//! Reads a moves file a line at a time, so that another program can steer through a pipe.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs_io::DecodeReaderBytes;

use crate::numbers::Numbers;

/// Anything longer is not a list of moves, and may have no end.
const MAX_LINE_BYTES: usize = 4096;

pub struct Moves {
    name: String,
    line: u64,
    after_cr: bool,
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
            after_cr: false,
            reader: BufReader::new(DecodeReaderBytes::new(source)),
        })
    }

    /// The next move, past comments and lines with no numbers. `answers` is flushed before any wait
    /// for input, since whoever writes the next move may be waiting for the last one's answer.
    pub fn next(&mut self, answers: &mut impl Write) -> Result<Option<Numbers>> {
        while let Some(line) = self.next_line(answers)? {
            let line = String::from_utf8_lossy(&line);
            // A lone `#`, because a spreadsheet's `#DIV/0!` must not pass for a comment.
            let words = line.split_whitespace().take_while(|word| *word != "#");
            let text = words.collect::<Vec<_>>().join(" ");
            if text.contains(|c| c != ',' && c != ' ') {
                if let Some(word) = text.split([' ', ',']).find(|word| word.starts_with('#')) {
                    let advice = "A comment starts with a # that has a space after it";
                    bail!("{}: \"{word:.40}\" is not a number. {advice}", self.place());
                }
                return text.parse().map(Some).with_context(|| self.place());
            }
        }
        Ok(None)
    }

    /// Lines end with LF, CRLF or CR.
    fn next_line(&mut self, answers: &mut impl Write) -> Result<Option<Vec<u8>>> {
        self.line += 1;
        let mut line = Vec::new();
        loop {
            if self.reader.buffer().is_empty() {
                answers.flush()?;
            }
            let byte = self.reader.by_ref().bytes().next().transpose();
            let Some(byte) = byte.with_context(|| self.place())? else {
                return Ok((!line.is_empty()).then_some(line));
            };
            let follows_cr = std::mem::replace(&mut self.after_cr, byte == b'\r');
            match byte {
                b'\n' if follows_cr => {}
                b'\n' | b'\r' => return Ok(Some(line)),
                _ => line.push(byte),
            }
            let fits = line.len() <= MAX_LINE_BYTES;
            ensure!(fits, "{}: longer than {MAX_LINE_BYTES} bytes", self.place());
        }
    }

    /// The file and the line that was read last.
    pub fn place(&self) -> String {
        format!("{}: line {}", self.name, self.line)
    }
}
