//! What the move of a solid gives back.

use std::ops::Deref;

use super::boarding::Crowd;
use crate::world::Storage;
use crate::{ColliderId, Space, Target};

/// A body that a solid moved or crushed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Push<V> {
    /// The body.
    pub body: ColliderId,
    /// Its key, if it has one.
    pub key: Option<u64>,
    /// How far it went.
    pub displacement: V,
    /// Whether it stood on the solid, or on a body that the solid moved.
    pub is_riding: bool,
    /// Set if it could not get out of the way.
    pub crush: Option<Crush>,
}

/// The two things that a body is caught between. The solid has gone into it, or through it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crush {
    /// The solid that moved.
    pub by: Target,
    /// What the body was pressed against, which may be another body.
    pub against: Target,
}

/// The bodies that a solid moved or crushed, in order of key. Keep it between moves, and nothing
/// is allocated.
#[derive(Clone, Debug, Default)]
pub struct Pushes<V: Space> {
    pub(super) list: Vec<Push<V>>,
    pub(super) crowd: Crowd<V>,
}

impl<V: Space> Pushes<V> {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }

    /// The bodies that were crushed.
    pub fn crushed(&self) -> impl Iterator<Item = (ColliderId, Crush)> {
        self.list.iter().filter_map(|push| Some((push.body, push.crush?)))
    }

    /// Adds one stride's push to the body's entry.
    pub(super) fn add(&mut self, storage: &Storage<V>, push: Push<V>) {
        match self.list.binary_search_by(|old| storage.order(old.body, push.body)) {
            Ok(index) => {
                let kept = &mut self.list[index];
                kept.displacement += push.displacement;
                kept.is_riding |= push.is_riding;
                kept.crush = kept.crush.or(push.crush);
            }
            Err(index) => self.list.insert(index, push),
        }
    }
}

impl<V: Space> Deref for Pushes<V> {
    type Target = [Push<V>];

    fn deref(&self) -> &[Push<V>] {
        &self.list
    }
}

impl<'a, V: Space> IntoIterator for &'a Pushes<V> {
    type Item = &'a Push<V>;
    type IntoIter = std::slice::Iter<'a, Push<V>>;

    fn into_iter(self) -> Self::IntoIter {
        self.list.iter()
    }
}
