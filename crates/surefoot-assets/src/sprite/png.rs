//! PNG. An animated one gives its still picture.

use std::io::Cursor;

use glam::uvec2;
use png::{ColorType, Decoder, DecodingError, Transformations};

use super::format::damaged;
use super::image::{Image, check_size, palette};
use crate::{Error, Result};

pub fn decode(bytes: &[u8]) -> Result<Image> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(refused)?;
    let size = uvec2(header.width, header.height);
    check_size(size, 1)?;
    if header.color_type != ColorType::Indexed {
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    }

    let mut reader = decoder.read_info().map_err(refused)?;
    let mut data = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let output = reader.next_frame(&mut data).map_err(refused)?;
    if uvec2(output.width, output.height) != size {
        return Err(damaged("PNG", "its first frame is not the size of the picture"));
    }
    match output.color_type {
        ColorType::Indexed => {
            let info = reader.info();
            let colours =
                info.palette.as_ref().ok_or_else(|| damaged("PNG", "it has no palette"))?;
            let alphas =
                info.trns.iter().flat_map(|alphas| alphas.iter()).chain([&255].repeat(256));
            let colours = colours.as_chunks().0.iter().zip(alphas);
            let rows = data.chunks(output.line_size);
            let indices = rows.flat_map(|row| unpack(row, output.bit_depth as usize, size.x));
            let colours = palette(colours.map(|(&[r, g, b], &a)| [r, g, b, a]));
            Ok(Image::indexed(size, indices.collect(), colours))
        }
        ColorType::GrayscaleAlpha => {
            let pixels = data.as_chunks().0.iter().flat_map(|&[grey, a]| [grey, grey, grey, a]);
            Ok(Image::rgba(size, pixels.collect()))
        }
        _ => Ok(Image::rgba(size, data)),
    }
}

/// The indices in a row that holds `bits` for each, highest first.
fn unpack(row: &[u8], bits: usize, width: u32) -> impl Iterator<Item = u8> {
    (0..width as usize).map(move |x| row[x * bits / 8] << (x * bits % 8) >> (8 - bits))
}

fn refused(cause: DecodingError) -> Error {
    damaged("PNG", cause)
}
