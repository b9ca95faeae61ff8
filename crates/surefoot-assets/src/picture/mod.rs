//! Colour-coded pictures as levels.
//!
//! ```no_run
//! use surefoot_assets::picture::{Legend, Meaning};
//!
//! let legend = Legend::default().colour([255, 128, 0], Meaning::zone("lava"));
//! let world = surefoot_assets::load_sprite("cave.png")?.level(&legend)?.world()?;
//! # Ok::<(), surefoot_assets::Error>(())
//! ```

mod legend;
mod sorting;

use std::borrow::Cow;

use glam::{DAffine2, IVec2};
use surefoot::{Label, Mask};

pub use legend::{Legend, Meaning};
pub use sorting::ColourUse;

use crate::budget::Budget;
use crate::level2::{Content, Figure, Form, Layer, Object, Outline};
use crate::limits::{MAX_ZONE_AREA, MAX_ZONE_PATCHES, MAX_ZONE_RUNS};
use crate::{Error, ErrorKind, Level2, Result, Sprite};
use sorting::Sorted;

impl Sprite {
    /// The first frame as a level, one pixel to a unit. If a layer is called `Collision` or `Solid`,
    /// only that is read.
    ///
    /// All that is solid becomes one mask the size of the picture, which can be carved, and so does
    /// all that is one-way. Each patch of a zone's colour is a zone and a marker of its own.
    pub fn level(&self, legend: &Legend) -> Result<Level2> {
        let layers = Sorted::new(self.level_art()?.image(), legend).and_then(|s| layers(&s));
        let layers = layers.map_err(|error| error.in_file(self.file()))?;
        Ok(Level2 { file: self.file().to_owned(), layers, ..Level2::default() })
    }

    /// What [`level`](Self::level) makes of each colour. Your own are listed even if they are absent.
    pub fn survey(&self, legend: &Legend) -> Result<Vec<ColourUse>> {
        let sorted = Sorted::new(self.level_art()?.image(), legend);
        Ok(sorted.map_err(|error| error.in_file(self.file()))?.survey())
    }

    fn level_art(&self) -> Result<Cow<'_, Self>> {
        #[cfg(feature = "aseprite")]
        for layer in self.layers() {
            let names = crate::level2::conventions::COLLISION_WORDS;
            if names.iter().any(|name| crate::selector::same(name, &layer.name)) {
                return self.layer(&layer.name).map(Cow::Owned);
            }
        }
        Ok(Cow::Borrowed(self))
    }
}

/// A layer of objects for each meaning, marked in the usual way.
fn layers(sorted: &Sorted) -> Result<Vec<Layer>> {
    let meanings = sorted.meanings();
    if !meanings.iter().any(|meaning| matches!(meaning, Meaning::Solid | Meaning::OneWay)) {
        let cause = "no colour in the picture is solid. Draw walls in black, or choose a colour as \
                     in --colour ffffff=solid (in code, Legend::colour)";
        return Err(Error::new(ErrorKind::NotInLevel, cause));
    }
    if sorted.zone_runs() > MAX_ZONE_RUNS {
        return Err(Error::too_large(MAX_ZONE_RUNS, "runs of zone colours along the rows"));
    }
    let mut patches = Budget::new(MAX_ZONE_PATCHES, "patches of zone colours");
    let mut area = Budget::new(MAX_ZONE_AREA, "pixels in the boxes round all zones");
    let mut layers = Vec::new();
    for (meaning, id) in meanings.into_iter().zip(1..) {
        let mask = sorted.mask(meaning)?;
        let (class, objects) = match meaning {
            Meaning::Zone(name) => ("", zones(name, &mask, &mut patches, &mut area)?),
            Meaning::OneWay => ("oneway", vec![object(2, Label::default(), mask, IVec2::ZERO)]),
            _ => ("collision", vec![object(1, Label::default(), mask, IVec2::ZERO)]),
        };
        // Not the zone's own name, since a layer called "wall" would be solid.
        let name = if class.is_empty() { "zones".into() } else { meaning.to_string() };
        layers.push(Layer {
            id,
            label: Label { name, class: class.into(), ..Label::default() },
            groups: Vec::new(),
            level: None,
            offset: Default::default(),
            content: Content::Objects(objects),
        });
    }
    Ok(layers)
}

fn zones(name: &str, mask: &Mask, patches: &mut Budget, area: &mut Budget) -> Result<Vec<Object>> {
    let zone = |patch: surefoot::Component| {
        let bounds = patch.bounds();
        patches.spend(1)?;
        area.spend((bounds.max - bounds.min).as_u64vec2().element_product())?;
        // Numbered by where it is, so that its key outlasts changes elsewhere in the picture.
        let pixels = patch.to_mask();
        let first = bounds.min + pixels.pixels().next().unwrap_or_default();
        let id = 3 + first.y as u32 * mask.width() + first.x as u32;
        Ok(object(id, Label::named(name), pixels, bounds.min))
    };
    mask.components().into_iter().map(zone).collect()
}

fn object(id: u32, label: Label, mask: Mask, corner: IVec2) -> Object {
    let transform = DAffine2::from_translation(corner.as_dvec2());
    let form = Form::Shape(Figure { outline: Outline::Pixels(mask.into()), transform });
    Object { id, label, form }
}
