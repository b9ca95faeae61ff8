//! The islands of a mask.

use std::ops::Range;

use glam::{IVec2, ivec2};

use super::patches::runs;
use super::{Area, Mask, WORD};
use crate::Bounds;
use crate::groups::Groups;

/// Set pixels that are joined to each other by sides or corners.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Component {
    /// Each stretch's row and columns, row by row.
    spans: Vec<(i32, Range<i32>)>,
}

impl Component {
    /// The number of its pixels.
    pub fn count(&self) -> u32 {
        self.spans.iter().map(|(_, columns)| columns.len() as u32).sum()
    }

    /// The smallest rectangle around it. Its `max` is one past the last column and row.
    pub fn bounds(&self) -> Bounds<IVec2> {
        self.spans.iter().fold(Area::NOWHERE, |all, (y, columns)| {
            all.joined(Area { min: ivec2(columns.start, *y), max: ivec2(columns.end, y + 1) })
        })
    }

    /// Whether a pixel is one of its own.
    pub fn contains(&self, pixel: impl Into<IVec2>) -> bool {
        let IVec2 { x, y } = pixel.into();
        let next = self.spans.partition_point(|(row, columns)| (*row, columns.end) <= (y, x));
        self.spans.get(next).is_some_and(|(row, columns)| *row == y && columns.contains(&x))
    }

    /// Its pixels, as a mask that covers its [`bounds`](Self::bounds).
    pub fn to_mask(&self) -> Mask {
        let Bounds { min, max } = self.bounds();
        let mut mask = Mask::blank(max - min);
        let spans = self.spans.iter().map(|(y, x)| (y - min.y, x.start - min.x..x.end - min.x));
        mask.paint(spans, true);
        mask
    }

    pub(super) fn first_pixel(&self) -> IVec2 {
        ivec2(self.spans[0].1.start, self.spans[0].0)
    }
}

/// # Components
impl Mask {
    /// Every component, in the order of their first pixels, row by row.
    pub fn components(&self) -> Vec<Component> {
        let spans = self.spans();
        let mut groups = Groups::new(spans.len());
        let mut above = 0;
        for (index, (y, columns)) in spans.iter().enumerate() {
            while (spans[above].0, spans[above].1.end) < (y - 1, columns.start) {
                above += 1;
            }
            let touches =
                |&other: &usize| spans[other].0 < *y && spans[other].1.start <= columns.end;
            for other in (above..index).take_while(touches) {
                groups.join(index, other);
            }
        }
        groups.split(spans).into_iter().map(|spans| Component { spans }).collect()
    }

    /// The component with the most pixels: the first, if several have as many.
    pub fn largest_component(&self) -> Option<Component> {
        self.components().into_iter().rev().max_by_key(Component::count)
    }

    /// The component that has a pixel, if that is set.
    pub fn component_at(&self, pixel: impl Into<IVec2>) -> Option<Component> {
        let pixel = Some(pixel.into()).filter(|&pixel| self.get(pixel))?;
        self.components().into_iter().find(|component| component.contains(pixel))
    }

    fn spans(&self) -> Vec<(i32, Range<i32>)> {
        let mut spans: Vec<(i32, Range<i32>)> = Vec::new();
        for y in self.extent().rows() {
            for strip in self.extent().strips() {
                for run in runs(self.word(strip, y), u64::MAX) {
                    let start = strip * WORD + run.trailing_zeros() as i32;
                    let end = start + run.count_ones() as i32;
                    match spans.last_mut() {
                        Some((row, last)) if *row == y && last.end == start => last.end = end,
                        _ => spans.push((y, start..end)),
                    }
                }
            }
        }
        spans
    }
}
