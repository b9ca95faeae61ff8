//! Draws a map as Tiled does. The level has its tiles, and the file says what is shown.

use std::collections::BTreeMap;
use std::path::Path;

use glam::{DAffine2, DVec2, IVec2, UVec2};
use roxmltree::Node;
use serde::Deserialize;

use super::world::World;
use crate::files::{folder, resolve};
use crate::level2::artwork::Studio;
use crate::level2::document::Document;
use crate::level2::keys::number_of;
use crate::level2::{Content, Grid, Layer, Stamp, TileKind, art};
use crate::{Level2, Result};

/// How a map, a layer or an object is shown.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Look {
    #[serde(rename = "type")]
    kind: Option<String>,
    visible: Option<bool>,
    opacity: Option<f32>,
    offsetx: f64,
    offsety: f64,
    backgroundcolor: Option<String>,
    image: Option<String>,
    transparentcolor: Option<String>,
    layers: Vec<Look>,
    objects: Vec<Look>,
}

pub(crate) fn paint(level: &Level2, studio: &mut Studio) -> Result<()> {
    if level.levels.is_empty() {
        return paint_map(&level.file, &level.layers, DVec2::ZERO, studio);
    }
    let World { maps, .. } = Document::read(studio.files, &level.file, "a world")?.json("world")?;
    // Patterns pick from the files beside the world.
    let beside = studio.files.list(folder(&level.file)).unwrap_or_default();
    let names = maps.into_iter().map(|entry| entry.file_name).chain(beside);
    let mut paths = BTreeMap::<_, Vec<_>>::new();
    for name in names {
        let path = resolve(&level.file, &name);
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        paths.entry(stem).or_default().push((number_of(&name.replace('\\', "/")), path));
    }
    for layers in level.layers.chunk_by(|a, b| a.level == b.level) {
        let Some(info) = &layers[0].level else { continue };
        let named = paths.get(&info.label.name).into_iter().flatten();
        if let Some((_, path)) = named.min_by_key(|(number, _)| *number != info.number) {
            paint_map(path, layers, info.position.as_dvec2(), studio)?;
        }
    }
    Ok(())
}

fn paint_map(path: &Path, layers: &[Layer], origin: DVec2, studio: &mut Studio) -> Result<()> {
    let map = super::read(studio.files, path, "map", |node| Ok(from_xml(node)))?;
    let points = layers.iter().flat_map(|layer| {
        let points: Vec<_> = match &layer.content {
            Content::Tiles(grid) => corners(grid).collect(),
            Content::Objects(objects) => {
                objects.iter().flat_map(|it| it.form.figure().points()).collect()
            }
        };
        points.into_iter().map(|point| point + layer.offset.as_dvec2())
    });
    let boxes = points.map(|corner| (corner, corner));
    if let Some((min, max)) = boxes.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) {
        studio.fill(min, max - min, map.backgroundcolor.as_deref())?;
    }
    Walk { path, layers: layers.iter(), studio }.visit(&map, origin, 1.0)
}

/// The corners of the first and last cells of each patch.
fn corners(grid: &Grid) -> impl Iterator<Item = DVec2> {
    grid.patches.iter().flat_map(|patch| {
        let size =
            IVec2::new(patch.columns as i32, (patch.cells.len() / patch.columns.max(1)) as i32);
        [patch.origin, patch.origin.saturating_add(size)].map(|cell| grid.lattice.corner(cell))
    })
}

struct Walk<'a, 'files> {
    path: &'a Path,
    /// They come in the same order as in the file.
    layers: std::slice::Iter<'a, Layer>,
    studio: &'a mut Studio<'files>,
}

impl Walk<'_, '_> {
    fn visit(&mut self, group: &Look, offset: DVec2, opacity: f32) -> Result<()> {
        for look in &group.layers {
            let offset = offset + DVec2::new(look.offsetx, look.offsety);
            let opacity = opacity * look.opacity();
            match look.kind.as_deref() {
                Some("group") => self.visit(look, offset, opacity)?,
                Some("imagelayer") if opacity > 0.0 => self.image(look, offset, opacity)?,
                None | Some("layer" | "tilelayer" | "objectgroup") => {
                    if let Some(layer) = self.layers.next().filter(|_| opacity > 0.0) {
                        self.tiles(layer, look, opacity)?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn image(&mut self, look: &Look, offset: DVec2, opacity: f32) -> Result<()> {
        let key = look.transparentcolor.as_deref().and_then(art::colour);
        let file = look.image.as_deref().filter(|file| !file.is_empty());
        let found = file.and_then(|file| self.studio.image(&resolve(self.path, file), key));
        let transform = DAffine2::from_translation(offset);
        found.map_or(Ok(()), |(image, size)| {
            self.studio.add(Stamp { image, corner: UVec2::ZERO, size, transform, opacity })
        })
    }

    fn tiles(&mut self, layer: &Layer, look: &Look, opacity: f32) -> Result<()> {
        let placed = |stamp: Stamp, at: DVec2, opacity| {
            let shift = DAffine2::from_translation(at + layer.offset.as_dvec2());
            Stamp { transform: shift * stamp.transform, opacity, ..stamp }
        };
        match &layer.content {
            Content::Tiles(grid) => {
                let cut = |kind: &TileKind| self.studio.cut(kind.art.as_ref()?, &kind.picture);
                let kinds: Vec<_> = grid.kinds.iter().map(cut).collect();
                for (cell, kind) in grid.cells() {
                    if let Some(stamp) = kinds[kind] {
                        self.studio.add(placed(stamp, grid.lattice.corner(cell), opacity))?;
                    }
                }
            }
            Content::Objects(objects) => {
                for (object, look) in objects.iter().zip(&look.objects) {
                    if let Some(tile) = object.form.tile()
                        && let Some(art) = &tile.art
                        && let Some(stamp) = self.studio.cut(art, &tile.picture)
                    {
                        self.studio.add(placed(stamp, DVec2::ZERO, opacity * look.opacity()))?;
                    }
                }
            }
        }
        Ok(())
    }
}

impl Look {
    fn opacity(&self) -> f32 {
        if self.visible == Some(false) { 0.0 } else { self.opacity.unwrap_or(1.0) }
    }
}

fn from_xml(node: Node) -> Look {
    let children = |tags: &'static [&str]| {
        node.children().filter(move |child| tags.contains(&child.tag_name().name()))
    };
    let number = |name| node.attribute(name).and_then(|text| text.trim().parse::<f64>().ok());
    let of_image = |name| Some(children(&["image"]).next()?.attribute(name)?.to_owned());
    Look {
        kind: Some(node.tag_name().name().into()),
        visible: number("visible").map(|visible| visible != 0.0),
        opacity: number("opacity").map(|opacity| opacity as f32),
        offsetx: number("offsetx").unwrap_or(0.0),
        offsety: number("offsety").unwrap_or(0.0),
        backgroundcolor: node.attribute("backgroundcolor").map(Into::into),
        image: of_image("source"),
        transparentcolor: of_image("trans"),
        layers: children(&["layer", "objectgroup", "imagelayer", "group"]).map(from_xml).collect(),
        objects: children(&["object"]).map(from_xml).collect(),
    }
}
