//! A .3ds file is a tree of chunks: an id, a length, then data and further chunks.

use glam::DVec3;

use crate::formats3d::cursor::Cursor;
use crate::{Error, Result};

pub(super) const HEADER_BYTES: usize = 6;

/// Splits off one chunk, and returns its id and body.
pub(super) fn split<'a>(data: &mut Cursor<'a>) -> Result<(u16, Cursor<'a>)> {
    let start = *data;
    let (id, length) = (data.u16()?, data.u32()? as usize);
    let body_length = length.checked_sub(HEADER_BYTES).ok_or_else(|| {
        let cause = format!("a chunk of {length} bytes is shorter than its own header");
        start.blame(Error::invalid(cause))
    })?;
    Ok((id, data.section(body_length)?))
}

/// The next chunk inside `parent`. A few bytes too short to be one are padding.
pub(super) fn next<'a>(parent: &mut Cursor<'a>) -> Result<Option<(u16, Cursor<'a>)>> {
    let has_more = parent.rest().len() >= HEADER_BYTES;
    has_more.then(|| split(parent)).transpose()
}

/// A string that ends with a zero byte. The format does not say how it is encoded.
pub(super) fn string<'a>(data: &mut Cursor<'a>) -> Result<&'a [u8]> {
    let length = data.rest().iter().take_while(|&&byte| byte != 0).count();
    Ok(&data.bytes(length + 1)?[..length])
}

pub(super) fn vector(data: &mut Cursor) -> Result<DVec3> {
    Ok(DVec3::new(data.f32()?, data.f32()?, data.f32()?))
}
