//! Describes the grids: IntGrid values, and the tiles that are drawn by hand or by rules.

use std::collections::{BTreeMap, BTreeSet};

use fnv::FnvHashMap;
use glam::{DAffine2, DVec2, IVec2, Vec2};
use surefoot::{Label, Value};

use super::entities::custom_data;
use super::model::{Layer, LayerDef, Tile, TilesetDef, Whole};
use crate::level2::budget::{MapBudget, in_range};
use crate::level2::{Figure, Grid, Lattice, Paint, Patch, TileKind};
use crate::limits::MAX_TILE_TAGS;
use crate::{Error, Result};

pub struct Tileset {
    tile_size: Option<f64>,
    names: Vec<String>,
    /// For each tile that has enum tags, indices into `names`.
    tags: BTreeMap<Whole, Vec<usize>>,
    /// The properties that custom data gives each tile that has any.
    data: BTreeMap<Whole, BTreeMap<String, Value>>,
}

impl Tileset {
    pub fn new(def: TilesetDef, budget: &mut MapBudget) -> Result<Self> {
        let mut tags = BTreeMap::<_, Vec<_>>::new();
        for (index, tag) in def.enum_tags.iter().enumerate() {
            tag.tile_ids.iter().for_each(|tile| tags.entry(*tile).or_default().push(index));
        }
        if tags.values().any(|own| own.len() > MAX_TILE_TAGS) {
            return Err(Error::too_large(MAX_TILE_TAGS, "enum tags on one tile"));
        }
        let names = def.enum_tags.into_iter().map(|tag| tag.enum_value_id).collect();
        let mut data = BTreeMap::new();
        for own in def.custom_data {
            let properties = custom_data(own.data)?;
            budget.spend_members(&properties)?;
            data.insert(own.tile_id, properties);
        }
        Ok(Self { tile_size: def.tile_grid_size, names, tags, data })
    }

    pub fn describes(&self, tile: &Tile) -> bool {
        self.tags.contains_key(&tile.id) || self.data.contains_key(&tile.id)
    }

    /// The label of a stack with these tags, and with the custom data of these tiles, lowest first.
    fn label(
        &self,
        tags: &BTreeSet<&usize>,
        tiles: &[u32],
        budget: &mut MapBudget,
    ) -> Result<Label> {
        let names: Vec<_> = tags.iter().map(|index| self.names[**index].as_str()).collect();
        let mut label = Label { class: names.join(" "), ..Label::default() };
        for data in tiles.iter().filter_map(|tile| self.data.get(&Whole(*tile))) {
            budget.spend_members(data)?;
            label.properties.extend(data.clone());
        }
        label.properties.extend(names.iter().map(|name| ((*name).into(), Value::Bool(true))));
        Ok(label)
    }

    fn tags(&self, tile: &Tile) -> &[usize] {
        self.tags.get(&tile.id).map_or(&[], Vec::as_slice)
    }
}

/// An IntGrid layer. It has a kind for every value that is defined, used here or not, so that rules
/// decide alike in every level.
pub fn values(layer: &Layer, defined: &[(u32, Label)], budget: &mut MapBudget) -> Result<Grid> {
    let size = DVec2::splat(layer.grid_size);
    let mut cells = read_values(layer, budget.spend_cells(layer.columns, layer.rows)?)?;
    let mut kinds = Vec::new();
    let mut add_kind = |tag, label| {
        let kind = TileKind {
            tag,
            label,
            picture: Figure::rectangle(size),
            art: None,
            shapes: Vec::new(),
        };
        budget.spend_tile(&kind)?;
        kinds.push(kind);
        Ok::<_, Error>(kinds.len() as u32)
    };
    let mut kind_of_value = FnvHashMap::from_iter([(0, 0)]);
    for (value, label) in defined {
        kind_of_value.insert(*value, add_kind(*value, label.clone())?);
    }
    for run in cells.chunk_by_mut(|a, b| a == b) {
        let value = run[0];
        let kind = match kind_of_value.get(&value) {
            Some(kind) => *kind,
            None => {
                let kind = add_kind(value, Label::default())?;
                *kind_of_value.entry(value).or_insert(kind)
            }
        };
        run.fill(kind);
    }
    let patches = vec![Patch { origin: IVec2::ZERO, columns: layer.columns as usize, cells }];
    Ok(Grid { lattice: Lattice::rectangular(size), paint: Paint::Values, kinds, patches })
}

/// Each value's number, and a label with its name and, as the class, that of its group.
pub fn defined_values(layer: &LayerDef, budget: &mut MapBudget) -> Result<Vec<(u32, Label)>> {
    let groups = layer.int_grid_values_groups.iter();
    let groups: BTreeMap<_, _> = groups.map(|group| (group.uid, &group.identifier)).collect();
    let values = layer.int_grid_values.iter().zip(1..).map(move |(value, place)| {
        let group = value.group_uid.and_then(|uid| groups.get(&uid)?.as_deref());
        let name = value.identifier.as_deref().unwrap_or("");
        let label = Label { class: group.unwrap_or("").into(), ..Label::named(name) };
        budget.spend_label(&label)?;
        Ok((value.value.unwrap_or(place), label))
    });
    values.filter(|value| !matches!(value, Ok((0, _)))).collect()
}

fn read_values(layer: &Layer, count: usize) -> Result<Vec<u32>> {
    match (&layer.int_grid_csv, &layer.int_grid) {
        (Some(list), _) if list.len() == count => Ok(list.iter().map(|value| value.0).collect()),
        (Some(list), _) => {
            Err(Error::invalid(format!("intGridCsv has {} values for {count} cells", list.len())))
        }
        (None, Some(list)) => {
            let mut cells = vec![0; count];
            for cell in list {
                let Whole(index) = cell.coord_id;
                let outside = || Error::invalid(format!("coordId {index} is outside the layer"));
                *cells.get_mut(index as usize).ok_or_else(outside)? =
                    u32::try_from(cell.v).map_or(0, |value| value + 1);
            }
            Ok(cells)
        }
        (None, None) => Err(Error::invalid("it has no intGridCsv")),
    }
}

/// A layer of pictures. Tiles that are stacked at one position become one, with all of their tags
/// and custom data.
pub fn art(
    tiles: &[Tile],
    grid_size: f64,
    tileset: Option<&Tileset>,
    paint: Paint,
    budget: &mut MapBudget,
) -> Result<Grid> {
    let size = tileset.and_then(|set| set.tile_size).unwrap_or(grid_size);
    let size = in_range("tile size", DVec2::splat(size))?;
    let tags = |tile| tileset.map_or(&[][..], |set| set.tags(tile));
    let lattice = Lattice::rectangular(DVec2::splat(grid_size));
    let mut grid = Grid { lattice, paint, kinds: Vec::new(), patches: Vec::new() };

    let mut sorted: Vec<_> = tiles.iter().collect();
    sorted.sort_by(|a, b| a.px[1].total_cmp(&b.px[1]).then(a.px[0].total_cmp(&b.px[0])));
    let mut known = FnvHashMap::default();
    for stack in sorted.chunk_by(|a, b| a.px == b.px) {
        // Later tiles are drawn on top.
        let top = stack.iter().rfind(|tile| tileset.is_some_and(|set| set.describes(tile)));
        let top = top.unwrap_or(&stack[stack.len() - 1]);
        let all_tags: BTreeSet<_> = stack.iter().flat_map(|tile| tags(tile)).collect();
        let has_data = |tile: &&&Tile| tileset.is_some_and(|set| set.data.contains_key(&tile.id));
        let with_data: Vec<_> = stack.iter().filter(has_data).map(|tile| tile.id.0).collect();
        let position = in_range("position of a tile", Vec2::from(top.px).as_dvec2())?;
        let cell = (position / grid_size).round();
        // Rules can put a tile off the grid.
        let shift = position - cell * grid_size;

        let shift_bits = [shift.x.to_bits(), shift.y.to_bits()];
        let key = (top.id.0, top.flips.0, shift_bits, all_tags, with_data);
        let kind = match known.get(&key) {
            Some(kind) => *kind,
            None => {
                let label = tileset.map(|set| set.label(&key.3, &key.4, budget)).transpose()?;
                let kind = picture(top, size, shift, label.unwrap_or_default());
                budget.spend_tile(&kind)?;
                grid.kinds.push(kind);
                *known.entry(key).or_insert(grid.kinds.len() as u32)
            }
        };
        append(&mut grid.patches, cell.as_ivec2(), kind);
    }
    Ok(grid)
}

fn picture(tile: &Tile, size: DVec2, shift: DVec2, label: Label) -> TileKind {
    let mirrored = DVec2::new(f64::from(tile.flips.0 & 1), f64::from(tile.flips.0 >> 1 & 1));
    let transform = DAffine2::from_translation(shift + mirrored * size)
        * DAffine2::from_scale(1.0 - 2.0 * mirrored);
    TileKind {
        tag: tile.id.0,
        label,
        picture: Figure::rectangle(size).transformed(transform),
        art: None,
        shapes: Vec::new(),
    }
}

/// Each patch is a run of cells in one row.
fn append(patches: &mut Vec<Patch>, cell: IVec2, kind: u32) {
    let end = |run: &Patch| run.origin.saturating_add(IVec2::X * run.columns as i32);
    match patches.last_mut().filter(|run| end(run) == cell) {
        Some(run) => {
            run.cells.push(kind);
            run.columns += 1;
        }
        None => patches.push(Patch { origin: cell, columns: 1, cells: vec![kind] }),
    }
}
