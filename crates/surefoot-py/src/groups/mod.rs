//! The loops of `surefoot/pygame.py`, over pygame's own sprites.
//!
//! Boxes say which pairs to try. pygame decides wherever its rounding could matter. Sprites come in
//! tuples, which a game's properties cannot change under a loop, and whose items can be borrowed.

mod layout;
mod pairs;
mod rects;
mod stencils;

use layout::Layout;
use pairs::{Pairs, exact_box, loose_box};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};
use rects::Rects;
use stencils::Stencils;

use crate::args::{Any, Object, Unchecked, read};
use crate::errors::Result;

type Sprites<'py> = Bound<'py, PyTuple>;
type Dict<'py> = Bound<'py, PyDict>;
type List<'py> = Bound<'py, PyList>;

/// With no more sprites than this on the left, pygame tries every pair of rectangles in less time
/// than it takes to read their numbers.
const FEW: usize = 16;
/// How many sprites are read at a time while only the first hit is wanted.
const BATCH: usize = 32;
/// How far pygame's rounding can move the side of a rectangle or a circle, in pixels.
const ROUNDING: f64 = 2.0;

/// pygame's tests between sprites. It holds the parts of pygame that they need.
#[pyclass(frozen, name = "_Matcher", module = "surefoot._native")]
pub struct Matcher {
    /// The property `Sprite.rect`, and the attribute that it returns, which is far quicker to read.
    stored_rect: Option<(Object, Py<PyString>)>,
    plain_getattribute: Object,
    layout: Option<Layout>,
    mask_class: Object,
    from_surface: Object,
}

#[pymethods]
impl Matcher {
    #[new]
    fn new(
        py: Python,
        stored_rect: Option<(Object, Py<PyString>)>,
        rect_class: &Any,
        mask_class: Object,
        from_surface: Object,
    ) -> Result<Self> {
        let plain_getattribute = py.get_type::<PyAny>().getattr("__getattribute__")?.unbind();
        let layout = Layout::of(rect_class)?;
        Ok(Self { stored_rect, plain_getattribute, layout, mask_class, from_surface })
    }

    /// The members that `collide_rect` is true of. With `stop`, those after the first may be missing.
    fn one_by_rect<'py>(
        &self,
        sprite: &Any<'py>,
        members: &Sprites<'py>,
        stop: bool,
    ) -> Result<List<'py>> {
        let (mut rects, count) = (Rects::new(self, sprite.py()), members.len());
        let (own, mut first) = (rects.of(sprite)?, 0);
        loop {
            let end = if stop { count.min(first + BATCH) } else { count };
            let hits = rects.row(members, first..end)?.hit_by(&own)?;
            if end == count || !hits.is_empty() {
                return Ok(hits);
            }
            first = end;
        }
    }

    /// As `one_by_rect`, for `collide_mask`.
    fn one_by_mask<'py>(
        &self,
        sprite: &Any<'py>,
        members: &Sprites<'py>,
        stop: bool,
    ) -> Result<List<'py>> {
        let py = sprite.py();
        let (mut rects, mut stencils) = (Rects::new(self, py), Stencils::new(self));
        let hits = PyList::empty(py);
        if members.is_empty() {
            return Ok(hits);
        }
        let (rect, own) = (rects.of(sprite)?, stencils.of(sprite)?);
        let ([left, top], [width, height]) = (rects.numbers(&rect)?.0, stencils.size(own));
        // A mask of any size reaches only right and down, so most members need not be read in full.
        for member in members.iter_borrowed() {
            let rect = rects.of(&member)?;
            let x = rects.number(&rect, 0)?.0 - left;
            if x >= width {
                continue;
            }
            let y = rects.number(&rect, 1)?.0 - top;
            if y >= height {
                continue;
            }
            let other = stencils.of(&member)?;
            let [other_width, other_height] = stencils.size(other);
            if x <= -other_width || y <= -other_height || !stencils.overlap(own, other, [x, y])? {
                continue;
            }
            hits.append(member)?;
            if stop {
                break;
            }
        }
        Ok(hits)
    }

    /// For each sprite on the left, those on the right that `collide_rect` is true of.
    fn by_rect<'py>(&self, lefts: &Sprites<'py>, rights: &Sprites<'py>) -> Result<Dict<'py>> {
        let py = lefts.py();
        let mut rects = Rects::new(self, py);
        if lefts.len() <= FEW {
            let (row, found) = (rects.row(rights, 0..rights.len())?, PyDict::new(py));
            for left in lefts.iter_borrowed() {
                let hits = row.hit_by(&rects.of(&left)?)?;
                if !hits.is_empty() {
                    found.set_item(left, hits)?;
                }
            }
            return Ok(found);
        }
        let count = lefts.len() + rights.len();
        let (mut boxes, mut are_exact) = (Vec::with_capacity(count), Vec::with_capacity(count));
        for sprite in lefts.iter_borrowed().chain(rights.iter_borrowed()) {
            let rect = rects.of(&sprite)?;
            let ([x, y, width, height], are_whole) = rects.numbers(&rect)?;
            let is_exact = are_whole && width > 0.0 && height > 0.0;
            are_exact.push(is_exact);
            if is_exact {
                boxes.push(exact_box([x, y], [width, height]));
            } else {
                boxes.push(loose_box([x, y], [width, height], ROUNDING));
            }
        }
        Pairs::of([lefts, rights], &boxes)?.matches(|pairs, [left, right]| {
            if are_exact[left] && are_exact[right] {
                return Ok(true);
            }
            let (left, right) = pairs.sprites([left, right])?;
            let (own, other) = (rects.of(&left)?, rects.of(&right)?);
            Ok(own.call_method1(intern!(py, "colliderect"), (other,))?.is_truthy()?)
        })
    }

    /// As `by_rect`, for `collide_mask`. That pays no heed to a rectangle's size, so it takes every
    /// sprite's mask to know what is near.
    fn by_mask<'py>(&self, lefts: &Sprites<'py>, rights: &Sprites<'py>) -> Result<Dict<'py>> {
        let (mut rects, mut stencils) = (Rects::new(self, lefts.py()), Stencils::new(self));
        let count = lefts.len() + rights.len();
        let (mut corners, mut sources) = (vec![[0.0; 2]; count], Vec::with_capacity(count));
        let mut are_whole = true;
        // Any more work between these calls into Python would wait on each of them.
        let sprites = lefts.iter_borrowed().chain(rights.iter_borrowed());
        for (sprite, corner) in sprites.zip(&mut corners) {
            let rect = rects.of(&sprite)?;
            sources.push(stencils.source_of(&sprite)?);
            let ((x, x_is_whole), (y, y_is_whole)) =
                (rects.number(&rect, 0)?, rects.number(&rect, 1)?);
            (*corner, are_whole) = ([x, y], are_whole & x_is_whole & y_is_whole);
        }
        let mut indices = vec![0; count];
        for (index, source) in indices.iter_mut().zip(&sources) {
            *index = stencils.index_of(source)?;
        }
        let placed = corners.iter().zip(&indices).map(|(&at, &index)| (at, stencils.size(index)));
        let boxes: Vec<_> = if are_whole && stencils.are_small() {
            placed.map(|(corner, size)| exact_box(corner, size)).collect()
        } else {
            placed.map(|(corner, size)| loose_box(corner, size, 0.0)).collect()
        };

        let pairs = Pairs::of([lefts, rights], &boxes)?;
        pairs.places.iter().flatten().for_each(|&place| stencils.expect_use(indices[place]));
        pairs.matches(|_, [left, right]| {
            let (from, to) = (corners[left], corners[right]);
            stencils.overlap(indices[left], indices[right], [to[0] - from[0], to[1] - from[1]])
        })
    }

    /// As `by_rect`, for `collided`. `reach` gives a rectangle round all that a sprite can hit.
    #[staticmethod]
    fn by_reach<'py>(
        lefts: &Sprites<'py>,
        rights: &Sprites<'py>,
        reach: &Any<'py>,
        collided: &Any<'py>,
    ) -> Result<Dict<'py>> {
        let measure = |sprite| {
            let [x, y, width, height]: [Unchecked; 4] = read(&reach.call1((sprite,))?)?;
            Ok(loose_box([x.0, y.0], [width.0, height.0], ROUNDING))
        };
        let boxes = lefts.iter().chain(rights).map(measure).collect::<Result<Vec<_>>>()?;
        Pairs::of([lefts, rights], &boxes)?
            .matches(|pairs, pair| Ok(collided.call1(pairs.sprites(pair)?)?.is_truthy()?))
    }
}
