//! A level made ready to be looked at or walked, with guesses for what the user left unsaid.

mod guesses;
mod hero;
mod rooms;

use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
pub use hero::{Hero, HeroFlags};
pub use rooms::Room;
use surefoot::glam::DVec2;
use surefoot::{Bounds, Label, Role, Vec2, Vec3, World};
use surefoot_assets::level2::{Artwork, Stamp};
use surefoot_assets::{Files, Level2, Level3};

use crate::dimension::Dimension;
use crate::level::LevelFlags;
use crate::output;

/// More would take over a gigabyte to draw.
const MAX_DRAWN_TRIANGLES: usize = 3_000_000;
/// Of the images that cannot be read, this many get a warning each.
const MAX_WARNINGS: usize = 3;

pub struct Marker<V> {
    pub name: String,
    pub feet: V,
    /// Zero for a point.
    pub size: V,
    pub is_a_start: bool,
}

type FindMarker<V> = Box<dyn Fn(&str) -> surefoot_assets::Result<V>>;

pub struct Stage<V: Dimension> {
    /// The name of its file.
    pub name: String,
    pub world: World<V>,
    /// Round all that is solid or, if nothing is, round the rest.
    pub bounds: Bounds<V>,
    /// The same, without any vast, bare ground.
    pub detail: Bounds<V>,
    pub markers: Vec<Marker<V>>,
    find_marker: FindMarker<V>,
    /// Only maps have any.
    pub art: Option<Rc<Artwork>>,
    /// The cells of a map's tile layers.
    pub cells: usize,
    /// The width and height of a body that suits it.
    pub body_size: Vec2,
    pub seems_top_down: bool,
}

/// [`Stage::map`] or [`Stage::model`].
pub type Load<V> = fn(&LevelFlags, &dyn Files, &Path) -> Result<Stage<V>>;

impl Stage<Vec2> {
    pub fn map(flags: &LevelFlags, files: &dyn Files, path: &Path) -> Result<Self> {
        let level = flags.load_map(files, path)?;
        Self::of_map(level.world()?, level, files)
    }

    /// Art that cannot be read costs only a warning.
    pub fn of_map(world: World<Vec2>, level: Level2, files: &dyn Files) -> Result<Self> {
        let markers = level.markers().into_iter();
        let markers: Vec<_> =
            markers.map(|it| Marker::new(it.label, it.position, it.size)).collect();
        let warn = |error: &surefoot_assets::Error| {
            output::complain("warning", &format!("some art is left out: {error}"));
        };
        let art = level.artwork(files).inspect_err(warn).ok();
        art.iter().flat_map(|art| &art.missing).take(MAX_WARNINGS).for_each(warn);
        let stamps = art.iter().flat_map(|art| &art.stamps).map(stamp_bounds);
        let bounds = solid_bounds(&world).or_else(|_| other_bounds(&world, &markers, stamps))?;
        Ok(Self {
            name: file_name(&level.file),
            cells: level.grids().map(|(_, grid)| grid.cells().count()).sum(),
            detail: bounds,
            body_size: guesses::flat_body(&level, &markers, bounds),
            seems_top_down: guesses::is_top_down(&level, &world),
            art: art.map(Rc::new),
            find_marker: Box::new(move |name| level.marker(name)),
            world,
            bounds,
            markers,
        })
    }
}

impl Stage<Vec3> {
    pub fn model(flags: &LevelFlags, files: &dyn Files, path: &Path) -> Result<Self> {
        let level = flags.load_model(files, path)?;
        Self::of_model(level.world()?, level)
    }

    pub fn of_model(world: World<Vec3>, level: Level3) -> Result<Self> {
        let path = &level.model.file;
        let meshes = world.ids().filter_map(|id| world.mesh(id).ok());
        let triangles: usize = meshes.map(|mesh| mesh.triangle_count()).sum();
        ensure!(
            triangles <= MAX_DRAWN_TRIANGLES,
            "{}: it has {triangles} triangles, and at most {MAX_DRAWN_TRIANGLES} can be drawn; leave \
             some out with --ignore",
            path.display()
        );
        let empties = level.markers().into_iter();
        let mut markers: Vec<_> = empties
            .map(|it| Marker::new(&Label::named(&it.node.name), it.position, Vec3::ZERO))
            .collect();
        // OBJ has no empty nodes, so a small mesh marks the start.
        if !markers.iter().any(|marker| marker.is_a_start)
            && let Ok(feet) = level.marker("Spawn")
        {
            markers.push(Marker::new(&Label::named("Spawn"), feet, Vec3::ZERO));
        }
        let bounds = solid_bounds(&world).or_else(|_| other_bounds(&world, &markers, []))?;
        let detail = guesses::detail(&level, bounds);
        Ok(Self {
            name: file_name(path),
            cells: 0,
            body_size: guesses::solid_body(detail),
            detail,
            seems_top_down: false,
            art: None,
            find_marker: Box::new(move |name| level.marker(name)),
            world,
            bounds,
            markers,
        })
    }
}

impl<V> Marker<V> {
    fn new(label: &Label, feet: V, size: V) -> Self {
        let is_a_start = guesses::is_a_start(&label.name) || guesses::is_a_start(&label.class);
        Self { name: name_of(label).into(), feet, size, is_a_start }
    }
}

/// Its name or, failing that, its class.
pub fn name_of(label: &Label) -> &str {
    if label.name.is_empty() { &label.class } else { &label.name }
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

pub fn solid_bounds<V: Dimension>(world: &World<V>) -> Result<Bounds<V>> {
    let solids = world.ids().filter(|&id| world.role(id) == Ok(Role::Scenery));
    let bounds = solids.filter_map(|id| world.bounds(id).ok()).reduce(|all, each| all.union(&each));
    bounds.context("nothing in the level is solid")
}

fn other_bounds<V: Dimension>(
    world: &World<V>,
    markers: &[Marker<V>],
    art: impl IntoIterator<Item = Bounds<V>>,
) -> Result<Bounds<V>> {
    let zones = world.ids().filter_map(|id| world.bounds(id).ok());
    let markers = markers.iter().map(|marker| Bounds { min: marker.feet, max: marker.feet });
    let bounds = zones.chain(markers).chain(art).reduce(|all, each| all.union(&each));
    bounds.context("there is nothing to draw")
}

pub fn stamp_bounds(stamp: &Stamp) -> Bounds<Vec2> {
    let corners = [DVec2::ZERO, stamp.size.as_dvec2()];
    let [a, b] = corners.map(|corner| stamp.transform.transform_point2(corner).as_vec2());
    Bounds { min: a.min(b), max: a.max(b) }
}
