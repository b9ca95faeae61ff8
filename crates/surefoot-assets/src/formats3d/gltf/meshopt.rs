//! `EXT_meshopt_compression` and `KHR_meshopt_compression`.

use optimesh::indexcodec::{decode_index_buffer, decode_index_sequence};
use optimesh::vertexcodec::decode_vertex_buffer;
use optimesh::vertexfilter::{decode_filter_exp, decode_filter_quat};

use super::json::Meshopt;
use crate::formats3d::quoted;
use crate::{Error, Result};

/// The bytes of a buffer view. The caller has checked that they are not too many.
pub(super) fn unpack(packed: &[u8], packing: &Meshopt) -> Result<Vec<u8>> {
    let (count, stride) = (packing.count.0, packing.byte_stride.0);
    let damaged = || Error::invalid("its meshopt data is damaged");
    let decode_indices = match (packing.mode.as_str(), stride) {
        ("ATTRIBUTES", 4..=256) if stride.is_multiple_of(4) => {
            let mut bytes = vec![0; count * stride];
            decode_vertex_buffer(&mut bytes, count, stride, packed).map_err(|_| damaged())?;
            unfilter(&mut bytes, packing.filter.as_deref().unwrap_or("NONE"), stride)?;
            return Ok(bytes);
        }
        ("TRIANGLES", 2 | 4) if count.is_multiple_of(3) => decode_index_buffer::<u32>,
        ("INDICES", 2 | 4) => decode_index_sequence::<u32>,
        (mode, _) => {
            return Err(Error::invalid(format_args!(
                "meshopt mode {} cannot hold {count} elements of {stride} bytes",
                quoted(mode)
            )));
        }
    };
    let mut indices = vec![0; count];
    decode_indices(&mut indices, packed).map_err(|_| damaged())?;
    let narrowed = |index: u32| index.to_le_bytes().into_iter().take(stride);
    Ok(indices.into_iter().flat_map(narrowed).collect())
}

/// The filters for normals and colours are left out, as those are never read.
fn unfilter(bytes: &mut [u8], filter: &str, stride: usize) -> Result<()> {
    match (filter, stride) {
        ("NONE", _) => {}
        ("EXPONENTIAL", _) => {
            in_words(bytes, u32::from_le_bytes, decode_filter_exp, u32::to_le_bytes)
        }
        ("QUATERNION", 8) => {
            in_words(bytes, i16::from_le_bytes, decode_filter_quat, i16::to_le_bytes)
        }
        _ => {
            return Err(Error::unsupported(format_args!(
                "meshopt filter {} at a stride of {stride} does not give positions or rotations",
                quoted(filter)
            )));
        }
    }
    Ok(())
}

/// Applies a filter that works on words of `N` bytes.
fn in_words<const N: usize, Word>(
    bytes: &mut [u8],
    from_bytes: fn([u8; N]) -> Word,
    filter: fn(&mut [Word]),
    to_bytes: fn(Word) -> [u8; N],
) {
    let (chunks, _) = bytes.as_chunks_mut::<N>();
    let mut words: Vec<Word> = chunks.iter().copied().map(from_bytes).collect();
    filter(&mut words);
    for (chunk, word) in chunks.iter_mut().zip(words) {
        *chunk = to_bytes(word);
    }
}
