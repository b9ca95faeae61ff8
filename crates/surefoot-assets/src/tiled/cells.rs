//! Decodes a tile layer's data into global tile ids.

use std::io::{self, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::read::{MultiGzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::model::Data;
use crate::{Error, Result};

/// Exactly `count` ids. No more than that is ever decompressed.
pub fn decode(data: Data, compression: &str, count: usize) -> Result<Vec<u32>> {
    let gids = match data {
        Data::Gids(gids) => gids,
        Data::Base64(text) => {
            let packed = STANDARD
                .decode(text.split_ascii_whitespace().collect::<String>())
                .map_err(|cause| Error::invalid(format!("broken base64 data: {cause}")))?;
            let mut bytes = Vec::new();
            // One cell extra shows that there are too many.
            let limit = (count as u64 + 1) * 4;
            unpack(&packed, compression)
                .and_then(|cells| cells.take(limit).read_to_end(&mut bytes))
                .map_err(|cause| {
                    Error::invalid(format!("cannot unpack the {compression} data: {cause}"))
                })?;
            let (words, _) = bytes.as_chunks();
            words.iter().copied().map(u32::from_le_bytes).collect()
        }
    };
    match gids.len() {
        found if found == count => Ok(gids),
        found if found < count => {
            Err(Error::invalid(format!("the data ends after {found} of its {count} cells")))
        }
        _ => Err(Error::invalid(format!("the data holds more than its {count} cells"))),
    }
}

fn unpack<'a>(packed: &'a [u8], compression: &str) -> io::Result<Box<dyn Read + 'a>> {
    Ok(match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "gzip" => Box::new(MultiGzDecoder::new(packed)),
        "zstd" => Box::new(StreamingDecoder::new(packed).map_err(io::Error::other)?),
        _ => return Err(io::Error::other("only zlib, gzip and zstd are known")),
    })
}
