//! Triangle meshes and height fields: how they are made and stored.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::height_grid::HeightGrid;
use super::packet::Packet;
use super::triangle::Triangle;
use crate::digest::Memo;
use crate::error::{check_count, check_number, check_size, check_vector};
use crate::index::{Builder, LEAF, Lane, Node};
use crate::limits::{MAX_MATERIALS, MAX_TRIANGLES};
use crate::math::Bounds;
use crate::{Error, Result};

/// Triangles to collide with, in a tree that is built once. Clones share it, so one mesh can be
/// placed many times, each with its own position, rotation and [scale](Self::scaled).
///
/// A mesh is a surface, not a solid: its triangles block from both sides, and nothing is inside it.
///
/// ```
/// use surefoot::{Collider3, Filter, Mesh, Part, World3, vec3};
///
/// let corners = [vec3(-5.0, 0.0, -5.0), vec3(-5.0, 0.0, 5.0), vec3(5.0, 0.0, 5.0), vec3(5.0, 0.0, -5.0)];
/// let floor = Mesh::new(&corners, &[[0, 1, 2], [0, 2, 3]])?;
/// let mut world = World3::new();
/// world.insert(Collider3::mesh(floor))?;
///
/// let hit = world.cast_ray([3.0, 2.0, 0.0], [0.0, -4.0, 0.0], Filter::SOLIDS)?.unwrap();
/// assert_eq!((hit.fraction, hit.target.part), (0.5, Part::Triangle(1)));
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Mesh {
    pub(super) tree: Arc<Tree>,
    pub(super) look: Arc<Look>,
}

/// What all placements of a mesh share.
#[derive(Debug)]
pub(super) struct Tree {
    pub nodes: Vec<Node<Vec3>>,
    pub root: u32,
    pub leaves: Leaves,
    pub bounds: Bounds<Vec3>,
    pub triangle_count: usize,
    /// A ray that is shorter on every axis is likely to cross only a few leaves.
    pub short_ray: f32,
    pub memo: Memo,
}

/// What a placement may have of its own.
#[derive(Clone, Debug)]
pub(super) struct Look {
    pub scale: Vec3,
    pub is_scaled: bool,
    /// By triangle. Empty if there are no materials.
    pub materials: Arc<[u16]>,
    pub names: Arc<[String]>,
    /// Of the materials and their names, and shared along with them.
    pub materials_memo: Arc<Memo>,
    /// By material. Empty while all are on.
    pub is_off: Vec<bool>,
}

#[derive(Debug)]
pub(super) enum Leaves {
    Stored(Vec<Packet>),
    /// Each leaf is two by two cells, whose triangles are made when they are needed.
    Grid(HeightGrid),
}

impl Leaves {
    /// A packet that is not stored is made in `spare`.
    #[inline(always)]
    pub fn packet<'a>(&'a self, leaf: usize, spare: &'a mut Option<Packet>) -> &'a Packet {
        match self {
            Self::Stored(packets) => &packets[leaf],
            Self::Grid(grid) => grid.packet(leaf, spare),
        }
    }
}

/// The lane for something in a mesh. Its box is loose enough for a ray that only finds a rim.
fn lane_around(corners: impl IntoIterator<Item = Vec3>, child: u32) -> Lane<Vec3> {
    let bounds = Bounds::around(corners);
    Lane { bounds: bounds.padded(2.0 * f32::EPSILON * bounds.magnitude()), layers: u32::MAX, child }
}

/// Half as long again as the median leaf.
fn short_ray(nodes: &[Node<Vec3>]) -> f32 {
    let lanes = nodes.iter().flat_map(|node| node.used().map(|lane| node.get(lane)));
    let leaves = lanes.filter(|lane| lane.child & LEAF != 0);
    let mut sizes: Vec<_> = leaves.map(|leaf| leaf.bounds.size().max_element()).collect();
    match sizes.len() / 2 {
        0 => f32::INFINITY,
        middle => 1.5 * *sizes.select_nth_unstable_by(middle, f32::total_cmp).1,
    }
}

impl Mesh {
    /// A mesh from vertices, and three indices a triangle. Winding may be mixed, and triangles may
    /// repeat or have no area. Hits name a triangle by its index here.
    pub fn new(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Result<Self> {
        check_count("number of triangles", triangles.len(), MAX_TRIANGLES)?;
        vertices
            .iter()
            .try_for_each(|&vertex| check_vector("vertex's coordinate", vertex).map(drop))?;
        if let Some(triangle) = triangles
            .iter()
            .position(|indices| indices.iter().any(|&index| index as usize >= vertices.len()))
        {
            return Err(Error::NoSuchVertex { triangle, vertices: vertices.len() });
        }
        let corners =
            |triangle: u32| triangles[triangle as usize].map(|index| vertices[index as usize]);
        let mut bounds = Bounds::empty();
        let mut builder = Builder::default();
        let items = &mut builder.items;
        items.reserve(triangles.len());
        for (index, corners) in (0..triangles.len() as u32).map(|index| (index, corners(index))) {
            if Triangle::new(corners.map(|corner| corner.as_dvec3())).is_some() {
                bounds = bounds.union(&Bounds::around(corners));
                items.push(lane_around(corners, index));
            }
        }
        if items.is_empty() {
            return Err(Error::Invalid("a mesh needs at least one triangle with some area"));
        }

        let (mut nodes, mut packets) = (Vec::new(), Vec::with_capacity(items.len() / 6 + 1));
        let root = builder.build(&mut nodes, &mut |items, _| {
            packets.push(Packet::of(items.iter().map(|item| (item.child, corners(item.child)))));
            (packets.len() - 1) as u32 | LEAF
        });
        packets.shrink_to_fit();
        Ok(Self::of(Tree {
            short_ray: short_ray(&nodes),
            nodes,
            root,
            leaves: Leaves::Stored(packets),
            bounds,
            triangle_count: triangles.len(),
            memo: Memo::default(),
        }))
    }

    /// Ground from a grid of heights, in rows of `columns` that run along x. The first is at the
    /// origin, and `cell_size` is the spacing along x and z. Each cell is two triangles, split from
    /// its low corner to its high one and numbered row by row. It takes far less memory than a mesh.
    pub fn height_field(
        heights: &[f32],
        columns: usize,
        cell_size: impl Into<Vec2>,
    ) -> Result<Self> {
        let cell_size = cell_size.into();
        if columns < 2 || heights.len() / columns < 2 || !heights.len().is_multiple_of(columns) {
            return Err(Error::Invalid(
                "a height field needs at least two whole rows of at least two heights",
            ));
        }
        let cells = [columns - 1, heights.len() / columns - 1];
        check_count("number of triangles", 2 * cells[0] * cells[1], MAX_TRIANGLES)?;
        for axis in 0..2 {
            if check_size("cell size", cell_size[axis])? == 0.0 {
                return Err(Error::Invalid("a cell's size must be above zero"));
            }
            check_size("height field's size", cell_size[axis] * cells[axis] as f32)?;
        }
        heights.iter().try_for_each(|&height| check_number("height", height).map(drop))?;

        let grid = HeightGrid { heights: heights.into(), cells, cell_size };
        let corners = |leaf: usize| grid.triangles(leaf).flat_map(|(_, corners)| corners);
        let leaves = 0..grid.leaf_count();
        let bounds = Bounds::around(leaves.clone().flat_map(corners));
        let mut builder = Builder::default();
        builder.items = leaves.map(|leaf| lane_around(corners(leaf), leaf as u32 | LEAF)).collect();
        let mut nodes = Vec::new();
        let root = builder.build(&mut nodes, &mut |items, nodes| {
            nodes.push(Node::of(items));
            nodes.len() as u32 - 1
        });
        Ok(Self::of(Tree {
            short_ray: short_ray(&nodes),
            nodes,
            root,
            leaves: Leaves::Grid(grid),
            bounds,
            triangle_count: 2 * cells[0] * cells[1],
            memo: Memo::default(),
        }))
    }

    fn of(mut tree: Tree) -> Self {
        tree.nodes.shrink_to_fit();
        let look = Look {
            scale: Vec3::ONE,
            is_scaled: false,
            materials: Arc::default(),
            names: Arc::default(),
            materials_memo: Arc::default(),
            is_off: Vec::new(),
        };
        Self { tree: Arc::new(tree), look: Arc::new(look) }
    }

    /// Gives each triangle a material, as an index into `names`. Hits carry the index as their tag.
    pub fn with_materials(
        mut self,
        materials: &[u32],
        names: impl Into<Arc<[String]>>,
    ) -> Result<Self> {
        let names = names.into();
        check_count("number of materials", names.len(), MAX_MATERIALS)?;
        if materials.len() != self.triangle_count() {
            return Err(Error::Invalid("there must be one material for each triangle"));
        }
        if materials.iter().any(|&material| material as usize >= names.len()) {
            return Err(Error::Invalid("a triangle's material is not among the names"));
        }
        let look = Arc::make_mut(&mut self.look);
        *look = Look {
            materials: materials.iter().map(|&material| material as u16).collect(),
            names,
            materials_memo: Arc::default(),
            is_off: Vec::new(),
            ..*look
        };
        Ok(self)
    }

    /// The same triangles, stretched along the mesh's own axes. A negative factor mirrors.
    pub fn scaled(&self, scale: impl Into<Vec3>) -> Result<Self> {
        let scale = check_vector("scale", scale.into())? * self.look.scale;
        if scale.abs().min_element() < 1e-9 {
            return Err(Error::Invalid("a mesh cannot be scaled to nothing"));
        }
        check_vector("scaled vertex's coordinate", self.tree.bounds.min * scale)?;
        check_vector("scaled vertex's coordinate", self.tree.bounds.max * scale)?;
        Ok(Self {
            tree: self.tree.clone(),
            look: Arc::new(Look {
                scale,
                is_scaled: scale != Vec3::ONE,
                ..Look::clone(&self.look)
            }),
        })
    }

    /// The number of triangles that it was made from.
    pub fn triangle_count(&self) -> usize {
        self.tree.triangle_count
    }

    /// The names of its materials. A hit's tag is an index into them.
    pub fn materials(&self) -> &[String] {
        &self.look.names
    }

    pub(super) fn set_material_enabled(&mut self, name: &str, is_enabled: bool) -> Result<()> {
        if !self.materials().iter().any(|own| own == name) {
            return Err(Error::Invalid("the mesh has no material of that name"));
        }
        let Look { names, is_off, .. } = Arc::make_mut(&mut self.look);
        is_off.resize(names.len(), false);
        is_off
            .iter_mut()
            .zip(names.iter())
            .filter(|(_, own)| *own == name)
            .for_each(|(is_off, _)| *is_off = !is_enabled);
        Ok(())
    }
}
