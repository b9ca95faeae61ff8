//! Shapes, and how each one breaks into convex pieces.

mod bitmap;
mod caster;
mod checksum;
mod compound;
mod meeting;
mod pill;
mod placed;
mod primitive;
mod scaling;
mod sheaf;
mod shot;
mod subject;

use std::fmt::Debug;
use std::sync::Arc;

pub(crate) use bitmap::{Bitmap, Grain, Meets, VisitPair, VisitPiece};
pub(crate) use caster::{Caster, Tip};
pub(crate) use compound::Compound;
#[cfg(feature = "serde")]
pub(crate) use compound::Member as CompoundMember;
use glam::IVec2;
pub(crate) use meeting::{Kept, Meeting};
pub(crate) use pill::Pill;
pub use placed::{Contact, Impact, Placed};
pub(crate) use primitive::Primitive;
pub(crate) use sheaf::{Passing, Sheaves, Silhouette};
pub(crate) use shot::{Mark, Shot};
pub(crate) use subject::{Posed, Subject};

use crate::error::{check_size, check_vector};
use crate::geometry::Convex;
use crate::index::Probe;
use crate::math::{Bounds, Pose, Rotation};
use crate::{Error, Label, Result, Space};

/// A shape with no position. Cloning is cheap: large shapes are shared.
///
/// The simple shapes are centred on their position, and their sizes are checked by the first call
/// that uses them. Shapes made from points measure those points from their position.
#[derive(Clone, Debug)]
pub struct Shape<V: Space>(pub(crate) Form<V>);

#[derive(Clone, Debug)]
pub(crate) enum Form<V: Space> {
    Primitive(Primitive<V>),
    Compound(Arc<Compound<V>>),
    Terrain(V::Terrain),
    Invalid(Box<Error>),
}

/// The part of a shape that was hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Part {
    /// The shape has no parts.
    Whole,
    /// A compound's child or a polyline's segment, by its index.
    Child(u32),
    /// A tile layer's cell, by column and row.
    Cell(IVec2),
    /// A mask's pixel, by column and row.
    Pixel(IVec2),
    /// A mesh's triangle, by its index.
    Triangle(u32),
}

impl Part {
    /// Puts the parts of one shape in order: cells and pixels go row by row.
    #[inline]
    pub(crate) fn rank(self) -> (i32, i32) {
        match self {
            Self::Whole => (0, 0),
            Self::Child(index) | Self::Triangle(index) => (0, index as i32),
            Self::Cell(cell) | Self::Pixel(cell) => (cell.y, cell.x),
        }
    }
}

/// One convex piece of a shape, placed in the world.
#[derive(Clone, Copy, Debug)]
pub struct Piece<'a, V: Space> {
    pub convex: Convex<'a, V>,
    pub part: Part,
    /// Where the part has a tag of its own.
    pub tag: Option<u32>,
}

/// A shape with too many pieces to list, which finds the ones near a probe.
pub trait Terrain<V: Space>: Clone + Debug + Send + Sync + 'static {
    type Sheaves: Sheaves<V>;

    fn bounds(&self) -> Bounds<V::Precise>;
    fn label(&self, part: Part) -> Option<&Label>;
    fn visit<'a>(&'a self, pose: &Pose<V>, probe: &Probe<V>, visit: &mut impl FnMut(&Piece<'a, V>));

    /// A short cut for the first piece on a ray, if that may come before the fraction `reach`.
    #[inline(always)]
    fn mark(&self, _position: &V, _: &Rotation<V>, _: &Shot, _reach: f32) -> Mark<V> {
        Mark::Doubtful
    }

    /// Whether any of the pieces near a pill is met, if there is a short cut to them.
    #[inline(always)]
    fn any_near(
        &self,
        _position: &V,
        _: &Rotation<V>,
        _: &Pill,
        _is_met: impl FnMut(&Piece<V>) -> bool,
    ) -> Option<bool> {
        None
    }

    /// Itself, if its pieces are pixels.
    #[inline(always)]
    fn as_bitmap(&self) -> Option<&dyn Bitmap<V>> {
        None
    }

    /// Whether it is a bitmap, or has tiles that were.
    #[inline(always)]
    fn has_pixels(&self) -> bool {
        false
    }

    /// As [`visit`](Self::visit), without the pixels that others cover from the side of `facing`.
    fn for_each_open_piece<'a>(
        &'a self,
        pose: &Pose<V>,
        probe: &Probe<V>,
        _facing: V::Precise,
        mut visit: &mut dyn FnMut(&Piece<'a, V>),
    ) {
        self.visit(pose, probe, &mut visit);
    }

    /// Calls `visit` with the lines in a region that smooth its pixels for a body of a given size.
    /// If it is one-way, they are only those that face its way.
    fn for_each_ramp(
        &self,
        _: &Pose<V>,
        _: (Bounds<V::Precise>, f64),
        _facing: Option<V::Precise>,
        _: &mut VisitPiece<V>,
    ) {
    }
}

impl<V: Space> Shape<V> {
    /// A single point. It overlaps the shapes that hold it.
    pub fn point() -> Self {
        Self::segment(V::ZERO, V::ZERO)
    }

    /// A straight line with no thickness, which blocks from every side. Laid exactly along the
    /// border of a box or a polygon it only touches it, even where another is flush on its far side.
    pub fn segment(start: impl Into<V>, end: impl Into<V>) -> Self {
        Self::checked(|| {
            let (start, end) = (
                check_vector("segment's start", start.into())?,
                check_vector("segment's end", end.into())?,
            );
            Ok(Primitive::Round { start, end, radius: 0.0 })
        })
    }

    /// An upright capsule. `height` is the total, so at least twice the radius.
    pub fn capsule(radius: f32, height: f32) -> Self {
        Self::checked(|| {
            let radius = check_size("radius", radius)?;
            let half_spine = check_size("height", height)? / 2.0 - radius;
            if half_spine < 0.0 {
                return Err(Error::Invalid(
                    "a capsule's total height must be at least twice its radius",
                ));
            }
            Ok(Primitive::Round {
                start: V::along(1, -half_spine),
                end: V::along(1, half_spine),
                radius,
            })
        })
    }

    /// Several shapes as one. Hits name the child by its index. Tile layers and meshes
    /// cannot be children.
    pub fn compound(children: impl IntoIterator<Item = Placed<V>>) -> Result<Self> {
        Compound::of_children(children).map(Self::from)
    }

    /// This shape at a position, ready to be tested against another.
    #[inline]
    pub fn at(self, position: impl Into<V>) -> Placed<V> {
        Placed { shape: self, position: position.into(), rotation: Rotation::IDENTITY }
    }

    #[inline]
    pub(crate) fn ball(radius: f32) -> Self {
        Self::checked(|| {
            Ok(Primitive::Round {
                start: V::ZERO,
                end: V::ZERO,
                radius: check_size("radius", radius)?,
            })
        })
    }

    #[inline]
    pub(crate) fn with_sides(size: V) -> Self {
        Self::checked(|| {
            for (axis, what) in ["width", "height", "depth"].into_iter().enumerate().take(V::AXES) {
                check_size(what, size[axis])?;
            }
            let half = size * 0.5;
            let is_line = (0..V::AXES).filter(|&axis| half[axis] > 0.0).count() < 2;
            Ok(if is_line {
                Primitive::Round { start: -half, end: half, radius: 0.0 }
            } else {
                Primitive::Box { half }
            })
        })
    }

    #[inline]
    fn checked(make: impl FnOnce() -> Result<Primitive<V>>) -> Self {
        Self(make().map_or_else(|error| Form::Invalid(Box::new(error)), Form::Primitive))
    }

    #[inline]
    pub(crate) fn check(&self) -> Result<()> {
        match &self.0 {
            Form::Invalid(error) => Err(Error::clone(error)),
            _ => Ok(()),
        }
    }

    #[inline(always)]
    pub(crate) fn bitmap(&self) -> Option<&dyn Bitmap<V>> {
        match &self.0 {
            Form::Terrain(terrain) => terrain.as_bitmap(),
            _ => None,
        }
    }

    #[inline(always)]
    pub(crate) fn has_pixels(&self) -> bool {
        matches!(&self.0, Form::Terrain(terrain) if terrain.has_pixels())
    }

    #[inline]
    pub(crate) fn bounds(&self, pose: &Pose<V>) -> Bounds<V::Precise> {
        match &self.0 {
            Form::Primitive(primitive) => primitive.place(pose).bounds(),
            Form::Compound(compound) => compound.bounds(pose),
            Form::Terrain(terrain) if pose.rotation.is_identity() => {
                terrain.bounds().shifted(pose.position)
            }
            Form::Terrain(terrain) => pose.apply_to_bounds(&terrain.bounds()),
            Form::Invalid(_) => Bounds::point(pose.position),
        }
    }

    /// Its bounds, measured from its position.
    #[inline]
    pub(crate) fn own_bounds(&self, rotation: Rotation<V>) -> Bounds<V> {
        Bounds::nearest(&self.bounds(&Pose::new(V::ZERO, rotation)))
    }

    /// Calls `visit` with at least the pieces that the probe meets.
    #[inline(always)]
    pub(crate) fn visit<'a>(
        &'a self,
        pose: &Pose<V>,
        probe: &Probe<V>,
        mut visit: impl FnMut(&Piece<'a, V>),
    ) {
        match &self.0 {
            Form::Primitive(primitive) => visit(&primitive.piece(pose, Part::Whole)),
            // Copies, so that the caller's own can stay in registers.
            Form::Compound(compound) => compound.visit(&{ *pose }, &{ *probe }, &mut visit),
            Form::Terrain(terrain) => terrain.visit(pose, probe, &mut visit),
            Form::Invalid(_) => {}
        }
    }
}

impl<V: Space> From<Compound<V>> for Shape<V> {
    fn from(compound: Compound<V>) -> Self {
        Self(Form::Compound(Arc::new(compound)))
    }
}
