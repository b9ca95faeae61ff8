//! surefoot as a Bevy plugin, in 2D and 3D. Every vector here is Bevy's, with y up.
//!
//! Add [`SurefootPlugin2`] or [`SurefootPlugin3`], and give entities a [`Collider`]. Systems ask
//! questions through the resource [`Collisions`], and move bodies through [`Movement`].
//!
//! ```
//! use bevy_app::prelude::*;
//! use bevy_ecs::prelude::*;
//! use bevy_transform::prelude::*;
//! use surefoot_bevy::prelude::*;
//!
//! fn fall(mut movement: Movement2, bodies: Query<(Entity, &Mover2)>) -> Result {
//!     for (entity, mover) in &bodies {
//!         movement.move_and_slide(entity, [5.0, -500.0], mover)?;
//!     }
//!     Ok(())
//! }
//!
//! let mut app = App::new();
//! app.add_plugins(SurefootPlugin2::default()).add_systems(Update, fall);
//! app.world_mut().spawn(Collider2::rect(320.0, 16.0));
//! let above = Transform::from_xyz(0.0, 100.0, 0.0);
//! let hero = app.world_mut().spawn((Collider2::rect(12.0, 16.0), Mover2::platformer(), above)).id();
//!
//! app.update();
//! assert_eq!(app.world().get(hero), Some(&Transform::from_xyz(5.0, 16.0, 0.0)));
//! ```

mod collider;
mod components;
mod dimension;
mod error;
mod events;
mod feelers;
mod filter;
mod level;
mod lines;
mod links;
mod movement;
mod plugin;
mod pose;
mod queries;
mod results;
mod sync;
mod watch;

pub use collider::Collider;
pub use components::{
    Body, ColliderDisabled, CollisionLayers, Labelled, Mover, Platform, Static, Swept, Zone,
};
pub use dimension::Dimension;
pub use error::{Error, Result};
pub use events::{Crushed, Failed, LevelLoaded, ZoneEntered, ZoneEvent, ZoneExited};
pub use filter::Filter;
use glam::{Vec2, Vec3};
pub use level::{Level, LevelMarker, LoadedLevel};
pub use lines::DebugLines;
pub use links::Collisions;
pub use movement::Movement;
pub use plugin::{SurefootPlugin, SurefootSystems};
pub use results::{Ground, Hit, Moved, Nearest, Target};
pub use surefoot::{self, Bounds, Crossing, Ink, Label, Line, Part, Reach, Response, Side, Value};
pub use surefoot_assets as assets;

/// What most games use. It leaves out the names that Bevy's prelude also has, such as `Result`.
pub mod prelude {
    pub use crate::{
        Body, Collider2, Collider3, ColliderDisabled, CollisionLayers, Collisions2, Collisions3,
        Crossing, Crushed, DebugLines2, DebugLines3, Failed, Filter, Labelled, Level2, Level3,
        LevelLoaded, LevelMarker, LoadedLevel2, LoadedLevel3, Movement2, Movement3, Mover2, Mover3,
        Part, Platform2, Platform3, Reach, Response, Static, SurefootPlugin2, SurefootPlugin3,
        SurefootSystems, Swept, Zone, ZoneEntered, ZoneEvent, ZoneExited,
    };
}

/// The [`SurefootPlugin`] for 2D.
pub type SurefootPlugin2 = SurefootPlugin<Vec2>;
/// The [`SurefootPlugin`] for 3D.
pub type SurefootPlugin3 = SurefootPlugin<Vec3>;
/// A [`Collider`] in 2D.
pub type Collider2 = Collider<Vec2>;
/// A [`Collider`] in 3D.
pub type Collider3 = Collider<Vec3>;
/// A [`Mover`] in 2D.
pub type Mover2 = Mover<Vec2>;
/// A [`Mover`] in 3D.
pub type Mover3 = Mover<Vec3>;
/// A [`Platform`] in 2D.
pub type Platform2 = Platform<Vec2>;
/// A [`Platform`] in 3D.
pub type Platform3 = Platform<Vec3>;
/// A [`Level`] in 2D.
pub type Level2 = Level<Vec2>;
/// A [`Level`] in 3D.
pub type Level3 = Level<Vec3>;
/// A [`LoadedLevel`] in 2D.
pub type LoadedLevel2 = LoadedLevel<Vec2>;
/// A [`LoadedLevel`] in 3D.
pub type LoadedLevel3 = LoadedLevel<Vec3>;
/// The [`Collisions`] in 2D.
pub type Collisions2 = Collisions<Vec2>;
/// The [`Collisions`] in 3D.
pub type Collisions3 = Collisions<Vec3>;
/// [`DebugLines`] in 2D.
pub type DebugLines2<'w, 's> = DebugLines<'w, 's, Vec2>;
/// [`DebugLines`] in 3D.
pub type DebugLines3<'w, 's> = DebugLines<'w, 's, Vec3>;
/// [`Movement`] in 2D.
pub type Movement2<'w, 's> = Movement<'w, 's, Vec2>;
/// [`Movement`] in 3D.
pub type Movement3<'w, 's> = Movement<'w, 's, Vec3>;
