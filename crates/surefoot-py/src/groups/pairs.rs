//! From a box for each sprite of two groups to the result of `groupcollide`.

use std::cell::RefCell;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use surefoot::limits::MAX_COORDINATE;
use surefoot::{Bounds, BoxPairs, Vec2};

use super::{Dict, Sprites};
use crate::args::Any;
use crate::errors::Result;

/// Below this, an `f32` holds the sum of two whole numbers exactly.
pub const EXACT: f64 = (1 << 23) as f64;

/// For whole numbers that are all less than [`EXACT`].
#[inline(always)]
pub fn exact_box([x, y]: [f64; 2], [width, height]: [f64; 2]) -> Bounds<Vec2> {
    let min = Vec2::new(x as f32, y as f32);
    Bounds { min, max: min + Vec2::new(width as f32, height as f32) }
}

/// A box round a rectangle, with room for rounding to `f32` and a `margin` for pygame's rounding.
#[inline(always)]
pub fn loose_box([x, y]: [f64; 2], [width, height]: [f64; 2], margin: f64) -> Bounds<Vec2> {
    let span = |start: f64, length: f64| {
        let (end, magnitude) = (start + length, start.abs() + length.abs());
        let (low, high) = if length < 0.0 { (end, start) } else { (start, end) };
        let slack = margin + magnitude / EXACT;
        if magnitude + slack < f64::from(MAX_COORDINATE) {
            ((low - slack) as f32, (high + slack) as f32)
        } else {
            (-MAX_COORDINATE, MAX_COORDINATE)
        }
    };
    let ((left, right), (top, bottom)) = (span(x, width), span(y, height));
    Bounds { min: Vec2::new(left, top), max: Vec2::new(right, bottom) }
}

/// The pairs of sprites whose boxes overlap. A sprite is known by its place, counting through both groups.
pub struct Pairs<'a, 'py> {
    groups: [&'a Sprites<'py>; 2],
    first_right: usize,
    pub places: Vec<[usize; 2]>,
}

impl<'a, 'py> Pairs<'a, 'py> {
    pub fn of(groups: [&'a Sprites<'py>; 2], boxes: &[Bounds<Vec2>]) -> Result<Self> {
        thread_local!(static FINDER: RefCell<BoxPairs<Vec2>> = RefCell::default());
        let first_right = groups[0].len();
        let (lefts, rights) = boxes.split_at(first_right);
        FINDER.with_borrow_mut(|finder| {
            let found = finder.between(lefts, rights)?.iter();
            let places = found.map(|&[a, b]| [a as usize, first_right + b as usize]).collect();
            Ok(Self { groups, first_right, places })
        })
    }

    pub fn sprites(&self, [left, right]: [usize; 2]) -> Result<(Any<'py>, Any<'py>)> {
        Ok((self.groups[0].get_item(left)?, self.groups[1].get_item(right - self.first_right)?))
    }

    /// What `groupcollide` gives, from the pairs that pass a test.
    #[inline(always)]
    pub fn matches(
        mut self,
        mut collide: impl FnMut(&Self, [usize; 2]) -> Result<bool>,
    ) -> Result<Dict<'py>> {
        // No branch waits for an answer, since no processor could foresee them.
        let mut kept = 0;
        for index in 0..self.places.len() {
            let pair = self.places[index];
            self.places[kept] = pair;
            kept += usize::from(collide(&self, pair)?);
        }
        self.places.truncate(kept);
        self.to_dict()
    }

    fn to_dict(&self) -> Result<Dict<'py>> {
        let [lefts, rights] = self.groups;
        let (found, mut hits) = (PyDict::new(lefts.py()), Vec::new());
        for of_one in self.places.chunk_by(|a, b| a[0] == b[0]) {
            for &[_, right] in of_one {
                hits.push(rights.get_item(right - self.first_right)?);
            }
            let left = lefts.get_borrowed_item(of_one[0][0])?;
            found.set_item(left, PyList::new(lefts.py(), hits.drain(..))?)?;
        }
        Ok(found)
    }
}
