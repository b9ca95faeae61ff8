//! Describes objects and tiles, with what they inherit from templates and tiles.

use std::path::Path;
use std::rc::Rc;

use glam::{DAffine2, DMat2, DVec2};
use surefoot::Label;

use super::library::{Library, Palette, Template};
use super::model::{self, Shape};
use super::projection::Projection;
use super::tiles::{Gid, Placement, TileRef};
use crate::files::resolve;
use crate::level2::budget::in_range;
use crate::level2::{Figure, Form, Object, Outline, TileKind, direction};
use crate::limits::MAX_OUTLINE_POINTS;
use crate::{Error, Result};

/// An object of the map in the file `from`, whose tilesets are `palette`.
pub fn object(
    mut object: model::Object,
    from: &Path,
    projection: &Projection,
    palette: &Palette,
    library: &mut Library<'_>,
) -> Result<Object> {
    object.gid = object.gid.filter(|gid| *gid != 0);
    let has_own_tile = object.gid.is_some();
    let template = apply_template(&mut object, from, library)?;
    let form = match object.gid.map(Gid).filter(|gid| gid.number() != 0) {
        Some(gid) => {
            // A template numbers tiles by its own tileset.
            let template = template.as_ref().filter(|_| !has_own_tile);
            let tile = template.map_or(palette, |t| &t.palette).tile(gid)?;
            let tag = template.map_or(gid.number(), |_| palette.number_of(tile));
            let placement = Placement::Object { size: size(&object)?, anchor: projection.anchor };
            let kind =
                tile_kind(tile, tag, placement, frame(&object, projection.objects)?, library)?;
            inherit(&mut object.label, &kind.label);
            Form::Tile(Box::new(kind))
        }
        None => drawn_form(&object, projection.objects)?,
    };
    Ok(Object { id: object.id, label: object.label, form })
}

/// A tile drawn at `placement` and then moved by `frame`.
pub fn tile_kind(
    tile: TileRef<'_>,
    tag: u32,
    placement: Placement,
    frame: DAffine2,
    library: &mut Library<'_>,
) -> Result<TileKind> {
    let picture = tile.picture(placement, library.files)?.transformed(frame);
    let model = tile.model();
    let mut shapes = Vec::new();
    let group = model.and_then(|model| model.objectgroup.as_ref());
    for shape in group.iter().flat_map(|group| &group.objects) {
        let mut shape = shape.clone();
        let form = apply_template(&mut shape, &tile.tileset.file, library)
            .and_then(|_| drawn_form(&shape, tile.shape_projection(&picture)))
            .map_err(|error| error.at(format!("tile {}", tile.id)))
            .map_err(|error| error.in_file(&tile.tileset.file))?;
        // Points and captions on a tile are anchors and notes for the game.
        if let Form::Shape(figure) = form
            && figure.has_extent()
        {
            shapes.push((figure.transformed(picture.transform), shape.label));
        }
    }
    let mut label = model.map(|model| model.label.clone()).unwrap_or_default();
    if let Some(group) = group {
        // Early versions let the group of shapes have properties. Tiled now reads them as the tile's.
        inherit_properties(&mut label, &group.label);
    }
    Ok(TileKind { tag, label, picture, art: tile.tileset.pictures.of(tile.id), shapes })
}

fn apply_template(
    object: &mut model::Object,
    from: &Path,
    library: &mut Library<'_>,
) -> Result<Option<Rc<Template>>> {
    let Some(reference) = &object.template else {
        return Ok(None);
    };
    let template = library.template(&resolve(from, reference))?;
    let base = &template.object;
    // Tiled takes a size with no area, or with a side left out, as not stated.
    if size(object)?.min_element() <= 0.0 {
        (object.width, object.height) = (base.width, base.height);
    }
    object.rotation = object.rotation.or(base.rotation);
    object.gid = object.gid.or(base.gid);
    object.shape = object.shape.take().or_else(|| base.shape.clone());
    inherit(&mut object.label, &base.label);
    Ok(Some(template))
}

/// Fills in whatever `label` does not say for itself.
fn inherit(label: &mut Label, base: &Label) {
    for (own, inherited) in [(&mut label.name, &base.name), (&mut label.class, &base.class)] {
        if own.is_empty() {
            own.clone_from(inherited);
        }
    }
    inherit_properties(label, base);
}

/// A property of a class type is inherited whole or not at all.
fn inherit_properties(label: &mut Label, base: &Label) {
    for (name, value) in &base.properties {
        label.properties.entry(name.clone()).or_insert_with(|| value.clone());
    }
}

/// The form of an object that is not a tile.
fn drawn_form(object: &model::Object, projection: DAffine2) -> Result<Form> {
    let size = size(object)?;
    let outline = match &object.shape {
        None | Some(Shape::Text) => Outline::Rectangle(size),
        Some(Shape::Point) => Outline::Point,
        Some(Shape::Ellipse) => Outline::Ellipse(size),
        Some(Shape::Capsule) => Outline::Capsule(size),
        Some(Shape::Polygon(list)) => Outline::Polygon(points(list)?),
        Some(Shape::Polyline(list)) => Outline::Polyline(points(list)?),
    };
    let figure = Figure { outline, transform: DAffine2::from_mat2(projection.matrix2) };
    let frame = frame(object, projection)?;
    Ok(match object.shape {
        // Like a tile, a caption stays upright on a slanted map.
        Some(Shape::Text) => Form::Text(Figure { transform: frame, ..figure }),
        _ => Form::Shape(figure.transformed(frame)),
    })
}

/// An object turns clockwise, on screen, about its position.
fn frame(object: &model::Object, projection: DAffine2) -> Result<DAffine2> {
    let degrees = object.rotation.unwrap_or(0.0);
    if !degrees.is_finite() {
        return Err(Error::invalid(format!("the rotation is {degrees}")));
    }
    let x_axis = direction(degrees % 360.0 / 360.0);
    let position = in_range("position", DVec2::new(object.x, object.y))?;
    let turn = DMat2::from_cols(x_axis, x_axis.perp());
    Ok(DAffine2::from_mat2_translation(turn, projection.transform_point2(position)))
}

fn size(object: &model::Object) -> Result<DVec2> {
    let size = [object.width, object.height].map(Option::unwrap_or_default);
    in_range("size", size.into())
}

fn points(list: &[model::Point]) -> Result<Vec<DVec2>> {
    if list.len() > MAX_OUTLINE_POINTS {
        let things = "points in one polygon or polyline";
        return Err(Error::too_large(MAX_OUTLINE_POINTS, things));
    }
    let checked = |point: &model::Point| in_range("point", (*point).into());
    list.iter().map(checked).collect()
}
