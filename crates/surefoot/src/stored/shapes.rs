//! Shapes, to and from their stored form, and the tables of what they share.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::numbers::{
    load_precise, load_rotation, load_sum, load_vector, store_rotation, store_vector,
};
use super::{labels, require, v1};
use crate::error::check_size;
use crate::math::Pose;
use crate::shape::{Compound, CompoundMember, Form, Part, Primitive};
use crate::{Error, Label, Result, Shape, Space};

/// How a dimension stores the shapes that only it has.
pub trait Storable: Space {
    /// What its terrain shares, once that has been read.
    type Shared: Default;

    fn store_hull(hull: &Self::Hull) -> v1::Hull;
    fn load_hull(stored: &v1::Hull) -> Result<Self::Hull>;
    fn store_terrain(terrain: &Self::Terrain, writer: &mut Writer) -> Result<v1::Shape>;
    fn load_shared(tables: &v1::Tables, reader: &Reader<Self>) -> Result<Self::Shared>;
    fn load_terrain(stored: &v1::Shape, shared: &Self::Shared) -> Result<Shape<Self>>;
}

#[derive(Default)]
pub struct Writer {
    pub(crate) tables: v1::Tables,
    /// By the address of what was stored.
    indices: FxHashMap<usize, v1::Index>,
}

impl Writer {
    /// The index of something in its table, to which it is added if this is its first use.
    pub(crate) fn once<T, S>(
        &mut self,
        shared: &Arc<T>,
        table: fn(&mut v1::Tables) -> &mut Vec<S>,
        store: impl FnOnce(&mut Self) -> Result<S>,
    ) -> Result<v1::Index> {
        let address = Arc::as_ptr(shared).addr();
        if let Some(&index) = self.indices.get(&address) {
            return Ok(index);
        }
        let stored = store(self)?;
        let table = table(&mut self.tables);
        let index = table.len() as v1::Index;
        table.push(stored);
        self.indices.insert(address, index);
        Ok(index)
    }

    pub(crate) fn label(&mut self, label: Option<&Arc<Label>>) -> Result<Option<v1::Index>> {
        let store = |label| self.once(label, |tables| &mut tables.labels, |_| labels::store(label));
        label.map(store).transpose()
    }

    pub(crate) fn shape<V: Storable>(&mut self, shape: &Shape<V>) -> Result<v1::Shape> {
        match &shape.0 {
            Form::Primitive(primitive) => self.convex(primitive).map(v1::Shape::Convex),
            Form::Compound(compound) => self.compound(compound).map(v1::Shape::Compound),
            Form::Terrain(terrain) => V::store_terrain(terrain, self),
            Form::Invalid(error) => Err(Error::clone(error)),
        }
    }

    pub(crate) fn compound<V: Storable>(&mut self, own: &Arc<Compound<V>>) -> Result<v1::Index> {
        let store = |writer: &mut Self| own.members.iter().map(|it| writer.piece(it)).collect();
        self.once(own, |tables| &mut tables.compounds, store)
    }

    fn piece<V: Storable>(&mut self, member: &CompoundMember<V>) -> Result<v1::Piece> {
        Ok(v1::Piece {
            convex: self.convex(&member.primitive)?,
            position: (0..V::AXES).map(|axis| member.pose.position[axis].to_bits()).collect(),
            rotation: store_rotation(&member.pose.rotation),
            child: if let Part::Child(index) = member.part { Some(index) } else { None },
        })
    }

    fn convex<V: Storable>(&mut self, primitive: &Primitive<V>) -> Result<v1::Convex> {
        Ok(match *primitive {
            Primitive::Box { half } => v1::Convex::Box { half_size: store_vector(half) },
            Primitive::Round { start, end, radius } => v1::Convex::Round {
                start: store_vector(start),
                end: store_vector(end),
                radius: radius.to_bits(),
            },
            Primitive::Hull(ref hull) => {
                let store = |_: &mut Self| Ok(V::store_hull(hull));
                v1::Convex::Hull(self.once(hull, |tables| &mut tables.hulls, store)?)
            }
        })
    }
}

pub(crate) fn look_up<T: Clone>(table: &[T], index: v1::Index) -> Result<T> {
    let missing = Error::Invalid("it refers to a shape or a label that it does not hold");
    table.get(index as usize).cloned().ok_or(missing)
}

/// The tables, once they have been read.
pub struct Reader<V: Storable> {
    labels: Vec<Arc<Label>>,
    hulls: Vec<Arc<V::Hull>>,
    pub(crate) compounds: Vec<Arc<Compound<V>>>,
    shared: V::Shared,
}

impl<V: Storable> Reader<V> {
    pub(crate) fn new(tables: &v1::Tables) -> Result<Self> {
        let mut reader = Self {
            labels: Self::table(&tables.labels, labels::load)?,
            hulls: Self::table(&tables.hulls, V::load_hull)?,
            compounds: Vec::new(),
            shared: Default::default(),
        };
        reader.compounds = Self::table(&tables.compounds, |pieces| {
            Compound::new(pieces.iter().map(|piece| reader.piece(piece)).collect::<Result<_>>()?)
        })?;
        reader.shared = V::load_shared(tables, &reader)?;
        Ok(reader)
    }

    pub(crate) fn table<S, T>(stored: &[S], load: impl Fn(&S) -> Result<T>) -> Result<Vec<Arc<T>>> {
        stored.iter().map(|stored| load(stored).map(Arc::new)).collect()
    }

    pub(crate) fn label(&self, index: Option<v1::Index>) -> Result<Option<Arc<Label>>> {
        index.map(|index| look_up(&self.labels, index)).transpose()
    }

    pub(crate) fn shape(&self, stored: &v1::Shape) -> Result<Shape<V>> {
        let shape = match stored {
            v1::Shape::Convex(convex) => Shape(Form::Primitive(self.convex(convex)?)),
            v1::Shape::Compound(index) => Shape(Form::Compound(look_up(&self.compounds, *index)?)),
            _ => V::load_terrain(stored, &self.shared)?,
        };
        shape.check().map(|()| shape)
    }

    fn piece(&self, stored: &v1::Piece) -> Result<CompoundMember<V>> {
        let position = load_precise::<V>("position of a compound's piece", &stored.position)?;
        Ok(CompoundMember {
            primitive: self.convex(&stored.convex)?,
            pose: Pose { position, rotation: load_rotation(&stored.rotation)? },
            part: stored.child.map_or(Part::Whole, Part::Child),
        })
    }

    fn convex(&self, stored: &v1::Convex) -> Result<Primitive<V>> {
        Ok(match stored {
            v1::Convex::Box { half_size } => {
                let half: V = load_sum("box's size", half_size)?;
                require(half.min_element() >= 0.0, "a box's size is negative")?;
                let sides = (0..V::AXES).filter(|&axis| half[axis] > 0.0).count();
                require(sides >= 2, "a box has no area")?;
                Primitive::Box { half }
            }
            v1::Convex::Round { start, end, radius } => Primitive::Round {
                start: load_vector("segment's start", start)?,
                end: load_vector("segment's end", end)?,
                radius: check_size("radius", f32::from_bits(*radius))?,
            },
            v1::Convex::Hull(index) => Primitive::Hull(look_up(&self.hulls, *index)?),
        })
    }
}
