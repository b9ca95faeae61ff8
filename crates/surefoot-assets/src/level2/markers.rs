//! Places that a level names, such as where the player starts.

use std::collections::BTreeSet;

use glam::{DVec2, Vec2};
use surefoot::Label;

use super::{Content, Layer, Level2, Object};
use crate::error::list;
use crate::selector::same;
use crate::{Error, ErrorKind, Result};

/// A point, or any object with a name or class.
#[derive(Clone, Copy, Debug)]
pub struct Marker<'a> {
    /// Its name, class and properties.
    pub label: &'a Label,
    /// The layer that it is on.
    pub layer: &'a Layer,
    /// The point itself, or the middle of the underside of the box round a larger object: where a
    /// character's feet go.
    pub position: Vec2,
    /// The size of that box.
    pub size: Vec2,
}

impl<'a> Marker<'a> {
    pub(super) fn of(object: &'a Object, layer: &'a Layer) -> Option<Self> {
        let label = &object.label;
        let (min, max) = object.form.figure().bounds();
        let feet = DVec2::new(min.x.midpoint(max.x), max.y);
        (min == max || !label.name.is_empty() || !label.class.is_empty()).then(|| Self {
            label,
            layer,
            position: feet.as_vec2() + layer.offset,
            size: (max - min).as_vec2(),
        })
    }
}

impl Level2 {
    /// Every marker, in the file's order.
    pub fn markers(&self) -> Vec<Marker<'_>> {
        let mut markers = Vec::new();
        for layer in &self.layers {
            let Content::Objects(objects) = &layer.content else {
                continue;
            };
            markers.extend(objects.iter().filter_map(|object| Marker::of(object, layer)));
        }
        markers
    }

    /// The [position](Marker::position) of the first marker with this name or, failing that, of this
    /// class or, failing that, on a layer with this name. Letter case matters only to break a tie.
    pub fn marker(&self, name: &str) -> Result<Vec2> {
        let markers = self.markers();
        let first = |matches: &dyn Fn(&Marker<'_>) -> bool| markers.iter().find(|m| matches(m));
        let found = first(&|marker| marker.label.name == name)
            .or_else(|| first(&|marker| same(&marker.label.name, name)))
            .or_else(|| first(&|marker| same(&marker.label.class, name)))
            .or_else(|| first(&|marker| same(&marker.layer.label.name, name)));
        found.map(|marker| marker.position).ok_or_else(|| {
            let known: BTreeSet<_> = (markers.iter())
                .flat_map(|marker| [&marker.label.name, &marker.label.class])
                .filter(|name| !name.is_empty())
                .collect();
            let known = list(known.into_iter().cloned());
            let cause = format!("no marker is called \"{name}\" (names and classes: {known})");
            Error::new(ErrorKind::NotInLevel, cause).in_file(&self.file)
        })
    }
}
