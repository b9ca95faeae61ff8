//! Gives tiles the shapes of their own pixels.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use glam::UVec2;
use surefoot::{Colours, Mask};

use super::art::Art;
use super::{Content, Form, Level2, Outline, TileKind};
use crate::budget::Budget;
use crate::limits::MAX_DRAWN_PIXELS;
use crate::sprite::Image;
use crate::{Error, Files, Result, Role, load_sprite_from};

impl Level2 {
    /// Gives each tile of a Tiled map that collides the shape of its opaque pixels, unless it has
    /// collision shapes. This opens those tiles' images, and no others, so set the rules first.
    ///
    /// ```no_run
    /// use surefoot_assets::{Disk, load_2d};
    ///
    /// let world = load_2d("hills.tmx")?.with_tile_pixels(&Disk)?.world()?;
    /// # Ok::<(), surefoot_assets::Error>(())
    /// ```
    pub fn with_tile_pixels(mut self, files: &dyn Files) -> Result<Self> {
        let file = self.file.clone();
        if self.layers.iter().filter_map(|layer| layer.paint()).any(|p| p != super::Paint::Tiles) {
            let cause = "it is an LDtk project, and only Tiled's tiles can be shaped by pixels";
            return Err(Error::unsupported(cause).in_file(&file));
        }
        // By image, so that only one is in memory at a time.
        let mut tiles_of = BTreeMap::<_, Vec<_>>::new();
        for tile in self.tiles_without_shapes() {
            let art = tile.art.clone().ok_or_else(|| {
                let cause = format!("tile {} is not from an image of a Tiled tileset", tile.tag);
                Error::unsupported(cause).in_file(&file)
            })?;
            tiles_of.entry(crate::normalize(&art.file)).or_default().push((art, tile));
        }
        let mut pixels = Budget::new(MAX_DRAWN_PIXELS, "pixels in tiles and their images");
        for tiles in tiles_of.into_values() {
            let path = tiles[0].0.file.clone();
            shape(files, &path, tiles, &mut pixels)
                .map_err(|error| error.in_file(&path).in_or_needed_by(&file))?;
        }
        Ok(self)
    }

    fn tiles_without_shapes(&mut self) -> Vec<&mut TileKind> {
        let roles: Vec<_> = self.decisions().iter().flatten().map(|each| each.role).collect();
        let mut items = Vec::new();
        for layer in &mut self.layers {
            match &mut layer.content {
                Content::Tiles(grid) => items.extend(grid.kinds.iter_mut().map(Some)),
                Content::Objects(objects) => {
                    items.extend(objects.iter_mut().map(|object| match &mut object.form {
                        Form::Tile(tile) => Some(&mut **tile),
                        _ => None,
                    }));
                }
            }
        }
        let colliding = items.into_iter().zip(roles).filter(|(_, role)| *role != Role::Ignored);
        colliding.filter_map(|(tile, _)| tile.filter(|tile| tile.shapes.is_empty())).collect()
    }
}

/// `pixels` counts those of every image and mask so far.
fn shape(
    files: &dyn Files,
    path: &Path,
    tiles: Vec<(Art, &mut TileKind)>,
    pixels: &mut Budget,
) -> Result<()> {
    let mut spend = |size: UVec2| pixels.spend(size.as_u64vec2().element_product());
    let sprite = load_sprite_from(files, path)?;
    sprite.frames().iter().try_for_each(|_| spend(sprite.size()))?;
    let mut masks = BTreeMap::new();
    for (art, tile) in tiles {
        let Outline::Rectangle(size) = tile.picture.outline else { continue };
        let size = size.as_uvec2();
        let which = (art.place, art.key, size.to_array());
        if let std::collections::btree_map::Entry::Vacant(entry) = masks.entry(which) {
            let mask = cut(sprite.image(), &art, size);
            entry.insert(Arc::new(mask.map_err(|error| error.at(format!("tile {}", tile.tag)))?));
            spend(size)?;
        }
        tile.picture.outline = Outline::Pixels(masks[&which].clone());
    }
    Ok(())
}

fn cut(image: &Image, art: &Art, size: UVec2) -> Result<Mask> {
    let corner = art.place.corner(size, image.size())?;
    let mask = image.pixels().part(corner.as_ivec2(), size.x, size.y).and_then(|part| {
        let is_key = |at| art.key.is_some_and(|key| part.matches(at, Colours::near(key, 0)));
        Mask::from_fn(size.x, size.y, |x, y| {
            part.matches([x, y], Colours::OPAQUE) && !is_key([x, y])
        })
    });
    mask.map_err(Error::invalid)
}
