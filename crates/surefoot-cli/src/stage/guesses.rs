//! What kind of game a level seems to be for. Flags override every guess.

use surefoot::{Bounds, Vec2, Vec3, World2, vec2};
use surefoot_assets::level2::{Grid, Layer, Paint};
use surefoot_assets::{Level2, Level3};

use super::{Marker, name_of};

/// The height of a person, and the sizes of level that are likely to be in metres.
const PERSON: f32 = 1.8;
const IN_METRES: std::ops::Range<f32> = 6.0..250.0;

/// The part of a map that a layer of ground covers, at least.
const GROUND_COVER: f64 = 0.6;

fn has_word(name: &str, words: &[&str]) -> bool {
    let name = name.to_lowercase();
    words.iter().any(|word| name.contains(word))
}

/// A longer name, such as "Start the music", is an event's.
pub fn is_a_start(name: &str) -> bool {
    name.split_whitespace().count() <= 2
        && has_word(name, &["spawn", "start", "player", "hero", "mainentity"])
        && !has_word(name, &["enemy", "monster", "spawner", "camera"])
}

/// A little less than a cell, or else than the start's marker, or else a small part of the level.
pub fn flat_body(level: &Level2, markers: &[Marker<Vec2>], bounds: Bounds<Vec2>) -> Vec2 {
    let cells = level.grids().filter(|(_, grid)| grid.paint != Paint::AutoArt);
    let cell = cells
        .map(|(_, grid)| grid.lattice.steps.determinant().abs().sqrt() as f32)
        .reduce(f32::max);
    let start = markers.iter().find(|marker| marker.is_a_start && marker.size.y > 0.0);
    let side = cell.or(start.map(|marker| marker.size.y));
    let side = side.unwrap_or((bounds.size().max_element() / 48.0).max(5.0));
    (vec2(0.75, 0.875) * side).round().max(Vec2::ONE)
}

/// The part of a level that matters, where it stands on a plane that reaches to the horizon.
pub fn detail(level: &Level3, bounds: Bounds<Vec3>) -> Bounds<Vec3> {
    let (scene, extent) =
        (&level.collision.as_ref().unwrap_or(&level.model).scene, bounds.size().max_element());
    if extent < IN_METRES.end {
        return bounds;
    }
    let instances = scene.nodes.iter().flat_map(|node| &node.instances);
    let boxes = instances
        .flat_map(|instance| scene.triangles(instance))
        .map(|[a, b, c]| Bounds { min: a.min(b).min(c).as_vec3(), max: a.max(b).max(c).as_vec3() });
    let is_bare =
        |it: &Bounds<Vec3>| it.size().max_element() > extent / 4.0 && it.size().y < extent / 100.0;
    match boxes.filter(|it| !is_bare(it)).reduce(|all, each| all.union(&each)) {
        Some(rest) if rest.size().max_element() < extent / 3.0 && rest.touches(&bounds) => {
            let margin = (rest.size().max_element() / 8.0).max(extent / 200.0);
            let (min, max) = (rest.min.with_y(bounds.min.y), rest.max.with_y(bounds.max.y));
            Bounds { min: min - margin, max: max + margin }
        }
        _ => bounds,
    }
}

/// A person, if the level can be in metres, and otherwise in proportion to it.
pub fn solid_body(bounds: Bounds<Vec3>) -> Vec2 {
    let extent = bounds.size().max_element();
    let scale = match extent {
        _ if IN_METRES.contains(&extent) => 1.0,
        _ => (extent / if extent < IN_METRES.start { 20.0 } else { 100.0 }).log2().round().exp2(),
    };
    vec2(0.8, PERSON) * scale
}

/// Seen from above, a map has no platforms or ladders, and has ground drawn under nearly all of it.
pub fn is_top_down(level: &Level2, world: &World2) -> bool {
    let is_slanted =
        |grid: &Grid| grid.lattice.stagger.is_some() || grid.lattice.steps.x_axis.y != 0.0;
    if level.grids().any(|(_, grid)| is_slanted(grid)) {
        return true;
    }
    let is_for_climbing = |id| {
        world.one_way(id).is_ok_and(|side| side.is_some_and(|side| side.y < 0.0))
            || world.label(id).is_some_and(|label| has_word(name_of(label), &["ladder"]))
    };
    let cells = |grid: &Grid| grid.patches.iter().map(|patch| patch.cells.len()).sum::<usize>();
    let is_ground = |(layer, grid): (&Layer, &Grid)| {
        let is_full = grid.paint == Paint::Tiles
            && grid.cells().count() as f64 > GROUND_COVER * cells(grid) as f64;
        has_word(&layer.label.name, &["floor"])
            || (is_full && !has_word(&layer.path(), &["back", "bg", "sky"]))
    };
    !world.ids().any(is_for_climbing) && level.grids().any(is_ground)
}
