//! The masks of pygame's sprites. They can change between calls, so nothing outlasts one.

use std::sync::Arc;

use pyo3::intern;
use pyo3::prelude::*;
use rustc_hash::FxHashMap;
use surefoot::Mask;

use super::Matcher;
use super::pairs::EXACT;
use crate::args::{Any, read};
use crate::errors::Result;
use crate::mask::foreign;

/// Converting a mask costs about as much as this many of pygame's tests, and one more for every
/// so many words.
const TESTS_A_CONVERSION: u32 = 8;
const WORDS_A_TEST: u32 = 32;

/// A mask that sprites have or, for those that have none, an image.
struct Stencil<'py> {
    /// Held, so that nothing else gets its address.
    source: Any<'py>,
    /// For an image, it is made when it is first needed.
    mask: Option<Any<'py>>,
    size: [u32; 2],
    expected_uses: u32,
    converted: Option<Arc<Mask>>,
}

impl<'py> Stencil<'py> {
    /// Gives its mask, and makes one of ours if it will be used enough to repay that.
    fn prepare(&mut self, matcher: &Matcher) -> Result<Any<'py>> {
        let mask = match &self.mask {
            Some(mask) => mask,
            None => {
                let from_surface = matcher.from_surface.bind(self.source.py());
                self.mask.insert(from_surface.call1((&self.source,))?)
            }
        };
        let words = self.size[0].div_ceil(u64::BITS).saturating_mul(self.size[1]);
        // A subclass may have an `overlap` of its own.
        if std::mem::take(&mut self.expected_uses) >= TESTS_A_CONVERSION + words / WORDS_A_TEST
            && mask.get_type().is(&matcher.mask_class)
        {
            self.converted = foreign::from_pygame(mask, self.size).ok().map(Arc::new);
        }
        Ok(mask.clone())
    }
}

/// A stencil is known by its index.
pub struct Stencils<'a, 'py> {
    matcher: &'a Matcher,
    list: Vec<Stencil<'py>>,
    by_address: FxHashMap<usize, usize>,
}

impl<'a, 'py> Stencils<'a, 'py> {
    pub fn new(matcher: &'a Matcher) -> Self {
        const USUAL: usize = 14;
        let by_address = FxHashMap::with_capacity_and_hasher(USUAL, Default::default());
        Self { matcher, list: Vec::with_capacity(USUAL), by_address }
    }

    /// A sprite's mask or, if it has none, its image.
    #[inline(always)]
    pub fn source_of(&mut self, sprite: &Any<'py>) -> Result<Any<'py>> {
        match sprite.getattr_opt(intern!(sprite.py(), "mask"))? {
            Some(mask) => Ok(mask),
            None => self.image_of(sprite),
        }
    }

    #[inline(never)]
    fn image_of(&mut self, sprite: &Any<'py>) -> Result<Any<'py>> {
        let image = sprite.getattr(intern!(sprite.py(), "image"))?;
        if !self.by_address.contains_key(&image.as_ptr().addr()) {
            self.add(image.clone(), true)?;
        }
        Ok(image)
    }

    /// The stencil of what [`source_of`](Self::source_of) gave.
    #[inline(always)]
    pub fn index_of(&mut self, source: &Any<'py>) -> Result<usize> {
        match self.by_address.get(&source.as_ptr().addr()) {
            Some(&index) => Ok(index),
            None => self.add(source.clone(), false),
        }
    }

    pub fn of(&mut self, sprite: &Any<'py>) -> Result<usize> {
        let source = self.source_of(sprite)?;
        self.index_of(&source)
    }

    #[inline(never)]
    fn add(&mut self, source: Any<'py>, is_image: bool) -> Result<usize> {
        let (size, converted) = if source.is_exact_instance_of::<crate::mask::Mask>() {
            let mask: Arc<Mask> = read(&source)?;
            ([mask.width(), mask.height()], Some(mask))
        } else {
            (foreign::size(&source)?, None)
        };
        let (index, mask) = (self.list.len(), (!is_image).then(|| source.clone()));
        self.by_address.insert(source.as_ptr().addr(), index);
        self.list.push(Stencil { source, mask, size, expected_uses: 0, converted });
        Ok(index)
    }

    #[inline(always)]
    pub fn size(&self, index: usize) -> [f64; 2] {
        let [width, height] = self.list[index].size;
        [width.into(), height.into()]
    }

    pub fn are_small(&self) -> bool {
        self.list.iter().flat_map(|stencil| stencil.size).all(|side| side < EXACT as u32)
    }

    #[inline(always)]
    pub fn expect_use(&mut self, index: usize) {
        self.list[index].expected_uses += 1;
    }

    /// What pygame's `overlap` would say. It cuts an offset's fractions off.
    #[inline(always)]
    pub fn overlap(&mut self, own: usize, other: usize, [x, y]: [f64; 2]) -> Result<bool> {
        match (&self.list[own].converted, &self.list[other].converted) {
            (Some(own), Some(other)) if x.abs() + y.abs() < EXACT => {
                Ok(own.overlaps(other, [x as i32, y as i32]))
            }
            _ => self.ask_pygame(own, other, (x, y)),
        }
    }

    #[inline(never)]
    fn ask_pygame(&mut self, own: usize, other: usize, offset: (f64, f64)) -> Result<bool> {
        let own = self.list[own].prepare(self.matcher)?;
        let other = self.list[other].prepare(self.matcher)?;
        Ok(own.call_method1(intern!(own.py(), "overlap"), (other, offset))?.is_truthy()?)
    }
}
