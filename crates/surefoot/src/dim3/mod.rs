//! What is particular to three dimensions.

mod axes;
mod checksum;
mod closest;
mod drawing;
mod edges;
mod gjk;
mod height_grid;
mod hull;
mod hull_columns;
mod mesh;
mod mesh_pill;
mod mesh_ray;
mod mesh_search;
mod packet;
mod ray;
mod rounded;
mod shadows;
mod shapes;
mod sheaf;
mod sieve;
mod sole;
#[cfg(feature = "serde")]
mod stored;
mod tray;
mod triangle;
mod wide;

use glam::{DVec3, Vec3};
pub use mesh::Mesh;

use crate::Space;
use crate::geometry::{Convex, Separation, Slack, Strike};
use crate::space::Plain;

/// A [`World`](crate::World) in 3D, which is right-handed with y up.
pub type World3 = crate::World<Vec3>;
/// A [`Collider`](crate::Collider) in 3D.
pub type Collider3 = crate::Collider<Vec3>;
/// A [`Shape`](crate::Shape) in 3D.
pub type Shape3 = crate::Shape<Vec3>;
/// A [`Placed`](crate::Placed) shape in 3D.
pub type Placed3 = crate::Placed<Vec3>;
/// A [`Rotation`](crate::Rotation) in 3D.
pub type Rotation3 = crate::Rotation<Vec3>;
/// A [`Mover`](crate::Mover) in 3D.
pub type Mover3 = crate::Mover<Vec3>;
/// The result of a move in 3D. See [`Moved`](crate::Moved).
pub type Moved3 = crate::Moved<Vec3>;
/// A [`Hit`](crate::Hit) in 3D.
pub type Hit3 = crate::Hit<Vec3>;
/// A list of [`Hits`](crate::Hits) in 3D.
pub type Hits3 = crate::Hits<Vec3>;
/// A list of [`Pushes`](crate::Pushes) in 3D.
pub type Pushes3 = crate::Pushes<Vec3>;
/// A [`Snapshot`](crate::Snapshot) in 3D.
pub type Snapshot3 = crate::Snapshot<Vec3>;
/// A list of [`Moves`](crate::Moves) in 3D.
pub type Moves3 = crate::Moves<Vec3>;
/// A list of [`Pairs`](crate::Pairs) in 3D.
pub type Pairs3 = crate::Pairs<Vec3>;
/// A list of [`SweptPairs`](crate::SweptPairs) in 3D.
pub type SweptPairs3 = crate::SweptPairs<Vec3>;

type Solid<'a> = Convex<'a, Vec3>;

impl Space for Vec3 {
    const UP: Self = Self::Y;
    const UNIT_AXES: [Self; 3] = Self::AXES;

    type Cell = glam::IVec3;
    type Precise = DVec3;
    type PerAxis<T: Plain> = [T; 3];
    type Hull = hull::Polyhedron;
    type Facet = triangle::Triangle;
    type Terrain = Mesh;
    type Outliner = drawing::Edges;

    #[inline(always)]
    fn per_axis<T: Plain>(mut element: impl FnMut(usize) -> T) -> [T; 3] {
        [element(0), element(1), element(2)]
    }

    #[inline(always)]
    fn overlaps(a: &Solid, b: &Solid, noise: f64) -> bool {
        if a.radius + b.radius > 0.0 {
            rounded::overlaps(a, b, noise)
        } else {
            axes::overlaps(a, b, noise)
        }
    }

    fn separation(a: &Solid, b: &Solid) -> Separation<Self> {
        closest::separation(a, b)
    }

    #[inline(always)]
    fn sweep(a: &Solid, delta: DVec3, b: &Solid, slack: Slack) -> Option<Strike<Self>> {
        if a.radius + b.radius > 0.0 {
            rounded::sweep(a, delta, b, slack)
        } else {
            axes::sweep(a, delta, b, slack)
        }
    }

    fn contact_point(a: &Solid, b: &Solid, normal: DVec3) -> DVec3 {
        closest::contact_point(a, b, normal)
    }

    fn holds(shape: &Solid, point: DVec3) -> bool {
        ray::holds(shape, point)
    }

    #[inline(always)]
    fn cast_ray(shape: &Solid, origin: DVec3, delta: DVec3) -> Option<Strike<Self>> {
        ray::cast_ray(shape, origin, delta)
    }
}

// Other languages put these in objects of their own, which are aligned no further.
const _: () = assert!(align_of::<World3>() <= 16 && align_of::<Hits3>() <= 16);
