//! A world kept twice: in the library, and as a plain list. Random edits change both.

use surefoot::{Collider2, ColliderId, Role, Rotation2, Travel, Vec2, World2, vec2};

use super::figures::{Dice, Figure, Grid, Kind};
use super::reference::{Blob, around};

/// Where colliders lie, and how large they are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    Uniform,
    Clustered,
    MixedSizes,
    Outliers,
    PiledUp,
    Row,
    Column,
}

#[derive(Clone)]
pub struct Entry {
    pub key: Option<u64>,
    pub role: Role,
    pub layers: u32,
    pub mask: u32,
    pub tag: u32,
    pub is_enabled: bool,
    pub figure: Figure,
    pub grid: Option<Grid>,
    pub blobs: Vec<Blob>,
    pub bounds: Option<Blob>,
}

impl Entry {
    pub fn new(figure: Figure, role: Role, key: Option<u64>) -> Self {
        let blobs = figure.blobs();
        Self {
            key,
            role,
            layers: 1,
            mask: u32::MAX,
            tag: 0,
            is_enabled: true,
            figure,
            grid: None,
            bounds: around(&blobs),
            blobs,
        }
    }

    fn change(&mut self, change: impl FnOnce(&mut Figure)) {
        change(&mut self.figure);
        self.blobs = self.figure.blobs();
        self.bounds = around(&self.blobs);
    }

    fn reshape(&mut self, like: Figure) {
        self.change(|figure| *figure = like.at(figure.position).turned(figure.degrees));
    }

    pub fn insert_into(&self, world: &mut World2) -> ColliderId {
        let mut collider =
            Collider2::from(self.figure.placed()).layers(self.layers).mask(self.mask).tag(self.tag);
        collider = match self.role {
            Role::Body => collider,
            Role::Scenery => collider.scenery(),
            Role::Zone => collider.zone(),
        };
        if let Some(key) = self.key {
            collider = collider.key(key);
        }
        let id = world.insert(collider).unwrap();
        if !self.is_enabled {
            world.set_enabled(id, false).unwrap();
        }
        id
    }
}

#[derive(Default)]
pub struct Model {
    pub world: World2,
    /// In order of insertion.
    pub entries: Vec<(ColliderId, Entry)>,
}

impl Model {
    pub fn insert(&mut self, entry: Entry) {
        self.entries.push((entry.insert_into(&mut self.world), entry));
    }

    pub fn set_tile(&mut self, index: usize, cell: surefoot::IVec2, kind: Option<usize>) {
        let (id, entry) = &mut self.entries[index];
        let grid = entry.grid.as_mut().unwrap();
        self.world.set_tile(*id, cell, grid.set(cell, kind)).unwrap();
        let figure = grid.figure();
        entry.reshape(figure);
    }
}

/// Makes up colliders and edits.
pub struct Author {
    pub dice: Dice,
    pub layout: Layout,
    pub origin: Vec2,
    /// The number of colliders that the layout has room for.
    pub count: usize,
    /// Only upright boxes that are bodies and all meet, which the library has faster ways for.
    pub is_plain: bool,
}

impl Author {
    pub fn position(&mut self) -> Vec2 {
        let (dice, count) = (&mut self.dice, self.count as f32 + 1.0);
        let reach = 6.0 * count.sqrt().ceil();
        self.origin
            + match self.layout {
                Layout::Outliers if dice.one_in(20) => {
                    dice.vector(9.0) * dice.pick(&[1e3, 1e5, 1e8])
                }
                Layout::Uniform | Layout::MixedSizes | Layout::Outliers => dice.vector(reach),
                Layout::Clustered => dice.cell(1).as_vec2() * 900.0 + dice.vector(reach / 4.0),
                Layout::PiledUp => dice.vector(2.0) * dice.pick(&[0.0, 1.0]),
                Layout::Row => vec2(dice.number(-3.0 * count, 3.0 * count), 0.0),
                Layout::Column => vec2(0.0, dice.number(-3.0 * count, 3.0 * count)),
            }
    }

    fn figure(&mut self) -> Figure {
        let dice = &mut self.dice;
        if self.layout == Layout::MixedSizes && dice.one_in(8) {
            let stretch = [vec2(200.0, 1.0), vec2(1.0, 200.0), vec2(30.0, 30.0), vec2(0.25, 0.25)];
            Figure::rect(dice.size(4.0) * dice.pick(&stretch))
        } else if self.is_plain || dice.rng.bool() {
            dice.figure(Kind::Box)
        } else {
            let kinds = if dice.one_in(3) { 12 } else { 8 };
            let kind = dice.pick(&Kind::ALL[..kinds]);
            dice.figure(kind)
        }
    }

    pub fn layers(&mut self) -> u32 {
        self.dice.pick(&[1, 1, 2, 2, 3, 6, 1 << 31, u32::MAX, 0])
    }

    fn mask(&mut self) -> u32 {
        if !self.is_plain && self.dice.one_in(4) { self.layers() } else { u32::MAX }
    }

    pub fn entry(&mut self) -> Entry {
        let grid = (!self.is_plain && self.dice.one_in(20)).then(|| self.dice.grid());
        let (figure, roles): (_, &[Role]) = match &grid {
            Some(grid) => (grid.figure(), &[Role::Scenery, Role::Scenery, Role::Zone]),
            None if self.is_plain => (self.figure(), &[Role::Body]),
            None => (
                self.figure(),
                &[Role::Body, Role::Body, Role::Body, Role::Scenery, Role::Scenery, Role::Zone],
            ),
        };
        let key = (!self.dice.one_in(5)).then(|| self.dice.rng.u64(..=self.count as u64));
        Entry {
            layers: self.layers().max(u32::from(self.is_plain)),
            mask: self.mask(),
            tag: self.dice.rng.u32(..4),
            grid,
            ..Entry::new(figure.at(self.position()), self.dice.pick(roles), key)
        }
    }

    pub fn model(&mut self) -> Model {
        let mut model = Model::default();
        (0..self.count).for_each(|_| model.insert(self.entry()));
        model
    }

    /// New places for a few, many or all of the colliders.
    pub fn moves(&mut self, model: &Model) -> Vec<(usize, Vec2)> {
        let (rarity, jumps) = (self.dice.pick(&[1, 2, 10]), self.dice.pick(&[4, 200]));
        let mut moves = Vec::new();
        for (index, (_, entry)) in model.entries.iter().enumerate() {
            if self.dice.one_in(rarity) {
                let near = (entry.figure.position + self.dice.displacement(9.0))
                    .clamp(Vec2::splat(-1e9), Vec2::splat(1e9));
                moves.push((index, if self.dice.one_in(jumps) { self.position() } else { near }));
            }
        }
        self.dice.rng.shuffle(&mut moves);
        moves
    }

    pub fn move_in_bulk(&mut self, model: &mut Model) {
        let moves = self.moves(model);
        let (ids, positions): (Vec<_>, Vec<_>) =
            moves.iter().map(|&(index, to)| (model.entries[index].0, to)).unzip();
        let travel = self.dice.pick(&[Travel::Teleport, Travel::Swept]);
        model.world.set_positions(&ids, &positions, travel).unwrap();
        for (index, to) in moves {
            model.entries[index].1.change(|figure| figure.position = to);
        }
    }

    /// Adds, removes or changes one collider.
    pub fn edit(&mut self, model: &mut Model) {
        if model.entries.is_empty() || self.dice.one_in(8) {
            return model.insert(self.entry());
        }
        let index = self.dice.rng.usize(..model.entries.len());
        let (world, (id, entry)) = (&mut model.world, &mut model.entries[index]);
        let id = *id;
        match (self.dice.rng.u32(..7), &entry.grid) {
            (0, _) => {
                world.remove(id).unwrap();
                model.entries.remove(index);
            }
            (1, _) => {
                entry.is_enabled = !self.dice.one_in(3);
                world.set_enabled(id, entry.is_enabled).unwrap();
            }
            (2, _) => {
                (entry.layers, entry.mask) = (self.layers(), self.mask());
                world.set_layers(id, entry.layers, entry.mask).unwrap();
            }
            (3, _) => {
                let degrees = if self.is_plain { 90.0 } else { self.dice.degrees() };
                entry.change(|figure| figure.degrees = degrees);
                world.set_rotation(id, Rotation2::from_degrees(degrees)).unwrap();
            }
            (4 | 5, Some(grid)) => {
                let kind = (!self.dice.one_in(3)).then(|| self.dice.tile_kind(grid));
                model.set_tile(index, self.dice.cell(3), kind);
            }
            (4, None) => {
                entry.reshape(self.figure());
                world.set_shape(id, entry.figure.shape.clone()).unwrap();
            }
            _ => {
                let position = self.position();
                entry.change(|figure| figure.position = position);
                world.teleport(id, position).unwrap();
            }
        }
    }
}
