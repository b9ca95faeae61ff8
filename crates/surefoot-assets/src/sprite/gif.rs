//! GIF, with frames put together as a browser shows them.

use std::time::Duration;

use gif::{ColorOutput, DecodeOptions, Decoder, DecodingError, DisposalMethod};
use glam::{UVec2, ivec2, uvec2};

use super::Frame;
use super::canvas::{Canvas, Paint};
use super::format::damaged;
use super::image::{Work, check_size, palette};
use crate::{Error, Result};

pub fn decode(bytes: &[u8]) -> Result<Vec<Frame>> {
    let (size, count) = measure(bytes)?;
    let mut decoder = open(bytes)?;
    let mut canvas = None;
    let mut frames = Vec::new();
    for _ in 0..count {
        let Some(patch) = decoder.next_frame_info().map_err(refused)?.cloned() else { break };
        let colours = decoder.palette().map_err(refused)?.as_chunks().0.iter();
        let mut colours = palette(colours.map(|&[r, g, b]| [r, g, b, 255]));
        if let Some(index) = patch.transparent {
            std::sync::Arc::make_mut(&mut colours)[usize::from(index)][3] = 0;
        }
        let mut indices = vec![0; decoder.buffer_size()];
        decoder.read_into_buffer(&mut indices).map_err(refused)?;

        let blank = Paint { rgba: [0; 4], index: patch.transparent.unwrap_or(0) };
        let canvas = canvas.get_or_insert_with(|| Canvas::new(size, blank));
        let before = (patch.dispose == DisposalMethod::Previous).then(|| canvas.clone());
        let (corner, extent) = (ivec2(patch.left.into(), patch.top.into()), extent(&patch));
        canvas.paint(corner, extent, |pixel, at| {
            let index = indices[(at.y * extent.x + at.x) as usize];
            if Some(index) != patch.transparent {
                *pixel = Paint { rgba: colours[usize::from(index)], index };
            }
        });
        let duration = Duration::from_millis(10 * u64::from(patch.delay));
        frames.push(Frame { image: canvas.image(Some(&colours)), duration });

        if let Some(before) = before {
            *canvas = before;
        } else if patch.dispose == DisposalMethod::Background {
            canvas.paint(corner, extent, |pixel, _| *pixel = blank);
        }
    }
    Ok(frames)
}

/// The size and the number of frames, checked against the limits before anything is unpacked.
fn measure(bytes: &[u8]) -> Result<(UVec2, usize)> {
    let mut options = DecodeOptions::new();
    options.skip_frame_decoding(true);
    let mut decoder = options.read_info(bytes).map_err(refused)?;
    let size = uvec2(decoder.width().into(), decoder.height().into());
    let (mut count, mut work) = (0, Work::default());
    while let Some(patch) = decoder.read_next_frame().map_err(refused)? {
        count += 1;
        check_size(size, count)?;
        work.add(extent(patch).as_u64vec2().element_product())?;
    }
    Ok((size, count))
}

fn open(bytes: &[u8]) -> Result<Decoder<&[u8]>> {
    let mut options = DecodeOptions::new();
    options.set_color_output(ColorOutput::Indexed);
    options.read_info(bytes).map_err(refused)
}

fn extent(patch: &gif::Frame) -> UVec2 {
    uvec2(patch.width.into(), patch.height.into())
}

fn refused(cause: DecodingError) -> Error {
    damaged("GIF", cause)
}
