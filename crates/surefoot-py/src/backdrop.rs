//! All that probes can read from Python, as one kind of backdrop.

use std::cell::OnceCell;
use std::sync::Arc;

use pyo3::intern;
use pyo3::prelude::*;
use surefoot::{IVec2, Outside, ProbeHit, Side, SideProbes, Swatch, Target, WorldBackdrop};

use crate::args::{Any, Object, arg, has_attribute, named, read};
use crate::dimension::pixel;
use crate::errors::{Error, Result};
use crate::filter::filtered;
use crate::images::Image;
use crate::keywords::{Keywords, for_each_keyword, unknown_keyword};
use crate::mask::Mask;
use crate::mask::foreign::Lent;
use crate::records::{Records, record};
use crate::words::Word;
use crate::world::World;

pub struct Backdrop<'a, 'py> {
    py: Python<'py>,
    source: Source<'a, 'py>,
}

enum Source<'a, 'py> {
    Picture(&'a Picture<'a>),
    Mask(&'a surefoot::Mask),
    World(WorldBackdrop<'a>, Records<'a, 'py>),
}

/// An image or a mask of Python's, which is read a pixel at a time so that its size costs nothing.
struct Picture<'a> {
    size: IVec2,
    outside: Outside,
    read: &'a ReadPixel<'a>,
    error: OnceCell<Error>,
}

type ReadPixel<'a> = dyn Fn(IVec2) -> Result<Option<Swatch>> + 'a;

impl<'a> Picture<'a> {
    fn new([width, height]: [u32; 2], outside: Outside, read: &'a ReadPixel<'a>) -> Self {
        let size = IVec2::new(width as i32, height as i32);
        Self { size, outside, read, error: OnceCell::new() }
    }

    fn lend<T>(self, py: Python, ask: impl FnOnce(&Backdrop) -> Result<T>) -> Result<T> {
        let answer = ask(&Backdrop { py, source: Source::Picture(&self) });
        self.error.into_inner().map_or(answer, Err)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Found {
    swatch: Swatch,
    target: Option<Target>,
}

impl From<Target> for Found {
    fn from(target: Target) -> Self {
        Self { target: Some(target), ..Self::default() }
    }
}

impl surefoot::Backdrop for Backdrop<'_, '_> {
    type Found = Found;

    fn read(&self, pixel: IVec2, side: Side) -> Option<Found> {
        match &self.source {
            Source::Mask(mask) => mask.read(pixel, side).map(|()| Found::default()),
            Source::World(world, _) => world.read(pixel, side).map(Found::from),
            Source::Picture(Picture { size, outside, read, error }) => {
                let inside = |pixel| read(pixel).map_err(|cause| error.set(cause)).ok()?;
                outside.read(pixel, *size, inside).map(|swatch| Found { swatch, target: None })
            }
        }
    }

    fn first_of(&self, probes: SideProbes) -> Option<ProbeHit<Found>> {
        let Source::World(world, _) = &self.source else { return probes.read_each(self) };
        let ProbeHit { side, pixel, found } = world.first_of(probes)?;
        Some(ProbeHit { side, pixel, found: found.into() })
    }
}

impl Backdrop<'_, '_> {
    pub fn show(&self, hit: Option<ProbeHit<Found>>) -> Result<Option<Object>> {
        let Some(ProbeHit { side, pixel: place, found }) = hit else { return Ok(None) };
        let target = match (&self.source, found.target) {
            (Source::World(_, records), Some(target)) => Some(records.target(&target)?),
            _ => None,
        };
        let colour = found.swatch.colour.map(<(u8, u8, u8, u8)>::from);
        record!(self.py, ProbeHit(side.word(), pixel(place), colour, found.swatch.index, target))
            .map(Some)
    }
}

/// Lends the backdrop that an argument and its keywords describe.
pub fn with_backdrop<T>(
    backdrop: &Any,
    reading: Option<&Keywords>,
    ask: impl FnOnce(&Backdrop) -> Result<T>,
) -> Result<T> {
    let py = backdrop.py();
    if let Ok(world) = backdrop.cast::<World>() {
        let this = world.try_borrow()?;
        let world: &surefoot::World2 = named("backdrop", backdrop, |_| this.inner.get())?;
        let records = this.records(py);
        return filtered(records, reading, |filter| {
            Ok(ask(&Backdrop { py, source: Source::World(world.backdrop(filter), records) }))
        })?;
    }
    let is_ours = backdrop.is_instance_of::<Mask>();
    if is_ours || has_attribute(backdrop, intern!(py, "overlap"))? {
        for_each_keyword(reading, |_, _| unknown_keyword(&[]))?;
        if is_ours {
            let mask = arg!(backdrop: Arc<surefoot::Mask>);
            return ask(&Backdrop { py, source: Source::Mask(&mask) });
        }
        let mask = arg!(backdrop: Lent);
        let read = &|pixel| Ok(mask.get(py, pixel)?.then(Swatch::default));
        return Picture::new(mask.size, Outside::Empty, read).lend(py, ask);
    }

    let image = arg!(backdrop: Image);
    let (mut colours, mut outside) = (image.usual, Outside::Empty);
    for_each_keyword(reading, |keyword, value| match keyword {
        "colours" => read(value).map(|given| colours = given).and_then(|()| image.check(colours)),
        "outside" => read(value).map(|given| outside = given),
        _ => unknown_keyword(&[&["colours", "outside"]]),
    })?;
    Picture::new(image.size, outside, &|pixel| image.swatch(py, pixel, colours)).lend(py, ask)
}
