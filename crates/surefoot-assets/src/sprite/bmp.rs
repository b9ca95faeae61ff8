//! BMP.

use std::io::Cursor;

use glam::UVec2;
use image::codecs::bmp::BmpDecoder;
use image::{DynamicImage, ImageDecoder, ImageError};

use super::format::damaged;
use super::image::{Image, check_size, palette};
use crate::{Error, Result};

pub fn decode(mut bytes: Vec<u8>) -> Result<Image> {
    let decoder = open(&bytes)?;
    let size = UVec2::from(decoder.dimensions());
    check_size(size, 1)?;
    let Some(colours) = decoder.get_palette() else {
        let mut rgba = DynamicImage::from_decoder(decoder).map_err(refused)?.into_rgba8();
        // Many programs declare an alpha channel and leave it at zero.
        if rgba.pixels().all(|pixel| pixel[3] == 0) {
            rgba.pixels_mut().for_each(|pixel| pixel[3] = 255);
        }
        return Ok(Image::rgba(size, rgba.into_raw()));
    };
    let colours = palette(colours.iter().map(|&[r, g, b]| [r, g, b, 255]));
    number_the_palette(&mut bytes).ok_or_else(|| damaged("BMP", "its pixels start too early"))?;
    let greys = DynamicImage::from_decoder(open(&bytes)?).map_err(refused)?.into_rgb8();
    Ok(Image::indexed(size, greys.pixels().map(|grey| grey[0]).collect(), colours))
}

fn open(bytes: &[u8]) -> Result<BmpDecoder<Cursor<&[u8]>>> {
    BmpDecoder::new(Cursor::new(bytes)).map_err(refused)
}

/// Makes entry `n` the grey `n`, so that decoding gives indices. The decoder's own way to get them
/// panics on files that are packed or compressed.
fn number_the_palette(bytes: &mut [u8]) -> Option<()> {
    const FILE_HEADER: usize = 14;
    const OLDEST_HEADER: usize = 12;
    let number = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let (pixels_start, header) = (number(FILE_HEADER - 4)?, number(FILE_HEADER)?);
    let entries = bytes.get_mut(FILE_HEADER + header..pixels_start)?;
    let entry_size = if header == OLDEST_HEADER { 3 } else { 4 };
    entries.chunks_mut(entry_size).zip(0..=255).for_each(|(entry, n)| entry.fill(n));
    Some(())
}

fn refused(cause: ImageError) -> Error {
    match cause {
        ImageError::Unsupported(cause) => Error::unsupported(cause),
        cause => damaged("BMP", cause),
    }
}
