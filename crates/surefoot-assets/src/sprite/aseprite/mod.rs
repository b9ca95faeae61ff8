//! [Aseprite](https://www.aseprite.org) files.
//!
//! `aseprite-loader` parses single chunks. Its own way through a file and its drawing are not used:
//! they panic on damaged files, and leave out tilemaps, cel opacity and hidden groups.

mod document;
mod draw;

use std::sync::Arc;

use aseprite_loader::binary::chunks::slice::{self, SliceChunk};
use glam::vec2;
use surefoot::Rect;

use super::{Layer, Slice, SliceKey, Sprite, Tag};
use crate::Result;
use document::Document;

/// Draws the visible layers, or else `only` that layer or group.
pub fn decode(source: Arc<[u8]>, only: Option<usize>) -> Result<Sprite> {
    let document = Document::read(&source)?;
    let mut sprite = Sprite::new(draw::frames(&document, only)?)?;
    for layer in &document.layers {
        let visible = layer.is_shown() && layer.group.is_none_or(|g| sprite.layers[g].visible);
        sprite.layers.push(Layer { name: layer.chunk.name.into(), group: layer.group, visible });
    }
    // Tags can outlive the frames that they named.
    let clamped = |frame: usize| frame.min(document.frames.len());
    sprite.tags.extend(document.tags.iter().map(|tag| Tag {
        name: tag.name.into(),
        frames: clamped(usize::from(*tag.frames.start()))
            ..clamped(usize::from(*tag.frames.end()) + 1),
    }));
    sprite.slices.extend(document.slices.iter().map(slice));
    sprite.source = source.clone();
    Ok(sprite)
}

fn slice(chunk: &SliceChunk) -> Slice {
    let key = |key: &slice::SliceKey| {
        let rect = Rect::new(key.x as f32, key.y as f32, key.width as f32, key.height as f32);
        let pivot = key.pivot.as_ref().map(|at| vec2(rect.x + at.x as f32, rect.y + at.y as f32));
        SliceKey { frame: key.frame_number as usize, rect, pivot }
    };
    let mut keys: Vec<_> = chunk.slice_keys.iter().map(key).collect();
    keys.sort_by_key(|key| key.frame);
    Slice { name: chunk.name.into(), keys }
}
