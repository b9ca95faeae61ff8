//! Which way a one-way surface faces.

use glam::{DVec2, Vec2};
use surefoot::{Label, Value};

use super::conventions::{ONE_WAY_NAMES, words};
use super::rules::Item;
use super::{Figure, Form, Layer};
use crate::selector::{property, same};

const DIRECTIONS: [(&str, DVec2); 4] =
    [("up", DVec2::NEG_Y), ("down", DVec2::Y), ("left", DVec2::NEG_X), ("right", DVec2::X)];

/// A direction on an object or a layer is meant on screen. One on a tile or its shapes, or up where
/// none is given, turns with the tile or object.
pub(super) fn facing(item: Item<'_>, layer: &Layer) -> Vec2 {
    let of_tile = item.tile.and_then(|tile| stated(&tile.label).or_else(|| named(item)));
    let of_object = stated(item.label).filter(|direction| Some(*direction) != of_tile);
    let of_layer = || layer.labels().filter_map(stated).last();
    let shapes = item.tile.map_or(&[][..], |tile| &tile.shapes);
    let of_shape = || shapes.iter().find_map(|(figure, label)| Some(turn(stated(label)?, figure)));
    let figure = item.tile.map(|tile| &tile.picture).or(item.form.map(Form::figure));
    let turned = |direction| figure.map_or(direction, |figure| turn(direction, figure));

    let direction = of_object.or_else(of_shape).or(of_tile.map(turned)).or_else(of_layer);
    // Adding zero turns -0 into 0, so that equal directions have equal bits.
    direction.unwrap_or_else(|| turned(DVec2::NEG_Y)).as_vec2() + 0.0
}

/// The value of a property such as `oneway` = left.
pub(super) fn stated(label: &Label) -> Option<DVec2> {
    ONE_WAY_NAMES.iter().find_map(|name| match property(label, name)? {
        Value::Text(text) => direction(text),
        _ => None,
    })
}

/// The direction in the name of an LDtk value or tag, such as `OneWayLeft`.
fn named(item: Item<'_>) -> Option<DVec2> {
    item.value_names().flat_map(words).find_map(|word| direction(&word))
}

fn direction(word: &str) -> Option<DVec2> {
    Some(DIRECTIONS.iter().find(|(name, _)| same(name, word))?.1)
}

/// Where the side of `figure` that had the normal `direction` now faces.
fn turn(direction: DVec2, figure: &Figure) -> DVec2 {
    (figure.transform.matrix2.inverse().transpose() * direction).normalize_or(direction)
}
