//! Building a frame from pieces, while keeping palette indices if they still describe it.

use glam::{IVec2, UVec2};

use super::image::{Image, Palette};

/// A pixel's colour, and the palette index that it came from.
#[derive(Clone, Copy)]
pub struct Paint {
    pub rgba: [u8; 4],
    pub index: u8,
}

#[derive(Clone)]
pub struct Canvas {
    size: UVec2,
    pixels: Vec<Paint>,
}

impl Canvas {
    pub fn new(size: UVec2, blank: Paint) -> Self {
        Self { size, pixels: vec![blank; size.element_product() as usize] }
    }

    /// Calls `paint` for each pixel of a rectangle that is on the canvas, with its place in that.
    pub fn paint(&mut self, corner: IVec2, size: UVec2, mut paint: impl FnMut(&mut Paint, UVec2)) {
        let from = corner.max(IVec2::ZERO);
        let to = corner.saturating_add_unsigned(size).min(self.size.as_ivec2());
        for y in from.y..to.y {
            let row = &mut self.pixels[y as usize * self.size.x as usize..];
            for x in from.x..to.x {
                paint(&mut row[x as usize], (IVec2::new(x, y) - corner).as_uvec2());
            }
        }
    }

    pub fn image(&self, palette: Option<&Palette>) -> Image {
        let describes = |palette: &&Palette| {
            self.pixels.iter().all(|pixel| {
                let entry = palette[usize::from(pixel.index)];
                entry == pixel.rgba || (entry[3] == 0 && pixel.rgba[3] == 0)
            })
        };
        let pixels = self.pixels.iter();
        match palette.filter(describes) {
            Some(palette) => Image::indexed(
                self.size,
                pixels.map(|pixel| pixel.index).collect(),
                palette.clone(),
            ),
            None => Image::rgba(self.size, pixels.flat_map(|pixel| pixel.rgba).collect()),
        }
    }
}
