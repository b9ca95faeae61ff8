//! Reading the rectangles of pygame's sprites.

use std::ops::Range;

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyString};

use super::pairs::EXACT;
use super::{List, Matcher, Sprites};
use crate::args::Any;
use crate::errors::Result;

pub struct Rects<'a, 'py> {
    matcher: &'a Matcher,
    /// Each class so far, and the attribute that has its sprites' rectangles.
    known: Vec<(Any<'py>, Bound<'py, PyString>)>,
    /// 0 to 3, so that they are not made again for each sprite.
    indices: [Bound<'py, PyInt>; 4],
}

impl<'a, 'py> Rects<'a, 'py> {
    pub fn new(matcher: &'a Matcher, py: Python<'py>) -> Self {
        Self { matcher, known: Vec::new(), indices: [0, 1, 2, 3].map(|n| PyInt::new(py, n)) }
    }

    #[inline(always)]
    pub fn of(&mut self, sprite: &Any<'py>) -> Result<Any<'py>> {
        let class = sprite.get_type_ptr().cast();
        match self.known.iter().find(|(known, _)| known.as_ptr() == class) {
            Some((_, name)) => Ok(sprite.getattr(name)?),
            None => self.of_a_new_class(sprite),
        }
    }

    #[cold]
    fn of_a_new_class(&mut self, sprite: &Any<'py>) -> Result<Any<'py>> {
        let (py, class) = (sprite.py(), sprite.get_type().into_any());
        let has = |name, stock| class.getattr(name).is_ok_and(|own| own.is(stock));
        let name = match &self.matcher.stored_rect {
            Some((property, stored))
                if has(intern!(py, "rect"), property)
                    && has(intern!(py, "__getattribute__"), &self.matcher.plain_getattribute) =>
            {
                stored.bind(py)
            }
            _ => intern!(py, "rect"),
        };
        self.known.push((class, name.clone()));
        Ok(sprite.getattr(name)?)
    }

    /// One of x, y, width and height, and whether it is a small int, which nothing rounds.
    #[inline(always)]
    pub fn number(&self, rect: &Any<'py>, index: usize) -> Result<(f64, bool)> {
        if let Some(numbers) = self.matcher.layout.as_ref().and_then(|layout| layout.read(rect)) {
            return Ok((numbers[index].into(), numbers[index].unsigned_abs() < EXACT as u32));
        }
        let item = rect.get_item(&self.indices[index])?;
        if item.is_exact_instance_of::<PyInt>() {
            let whole: i64 = item.extract()?;
            return Ok((whole as f64, whole.unsigned_abs() < EXACT as u64));
        }
        Ok((item.extract()?, false))
    }

    /// The first so many [numbers](Self::number).
    #[inline(always)]
    pub fn numbers<const N: usize>(&self, rect: &Any<'py>) -> Result<([f64; N], bool)> {
        let (mut numbers, mut are_whole) = ([0.0; N], true);
        for (index, place) in numbers.iter_mut().enumerate() {
            let (number, is_whole) = self.number(rect, index)?;
            (*place, are_whole) = (number, are_whole & is_whole);
        }
        Ok((numbers, are_whole))
    }

    pub fn row<'b>(
        &mut self,
        sprites: &'b Sprites<'py>,
        range: Range<usize>,
    ) -> Result<Row<'b, 'py>> {
        let (first, mut rects) = (range.start, Vec::with_capacity(range.len()));
        for index in range {
            rects.push(self.of(&*sprites.get_borrowed_item(index)?)?);
        }
        Ok(Row { sprites, first, rects: PyList::new(sprites.py(), rects)? })
    }
}

/// The rectangles of some sprites from `first` on, in a list that pygame can go through by itself.
pub struct Row<'a, 'py> {
    sprites: &'a Sprites<'py>,
    first: usize,
    rects: List<'py>,
}

impl<'py> Row<'_, 'py> {
    pub fn hit_by(&self, rect: &Any<'py>) -> Result<List<'py>> {
        let indices = rect.call_method1(intern!(rect.py(), "collidelistall"), (&self.rects,))?;
        let hits = PyList::empty(rect.py());
        for index in indices.cast::<PyList>().map_err(PyErr::from)? {
            let index = self.first.saturating_add(index.extract()?);
            hits.append(self.sprites.get_borrowed_item(index)?)?;
        }
        Ok(hits)
    }
}
