//! The convex piece, and the choice of routine for each pair.

use std::convert::Infallible;
use std::fmt::Debug;
use std::hint::select_unpredictable;

use super::aligned;
use crate::Space;
use crate::math::{Bounds, Direction, Pose, Vector, larger, smaller};
use crate::tolerance::{NOISE, SQUARE, TOUCH, TOUCH_OF_WIDTH};

/// A convex polygon or polyhedron in its own coordinates.
pub trait Hull<V: Space>: Debug + Send + Sync + 'static {
    fn vertices(&self) -> &[V];
    /// Each face's unit normal, and its distance from the origin along that.
    fn planes(&self) -> impl ExactSizeIterator<Item = (V::Precise, f64)>;

    /// The index of the first vertex that is farthest in `direction`.
    #[inline(always)]
    fn farthest(&self, direction: V::Precise) -> usize {
        let (mut highest, mut best) = (f64::NEG_INFINITY, 0);
        for (index, vertex) in self.vertices().iter().enumerate() {
            let height = vertex.widen().dot(direction);
            best = select_unpredictable(height > highest, index, best);
            highest = larger(height, highest);
        }
        best
    }
}

/// A triangle placed in the world.
pub trait Facet<V: Space>: Copy + Debug + Send + Sync + 'static {
    fn corners(&self) -> &[V::Precise; 3];
    /// The unit normal of its front.
    fn normal(&self) -> V::Precise;
    fn shifted(&self, offset: V::Precise) -> Self;
    /// Whether some of a segment lies straight above or below it.
    fn is_under_some(&self, start: V::Precise, along: V::Precise) -> bool;
}

impl<V: Space> Facet<V> for Infallible {
    fn corners(&self) -> &[V::Precise; 3] {
        match *self {}
    }

    fn normal(&self) -> V::Precise {
        match *self {}
    }

    fn shifted(&self, _: V::Precise) -> Self {
        *self
    }

    fn is_under_some(&self, _: V::Precise, _: V::Precise) -> bool {
        match *self {}
    }
}

/// A convex piece placed in the world: all points within `radius` of its core.
#[derive(Clone, Copy, Debug)]
pub struct Convex<'a, V: Space> {
    pub core: Core<'a, V>,
    pub radius: f64,
}

/// A tag as wide as its numbers keeps copies aligned with the stores that they follow.
#[derive(Clone, Copy, Debug)]
#[repr(u64)]
pub enum Core<'a, V: Space> {
    /// An axis-aligned box.
    Aligned(Bounds<V::Precise>),
    /// Any other box, by its half-size.
    Turned(V, Pose<V>),
    /// A point, where the ends are equal.
    Segment(V::Precise, V::Precise),
    Hull(&'a <V as Space>::Hull, Pose<V>),
    Facet(V::Facet),
}

/// How far apart two pieces are.
#[derive(Clone, Copy, Debug)]
pub struct Separation<V: Space> {
    /// Negative where they overlap.
    pub distance: f64,
    /// The way in which the first gets away from the second fastest.
    pub normal: V::Precise,
}

/// Where a moving piece first meets another.
#[derive(Clone, Copy, Debug)]
pub struct Strike<V: Space> {
    pub fraction: f64,
    pub normal: V::Precise,
    /// Above zero only if it started inside.
    pub depth: f64,
}

impl<V: Space> Strike<V> {
    #[inline(always)]
    pub fn at(fraction: f64, normal: V::Precise) -> Self {
        Self { fraction, normal, depth: 0.0 }
    }

    #[inline]
    pub fn inside(separation: Separation<V>) -> Self {
        Self { fraction: 0.0, normal: separation.normal, depth: larger(-separation.distance, 0.0) }
    }
}

/// How a sweep settles what rounding leaves open.
#[derive(Clone, Copy, Debug)]
pub struct Slack {
    /// Overlap up to this depth is only touching.
    pub touch: f64,
    /// The axis that wins an exact corner-to-corner hit.
    pub up_axis: usize,
    /// A sweep may give up on a strike that comes after this fraction.
    pub limit: f64,
}

impl Slack {
    /// For a ray, which any overlap stops.
    pub const NONE: Self = Self { touch: 0.0, up_axis: 1, limit: 1.0 };

    /// The slack for a moving piece with these bounds.
    #[inline(always)]
    pub fn around<P: Vector<Scalar = f64>>(bounds: &Bounds<P>) -> Self {
        let magnitude = bounds.magnitude();
        let most = larger(bounds.size().min_element() * TOUCH_OF_WIDTH, magnitude * NOISE);
        Self { touch: smaller(magnitude * TOUCH, most), ..Self::NONE }
    }
}

impl<V: Space> Convex<'_, V> {
    #[inline(always)]
    pub fn aligned(bounds: Bounds<V::Precise>) -> Self {
        Self { core: Core::Aligned(bounds), radius: 0.0 }
    }

    #[inline(always)]
    pub fn point(point: V::Precise) -> Self {
        Self { core: Core::Segment(point, point), radius: 0.0 }
    }

    #[inline(always)]
    pub fn as_point(&self) -> Option<V::Precise> {
        match self.core {
            Core::Segment(start, end) if self.radius == 0.0 && start == end => Some(start),
            _ => None,
        }
    }

    /// Whether it is a triangle with this normal, on one side or the other.
    #[inline(always)]
    pub fn has_face(&self, normal: V::Precise) -> bool {
        matches!(&self.core, Core::Facet(facet) if facet.normal().dot(normal).abs() > 1.0 - NOISE)
    }

    #[inline(always)]
    pub fn is_aligned(&self) -> bool {
        matches!(self.core, Core::Aligned(_))
    }

    #[inline(always)]
    pub fn shifted(&self, offset: V::Precise) -> Self {
        let core = match &self.core {
            Core::Aligned(bounds) => Core::Aligned(bounds.shifted(offset)),
            Core::Turned(half, pose) => Core::Turned(*half, pose.shifted(offset)),
            Core::Segment(start, end) => Core::Segment(*start + offset, *end + offset),
            Core::Hull(hull, pose) => Core::Hull(*hull, pose.shifted(offset)),
            Core::Facet(facet) => Core::Facet(facet.shifted(offset)),
        };
        Self { core, radius: self.radius }
    }

    /// A box's edges are `f32` values, as a game would work them out.
    #[inline(always)]
    pub fn with_rounded_edges(self) -> Self {
        match self.core {
            Core::Aligned(bounds) => Self::aligned(Bounds::<V>::nearest(&bounds).widen()),
            _ => self,
        }
    }

    #[inline(always)]
    pub fn bounds(&self) -> Bounds<V::Precise> {
        match &self.core {
            Core::Aligned(bounds) => *bounds,
            Core::Facet(facet) => Bounds::around(*facet.corners()),
            Core::Turned(half, pose) => {
                Bounds::centred(pose.position, pose.rotation.reach(half.widen()))
            }
            Core::Segment(start, end) => {
                Bounds { min: start.min(*end), max: start.max(*end) }.padded(self.radius)
            }
            Core::Hull(hull, pose) => {
                Bounds::around(hull.vertices().iter().map(|vertex| pose.apply(vertex.widen())))
            }
        }
    }

    /// The point of the core that is farthest in `direction`. No branch here could be predicted.
    #[inline]
    pub fn core_support(&self, direction: V::Precise) -> V::Precise {
        match &self.core {
            Core::Aligned(bounds) => Vector::from_fn(|axis| {
                [bounds.max[axis], bounds.min[axis]][usize::from(direction[axis] < 0.0)]
            }),
            Core::Turned(half, pose) => {
                let local = pose.rotation.undo(direction);
                pose.apply(Vector::from_fn(|axis| {
                    f64::from(half[axis]).copysign(local[axis] + 0.0)
                }))
            }
            Core::Segment(start, end) => {
                if direction.dot(*end - *start) > 0.0 {
                    *end
                } else {
                    *start
                }
            }
            Core::Facet(facet) => {
                let corners = facet.corners();
                let farther = |a: usize, b: usize| {
                    select_unpredictable(direction.dot(corners[b] - corners[a]) > 0.0, b, a)
                };
                corners[farther(farther(0, 1), 2)]
            }
            Core::Hull(hull, pose) => {
                pose.apply(hull.vertices()[hull.farthest(pose.rotation.undo(direction))].widen())
            }
        }
    }

    /// How far the piece reaches along the unit vector `direction`.
    #[inline(always)]
    pub fn extent(&self, direction: V::Precise) -> f64 {
        self.radius
            + match &self.core {
                Core::Segment(start, end) => larger(start.dot(direction), end.dot(direction)),
                Core::Facet(facet) => {
                    let [a, b, c] = facet.corners();
                    larger(larger(a.dot(direction), b.dot(direction)), c.dot(direction))
                }
                _ => self.core_support(direction).dot(direction),
            }
    }

    /// Whether the pieces share more than a border. A point overlaps what holds it.
    #[inline(always)]
    pub fn overlaps(&self, other: &Convex<V>, noise: f64) -> bool {
        if let (Core::Aligned(a), Core::Aligned(b)) = (&self.core, &other.core) {
            return a.overlaps(b);
        }
        match (self.as_point(), other.as_point()) {
            (Some(point), _) => other.holds(point),
            (_, Some(point)) => self.holds(point),
            _ => V::overlaps(self, other, noise),
        }
    }

    /// False only if the way out of the other is shorter than `depth`. For a sharp piece in a
    /// triangle, this is far quicker than finding that way.
    #[inline(always)]
    pub fn may_sink_into(&self, other: &Convex<V>, depth: f64) -> bool {
        let (Core::Facet(facet), 0.0, 0.0..) = (&other.core, self.radius, depth) else {
            return true;
        };
        let [a, b, c] = *facet.corners();
        let outward = (self.core_centre() - (a + b + c) / 3.0).unit().unwrap_or(facet.normal());
        let through = facet.normal() * 1f64.copysign(facet.normal().dot(outward));
        [outward, through]
            .into_iter()
            .all(|way| self.extent(-way) + other.extent(way) >= depth * (1.0 - SQUARE))
    }

    /// A point that is in or near the core.
    #[inline(always)]
    fn core_centre(&self) -> V::Precise {
        match &self.core {
            Core::Turned(_, pose) | Core::Hull(_, pose) => pose.position,
            _ => self.bounds().centre(),
        }
    }

    /// Whether the point is inside. One on a border between two pieces is in exactly one.
    #[inline(always)]
    pub fn holds(&self, point: V::Precise) -> bool {
        match &self.core {
            Core::Aligned(bounds) => bounds.contains_point(point),
            _ => V::holds(self, point),
        }
    }

    #[inline(always)]
    pub fn separation(&self, other: &Convex<V>) -> Separation<V> {
        match (&self.core, &other.core) {
            (Core::Aligned(a), Core::Aligned(b)) => aligned::separation(a, b),
            _ => V::separation(self, other),
        }
    }

    /// Where this piece, moving by `delta`, starts to overlap the other. Sliding along it, leaving
    /// it and arriving flush against it are all misses.
    #[inline(always)]
    pub fn sweep(&self, delta: V::Precise, other: &Convex<V>, slack: Slack) -> Option<Strike<V>> {
        if let (Core::Aligned(a), Core::Aligned(b)) = (&self.core, &other.core) {
            return aligned::sweep(a, delta, b, slack);
        }
        match self.as_point() {
            Some(origin) => other.cast_ray(origin, delta),
            None => V::sweep(self, delta, other, slack),
        }
    }

    /// Where a ray first meets this piece. No ray passes between two pieces that share a border.
    #[inline(always)]
    pub fn cast_ray(&self, origin: V::Precise, delta: V::Precise) -> Option<Strike<V>> {
        match &self.core {
            Core::Aligned(bounds) => aligned::cast_ray(bounds, origin, delta),
            _ => V::cast_ray(self, origin, delta),
        }
    }

    /// The point on the other's surface where the two meet, or come nearest, along `normal`.
    #[inline(always)]
    pub fn contact_point(&self, other: &Convex<V>, normal: V::Precise) -> V::Precise {
        match (&self.core, &other.core) {
            (Core::Aligned(a), Core::Aligned(b)) => aligned::contact_point(a, b, normal),
            _ => V::contact_point(self, other, normal),
        }
    }

    /// The separation a moment before a strike.
    ///
    /// At a seam, the edge hidden between two flush pieces is struck at the same time as the
    /// surface. A moment earlier the surface is the nearer, which tells them apart.
    #[inline]
    pub fn just_before(
        &self,
        delta: V::Precise,
        other: &Convex<V>,
        fraction: f64,
        step: f64,
    ) -> Separation<V> {
        self.shifted(delta * (fraction - step / delta.norm())).separation(other)
    }

    /// The point of a strike that [`Self::sweep`] gave.
    #[inline(always)]
    pub fn strike_point(
        &self,
        delta: V::Precise,
        other: &Convex<V>,
        strike: &Strike<V>,
    ) -> V::Precise {
        if let (Core::Segment(start, end), Core::Facet(_)) = (&self.core, &other.core)
            && strike.depth == 0.0
        {
            let rise = (*end - *start).dot(strike.normal);
            if start == end || rise.abs() > (*end - *start).abs().max_element() * SQUARE {
                let tip = if rise < 0.0 { *end } else { *start };
                return tip + delta * strike.fraction - strike.normal * self.radius;
            }
        }
        let there = self.shifted(delta * strike.fraction);
        there.as_point().unwrap_or_else(|| there.contact_point(other, strike.normal))
    }
}
