//! The compression of .x files: deflate in blocks, each of which may copy from those before it.

use miniz_oxide::inflate::TINFLStatus;
use miniz_oxide::inflate::core::inflate_flags::TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF;
use miniz_oxide::inflate::core::{DecompressorOxide, decompress};

use super::HEADER_BYTES;
use crate::budget::Budget;
use crate::formats3d::cursor::Cursor;
use crate::{Error, Result};

/// Unpacks all that follows the file's header.
pub(super) fn unpack(mut data: Cursor) -> Result<Vec<u8>> {
    let stated_size = data.u32()? as usize;
    Budget::unpacked_bytes().spend(stated_size)?;

    let mut unpacked = Vec::new();
    let mut inflater = DecompressorOxide::new();
    while HEADER_BYTES + unpacked.len() < stated_size {
        let size = usize::from(data.u16()?);
        let packed_size = usize::from(data.u16()?);
        let block = data.section(packed_size)?;
        let damaged = || block.blame(Error::invalid("a compressed block is damaged"));
        let packed = block.rest().strip_prefix(b"CK").ok_or_else(damaged)?;

        let start = unpacked.len();
        unpacked.resize(start + size, 0);
        inflater.init();
        let flags = TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF;
        let (status, _, written) = decompress(&mut inflater, packed, &mut unpacked, start, flags);
        if status != TINFLStatus::Done || written != size {
            return Err(damaged());
        }
    }
    if data.rest().get(4..6) == Some(b"CK") {
        let cause = format!("it unpacks to more than the {stated_size} bytes that it states");
        return Err(data.blame(Error::invalid(cause)));
    }
    Ok(unpacked)
}
