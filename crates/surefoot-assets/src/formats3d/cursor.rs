//! Reads little-endian binary data without ever passing its end.

use crate::{Error, Result};

/// The unread part of a file, or of one section of it.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    rest: &'a [u8],
    /// Where `rest` starts in the file.
    offset: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(file: &'a [u8]) -> Self {
        Self { rest: file, offset: 0 }
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    /// Adds the current position to an error.
    pub fn blame(&self, error: Error) -> Error {
        error.at(format_args!("byte {}", self.offset))
    }

    /// Splits off the next `length` bytes.
    #[inline]
    pub fn section(&mut self, length: usize) -> Result<Self> {
        let Some((section, rest)) = self.rest.split_at_checked(length) else {
            return Err(self.cut_short(length));
        };
        let offset = self.offset;
        *self = Self { rest, offset: offset + length };
        Ok(Self { rest: section, offset })
    }

    #[cold]
    fn cut_short(&self, length: usize) -> Error {
        self.blame(Error::invalid(format_args!(
            "the data is cut short or a count is wrong: {length} bytes are needed and {} remain",
            self.rest.len()
        )))
    }

    #[inline]
    pub fn bytes(&mut self, length: usize) -> Result<&'a [u8]> {
        Ok(self.section(length)?.rest)
    }

    #[inline]
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let mut array = [0; N];
        array.copy_from_slice(self.bytes(N)?);
        Ok(array)
    }

    #[inline]
    pub fn u16(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    #[inline]
    pub fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    /// A 32-bit float, widened.
    #[inline]
    pub fn f32(&mut self) -> Result<f64> {
        Ok(f32::from_le_bytes(self.array()?).into())
    }
}
