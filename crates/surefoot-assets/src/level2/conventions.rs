//! The markings that maps usually have, which apply when no rule says otherwise.

use heck::ToSnakeCase;
use surefoot::Label;

use super::rules::{Decision, Item, Reason};
use super::{Form, Layer, facing};
use crate::Role;
use crate::selector::{SOLID_SWITCHES, is_on, property, same, spells, truth};

/// Words that make a layer solid.
pub(crate) const COLLISION_WORDS: [&str; 4] = ["collision", "collisions", "solid", "solids"];
/// Words that make a layer solid unless it is scenery, as "Background Walls" is.
pub(super) const STRUCTURE_WORDS: [&str; 3] = ["wall", "walls", "platforms"];
/// Words that cancel the next one, as in "No Collision".
pub(super) const NEGATIONS: [&str; 3] = ["no", "non", "not"];
/// Beginnings of the words that make a layer scenery.
const SCENERY_WORDS: [&str; 4] = ["background", "foreground", "above", "deco"];
pub(super) const ONE_WAY_NAMES: [&str; 3] = ["oneway", "one_way", "one-way"];

/// What a layer says about everything in it.
#[derive(Clone, Copy)]
pub(super) enum LayerUse<'a> {
    Collision(Decision<'a>),
    /// The markings of its tiles do not count.
    Scenery,
    Plain,
}

pub(super) fn layer_use(layer: &Layer, skip_scenery: bool) -> LayerUse<'static> {
    let words: Vec<_> = layer.labels().flat_map(|l| words(&l.name)).collect();
    let has_any = |list: &[&str]| words.iter().any(|word| list.contains(&word.as_str()));
    let scenery = words.iter().any(|word| is_scenery(word));
    let named_solid = has_any(&COLLISION_WORDS) || (has_any(&STRUCTURE_WORDS) && !scenery);

    let one_way = layer.labels().find_map(one_way_marking);
    let solid = layer.labels().find_map(solid_marking);
    let (role, marking) = match (one_way, solid) {
        (Some(marking), _) => (Role::OneWay, marking),
        (_, Some(marking)) => (Role::Solid, marking),
        _ if named_solid => (Role::Solid, "name"),
        _ if scenery && skip_scenery => return LayerUse::Scenery,
        _ => return LayerUse::Plain,
    };
    LayerUse::Collision(Decision::new(role, Reason::OfLayer(marking)))
}

pub(super) fn is_scenery(word: &str) -> bool {
    SCENERY_WORDS.iter().any(|start| word.starts_with(start))
}

/// The lower-case words of a name such as `CollisionLayer2`, less those that are negated.
pub(super) fn words(name: &str) -> Vec<String> {
    let snake = name.to_snake_case();
    let all = snake.split(|c: char| !c.is_alphabetic());
    let pairs = [""].into_iter().chain(all.clone()).zip(all);
    let kept = pairs.filter(|(before, _)| !NEGATIONS.contains(before));
    kept.map(|(_, word)| word.to_owned()).collect()
}

pub(super) fn decide<'a>(item: Item<'_>, layer: LayerUse<'a>) -> Decision<'a> {
    let usual = |role, marking| Decision::new(role, Reason::Usual(marking));
    let own = own_marking(item);
    let from_tile = |tile| marking(tile) == marking(item.label);
    let muted =
        matches!(layer, LayerUse::Scenery) && item.tile.is_some_and(|tile| from_tile(&tile.label));
    let is_caption = matches!(item.form, Some(Form::Text(_)));

    match (own, layer) {
        (Some((Role::OneWay, marking)), _) if !muted => usual(Role::OneWay, marking),
        (_, LayerUse::Collision(_)) if same(&item.label.class, "platform") => {
            usual(Role::OneWay, "class platform in a collision layer")
        }
        (None, LayerUse::Collision(_) | LayerUse::Plain) if same(&item.label.class, "ladder") => {
            usual(Role::Zone, "class ladder")
        }
        // A tile that is solid by itself covers its picture on a collision layer too.
        (Some(_), LayerUse::Collision(decision)) => decision,
        (None, LayerUse::Collision(decision)) if !is_caption => decision.for_whole_layer(),
        (Some((role, marking)), _) if !muted => usual(role, marking),
        _ => match item.form {
            Some(Form::Shape(_)) => usual(Role::Zone, "an object with an area"),
            Some(_) if is_labelled(item.label) => usual(Role::Zone, "a name, class or property"),
            _ if own.is_some() => Decision::MUTED,
            _ => Decision::UNMARKED,
        },
    }
}

/// What a tile or object says about itself, through its label or through collision shapes.
fn own_marking(item: Item<'_>) -> Option<(Role, &'static str)> {
    let shapes = item.tile.map_or(&[][..], |tile| &tile.shapes);
    let is_off = |name: &&str| property(item.label, name).and_then(truth) == Some(false);
    if shapes.is_empty() || SOLID_SWITCHES.iter().any(is_off) {
        marking(item.label)
    } else if shapes.iter().all(|(_, l)| one_way_marking(l).is_some()) {
        Some((Role::OneWay, "the tile's one-way collision shapes"))
    } else {
        marking(item.label).or(Some((Role::Solid, "the tile's collision shapes")))
    }
}

fn marking(label: &Label) -> Option<(Role, &'static str)> {
    let one_way = one_way_marking(label).map(|marking| (Role::OneWay, marking));
    one_way.or_else(|| solid_marking(label).map(|marking| (Role::Solid, marking)))
}

fn one_way_marking(label: &Label) -> Option<&'static str> {
    if ONE_WAY_NAMES.iter().any(|name| same(&label.class, name)) {
        return Some("class oneway");
    }
    let has_property = ONE_WAY_NAMES.iter().any(|name| is_on(label, name));
    (has_property || facing::stated(label).is_some()).then_some("property oneway")
}

fn solid_marking(label: &Label) -> Option<&'static str> {
    let is_static_body = property(label, "bodyType").is_some_and(|value| spells(value, "static"));
    let markings = [
        (same(&label.class, "collision"), "class collision"),
        (is_on(label, "collides"), "property collides"),
        (is_on(label, "solid"), "property solid"),
        (is_on(label, "static"), "property static"),
        (is_static_body, "property bodyType=static"),
    ];
    Some(markings.into_iter().find(|(found, _)| *found)?.1)
}

/// Whether a picture is more than decoration. Tilesets write `collides` on every tile, so that
/// does not count.
fn is_labelled(label: &Label) -> bool {
    let is_switch = |key: &String| SOLID_SWITCHES.iter().any(|name| same(key, name));
    !label.name.is_empty() || !label.class.is_empty() || !label.properties.keys().all(is_switch)
}
