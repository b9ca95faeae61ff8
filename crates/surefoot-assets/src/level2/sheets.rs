//! Sorts a grid's cells into tile layers: one for its solids, one for each way that its one-way tiles
//! face, and one for each of its zones.

use std::collections::BTreeMap;
use std::sync::Arc;

use fnv::{FnvHashMap, FnvHashSet};
use glam::{DVec2, IVec2, Vec2};
use surefoot::{Label, Placed2, Tile, TileId, TileLayer};

use super::build::{figures, union};
use super::facing::facing;
use super::keys::{KeySpace, id_of};
use super::lattice::Slots;
use super::rules::Decision;
use super::{Figure, Grid, Lattice, Layer, Outline, TileKind};
use crate::budget::Budget;
use crate::limits::MAX_STACKED_TILES;
use crate::{Error, Result, Role};

/// A world stores cells in square blocks with this many bits to a side.
const BLOCK_BITS: i32 = 5;

/// About this many corners of a tile's shapes take the memory of one block.
const POINTS_IN_BLOCK: usize = 32;

/// The cells of a layer that make one collider.
pub(super) struct Sheet {
    pub role: Role,
    pub facing: Vec2,
    pub label: Label,
    pub key: (KeySpace, u32),
    pub tiles: TileLayer,
}

/// Kinds of tile that share a collider.
struct Group {
    role: Role,
    facing: Vec2,
    label: Label,
    /// What tells it from the layer's other groups of that role. It is empty for the usual one.
    mark: String,
    /// More than one only where tiles that lie off the grid share a cell.
    sheets: Vec<Cells>,
}

struct Cells {
    tiles: TileLayer,
    /// By kind, and by the bits of the cell's corner within its slot.
    ids: FnvHashMap<(usize, [u64; 2]), TileId>,
    blocks: FnvHashSet<IVec2>,
    last_block: Option<IVec2>,
}

/// What becomes of one kind of tile.
struct Plan {
    group: usize,
    cover: Cover,
    label: Arc<Label>,
    /// The cost of its shapes, of which a slanted grid needs a copy for each place within a slot.
    blocks: usize,
}

/// What one kind of tile covers, from its cell's corner.
enum Cover {
    Slot,
    Shape(Placed2),
}

/// `blocks` counts those of the whole level.
pub(super) fn sheets(
    layer: &Layer,
    grid: &Grid,
    decisions: &[Decision<'_>],
    blocks: &mut Budget,
) -> Result<Vec<Sheet>> {
    let slots = grid.lattice.slots();
    let (mut groups, group_of_kind) = groups(layer, decisions);
    if groups.is_empty() {
        return Ok(Vec::new());
    }
    let mut plans = Vec::new();
    for ((kind, decision), group) in grid.kinds.iter().zip(decisions).zip(group_of_kind) {
        let cover = group.map(|_| cover(kind, &grid.lattice, decision.whole_layer)).transpose();
        let cover = cover.map_err(|cause| at_tile(cause, kind))?.flatten();
        plans.push(group.zip(cover).map(|(group, cover)| {
            let points: usize = figures(kind).map(|figure| figure.points().len()).sum();
            Plan {
                group,
                cover,
                label: kind.label.clone().into(),
                blocks: points / POINTS_IN_BLOCK,
            }
        }));
    }
    for (cell, kind) in grid.cells() {
        if let Some(Some(plan)) = plans.get(kind) {
            let (slot, corner) = slots.of(cell);
            let cells = groups[plan.group].with_room(slot, &slots)?;
            let key = (kind, [corner.x.to_bits(), corner.y.to_bits()]);
            let id = match cells.ids.get(&key) {
                Some(id) => *id,
                None => {
                    blocks.spend(plan.blocks)?;
                    let kind = &grid.kinds[kind];
                    let added = cells.tiles.add_tile(plan.tile(corner).tag(kind.tag));
                    *cells.ids.entry(key).or_insert(added.map_err(|cause| at_tile(cause, kind))?)
                }
            };
            cells.set(slot, id, blocks)?;
        }
    }
    Ok(groups.into_iter().flat_map(|group| group.finish(layer.id)).collect())
}

/// The groups, solids first, and for each kind the index of its own.
fn groups(layer: &Layer, decisions: &[Decision<'_>]) -> (Vec<Group>, Vec<Option<usize>>) {
    let mut members = BTreeMap::<_, (Vec2, Label, Vec<usize>)>::new();
    for (index, (item, decision)) in layer.items().zip(decisions).enumerate() {
        let facing = facing(item, layer);
        let (mark, label) = match (decision.role, item.tile) {
            (Role::Ignored, _) => continue,
            (Role::Zone, Some(kind)) => zone(kind, &layer.label, decision.whole_layer),
            (Role::OneWay, _) if facing != Vec2::NEG_Y => (facing.to_string(), layer.label.clone()),
            _ => (String::new(), layer.label.clone()),
        };
        let entry = members.entry((decision.role, mark));
        let (_, shared, kinds) = entry.or_insert_with(|| (facing, label.clone(), Vec::new()));
        shared.properties.retain(|name, value| label.properties.get(name) == Some(value));
        kinds.push(index);
    }
    let mut group_of_kind = vec![None; decisions.len()];
    let mut groups = Vec::new();
    for ((role, mark), (facing, label, kinds)) in members {
        kinds.into_iter().for_each(|kind| group_of_kind[kind] = Some(groups.len()));
        groups.push(Group { role, facing, label, mark, sheets: Vec::new() });
    }
    (groups, group_of_kind)
}

/// The mark and the label of the zone that a tile belongs to. Tiles that say the same of themselves
/// are one zone, so that a pool drawn with nine tiles is entered once.
fn zone(kind: &TileKind, layer: &Label, whole_layer: bool) -> (String, Label) {
    let own = &kind.label;
    let mut label = layer.clone();
    let mark = if let Some(name) = [&own.name, &own.class].into_iter().find(|n| !n.is_empty()) {
        (label.name, label.class) = (name.clone(), own.class.clone());
        format!("{name}/{}", own.class)
    } else if whole_layer {
        return (String::new(), label);
    } else if own.properties.is_empty() {
        label.name = format!("tile {}", kind.tag);
        label.name.clone()
    } else {
        format!("{:?}", own.properties)
    };
    label.properties.extend(own.properties.clone());
    (mark, label)
}

fn cover(kind: &TileKind, lattice: &Lattice, marks_cell: bool) -> surefoot::Result<Option<Cover>> {
    let size = lattice.steps.x_axis + lattice.steps.y_axis;
    let is_rectangular = *lattice == Lattice::rectangular(size);
    let corners = lattice.outline.points();
    let is_cell = |figure: &Figure| {
        let points = figure.points();
        let has_corners = corners.iter().all(|corner| points.contains(corner));
        has_corners
            && match &figure.outline {
                Outline::Pixels(mask) => mask.count() == mask.width() * mask.height(),
                outline => matches!(outline, Outline::Rectangle(_)),
            }
    };
    // The box round a diamond or a hexagon would cover parts of its neighbours.
    let has_pixels = matches!(kind.picture.outline, Outline::Pixels(_));
    let fills_cell = kind.shapes.is_empty() && !has_pixels && (marks_cell || !is_rectangular);
    // The world is fastest with full cells, so a rectangle drawn round the whole cell becomes one.
    if is_rectangular && (fills_cell || figures(kind).all(is_cell)) {
        return Ok(Some(Cover::Slot));
    }
    let shape = if fills_cell {
        union([&lattice.outline], Vec2::ZERO)
    } else {
        union(figures(kind), Vec2::ZERO)
    };
    Ok(shape?.map(Cover::Shape))
}

fn at_tile(cause: surefoot::Error, kind: &TileKind) -> Error {
    Error::invalid(cause).at(format!("tile {}", kind.tag))
}

impl Group {
    /// The first sheet in which `slot` is empty.
    fn with_room(&mut self, slot: IVec2, slots: &Slots<'_>) -> Result<&mut Cells> {
        let depth = self.sheets.iter().take_while(|cells| cells.tiles.get(slot).is_some()).count();
        if depth == MAX_STACKED_TILES {
            return Err(Error::too_large(MAX_STACKED_TILES, "colliding tiles in one cell"));
        }
        if depth == self.sheets.len() {
            self.sheets.push(Cells {
                tiles: TileLayer::new(slots.size.as_vec2()).map_err(Error::invalid)?,
                ids: FnvHashMap::default(),
                blocks: FnvHashSet::default(),
                last_block: None,
            });
        }
        Ok(&mut self.sheets[depth])
    }

    fn finish(self, layer_id: u32) -> impl Iterator<Item = Sheet> {
        let Self { role, facing, label, mark, sheets } = self;
        sheets.into_iter().enumerate().map(move |(depth, cells)| {
            let key = match role {
                _ if depth > 0 || !mark.is_empty() => {
                    (KeySpace::MoreTiles, id_of(&format!("{layer_id} {role} {depth} {mark}")))
                }
                Role::Solid => (KeySpace::SolidTiles, layer_id),
                Role::OneWay => (KeySpace::OneWayTiles, layer_id),
                _ => (KeySpace::ZoneTiles, layer_id),
            };
            Sheet { role, facing, label: label.clone(), key, tiles: cells.tiles }
        })
    }
}

impl Plan {
    /// `corner` is that of the cell, within its slot.
    fn tile(&self, corner: DVec2) -> Tile {
        let tile = match &self.cover {
            Cover::Slot => Tile::full(),
            Cover::Shape(shape) => Tile::shaped(Placed2 {
                position: shape.position + corner.as_vec2(),
                ..shape.clone()
            }),
        };
        tile.label(self.label.clone())
    }
}

impl Cells {
    fn set(&mut self, slot: IVec2, id: TileId, blocks: &mut Budget) -> Result<()> {
        let block = slot >> BLOCK_BITS;
        if self.last_block.replace(block) != Some(block) && self.blocks.insert(block) {
            blocks.spend(1)?;
        }
        self.tiles.set(slot, Some(id)).map_err(Error::invalid)
    }
}
