//! pygame's masks, whose buffers are strips of C longs: one word a row, the lowest bit leftmost.

use std::ffi::c_ulong;

use pyo3::buffer::PyBuffer;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyMemoryView;
use surefoot::{IVec2, Mask};

use crate::args::{Any, Object, Read, read};
use crate::errors::{Result, invalid};

/// A mask in pygame's layout, with this many `bits` of each word in use.
pub fn words(mask: &Mask, bits: u32) -> impl Iterator<Item = u64> {
    let columns = (0..mask.width() as i32).step_by(bits as usize);
    columns.flat_map(move |x| (0..mask.height() as i32).map(move |y| mask.word_at([x, y])))
}

/// The opposite of [`words`].
pub fn from_words<W: Copy + Into<u64>>(
    [width, height]: [u32; 2],
    words: &[W],
    bits: u32,
) -> Result<Mask> {
    if words.len() as u64 != u64::from(width.div_ceil(bits)) * u64::from(height) {
        return Err(invalid("the mask's bits do not fit its size"));
    }
    Ok(Mask::from_word_fn(width, height, |x, y| {
        let word = |shift: u32| {
            let strip = (x as u32 + shift) / bits;
            let word = words.get(strip as usize * height as usize + y as usize);
            word.map_or(0, |&word| word.into() << shift)
        };
        (0..u64::BITS).step_by(bits as usize).fold(0, |all, shift| all | word(shift))
    })?)
}

/// The width and height of one of pygame's masks or surfaces.
pub fn size(mask: &Any) -> Result<[u32; 2]> {
    read(&mask.call_method0(intern!(mask.py(), "get_size"))?)
}

/// A copy of one of pygame's masks, whose [`size`] is known.
pub fn from_pygame(mask: &Any, size: [u32; 2]) -> Result<Mask> {
    if size.contains(&0) {
        return Ok(Mask::new(size[0], size[1])?);
    }
    from_words(size, &PyBuffer::<c_ulong>::get(mask)?.to_vec(mask.py())?, c_ulong::BITS)
}

/// One of pygame's masks, to be read in place.
pub struct Lent {
    pub size: [u32; 2],
    /// A flat memoryview, unless the mask has no pixels.
    words: Object,
}

impl Read for Lent {
    fn read(mask: &Any) -> Result<Self> {
        let (py, size) = (mask.py(), size(mask)?);
        if size.contains(&0) {
            return Ok(Self { size, words: py.None() });
        }
        let cast = intern!(py, "cast");
        let bytes = PyMemoryView::from(mask)?.call_method1(cast, (intern!(py, "B"),))?;
        Ok(Self { size, words: bytes.call_method1(cast, (intern!(py, "L"),))?.unbind() })
    }
}

impl Lent {
    /// Whether a pixel inside it is set.
    pub fn get(&self, py: Python, pixel: IVec2) -> Result<bool> {
        let (strip, bit) = (pixel.x as u32 / c_ulong::BITS, pixel.x as u32 % c_ulong::BITS);
        let index = strip as usize * self.size[1] as usize + pixel.y as usize;
        Ok(read::<u64>(&self.words.bind(py).get_item(index)?)? >> bit & 1 == 1)
    }
}

pub fn to_pygame<'py>(py: Python<'py>, mask: &Mask) -> Result<Any<'py>> {
    let theirs =
        py.import("pygame.mask")?.call_method1("Mask", ((mask.width(), mask.height()),))?;
    if !mask.is_empty() {
        let words: Vec<_> = words(mask, c_ulong::BITS).map(|word| word as c_ulong).collect();
        PyBuffer::get(&theirs)?.copy_from_slice(py, &words)?;
    }
    Ok(theirs)
}
