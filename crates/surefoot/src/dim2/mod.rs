//! What is particular to two dimensions.

mod carving;
mod checksum;
mod chunks;
mod drawing;
mod march;
mod minkowski;
mod outline;
mod overlap;
mod polygon;
mod ramps;
mod rect;
mod seams;
mod shapes;
mod sprite;
mod sprite_body;
mod sprite_grid;
mod sprite_pairs;
mod sprite_search;
#[cfg(feature = "serde")]
mod stored;
mod terrain;
mod tile_rims;
mod tile_search;
mod tiles;

use glam::{DVec2, Vec2};
use minkowski::with_difference;
pub use rect::Rect;
pub use tiles::{Tile, TileId, TileLayer};

use crate::Space;
use crate::geometry::{Convex, Core, Separation, Slack, Strike};
use crate::math::{Bounds, Pose};
use crate::space::Plain;

/// A [`World`](crate::World) in 2D, where y points down.
pub type World2 = crate::World<Vec2>;
/// A [`Collider`](crate::Collider) in 2D.
pub type Collider2 = crate::Collider<Vec2>;
/// A [`Shape`](crate::Shape) in 2D.
pub type Shape2 = crate::Shape<Vec2>;
/// A [`Placed`](crate::Placed) shape in 2D.
pub type Placed2 = crate::Placed<Vec2>;
/// A [`Rotation`](crate::Rotation) in 2D.
pub type Rotation2 = crate::Rotation<Vec2>;
/// A [`Mover`](crate::Mover) in 2D.
pub type Mover2 = crate::Mover<Vec2>;
/// The result of a move in 2D. See [`Moved`](crate::Moved).
pub type Moved2 = crate::Moved<Vec2>;
/// A [`Hit`](crate::Hit) in 2D.
pub type Hit2 = crate::Hit<Vec2>;
/// A list of [`Hits`](crate::Hits) in 2D.
pub type Hits2 = crate::Hits<Vec2>;
/// A list of [`Pushes`](crate::Pushes) in 2D.
pub type Pushes2 = crate::Pushes<Vec2>;
/// A [`Snapshot`](crate::Snapshot) in 2D.
pub type Snapshot2 = crate::Snapshot<Vec2>;
/// A list of [`Moves`](crate::Moves) in 2D.
pub type Moves2 = crate::Moves<Vec2>;
/// A list of [`Pairs`](crate::Pairs) in 2D.
pub type Pairs2 = crate::Pairs<Vec2>;
/// A list of [`SweptPairs`](crate::SweptPairs) in 2D.
pub type SweptPairs2 = crate::SweptPairs<Vec2>;

impl Space for Vec2 {
    const UP: Self = Self::NEG_Y;
    const UNIT_AXES: [Self; 2] = Self::AXES;

    type Cell = glam::IVec2;
    type Precise = DVec2;
    type PerAxis<T: Plain> = [T; 2];
    type Hull = outline::ConvexPolygon;
    type Facet = std::convert::Infallible;
    type Terrain = terrain::Terrain2;
    type Outliner = drawing::Edges;

    #[inline(always)]
    fn per_axis<T: Plain>(mut element: impl FnMut(usize) -> T) -> [T; 2] {
        [element(0), element(1)]
    }

    #[inline]
    fn overlaps(a: &Convex<Self>, b: &Convex<Self>, noise: f64) -> bool {
        overlap::overlaps(a, b, noise) || seams::way_out(a, b).is_some()
    }

    fn separation(a: &Convex<Self>, b: &Convex<Self>) -> Separation<Self> {
        seams::way_out(a, b)
            .unwrap_or_else(|| with_difference(a, b, |difference| difference.separation()))
    }

    fn sweep(
        a: &Convex<Self>,
        delta: DVec2,
        b: &Convex<Self>,
        slack: Slack,
    ) -> Option<Strike<Self>> {
        seams::way_out(a, b)
            .map(Strike::inside)
            .or_else(|| with_difference(a, b, |difference| difference.sweep(delta, slack)))
    }

    fn contact_point(a: &Convex<Self>, b: &Convex<Self>, normal: DVec2) -> DVec2 {
        outline::contact_point(a, b, normal)
    }

    #[inline]
    fn holds(shape: &Convex<Self>, point: DVec2) -> bool {
        outline::holds(shape, point)
    }

    fn cast_ray(shape: &Convex<Self>, origin: DVec2, delta: DVec2) -> Option<Strike<Self>> {
        outline::cast_ray(shape, origin, delta)
    }
}

/// A box of a grid, given in the coordinates of a shape at `pose`. Neighbours share their edges.
#[inline(always)]
fn placed_box(own: &Bounds<DVec2>, pose: &Pose<Vec2>) -> Convex<'static, Vec2> {
    let convex = if pose.rotation.is_identity() {
        Convex::aligned(own.shifted(pose.position))
    } else if pose.rotation.is_quarter_turns() {
        Convex::aligned(Bounds::around([pose.apply(own.min), pose.apply(own.max)]))
    } else {
        let centred = Pose { position: pose.apply(own.centre()), ..*pose };
        Convex { core: Core::Turned((own.size() / 2.0).as_vec2(), centred), radius: 0.0 }
    };
    convex.with_rounded_edges()
}
