//! Turns glTF meshes into the scene's, each when a node first uses it.

use std::collections::BTreeMap;

use glam::DVec3;

use super::buffers::Buffers;
use super::json::{Document, Index, Primitive};
use super::{accessor, draco, item, pose};
use crate::budget::Budget;
use crate::formats3d::builder::SceneBuilder;
use crate::formats3d::vertices::Vertices;
use crate::limits::MAX_TRIANGLES;
use crate::{Error, Result};

/// How a primitive's indices make triangles.
#[derive(Clone, Copy, PartialEq)]
enum Mode {
    List,
    Strip,
    Fan,
}

pub(super) struct Meshes<'a> {
    pub buffers: Buffers<'a>,
    document: &'a Document,
    /// Where each of the document's meshes is in the scene, with the bits of any weights that a node
    /// gave it.
    scene_indices: BTreeMap<(usize, Option<Vec<u64>>), usize>,
    materials: Vec<Option<u32>>,
    /// By accessor, since many primitives may share one.
    vertices: Vec<Option<Vertices>>,
    pub vertex_budget: Budget,
    index_budget: Budget,
}

impl<'a> Meshes<'a> {
    pub fn new(
        document: &'a Document,
        buffers: Buffers<'a>,
        builder: &mut SceneBuilder,
    ) -> Result<Self> {
        let names = document.materials.iter().map(|material| material.name.as_deref());
        Ok(Self {
            buffers,
            document,
            scene_indices: BTreeMap::new(),
            materials: names
                .map(|name| builder.material(name.unwrap_or("")))
                .collect::<Result<_>>()?,
            vertices: document.accessors.iter().map(|_| None).collect(),
            vertex_budget: Budget::vertices(),
            index_budget: Budget::new(3 * MAX_TRIANGLES, "corners of triangles"),
        })
    }

    /// The index in the scene of one of the document's meshes, with these morph `weights` or its own.
    pub fn get(
        &mut self,
        index: Index,
        weights: Option<&[f64]>,
        builder: &mut SceneBuilder,
    ) -> Result<usize> {
        let source = item(&self.document.meshes, "mesh", index)?;
        let key = (index.0, weights.map(|list| list.iter().map(|w| w.to_bits()).collect()));
        if let Some(&mesh) = self.scene_indices.get(&key) {
            return Ok(mesh);
        }
        if weights.is_some() {
            // Any number of nodes can ask for a copy of their own.
            let targets = source.primitives.iter().map(|primitive| 1 + primitive.targets.len());
            self.vertex_budget.spend(targets.sum::<usize>())?;
            self.buffers.budget.spend(source.name.as_ref().map_or(0, String::len))?;
        }
        let mesh = builder.add_mesh(source.name.as_deref().unwrap_or_default());
        for (number, primitive) in source.primitives.iter().enumerate() {
            self.add_primitive(primitive, weights.unwrap_or(&source.weights), mesh, builder)
                .map_err(|e| e.at(format_args!("mesh {}, primitive {number}", index.0)))?;
        }
        self.scene_indices.insert(key, mesh);
        Ok(mesh)
    }

    fn add_primitive(
        &mut self,
        primitive: &Primitive,
        weights: &[f64],
        mesh: usize,
        builder: &mut SceneBuilder,
    ) -> Result<()> {
        let mode = match primitive.mode.map_or(4, |mode| mode.0) {
            // Points and lines.
            0..=3 => return Ok(()),
            4 => Mode::List,
            5 => Mode::Strip,
            6 => Mode::Fan,
            other => return Err(Error::invalid(format_args!("mode {other} is unknown"))),
        };
        let Some(position) = primitive.attributes.position else {
            return Ok(());
        };
        let material = match primitive.material {
            Some(material) => *item(&self.materials, "material", material)?,
            None => None,
        };
        let accessor = item(&self.document.accessors, "accessor", position)?;
        let draco = (primitive.extensions.draco.as_ref())
            .map(|it| draco::unpack(&mut self.buffers, it, accessor, &mut self.index_budget));
        let (unpacked, faces) = draco.transpose()?.unzip();
        let mut unpacked = unpacked.flatten();
        let base = match (&mut unpacked, &mut self.vertices[position.0]) {
            (Some(vertices), _) | (_, Some(vertices)) => vertices,
            (_, unread) => {
                let budget = &mut self.vertex_budget;
                let positions = accessor::read(&mut self.buffers, position, budget, DVec3::from)?;
                let vertices = Vertices::collect(positions);
                unread.insert(vertices.map_err(|error| accessor::at_accessor(error, position))?)
            }
        };
        let (indices, mode) = match (faces, primitive.indices) {
            // Draco holds whole triangles, even for a strip.
            (Some(faces), _) => (faces, Mode::List),
            (None, Some(indices)) => {
                (accessor::read_indices(&mut self.buffers, indices, &mut self.index_budget)?, mode)
            }
            (None, None) => {
                self.index_budget.spend(accessor.count.0)?;
                ((0..accessor.count.0 as u32).collect(), mode)
            }
        };
        let mut morphed =
            pose::morphed(base, primitive, weights, &mut self.buffers, &mut self.vertex_budget)?;
        let vertices = morphed.as_mut().unwrap_or(base);
        triangles(&indices, mode)?.try_for_each(|t| builder.add_face(mesh, vertices, &t, material))
    }
}

fn triangles(indices: &[u32], mode: Mode) -> Result<impl Iterator<Item = [u32; 3]>> {
    let count = match mode {
        Mode::List if !indices.len().is_multiple_of(3) => {
            let cause = format!("{} corners do not make whole triangles", indices.len());
            return Err(Error::invalid(cause));
        }
        Mode::List => indices.len() / 3,
        Mode::Strip | Mode::Fan => indices.len().saturating_sub(2),
    };
    Ok((0..count).map(move |i| {
        let corners = match mode {
            Mode::List => [3 * i, 3 * i + 1, 3 * i + 2],
            // Every second triangle of a strip is turned over, so that all face one way.
            Mode::Strip => [i, i + 1 + i % 2, i + 2 - i % 2],
            Mode::Fan => [i + 1, i + 2, 0],
        };
        corners.map(|corner| indices[corner])
    }))
}
