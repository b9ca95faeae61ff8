//! Collision detection and character movement for games, with no rigid-body physics.
//!
//! Two rectangles need nothing but [`Rect`], and two shapes nothing but [`Placed`].
//! A [`World`] holds many colliders, answers queries about them, moves bodies without
//! snagging or tunnelling, and reports the zones that they enter.
//!
//! ```
//! use surefoot::{Collider2, Mover2, World2};
//!
//! let mut world = World2::new();
//! world.insert(Collider2::rect(320.0, 16.0).top_left_at([0.0, 100.0]).scenery())?;
//! let hero = world.insert(Collider2::rect(12.0, 16.0).feet_at([40.0, 20.0]))?;
//!
//! let moved = world.move_and_slide(hero, [5.0, 500.0], &Mover2::platformer())?;
//! assert!(moved.grounded());
//! assert_eq!(world.feet(hero)?, surefoot::vec2(45.0, 100.0));
//! # Ok::<(), surefoot::Error>(())
//! ```
//!
//! Most types are written once for both dimensions, and are used through aliases that end in `2` or `3`.
//!
//! | For | Start at |
//! |---|---|
//! | Shapes | [`Shape`], [`Collider`], [`TileLayer`], [`Mesh`] |
//! | Queries and pairs | [`World`], [`Filter`], [`Hit`], [`Pairs`], [`BoxPairs`] |
//! | Movement and zones | [`Mover`], [`Moved`], [`Pushes`], [`ZoneEvent`] |
//! | Pixels | [`Mask`], [`Pixels`], [`Probes`], [`GroundSensor`] |
//! | Servers | [`CellGrid`], [`Interest`], [`Referee`], [`Snapshot`] |
//! | Checking and showing a level | [`World::find_leaks`], [`World::explore`], [`Drawing`] |
//!
//! The features are `serde` for stored snapshots, `rayon` for batches on threads, and `mint` for the
//! vectors of other maths libraries.

mod cells;
mod digest;
mod dim2;
mod dim3;
mod draw;
mod error;
mod geometry;
mod groups;
mod index;
mod label;
mod leaks;
pub mod limits;
mod mask;
mod math;
mod mover;
mod prebuilt;
mod probes;
mod referee;
mod shape;
mod simd;
mod space;
#[cfg(feature = "serde")]
mod stored;
mod threads;
mod tolerance;
mod world;

pub use cells::{
    Adjacency, CellChange, CellGrid, CellGrid2, CellGrid3, CellTracker, Interest, InterestChange,
    NestedGrid, ZoneMargin,
};
pub use dim2::{
    Collider2, Hit2, Hits2, Moved2, Mover2, Moves2, Pairs2, Placed2, Pushes2, Rect, Rotation2,
    Shape2, Snapshot2, SweptPairs2, Tile, TileId, TileLayer, World2,
};
pub use dim3::{
    Collider3, Hit3, Hits3, Mesh, Moved3, Mover3, Moves3, Pairs3, Placed3, Pushes3, Rotation3,
    Shape3, Snapshot3, SweptPairs3, World3,
};
pub use draw::{Drawing, Drawing2, Drawing3, Face, Ink, Line};
pub use error::{Error, Result};
#[doc(no_inline)]
pub use glam::{self, IVec2, IVec3, Vec2, Vec3, vec2, vec3};
pub use index::BoxPairs;
pub use label::{Label, Value};
pub use leaks::{Disagreement, Disagreements, Exploration, Gait, Leak, Openings, Pit};
pub use mask::{Colours, Component, Mask, PixelFormat, Pixels};
pub use math::{Bounds, Rotation};
pub use mover::{
    Crush, Ground, Hits, Moved, Mover, Moves, Push, Pushes, Reach, Response, Side, Steering,
};
#[doc(hidden)]
pub use prebuilt::prebuilt;
pub use probes::{
    Backdrop, GroundReading, GroundSensor, ImageBackdrop, Outside, ProbeCounts, ProbeHit,
    ProbeStop, Probes, SideHits, SideProbes, Swatch, WorldBackdrop,
};
pub use referee::{Foul, Pace, Player, Referee, RefereeRules, Report, Verdict};
pub use shape::{Contact, Impact, Part, Placed, Shape};
#[cfg(feature = "simd-levels")]
#[doc(hidden)]
pub use simd::at_every_simd_level;
pub use space::Space;
pub use world::{
    Collider, ColliderId, Crossing, Filter, Hit, Nearest, Pair, Pairs, Role, Snapshot, SweptPair,
    SweptPairs, Target, Travel, World, ZoneEvent,
};
