//! Printing that keeps a file's text from driving the terminal.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use surefoot::Space;
use surefoot_assets::Printable;

use crate::numbers::Numbers;

/// Writes one line to standard error. If that fails there is nowhere left to say so.
pub fn complain(level: &str, message: &str) {
    let _ = writeln!(io::stderr(), "{level}: {}", Printable(message));
}

/// A reader such as `head` has seen enough, which is no fault.
pub fn unless_closed<T: Default>(outcome: anyhow::Result<T>) -> anyhow::Result<T> {
    outcome.or_else(|error| match error.downcast_ref().map(io::Error::kind) {
        Some(io::ErrorKind::BrokenPipe) => Ok(T::default()),
        _ => Err(error),
    })
}

/// Writes `value` as one line of JSON.
pub fn json_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    let line = serde_json::to_string(value)?;
    let mut done = 0;
    // JSON lets most of them stand unescaped, but terminals and readers of lines act on them.
    for (at, c) in line.char_indices().filter(|&(_, c)| Printable::escapes(c)) {
        write!(out, "{}\\u{:04x}", &line[done..at], u32::from(c))?;
        done = at + c.len_utf8();
    }
    writeln!(out, "{}", &line[done..])
}

/// A number that JSON shows as `8` rather than `8.0`, and never as `-0`.
pub struct Number(pub f32);

impl Number {
    /// To three decimal places, for people to read.
    pub fn rounded(&self) -> Self {
        Self(((f64::from(self.0) * 1000.0).round() / 1000.0) as f32)
    }
}

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, json: S) -> Result<S::Ok, S::Error> {
        if self.0.fract() == 0.0 {
            json.serialize_i64(self.0 as i64)
        } else {
            json.serialize_f32(self.0)
        }
    }
}

/// A vector's coordinates, for JSON.
pub fn coordinates<V: Space>(vector: V) -> Vec<Number> {
    (0..V::AXES).map(|axis| Number(vector[axis])).collect()
}

/// Coordinates as `--at` takes them.
pub fn joined(numbers: &[Number]) -> String {
    Numbers(numbers.iter().map(|number| number.0).collect()).to_string()
}

/// A position as `--at` takes it, rounded for people to read.
pub fn place<V: Space>(position: V) -> String {
    joined(&coordinates(position).iter().map(Number::rounded).collect::<Vec<_>>())
}

/// As in "1 cell" and "2 cells".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
